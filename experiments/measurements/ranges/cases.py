"""Labelled discussions, by the kind of count that they can test. No model was trained on any of them."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from functools import partial
from typing import NamedTuple

import pandas as pd

from measurements.key_points import as_discussion
from measurements.loaders import napire, nhs_fft, other_languages, ottensen, substance, xstance
from measurements.loaders.coded import Coded, shuffled
from transformers_pt.core.digests import digest
from transformers_pt.core.discussion import Discussion
from transformers_pt.core.ranking import split_qid
from transformers_pt.datasets import argkp21, grades, key_points, perspectrum, room_for_debate
from transformers_pt.datasets.catalogue import collection
from transformers_pt.datasets.subject_splits import TEST, TRAIN, is_reported
from transformers_pt.text.inventories import builtin

#: Nothing that ships may be fitted on these.
EVALUATION_ONLY = ("hartmann19", "ottensen", "substance", "xstance")

_SIDES = ("pro", "con", "none")


class Case(NamedTuple):
    discussion: Discussion
    #: By comment id, the sides, frames or codes that it was labelled with.
    truth: Mapping[str, Set[str]]
    #: Those of them that are counted.
    names: tuple[str, ...]
    #: A column to make groups by.
    by: str | None = None


Cases = Callable[[], Iterable[Case]]


def _graded(name: str) -> Iterator[Case]:
    labels = grades.labels(name)
    for each in collection(name).discussions:
        own = labels[labels["discussion"] == each.id]
        truth = {
            x.docno: {frame for frame, grade in x.frames.items() if grade >= 2} for x in own.itertuples()
        }
        yield Case(each, truth, tuple(builtin()))


def _hartmann19() -> Iterator[Case]:
    qrels = (labelled := collection("hartmann19")).judgments("frame")
    frames = qrels["qid"].map(lambda qid: split_qid(qid)[1])
    truth = frames[qrels["label"] > 0].groupby(qrels["docno"]).agg(set).to_dict()
    return (Case(each, truth, tuple(frames.unique())) for each in labelled.discussions)


def _in_language(language: str) -> Iterator[Case]:
    framed = (each for each in other_languages.framed() if each.language == language)
    return (Case(each.discussion, each.frames, tuple(builtin())) for each in framed)


def _sides(rows: pd.DataFrame, discussions: int, size: int, least: int = 8) -> Iterator[Case]:
    """From `claim`, `id`, `text` and `stance`: up to `size` comments of discussions drawn by a hash."""
    large = [(digest(claim)[:8], own) for claim, own in rows.groupby("claim") if len(own) >= least]
    sides = tuple(side for side in _SIDES if side in set(rows["stance"]))
    for name, own in sorted(large, key=lambda pair: pair[0])[:discussions]:
        own = shuffled(own)[:size]
        yield Case(as_discussion(name, own), {x.id: {x.stance} for x in own.itertuples()}, sides)


def _debates() -> Iterator[Case]:
    return _sides(room_for_debate.comments().query(f"split != {TRAIN!r}"), 16, 80, least=18)


def _perspectrum() -> Iterator[Case]:
    rows = perspectrum.statements()
    return _sides(rows[rows["claim"].map(is_reported)].assign(id=lambda x: x.index.astype(str)), 14, 30)


def _threads() -> Iterator[Case]:
    """The threads of up to 120 comments, which keep their trees whole."""
    for name, own in grades.labels("cmv").groupby("discussion"):
        (thread,) = (each for each in collection("cmv").discussions if each.id == name)
        if len(own) <= 120:
            yield Case(thread, {x.docno: {x.stance} for x in own.itertuples()}, _SIDES)


def _surveys() -> list[key_points.Labelled]:
    """Polis conversations, Remesh questions and news threads, with model-labelled points and sides."""
    return [each for each in key_points.load() if each.split != TRAIN and each.stances]


def _survey_sides() -> Iterator[Case]:
    rows = [
        (claim, comment.id, comment.text, stances[comment.id])
        for each in _surveys()
        for claim, stances in each.stances.items()
        for comment in each.discussion.comments
        if comment.id in stances
    ]
    return _sides(pd.DataFrame(rows, columns=["claim", "id", "text", "stance"]), 10, 60)


def _survey_points() -> Iterator[Case]:
    """Every other point is given, since each takes the large model seconds."""
    for each in [each for each in _surveys() if each.split == TEST][:2]:
        truth: dict[str, set[str]] = {}
        for point in each.points:
            for member in point.members:
                truth.setdefault(member.comment, set()).add(point.text)
        yield Case(each.discussion, truth, tuple(point.text for point in each.points[::2]))


def _arguments() -> pd.DataFrame:
    rows = argkp21.key_points().rename(columns={"query": "claim", "argument": "text"})
    return rows[rows["split"] != TRAIN]


def _coded_rows(name: str, rows: pd.DataFrame, column: str) -> Case:
    names = tuple(sorted(set().union(*rows[column])))
    return Case(as_discussion(name, rows), dict(zip(rows["id"], rows[column], strict=True)), names)


def _key_points(discussions: int) -> list[Case]:
    topics = _arguments().query(f"split == {TEST!r}").groupby("claim")
    return [_coded_rows(digest(claim)[:8], own, "points") for claim, own in topics][:discussions]


def _substance() -> pd.DataFrame:
    return substance.comments().assign(claim=substance.CLAIM)


def _sub_claims() -> list[Case]:
    return [_coded_rows("substance", _substance(), "points")]


def _ottensen(size: int | None = None) -> list[Case]:
    rows = ottensen.comments().assign(claim=ottensen.TITLE).astype({"id": str})
    return [_coded_rows("ottensen", shuffled(rows)[:size], "themes")]


def _answers(by: str, *parts: Coded) -> list[Case]:
    """Their codes are the names of topics, such as "Timeliness of care"."""
    return [Case(each.discussion, each.codes, tuple(each.themes), by) for each in parts]


_FRAMES: dict[str, Cases] = {
    "forums": partial(_graded, "forums"),
    "cmv": partial(_graded, "cmv"),
    "hartmann19": _hartmann19,
    **{f"languages-{code}": partial(_in_language, code) for code in ("de", "es", "zh")},
}
_ANSWERS: dict[str, Cases] = {
    "nhs-fft": lambda: _answers("rating", nhs_fft.test(), nhs_fft.development(nhs_fft.NEAS, 500)),
    "napire": lambda: _answers("problem", napire.test(), napire.development(500)),
}
#: The constants for points were fitted on the development parts.
_POINTS: dict[str, Cases] = {
    "nhs-fft": lambda: _answers("rating", nhs_fft.test()),
    "napire": lambda: _answers("problem", napire.test()),
    "argkp21": partial(_key_points, 3),
    "surveys": _survey_points,
}
#: By the kind that `model_errors` knows them by, and by source. The large model reads only samples.
CASES: dict[str, dict[str, Cases]] = {
    "frame": _FRAMES,
    "given frame": _FRAMES,
    "stance": {
        "room-for-debate": _debates,
        "argkp21": lambda: _sides(_arguments(), 6, 40),
        "perspectrum": _perspectrum,
        "cmv": _threads,
        "surveys": _survey_sides,
        "substance": lambda: _sides(_substance(), 1, 821),
        "xstance": lambda: _sides(xstance.answers(25), 14, 25, least=25),
    },
    "subject": _ANSWERS
    | {"argkp21": partial(_key_points, 7), "substance": _sub_claims, "ottensen": _ottensen},
    "given subject": _ANSWERS,
    "point": _POINTS,
    "given point": _POINTS | {"substance": _sub_claims, "ottensen": partial(_ottensen, 150)},
}
