"""Logistic regression on top of given log-odds, for several weightings of the examples at once.

It is solved by conjugate gradients for the examples' coefficients, so the time grows only linearly with the
examples, however many words they have. Importing scikit-learn would take longer than a refit.
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from transformers_pt.models.vectors import sigmoid

_STEPS = 15
_LONGEST_STEP = 2.0  # log-odds; Newton's step along a line overshoots where the loss is nearly straight
_TINY = 1e-12


class Inputs(NamedTuple):
    """A row an example. Each weight has a standard normal prior, so a column's scale is its spread."""

    dense: np.ndarray
    sparse: csr_array


def fitted(inputs: Inputs, start: np.ndarray, targets: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Each example's log-odds, from its `start`, for each column of `targets` and `weights` by itself."""
    odds = np.repeat(start[:, None], weights.shape[1], axis=1)
    if not len(rows := np.flatnonzero(weights.any(axis=1))):
        return odds
    dense, sparse = inputs.dense[rows], inputs.sparse[rows]
    used = Inputs(dense, sparse[:, np.unique(sparse.indices)])
    coefficients = _solved(used, *(each[rows].astype(np.float32) for each in (odds, targets, weights)))
    return odds + inputs.dense @ (dense.T @ coefficients) + inputs.sparse @ (sparse.T @ coefficients)


def _solved(inputs: Inputs, odds: np.ndarray, targets: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """A fixed number of steps, so that no column has any effect on another."""
    (dense, sparse), turned = inputs, inputs.sparse.T
    coefficients, way, way_of_odds, last = np.zeros((4, *odds.shape), np.float32)
    last_size = np.inf
    for _ in range(_STEPS):
        chances = sigmoid(odds)
        slope = coefficients + weights * (chances - targets)
        slope_of_odds = dense @ (dense.T @ slope) + sparse @ (turned @ slope)
        carried = (((slope - last) * slope_of_odds).sum(axis=0) / last_size).clip(0)  # Polak and Ribière
        last, last_size = slope, np.abs((slope * slope_of_odds).sum(axis=0)) + _TINY
        way, way_of_odds = carried * way - slope, carried * way_of_odds - slope_of_odds
        bend = np.abs((way_of_odds * (way + weights * chances * (1 - chances) * way_of_odds)).sum(axis=0))
        most = _LONGEST_STEP / (np.abs(way_of_odds * (weights > 0)).max(axis=0) + _TINY)
        step = np.clip(-(slope * way_of_odds).sum(axis=0) / (bend + _TINY), -most, most)
        coefficients, odds = coefficients + step * way, odds + step * way_of_odds
    return coefficients
