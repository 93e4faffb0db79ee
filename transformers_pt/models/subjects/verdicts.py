"""Answers that only say how good it all is. No word names them, but their number is a finding."""

import numpy as np

from transformers_pt.models.subjects.space import Space

NAME = "Overall satisfaction"
#: Of the sentences. Any discussion has a few such remarks, which are small talk.
LEAST_SHARE = 0.04

_LIKE = (
    2.55  # the least mean cosine of a cluster's sentences to their nearest verdict, in units of the spread
)
_VERDICTS = [
    *("Everything was good.", "It was excellent.", "I am very satisfied.", "No complaints."),
    *("I cannot fault it.", "Nothing could be better.", "First class.", "Well done, keep it up."),
]


def are_verdicts(vectors: np.ndarray, space: Space) -> bool:
    """Whether the sentences of a cluster are."""
    return bool((vectors @ space.vectors(_VERDICTS).T).max(axis=1).mean() >= _LIKE * space.spread)
