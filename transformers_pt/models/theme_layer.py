"""A small layer over sentence vectors, which brings those of one theme together, and near to its name.

The encoder finds "We sat there for two hours" far from "Timeliness". The layer runs after it, and not inside,
so that every sentence is still encoded once, and stored indexes and weights keep their vectors.
"""

from collections.abc import Callable
from functools import lru_cache, partial
from pathlib import Path

import numpy as np

from transformers_pt.models.bundle import FILES, Bundle
from transformers_pt.models.runtime import weights
from transformers_pt.models.vectors import unit

KIND = "themes"

_AT_ONCE = 4096


def theme_layer(models: Bundle, strength: float = 1) -> Callable[[np.ndarray], np.ndarray]:
    """From unit vectors to unit vectors. They stay as they are for an encoder that has no such layer."""
    path = models.path(KIND)
    layer = _loaded(path, path.stat().st_mtime_ns)
    if path == models.folder / FILES[KIND]:
        models.check(layer.card, path, KIND)
    if not models.fits(layer.card):
        return np.asarray
    widen, narrow = (layer.arrays[name].astype(np.float32) for name in ("widen", "narrow"))
    return partial(_applied, widen, strength * narrow)


def _applied(widen: np.ndarray, narrow: np.ndarray, vectors: np.ndarray) -> np.ndarray:
    parts = np.array_split(vectors, len(vectors) // _AT_ONCE + 1)
    return np.vstack([unit(each + np.maximum(each @ widen, 0) @ narrow) for each in parts])


@lru_cache(maxsize=2)
def _loaded(path: Path, _modified: int) -> weights.Weights:
    return weights.load(path, KIND)
