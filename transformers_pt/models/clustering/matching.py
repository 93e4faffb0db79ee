"""Matching a discussion's sentences to the wording of a point.

The points model is slow, so it reads a few dozen sentences for each point. A small learner, a Gaussian
process over sentence vectors, estimates what it would say of the others, and picks those that it should read
next. A search knows of no other point.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from scipy.special import logit, ndtr

from transformers_pt.models.clustering.corpus import Corpus
from transformers_pt.models.points_model import PointsModel
from transformers_pt.models.vectors import sigmoid, unit
from transformers_pt.text.fragments import is_negated
from transformers_pt.text.words import words

#: A score from 0 to 1, by a sentence's position.
Members = dict[int, float]

# The next three groups of constants start from the fit that `experiments/key_points.py --split dev --only
# weights` prints. The variances were then raised on development data, as a bolder search finds more.
#: The model's log-odds as expected from nearness, shared words and length, before it has read anything.
_EXPECTED = np.array([6.3, 1.0, 0.6, -2.2])
#: How much the model's answers vary: by point, along any direction, and among close neighbours.
_VARIANCES = (0.4, 3.0, 3.3)
#: A score's log-odds, from the model's and from those features. It is too ready to match vague texts.
_MODEL, _SCORED = 0.5, np.array([3.0, 0.5, 0.0, -1.55])
_SIDE = 0.35  # for a comment on the point's side
_SHARPNESS, _NOISE = 5, 0.05
_CERTAIN, _MOST_TAUGHT = 20.0, 6.0  # log-odds
_WORDING = 3  # a wording counts as this many examples
#: A sentence this near to an example is read beside it too.
_LIKE_EXAMPLE = 0.2
_ROUND, _CANDIDATES = 4, 1000  # sentences that are read at a time, and that they are picked from
#: A sentence is worth reading if it is this likely to be on the wrong side of the threshold. Any member is.
_SETTLED = 0.06
_LEAST = 0.1  # the cosine that a sentence needs, unless the model has read it
_NEAR_MISS = 0.3  # the share of the threshold that a near miss reaches


@dataclass(frozen=True)
class Sought:
    wording: str
    #: Where its members are expected to lie.
    vector: np.ndarray
    #: Whether each sentence may be a member.
    is_open: np.ndarray
    #: The least score of a member.
    threshold: float
    side: int = 0
    #: The vectors of answers that make the point, by their texts.
    examples: dict[str, np.ndarray] = field(default_factory=dict)


class Effort(NamedTuple):
    """The model reads `first` sentences, plus `growth` times the root of the members, up to `most`."""

    first: int
    growth: float
    most: int


class Matcher:
    def __init__(self, corpus: Corpus, model: PointsModel, effort: Effort) -> None:
        self.corpus, self.model, self.effort = corpus, model, effort

    def search(self, points: Sequence[Sought]) -> list[Members]:
        """The scores of each point's members and near misses. The searches go in step, to use all cores."""
        searches = active = [Search(self.corpus, point) for point in points]
        while active:
            asked = [(each, at) for each in active for at in each.doubtful(self.effort)]
            pairs = [(n, at, wording) for n, (each, at) in enumerate(asked) for wording in each.wordings(at)]
            answers = np.full(len(asked), -np.inf)
            np.maximum.at(answers, [n for n, *_ in pairs], self.log_odds([pair[1:] for pair in pairs]))
            for (each, at), answer in zip(asked, answers, strict=True):
                each.answers[at] = answer
            active = list(dict.fromkeys(each for each, _ in asked))
        return [each.scores() for each in searches]

    def log_odds(self, asked: Sequence[tuple[int, str]]) -> np.ndarray:
        """For each sentence and wording, those that the model gives to its making that point."""
        texts, read = self.corpus.texts, self.corpus.question.read
        pairs = [(read(texts[at]), wording) for at, wording in asked]
        differ = np.array([words(texts[at]) != words(wording) for at, wording in asked], dtype=bool)
        odds = np.full(len(pairs), _CERTAIN)
        odds[differ] = self.model.matches([pairs[n] for n in np.flatnonzero(differ)])
        return odds


