"""Matching a discussion's sentences to the headlines of points.

The points model reads every member beside its headline, so no sentence joins a point through a chain of
neighbours. It is slow, so sentence vectors say where to look, and a search ends when it stops finding
members.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from transformers_pt.models.points_model import PointsModel
from transformers_pt.models.vectors import sigmoid, unit

#: A member's score, from 0 to 1, by its position among the sentences.
Members = dict[int, float]

#: A search's rounds grow with the point, up to this many times the first.
_MOST_GROWTH = 4
#: A score's log-odds are a weighted sum: of the model's, of the sentence's cosine to the headline, and of
#: whether its comment is known to be on the point's side. The model alone is too ready to match vague texts.
#: To try other weights, use `experiments/key_points.py --split dev --only our-points our-given`.
_MODEL, _COSINE, _SIDE, _INTERCEPT = 0.9, 4.6, 1.0, -3.1
_CERTAIN = 20.0  # log-odds
#: A given point keeps a sentence whose score is this sure, or within this margin of its best one.
_SURE, _MARGIN = 0.9, 0.12
_WORDING = 3  # a given wording counts as this many members


@dataclass(frozen=True)
class Corpus:
    """The different sentences of a discussion."""

    texts: Sequence[str]
    #: Unit vectors of what sets each sentence apart from the discussion's subject.
    vectors: np.ndarray
    #: 1 in a comment that is pro, -1 in one that is con, else 0.
    sides: np.ndarray
    #: Who wrote each: the authors or, where those are unknown, the comments.
    voices: Sequence[frozenset[str]]
    #: Those that are a whole comment.
    whole: frozenset[int] = frozenset()
    #: The share of the comments with a side that speak to the claim.
    on_claim: float = 1.0

    def support(self, members: Iterable[int]) -> int:
        return len(frozenset().union(*(self.voices[at] for at in members)))

    def cosines(self, members: list[int], wording: np.ndarray | float = 0) -> np.ndarray:
        """Each sentence's to the sum of the `members` and the `wording`."""
        cosines = self.vectors @ unit(self.vectors[members].sum(axis=0) + wording)
        cosines[members] = self.centralities(members, wording)
        return cosines

    def centralities(self, members: list[int], wording: np.ndarray | float = 0) -> np.ndarray:
        """Each member's cosine to the rest of that sum, lest it vouch for itself."""
        own = self.vectors[members]
        if len(own) == 1 and not np.any(wording):
            return np.ones(1)
        return (own * unit(own.sum(axis=0) + wording - own)).sum(axis=1)


class Sought(NamedTuple):
    headline: str
    side: int
    #: Each sentence's to the headline.
    cosines: np.ndarray
    #: The highest are tried first, and those at -inf never.
    promise: np.ndarray


class Matcher:
    """A search goes on while one in `patience` of a round's sentences is a member."""

    def __init__(self, corpus: Corpus, model: PointsModel, threshold: float, patience: int) -> None:
        self.corpus, self.model, self.threshold, self.patience = corpus, model, threshold, patience

    def given(self, texts: Sequence[str], vectors: np.ndarray, sides: Sequence[int]) -> list[Members]:
        """The members of a user's points. Those of a first search show how else a point is worded."""
        found: list[Members] = [{} for _ in texts]
        for _ in range(2):
            cosines = list(map(self.corpus.cosines, map(list, found), _WORDING * vectors))
            found = self.search(list(map(Sought, texts, sides, cosines, cosines)))
        return _without_runners_up(found)

    def search(self, points: Sequence[Sought]) -> list[Members]:
        """Each point's nearest sentences first. The searches go in step, to fill the model's batches."""
        queues = [self._queue(point) for point in points]
        found: list[Members] = [{} for _ in points]
        active = list(range(len(points)))
        while active:
            asked, rounds = [], [self.patience * min(1 + len(each) // 3, _MOST_GROWTH) for each in found]
            for n in active:
                asked += [(n, at) for at in queues[n][: rounds[n]]]
                del queues[n][: rounds[n]]
            hits = np.zeros(len(points))
            odds = self.log_odds([(at, points[n].headline) for n, at in asked])
            for (n, at), own in zip(asked, odds, strict=True):
                if (score := self._score(points[n], at, own)) >= self.threshold:
                    found[n][at] = score
                    hits[n] += 1
            active = [n for n in active if hits[n] * self.patience >= rounds[n]]
        return found

    def log_odds(self, asked: Sequence[tuple[int, str]]) -> np.ndarray:
        """For each sentence and headline, those that the model gives to its making that point."""
        pairs = [(self.corpus.texts[at], headline) for at, headline in asked]
        are_same = [text.casefold() == headline.casefold() for text, headline in pairs]
        return np.where(are_same, _CERTAIN, self.model.matches(pairs))

    def _queue(self, point: Sought) -> list[int]:
        order = np.argsort(-point.promise, kind="stable")
        return order[
            np.isfinite(point.promise[order]) & (self.corpus.sides[order] * point.side >= 0)
        ].tolist()

    def _score(self, point: Sought, at: int, odds: float) -> float:
        agrees = self.corpus.on_claim * (self.corpus.sides[at] * point.side > 0)
        return float(
            sigmoid(np.array(_MODEL * odds + _COSINE * point.cosines[at] + _SIDE * agrees + _INTERCEPT))
        )


def _without_runners_up(found: list[Members]) -> list[Members]:
    """A sentence that clearly fits another point better mostly just shares words with this one."""
    best: Members = {}
    for members in found:
        best |= {at: score for at, score in members.items() if score > best.get(at, 0)}
    return [
        {at: own for at, own in members.items() if own >= min(_SURE, best[at] - _MARGIN)} for members in found
    ]
