"""One yes-or-no question about every comment, learnt from the models' answers and from people's."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from transformers_pt.analysis.learning import logistic
from transformers_pt.analysis.learning.features import Features
from transformers_pt.models.vectors import sigmoid

_FOLDS = 5
_HELD = 200  # at most so many comments stand for those on one side of the line
#: Picks that overturn the models are one-sided beyond this many for each that confirms them.
_BALANCED = 3


class Question(NamedTuple):
    #: Each comment's log-odds before any decision, and those above which the answer is yes.
    start: np.ndarray
    line: float
    inputs: logistic.Inputs
    #: How firmly the models' noes, and their yeses, are held against one-sided picks.
    firmness: tuple[float, float]


class Answers(NamedTuple):
    #: 1, 0, or NaN where nobody has decided.
    values: np.ndarray
    is_drawn: np.ndarray
    #: Whether a comment's answers, on all codes, confirm some of the models' noes and overturn none; and the
    #: same for their yeses. Such a pick was not chosen for an error. By default only `values` are seen.
    confirms: Sequence[np.ndarray] = ()


class Learnt(NamedTuple):
    #: Each comment's log-odds less the line, from all the answers. They are infinite for a copy of a comment
    #: that has one.
    margins: np.ndarray
    #: Each one's probability, made without any answer on that comment.
    chances: np.ndarray


def learn(features: Features, question: Question, given: Answers) -> Learnt:
    """The comments are dealt into folds by lot, and a fold's chances come from the answers in the others.

    So they are made in the same way for the comments that have an answer and for those that do not.
    """
    answers, folds = given.values, features.lots % _FOLDS
    # A column for each fold, which leaves it out, and a last one that leaves out nothing.
    is_taught = ~np.isnan(answers)[:, None] & (folds[:, None] != np.arange(_FOLDS + 1))
    held = sum(_held(features, question, side, given, is_taught) for side in (0, 1))
    weights = is_taught + held
    targets = np.where(is_taught, answers[:, None], sigmoid(question.start)[:, None])
    odds = logistic.fitted(question.inputs, question.start, targets, weights)
    # A list loses nothing until one of its comments is rejected, and gains nothing until a miss is accepted.
    for side, safer in ((0, np.minimum), (1, np.maximum)):
        is_on_side = (question.start > question.line) == side
        stays = is_on_side[:, None] & ~is_taught[is_on_side & (answers != side)].any(axis=0)
        odds[stays] = safer(odds, question.start[:, None])[stays]
    of_copies = _of_copies(features, answers)
    odds[of_copies > 0], odds[of_copies < 0] = np.inf, -np.inf
    return Learnt(odds[:, _FOLDS] - question.line, sigmoid(odds[np.arange(len(odds)), folds]))


def _of_copies(features: Features, answers: np.ndarray) -> np.ndarray:
    """The lead of yes over no among each comment's copies.

    A short answer such as "Nothing" is no letter, and may mean something else from another person. So one
    answer does not speak for all who wrote it, but two do.
    """
    votes = np.nan_to_num(2 * answers - 1)
    lead = np.bincount(features.families, votes)[features.families] - votes
    return lead * (features.is_letter | (np.abs(lead) > 1))


def _held(
    features: Features, question: Question, side: int, given: Answers, is_taught: np.ndarray
) -> np.ndarray:
    """The weights with which undecided comments on that side of the line are held at their start.

    Someone who cleans a list marks only what is wrong, which would teach that the whole list is. So the more
    one-sided the picks are, the more firmly the rest is held, and the closer to them their effect stays.
    """
    is_on_side, weights = (question.start > question.line) == side, np.zeros(is_taught.shape)
    confirms = given.confirms[side] if given.confirms else is_on_side & (given.values == side)
    balance = (is_on_side & (given.values != side)) - _BALANCED * confirms
    excess = ((balance * ~given.is_drawn) @ is_taught).clip(0)
    if not (excess.any() and is_on_side.any()):
        return weights
    # A systematic sample, in which those near the line are the likeliest.
    nearness = sigmoid(np.minimum(question.start, question.line))
    steps = np.cumsum((nearness * is_on_side)[features.shuffled])
    weights[features.shuffled] = np.diff(np.round(steps * _HELD / steps[-1]), prepend=0)[:, None]
    weights[is_taught] = 0
    return weights * question.firmness[side] * excess**2 / weights.sum(axis=0).clip(1)