class Search:
    """One point, and what the model has said of it so far."""

    def __init__(self, corpus: Corpus, point: Sought) -> None:
        self.corpus, self.point = corpus, point
        #: By a sentence's position, the model's log-odds.
        self.answers: dict[int, float] = {}
        self._examples = np.reshape(list(point.examples.values()), (-1, len(point.vector)))
        centre = unit(_WORDING * point.vector + self._examples.sum(axis=0))
        poles = np.vstack([centre, self._examples]).astype(np.float32)
        self._near = (corpus.vectors @ poles.T).max(axis=1).astype(np.float16)
        self._open = np.flatnonzero(point.is_open & (corpus.sides * point.side >= 0))
        self._shared = corpus.shared_words(point.wording).astype(np.float16)
        self._candidates = self._sample()
        # Vectors hardly tell a statement from its denial.
        is_denial = is_negated(point.wording)
        self._wary = [_SETTLED * (1 + (is_negated(corpus.texts[at]) != is_denial)) for at in self._candidates]

    def doubtful(self, effort: Effort) -> list[int]:
        """The sentences to read next: those where a mistake is likely, and would miscount most people."""
        among = self._candidates
        odds, spread = self._estimate(among)
        margins = odds - logit(self.point.threshold)
        members = (margins >= 0).sum() * len(self._open) / max(1, len(among))
        if len(self.answers) >= min(effort.most, effort.first + effort.growth * np.sqrt(members)):
            return []
        doubts = ndtr(-np.abs(margins) / spread) + np.where(margins >= 0, self._wary, 0)
        doubts *= self.corpus.sizes[among]
        doubts[np.isin(among, list(self.answers))] = 0
        best = np.argsort(-doubts, kind="stable")[:_ROUND]
        return among[best[doubts[best] >= _SETTLED]].tolist()

    def wordings(self, at: int) -> list[str]:
        """What that sentence is read beside."""
        cosines = self._examples @ self.corpus.vectors[at]
        is_like = len(cosines) and cosines.max() >= _LIKE_EXAMPLE
        return [self.point.wording, *([list(self.point.examples)[cosines.argmax()]] if is_like else [])]

    def scores(self) -> Members:
        least = _NEAR_MISS * self.point.threshold
        among = self._open[(self._near[self._open] > _LEAST) | np.isin(self._open, list(self.answers))]
        scores = sigmoid(self._estimate(among)[0])
        return dict(zip(among[scores >= least].tolist(), scores[scores >= least].tolist(), strict=True))

    def features(self, among: np.ndarray) -> np.ndarray:
        """Each sentence's nearness to the point, its share of the point's words, its length, and 1."""
        known = self._near, self._shared, self.corpus.lengths
        return np.column_stack([*(each[among] for each in known), np.ones(len(among))])

    def _estimate(self, among: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The log-odds of each score, and their standard deviation."""
        read, features = np.array(list(self.answers), dtype=int), self.features(among)
        surprises = np.minimum(list(self.answers.values()), _MOST_TAUGHT) - self.features(read) @ _EXPECTED
        known = self.corpus.vectors[read]
        between = kernel(self.corpus.vectors[among] @ known.T)
        solved = between @ np.linalg.inv(kernel(known @ known.T) + _NOISE * np.eye(len(read)))
        odds = features @ _EXPECTED + solved @ surprises
        variances = np.maximum(kernel(np.ones(1)) - (solved * between).sum(axis=1), _NOISE)
        for row in np.flatnonzero(np.isin(among, read)):
            odds[row] = self.answers[among[row]]
        agrees = self.corpus.on_claim * self.corpus.sides[among] * self._lean()
        return _MODEL * odds + features @ _SCORED + _SIDE * agrees, _MODEL * np.sqrt(variances)

    def _lean(self) -> float:
        """The point's side or, if it has none, how far its confirmed members lean to one."""
        weights = {at: float(sigmoid(np.array(odds - 1))) for at, odds in self.answers.items() if odds > 0}
        lead = sum(weight * self.corpus.sides[at] for at, weight in weights.items())
        return self.point.side or lead / (1 + sum(weights.values()))

    def _sample(self) -> np.ndarray:
        """Of very many sentences, the nearest, ever fewer of the rest, and those that most people wrote."""
        if len(self._open) <= _CANDIDATES:
            return self._open
        order = np.argsort(-self._near[self._open], kind="stable")
        ranks = np.unique(np.geomspace(1, len(order), _CANDIDATES).astype(int) - 1)
        common = np.argsort(-self.corpus.sizes[self._open], kind="stable")[: _CANDIDATES // 10]
        return self._open[np.union1d(order[ranks], common)]


def kernel(cosines: np.ndarray, variances: Iterable[float] = _VARIANCES) -> np.ndarray:
    """The covariance of the model's answers on two sentences."""
    by_point, by_direction, by_neighbours = variances
    return by_point + by_direction * cosines + by_neighbours * np.exp(_SHARPNESS * (cosines - 1))
