"""A share and its 95% range, from a random sample and a model's chances.

The estimate is the sample's mean, moved by how far its mean chance is from that of all the comments. This is
prediction-powered inference with a tuned weight (Angelopoulos et al. 2023), or a survey's regression
estimator. The range is Wilson's, less the variance that the model explains. So it is no wider than the
sample's own, and it stays open for a code that the sample never saw.
"""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    import numpy as np

Z = 1.959964  # 95%

#: The slope starts from this, with the weight of half a comment: a rare code may have no match in the sample.
_USUAL_SLOPE, _PRIOR = 0.7, 0.5
_STEEPEST = 1.5


class Fit(NamedTuple):
    share: float
    #: The part of the answers' variance that the chances explain.
    explained: float = 0.0
    #: How many times unequal weights, or a sample with unusual chances, raise the variance.
    inflation: float = 1.0

    def range(self, size: int, population: int) -> tuple[float, float]:
        """For a sample of that `size`, drawn without replacement."""
        spread = Z**2 * self.inflation * (population - size) / (size * max(1, population - 1))
        gain = self.explained * self.share * (1 - self.share)
        return _lower_end(self.share, gain, spread), 1 - _lower_end(1 - self.share, gain, spread)


def fit(answers: np.ndarray, sample: np.ndarray, chances: np.ndarray, weights: np.ndarray) -> Fit:
    """`sample` has the positions of the `answers`. No chance may have been made with its own answer."""
    size, own = len(sample), weights[sample] / weights[sample].mean()
    mean, usual = float(own @ answers) / size, float(own @ chances[sample]) / size
    centred, gap = chances[sample] - usual, float(weights @ chances / weights.sum()) - usual
    squares = float(own @ centred**2) + _PRIOR
    slope = min(max((float(own * centred @ answers) + _PRIOR * _USUAL_SLOPE) / squares, 0), _STEEPEST)
    errors = own * (answers - mean - slope * centred) ** 2
    explained = 1 - errors.sum() / max(1, size - 1) / (mean * (1 - mean)) if 1e-9 < mean < 1 - 1e-9 else 0.0
    # The sample may have missed the heavy comments, or the errors may lie with them.
    inflation = max(design_effect(weights), float(own @ errors / errors.sum()) if errors.any() else 1)
    inflation += (slope > 0) * size * gap**2 / squares
    return Fit(min(max(mean + slope * gap, 0), 1), max(0.0, float(explained)), inflation)


def design_effect(weights: np.ndarray) -> float:
    """Kish's."""
    return float(len(weights) * (weights @ weights) / weights.sum() ** 2)


def wilson(count: int, total: int) -> tuple[float, float]:
    """The 95% score interval of a proportion (Wilson 1927)."""
    if not total:
        return 0.0, 1.0
    return _lower_end(count / total, 0, Z**2 / total), 1 - _lower_end(1 - count / total, 0, Z**2 / total)


def _lower_end(share: float, gain: float, spread: float) -> float:
    """The q below `share` at which (share - q)² = spread * (q(1 - q) - gain * (q / share)²).

    If the true share is lower, the model is taken to be wrong about the difference, so its gain shrinks.
    """
    if share <= 1e-9:
        return 0.0
    a, b = 1 + spread + spread * gain / share**2, 2 * share + spread
    return (b - math.sqrt(max(0, b**2 - 4 * a * share**2))) / (2 * a)
