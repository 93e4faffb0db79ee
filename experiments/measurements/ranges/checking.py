"""A simulated check: the labels answer for the comments that an analysis asks about."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import replace
from pathlib import Path

import pandas as pd

from measurements.ranges.cases import CASES, Case
from measurements.ranges.runs import analysed, names_of
from transformers_pt.analysis.analysis import Analysis
from transformers_pt.analysis.checks import COLUMNS
from transformers_pt.analysis.findings import MapFindings
from transformers_pt.core.digests import digest
from transformers_pt.core.discussion import Discussion
from transformers_pt.core.sampling import Fit
from transformers_pt.system.progress import progress

#: The kind of count that is checked, and the source of its cases.
SETS = {
    "nhs-fft": ("given point", "nhs-fft"),
    "napire": ("given point", "napire"),
    "substance": ("given point", "substance"),
    "substance, sides": ("stance", "substance"),
    "room-for-debate": ("stance", "room-for-debate"),
    "forums": ("frame", "forums"),
}
#: The number of checks that the figures are reported for. It has three times the draws of the others.
USUAL = 100

_SIZES = (25, 50, USUAL, 200)
#: Each of their discussions has under 100 comments, so they are checked as one.
_SMALL = ("room-for-debate", "forums")

#: By comment id, the names that a careful reader gives it.
_Truth = Mapping[str, Set[str]]


def simulate(name: str, draws: int, folder: Path) -> pd.DataFrame:
    """A row for each range of each draw, with whether it `holds` and its `width` in points.

    `holds alone` and `width alone` are for Wilson's interval from the same checks, with no model.
    """
    kind, source = SETS[name]
    draws *= 3 if kind == "stance" else 1  # a draw tests only two or three sides
    case, analysis = _analysed(kind, source, folder)
    names, (labelled,) = names_of(kind, case), analysis.labelled()
    truth = {x: {names[code] for code in case.truth.get(x, ()) if code in names} for x in labelled.kept}
    groups = defaultdict(set, {"": set(labelled.kept)})
    for comment in labelled.kept:
        for group in labelled.groups.get(comment, ()):
            groups[group].add(comment)
    rows = [
        (len(sample), bool(group), *scores)
        for draw in progress(range(3 * draws), name, unit="draw")
        for sample, counts in _checked(
            _redrawn(analysis, draw), kind, truth, _SIZES if draw < draws else [USUAL]
        )
        for group, own in counts[counts["name"].isin(names.values())].groupby("group")
        for scores in _scores(own, groups[group], groups[group] & sample, truth)
    ]
    columns = ["checks", "is_group", "holds", "width", "holds alone", "width alone"]
    return pd.DataFrame(rows, columns=columns).assign(set=name)


def _analysed(kind: str, source: str, folder: Path) -> tuple[Case, Analysis]:
    cases = list(CASES[kind][source]())
    if source not in _SMALL:
        return cases[0], analysed(kind, source, cases[0], folder)
    analysis = analysed("frame", source, case := _as_one(source, cases), folder)
    if kind != "stance":
        return case, analysis
    # Each comment keeps the side that it was given toward its own debate's claim.
    maps = [x.map for each in cases for x in analysed(kind, source, each, folder).findings if x.map]
    stances = {name: own for each in maps for name, own in each.stances.items()}
    findings = replace(analysis.findings[0], map=MapFindings(source, "text", stances, (), 0, {}, ()))
    return case, Analysis.of(replace(analysis.options, stance=True), [findings])


def _as_one(source: str, cases: Sequence[Case]) -> Case:
    """The groups are the discussions, or their sites where their ids begin with one."""
    comments = tuple(
        replace(comment, columns=(("from", case.discussion.id.partition("-")[0]),))
        for case in cases
        for comment in case.discussion.comments
    )
    truth = {name: own for case in cases for name, own in case.truth.items()}
    return Case(Discussion(source, "", comments=comments), truth, cases[0].names, "from")


def _redrawn(analysis: Analysis, draw: int) -> Analysis:
    """The random order is that of the comments' keys."""
    (findings,) = analysis.findings
    keys = {each.id: digest((draw, each.id))[:16] for each in findings.discussion.comments}
    return Analysis.of(analysis.options, [replace(findings, keys=keys)])


def _checked(
    analysis: Analysis, kind: str, truth: _Truth, sizes: Sequence[int]
) -> Iterator[tuple[set[str], pd.DataFrame]]:
    """At each size, the sample and the counts that rest on it. Everyone's group is an empty text."""
    kind, sample = kind.removeprefix("given "), set[str]()
    for size in sizes:
        rows = analysis.to_check(size - len(sample))
        answers = [min(truth[x]) if kind == "stance" else sorted(truth[x]) for x in rows["comment"]]
        analysis.record(rows.assign(**{COLUMNS[kind]: answers}))
        sample = sample | set(rows["comment"])
        counts = analysis.counts().fillna({"group": ""})
        yield sample, counts[(counts["kind"] == kind) & (counts["checked"] > 0)]


def _scores(
    counts: pd.DataFrame, among: Set[str], sample: Set[str], truth: _Truth
) -> Iterator[tuple[bool, float, bool, float]]:
    true, seen = (Counter(name for x in some for name in truth[x]) for some in (among, sample))
    for name, low, high in counts[["name", "low", "high"]].to_numpy():
        alone = Fit(seen[name] / len(sample)).range(len(sample), len(among))
        least, most = (round(end * len(among)) for end in alone)
        yield (
            *(low <= true[name] <= high, 100 * (high - low) / len(among)),
            *(least <= true[name] <= most, 100 * (most - least) / len(among)),
        )
