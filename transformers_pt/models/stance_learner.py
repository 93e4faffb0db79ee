"""Sparing the points model the comments whose side a small learner can tell from those that it has read.

The learner is ridge regression from a comment's vector to the model's answer. A random sample shows how sure
it must be to be trusted, as in conformal risk control (Angelopoulos et al. 2024). So where people's sides do
not show in their vectors, the model ends up reading nearly all of them.
"""

from collections.abc import Callable

import numpy as np

from transformers_pt.models.points_model import STANCES
from transformers_pt.models.vectors import unit

#: The sample has this many comments, or this many times the root of their number.
_SAMPLE, _GROWTH = 100, 6
#: A round reads this many, or a tenth of them.
_ROUND = 30
_PENALTY = 0.5
#: The model's answer needs this probability. The learner is wrong on a comment that has no such answer.
_SURE = 0.65
#: The learner's expected errors, as a share of the comments that take a side.
_TOLERANCE = 0.01


def stances(vectors: np.ndarray, read: Callable[[np.ndarray], np.ndarray], always: int = 0) -> np.ndarray:
    """The probabilities of `STANCES`, a row a comment. `read` gives the model's for some positions.

    The first comments are `always` read. The others must be in a random order.
    """
    count, features = len(vectors), unit(vectors - vectors.mean(axis=0) + 1e-6)
    sample = slice(always, always + max(_SAMPLE, int(_GROWTH * count**0.5)))
    chances, is_read = np.zeros((count, len(STANCES))), np.arange(count) < sample.stop
    chances[is_read] = read(np.flatnonzero(is_read))
    while (left := np.flatnonzero(~is_read)).size:
        guessed = _guessed(features, chances, is_read)
        least = _least_sureness(guessed[sample], chances[sample], 1 - sample.stop / count)
        sureness = guessed[left].max(axis=1)
        if not (doubtful := np.sum(sureness <= least)):
            chances[left] = _typical(chances)[guessed[left].argmax(axis=1)]
            break
        asked = left[np.argsort(sureness, kind="stable")[: min(doubtful, max(_ROUND, count // 10))]]
        chances[asked], is_read[asked] = read(asked), True
    return chances


def _guessed(features: np.ndarray, chances: np.ndarray, is_read: np.ndarray) -> np.ndarray:
    """A comment that was read is left out of its own guess."""
    known, answers = features[is_read], chances[is_read]
    inverse = np.linalg.inv(known.T @ known + _PENALTY * np.eye(known.shape[1], dtype=known.dtype))
    usual = answers.mean(axis=0)
    guessed = usual + features @ (inverse @ (known.T @ (answers - usual))).astype(features.dtype)
    leverage = ((known @ inverse) * known).sum(axis=1, keepdims=True)
    guessed[is_read] = answers - (answers - guessed[is_read]) / (1 - leverage)
    return guessed


def _least_sureness(guessed: np.ndarray, chances: np.ndarray, share_left: float) -> float:
    """That of the sample's k-th surest error. As many new comments would hold about k surer errors."""
    is_wrong = chances[np.arange(len(chances)), guessed.argmax(axis=1)] < _SURE
    errors = np.sort(guessed[is_wrong].max(axis=1))[::-1]
    k = int(_TOLERANCE * np.sum(chances[:, :2] >= _SURE) / share_left)
    return np.inf if not k else errors[k - 1] if k <= len(errors) else -np.inf


def _typical(chances: np.ndarray) -> np.ndarray:
    """For each answer, the model's mean probabilities when it gives it."""
    totals = (chances >= _SURE).T @ chances + np.eye(len(STANCES))
    return totals / totals.sum(axis=1, keepdims=True)
