"""Best-match F1: how well clusters, which may overlap and leave items out, recover labelled classes."""

from collections.abc import Sequence, Set

import numpy as np

#: A class of fewer items is left out: no method takes it for a theme.
LEAST = 3


def best_match(truth: Sequence[Set[object]], found: Sequence[Set[object]]) -> dict[str, float]:
    """From each item's classes and clusters. A class and a cluster are compared by the F1 of their items.

    - `F1`: the mean over the classes of the F1 with the best cluster.
    - `by size`: the same, with each class weighted by its size.
    - `reverse`: the mean over the clusters of the F1 with the best class. Needless clusters lower it.
    """
    classes, clusters = _members(truth), _members(found)
    classes = classes[:, classes.sum(axis=0) >= LEAST]
    sizes = classes.sum(axis=0)
    f1 = 2 * classes.T @ clusters / (sizes[:, None] + clusters.sum(axis=0))
    best = f1.max(axis=1, initial=0)
    return {
        "F1": float(best.mean()),
        "by size": float(np.average(best, weights=sizes)),
        "reverse": float(f1.max(axis=0).mean()) if f1.size else 0.0,
        "covered": float(clusters.any(axis=1).mean()),
        "found": float(clusters.shape[1]),
    }


def _members(sets: Sequence[Set[object]]) -> np.ndarray:
    names = list(set().union(*sets))
    return np.array([[name in own for name in names] for own in sets], dtype=float)
