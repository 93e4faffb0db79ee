"""How well `map` finds points, counts given ones and reads stances, on subjects that it was not fitted on."""

from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from functools import partial

import pandas as pd

from measurements.loaders import napire, nhs_fft, substance
from measurements.loaders.coded import Coded
from measurements.measures.points import (
    codes_of_largest,
    f1,
    given_points,
    precision_and_reach,
    stance_scores,
)
from measurements.point_weights import point_weights
from measurements.reading_sample import reading_sample
from measurements.thread_stance import stances_given
from transformers_pt.api import map_arguments
from transformers_pt.core.discussion import Comment, Discussion
from transformers_pt.core.errors import FramesError
from transformers_pt.datasets import argkp21, key_points, room_for_debate
from transformers_pt.datasets.subject_splits import TEST
from transformers_pt.evaluation.layout import Page
from transformers_pt.models.bundle import Models
from transformers_pt.models.points_model import points_model
from transformers_pt.system.progress import progress

#: A discussion, and each of its comments' key points.
Case = tuple[Discussion, Mapping[str, Set[object]]]
#: Those of a split.
Cases = Callable[[str], Iterator[Case]]

_OURS = "model-labelled"
_DEVELOPED_ON = 600  # answers


def found_points(cases: Cases, split: str, models: Models = None) -> Page:
    scores = pd.DataFrame(
        {
            discussion.title or discussion.id: precision_and_reach(
                map_arguments(discussion, models=models)[0], truth
            )
            for discussion, truth in progress(list(cases(split)), "Points", unit="discussion")
        }
    ).T
    scores.loc["mean"] = scores.mean()
    return Page("Points", scores, _heading(split, models), ["Of each discussion's ten largest points."])


def counted_points(cases: Cases, split: str, models: Models = None) -> Page:
    counts = []
    for discussion, truth in progress(list(cases(split)), "Given points", unit="discussion"):
        wordings = pd.DataFrame({"point": sorted(map(str, set().union(*truth.values())))})
        counts.append(given_points(map_arguments(discussion, models=models, points=wordings)[0], truth))
    cells = pd.DataFrame([f1(pd.DataFrame(counts).sum())], index=["all"])
    notes = ["Over all pairs of comment and point. The points are given without their sides."]
    return Page("Given points", cells, _heading(split, models), notes)


def coded_answers(sets: Callable[[str], Sequence[Coded]], split: str, models: Models = None) -> Page:
    rows = {}
    for each in sets(split):
        name, themes = each.discussion.id, frozenset(each.themes)
        (found,) = map_arguments(each.discussion, models=models)
        rows[f"{name}: found"] = f1(pd.Series(codes_of_largest(found, each.codes)))
        (found,) = map_arguments(each.discussion, models=models, points=pd.DataFrame({"point": each.themes}))
        truth = {comment: own & themes for comment, own in each.codes.items()}
        rows[f"{name}: given"] = f1(pd.Series(given_points(found, truth)))
    notes = [
        "Over all pairs of comment and code. found: each of the 30 largest points is taken for the code that "
        "most of its members have. given: the codes of 2% or more are given by their names."
    ]
    return Page("Points against people's codes", pd.DataFrame(rows).T, _heading(split, models), notes)


def _nhs_fft(split: str) -> list[Coded]:
    if split == TEST:
        return [nhs_fft.test()]
    return [nhs_fft.development(trust, _DEVELOPED_ON) for trust in (nhs_fft.NHFT, nhs_fft.NEAS)]


def _napire(split: str) -> list[Coded]:
    return [napire.test() if split == TEST else napire.development(_DEVELOPED_ON)]


def _weights(split: str, models: Models = None) -> Page:
    if split == TEST:
        raise FramesError("The weights are fitted on the development part. Add --split dev.")
    answers = [(each.discussion, each.codes) for each in (*_nhs_fft(split), *_napire(split))]
    ours = [case for case in _ours(split) if case[0].id.startswith("polis/")]
    return point_weights([*answers, *list(argkp21_cases(split))[:2], *ours], models)


def stances(split: str, models: Models = None) -> Page:
    debates = room_for_debate.comments()
    sets = {
        "room-for-debate": debates[debates["split"] == split],
        f"surveys and news, {_OURS}": _our_stances(split),
    }
    if split == TEST:
        sets["substance"] = substance.comments().assign(claim=substance.CLAIM)
    arguments = argkp21.key_points().rename(columns={"query": "claim", "argument": "text"})
    sets["argkp21"] = arguments[arguments["split"] == split].assign(author=None)
    rows = {}
    for name, table in sets.items():
        table = table.assign(discussion=table.get("debate", table["claim"]), docno=table["id"])
        discussions = [as_discussion(str(name), own) for name, own in table.groupby("discussion")]
        rows[name] = stance_scores(stances_given(table, discussions, models=models))
    notes = [
        "Of the comments labelled pro or con, coverage is the share that gets a side, and accuracy the "
        "share of those that gets the right one.",
        "no side: the share of the other comments that gets a side all the same.",
        "share error: the mean error in the share of pro, over discussions with ten such comments or more.",
    ]
    return Page("Stance", pd.DataFrame(rows.values(), index=list(rows)), _heading(split, models), notes)


def _heading(split: str, models: Models) -> dict[str, str]:
    return {"Subjects": split, "Points model": points_model(models).description}


def as_discussion(name: str, rows: pd.DataFrame) -> Discussion:
    said = rows.reindex(columns=["id", "text", "author"]).astype(object).fillna("").to_numpy()
    comments = tuple(
        Comment(own_id, text, author=author or None, plain=True) for own_id, text, author in said
    )
    return Discussion(name, rows["claim"].iloc[0], comments=comments)


def argkp21_cases(split: str) -> Iterator[Case]:
    table = argkp21.key_points().rename(columns={"query": "claim", "argument": "text"})
    for claim, rows in table[table["split"] == split].groupby("claim"):
        yield as_discussion(str(claim), rows), dict(zip(rows["id"], rows["points"], strict=True))


def _substance(split: str) -> Iterator[Case]:
    if split != TEST:
        raise FramesError("substance is for testing only. Choose settings with --only our-given.")
    rows = substance.comments().assign(claim=substance.CLAIM)
    yield as_discussion("substance", rows), dict(zip(rows["id"], rows["points"], strict=True))


def _ours(split: str) -> Iterator[Case]:
    for each in key_points.load():
        if each.split == split:
            truth: dict[str, set[object]] = {comment.id: set() for comment in each.discussion.comments}
            for point in each.points:
                for member in point.members:
                    truth[member.comment].add(point.text)
            yield each.discussion, truth


def _our_stances(split: str) -> pd.DataFrame:
    rows = [
        (claim, comment.id, comment.text, comment.author, stances[comment.id])
        for each in key_points.load()
        for claim, stances in (each.stances.items() if each.split == split else ())
        for comment in each.discussion.comments
        if comment.id in stances
    ]
    return pd.DataFrame(rows, columns=["claim", "id", "text", "author", "stance"])


#: "our" parts are on real discussions with model-labelled points.
PARTS: dict[str, Callable[[str, Models], Page]] = {
    "argkp21": partial(found_points, argkp21_cases),
    "substance": partial(counted_points, _substance),
    "nhs-fft": partial(coded_answers, _nhs_fft),
    "napire": partial(coded_answers, _napire),
    "stance": stances,
    "our-points": partial(found_points, _ours),
    "our-given": partial(counted_points, _ours),
    "reading": reading_sample,
    "weights": _weights,
}
