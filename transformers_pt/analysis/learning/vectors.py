"""Sentence vectors as an analysis keeps them: small, and as text."""

import base64
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from transformers_pt.models.vectors import unit

_SPAN = ("span", "<i4", 2)


@dataclass(frozen=True)
class Vectors:
    """Directions in a discussion's own space, a byte for each dimension. Format 1 has none."""

    width: int = 0
    #: By comment id, its author's own sentences, each `packed` with its span.
    comments: dict[str, str] = field(default_factory=dict)
    #: By a code's key, its wordings as one.
    codes: dict[str, str] = field(default_factory=dict)

    def unpacked(self, texts: Sequence[str]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The spans and the unit vectors of them all, and how many each of the `texts` holds."""
        layout, parts = _layout(self.width), list(map(base64.b64decode, texts))
        rows = np.frombuffer(b"".join(parts), layout)
        counts = np.array([len(each) // layout.itemsize for each in parts], dtype=int)
        return rows["span"], unit(rows["vector"].astype(np.float32)), counts


def packed(spans: np.ndarray, vectors: np.ndarray, counts: Sequence[int]) -> list[str]:
    """A text for each run of that many rows."""
    rows = np.zeros(len(vectors), _layout(vectors.shape[1]))
    rows["span"] = spans
    rows["vector"] = np.round(127 * vectors / np.abs(vectors).max(axis=1, keepdims=True, initial=1e-6))
    ends = np.cumsum(counts, dtype=int)
    return [
        base64.b64encode(rows[end - n : end].tobytes()).decode() for end, n in zip(ends, counts, strict=True)
    ]


def _layout(width: int) -> np.dtype:
    return np.dtype([_SPAN, ("vector", "i1", (width,))])
