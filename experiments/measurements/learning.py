"""What is learnt from decisions, when people's codes stand in for the person who decides."""

import tempfile
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

import pandas as pd

from measurements.loaders import napire, nhs_fft
from measurements.loaders.coded import Coded
from transformers_pt.analysis.analysis import Analysis
from transformers_pt.analysis.decisions import NO, YES, Decision, now
from transformers_pt.analysis.learning.vectors import Vectors
from transformers_pt.api import map_arguments
from transformers_pt.datasets.subject_splits import DEV, TEST
from transformers_pt.evaluation.layout import Page

SETS: dict[str, dict[str, Callable[[], Coded]]] = {
    "nhs-fft": {TEST: nhs_fft.test, DEV: partial(nhs_fft.development, nhs_fft.NHFT)},
    "napire": {TEST: napire.test, DEV: partial(napire.development, 500)},
}

_ROUND = 25  # comments that are answered before `to_teach` is asked again
_NOTES = [
    "The themes are given by name. Each figure is F1 over pairs of comment and theme, as a mean over {} "
    "random orders.",
    "unchecked, learnt: before and after learning, over the pairs that nobody decided.",
    "all: after learning, over all the pairs.",
]

#: Comments' ids with themes' names.
_Pairs = set[tuple[str, str]]


def learning(coded: Coded, orders: int = 5) -> Page:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "coded.frames"
        map_arguments(coded.discussion, points=pd.DataFrame({"point": coded.themes}), analysis=path)
        analysis = Analysis(path)
    rows = [
        {"decisions": name, **reader.scores()}
        for order in range(orders)
        for name, reader in _sittings(partial(Reader, analysis, coded, order))
    ]
    cells = pd.DataFrame(rows).groupby("decisions", sort=False).mean()
    notes = [each.format(orders) for each in _NOTES]
    return Page("Learning from decisions", cells, {"Answers": coded.discussion.id}, notes)


def _sittings(start: Callable[..., "Reader"]) -> Iterator[tuple[str, "Reader"]]:
    for size in (5, 20, 50, 100, 200):
        yield f"{size} checks", start().check(size)
    yield "200 checks, with no vectors", start(has_vectors=False).check(200)
    yield "200 of to_teach", start().teach(200)
    yield "20 checks, 3 of them wrong", start().check(20, wrong=3)
    yield "10 rejections a theme", start().correct(10, NO)
    yield "10 acceptances a theme", start().correct(10, YES)
    yield "50 comments, each picked for a miss", start().mend(50)


class Reader:
    """Someone who decides as the coders did, in an analysis of their own."""

    def __init__(self, analysis: Analysis, coded: Coded, order: int, has_vectors: bool = True) -> None:
        (found,) = analysis.findings
        keys = {
            each.id: found.key(replace(each, id=f"{order} {each.id}")) for each in found.discussion.comments
        }
        vectors = found.vectors if has_vectors else Vectors()
        self.analysis = Analysis.of(analysis.options, [replace(found, keys=keys, vectors=vectors)])
        themes = set(coded.themes)
        self._codes = {name: sorted(own & themes) for name, own in coded.codes.items()}
        self._truth = {(name, theme) for name, own in self._codes.items() for theme in own}
        self._unchecked = self._pairs()

    def check(self, size: int, wrong: int = 0) -> "Reader":
        """A wrong answer is the one that the last comments should have got."""
        rows = self.analysis.to_check(size)
        points = [self._codes[name] for name in rows["comment"]]
        self.analysis.record(rows.assign(points=points[::-1][:wrong] + points[wrong:]))
        return self

    def teach(self, size: int) -> "Reader":
        for _ in range(size // _ROUND):
            rows = self.analysis.to_teach(_ROUND)
            self.analysis.record(rows.assign(points=rows["comment"].map(self._codes)))
        return self

    def correct(self, size: int, value: str) -> "Reader":
        """Marks only errors of one kind, as someone who cleans a list does."""
        (labelled,) = self.analysis.labelled()
        errors = self._truth - self._unchecked if value == YES else self._unchecked - self._truth
        for code in labelled.points:
            keys = [labelled.keys[name] for name in labelled.order if (name, code.label) in errors]
            self.analysis.add(Decision(key, code.key, value, code.label, "", now()) for key in keys[:size])
        return self

    def mend(self, size: int) -> "Reader":
        """Answers in full, but only for comments that lack one of their themes."""
        missed = {name for name, _ in self._truth - self._unchecked}
        rows = self.analysis.to_check(len(self._codes))
        rows = rows[rows["comment"].isin(missed)][-size:]  # the first would pass for a sample with gaps
        self.analysis.record(rows.assign(points=rows["comment"].map(self._codes)))
        return self

    def scores(self) -> dict[str, float]:
        (labelled,), learnt = self.analysis.labelled(), self._pairs()
        decided = {(name, code.label) for code in labelled.points for name in labelled.answers(code)}
        return {
            "unchecked": _f1(self._unchecked - decided, self._truth - decided),
            "learnt": _f1(learnt - decided, self._truth - decided),
            "all": _f1(learnt, self._truth),
        }

    def _pairs(self) -> _Pairs:
        (labelled,) = self.analysis.labelled()
        return {(each.comment, code.label) for code in labelled.points for each in labelled.members(code)}


def _f1(found: _Pairs, truth: _Pairs) -> float:
    return 2 * len(found & truth) / max(1, len(found) + len(truth))
