"""The table of matched and true counts that the unchecked ranges are fitted on."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from measurements.ranges.cases import CASES, Case
from measurements.ranges.runs import analysed, names_of
from transformers_pt.analysis.analysis import Analysis
from transformers_pt.analysis.checks import asked
from transformers_pt.analysis.views.labels import Labelled
from transformers_pt.system import files

TABLE = Path(__file__).with_name("counts.tsv")

_LARGEST = 30  # found subjects or points of a discussion
_GROUPS = 5  # of a discussion


class Tally(NamedTuple):
    kind: str
    source: str
    language: str
    #: Numbers, so that the table holds nobody's text. Group 0 is everyone.
    discussion: int
    group: int
    total: int
    #: For a stance, the comments whose side the model could not tell.
    unclear: int
    matched: int
    true: int


def read() -> pd.DataFrame:
    return pd.read_csv(TABLE, sep="\t")


def measure(kinds: Sequence[str], folder: Path) -> None:
    """Replace those kinds' rows of the table."""
    rows = [
        Tally(kind, source, analysis.findings[0].language.code, number, *counts)
        for kind in kinds
        for source, cases in CASES[kind].items()
        for number, case in enumerate(cases(), 1)
        for analysis in [analysed(kind, source, case, folder)]
        for counts in _counts(kind, case, analysis)
    ]
    table = pd.concat([read().query("kind not in @kinds"), pd.DataFrame(rows)])
    table = table.sort_values("kind", kind="stable")
    files.write_text(TABLE, table.to_csv(sep="\t", index=False))


def _counts(kind: str, case: Case, analysis: Analysis) -> Iterator[tuple[int, int, int, int, int]]:
    (labelled,), shown = analysis.labelled(), analysis.counts()
    shown = shown[shown["kind"] == kind.removeprefix("given ")].fillna({"group": ""})
    names = _found(labelled, kind, case) if kind in ("subject", "point") else names_of(kind, case)
    for number, group in enumerate(shown["group"].unique()[: 1 + _GROUPS]):
        among = [name for name in labelled.kept if not group or group in labelled.groups.get(name, ())]
        true = Counter(code for name in among for code in case.truth.get(name, ()))
        matched = dict(shown.loc[shown["group"] == group, ["name", "matched"]].to_numpy())
        unclear = matched["unclear"] if kind == "stance" else 0
        yield from ((number, len(among), unclear, matched[names[code]], true[code]) for code in names)


def _found(labelled: Labelled, kind: str, case: Case) -> dict[str, str]:
    """By the labels' name for a code, the found subject or point that stands for it.

    Each stands for the code that most of its members have. Where several stand for one, the labels cannot
    tell their true counts apart, and only the one with the most members of that code is scored.
    """
    members = {x.label: {each.comment for each in labelled.members(x)} for x in asked(labelled).get(kind, ())}
    votes = []
    for name in sorted(members, key=lambda name: -len(members[name]))[:_LARGEST]:
        codes = Counter(sorted(code for each in members[name] for code in case.truth.get(each, ())))
        votes += [(size, code, name) for code, size in codes.most_common(1)]
    return {code: name for _, code, name in sorted(votes)}
