"""The arguments on one claim, each read together with those most like it.

One short text is weak evidence of its frame and of its point. Its nearest neighbours mostly make the
same point in other words, so averaging over them cancels the wording.
"""

from collections.abc import Callable, Sequence

import numpy as np
from scipy.sparse import csr_array

from transformers_pt.models.vectors import softmax, unit

_NEIGHBOURS = 15
_SHARPNESS = 10
_OWN_COSINE = 0.5  # a text with no neighbour this near mostly keeps its own values
_PULL, _STEPS = 0.9, 10
_MOST_IN_COMMON = 0.35  # a longer mean vector is a point that all make, not a subject that all share
_BLOCK = 1000


def without_claim(vectors: np.ndarray, claim: np.ndarray, share: float) -> np.ndarray:
    """Unit vectors less that share, under 1, of what only repeats the claim."""
    return unit(vectors - share * np.outer(vectors @ claim, claim))


def set_apart(peers: np.ndarray, claim: np.ndarray) -> Callable[[np.ndarray], np.ndarray]:
    """From vectors to what sets each apart from the claim and the `peers`. A few have no telling mean."""
    common = without_claim(peers, claim, 0.99).mean(axis=0)
    common *= _MOST_IN_COMMON / max(_MOST_IN_COMMON, float(np.linalg.norm(common)))
    common *= len(peers) / (len(peers) + 15)
    return lambda vectors: unit(without_claim(vectors, claim, 0.99) - common)


class Neighbourhood:
    """A graph over unit vectors, with no edge between different `sides`."""

    def __init__(self, vectors: np.ndarray, claim: np.ndarray, sides: Sequence[object]) -> None:
        self.vectors = set_apart(vectors, claim)(vectors)
        self._steps = _steps(self.vectors, np.unique(np.asarray(sides, dtype=str), return_inverse=True)[1])

    def smooth(self, values: np.ndarray) -> np.ndarray:
        """Each row of `values`, averaged over a short random walk from its text (label propagation)."""
        smoothed = values
        for _ in range(_STEPS):
            smoothed = (1 - _PULL) * values + _PULL * (self._steps @ smoothed)
        return smoothed


def _steps(vectors: np.ndarray, sides: np.ndarray) -> csr_array:
    """The chance of a step from each text to itself and to each of its nearest."""
    count = len(vectors)
    width = min(count, _NEIGHBOURS + 1)
    targets, chances = np.empty((count, width), dtype=int), np.empty((count, width), dtype=np.float32)
    for rows in np.array_split(np.arange(count), count // _BLOCK + 1):
        cosines = np.where(sides[rows, None] == sides, vectors[rows] @ vectors.T, -np.inf)
        cosines[np.arange(len(rows)), rows] = np.inf
        targets[rows] = np.argpartition(-cosines, width - 1, axis=1)[:, :width]
        nearest = np.take_along_axis(cosines, targets[rows], axis=1)
        chances[rows] = softmax(_SHARPNESS * np.where(nearest == np.inf, _OWN_COSINE, nearest))
    return csr_array((chances.ravel(), targets.ravel(), np.arange(count + 1) * width), shape=(count, count))
