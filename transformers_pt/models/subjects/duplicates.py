"""Which named clusters a reader would take for one subject, although their sentences kept them apart."""

from collections.abc import Sequence

import numpy as np

from transformers_pt.models.subjects.naming import Name
from transformers_pt.models.subjects.space import Space
from transformers_pt.models.vectors import unit

#: Any of these will do: the cosine of their labels, or that of their words, or that of their sentences.
_LABELS, _WORDS, _SENTENCES = 0.64, 0.7, 0.65
#: So will this share of the smaller one's sentences having a word that is in both labels.
_USED = 0.7


def joined(
    named: Sequence[tuple[np.ndarray, Name]], texts: Sequence[str], vectors: np.ndarray, space: Space
) -> list[np.ndarray]:
    """They come largest first. Each joins the nearest of the larger ones that it repeats."""
    centres = [unit(vectors[rows].sum(axis=0)) for rows, _ in named]
    labels = space.vectors([name.label for _, name in named]) if named else np.empty(0)

    def repeats(smaller: int, larger: int) -> bool:
        (rows, name), other = named[smaller], named[larger][1]
        shared = space.terms.of(name.label) & space.terms.of(other.label)
        return bool(
            labels[smaller] @ labels[larger] >= _LABELS
            or name.vector @ other.vector >= _WORDS
            or centres[smaller] @ centres[larger] >= _SENTENCES
            or np.mean([bool(shared & terms[row]) for row in rows]) >= _USED
        )

    terms, clusters = [space.terms.of(text) for text in texts], dict[int, np.ndarray]()
    for at, (rows, _) in enumerate(named):
        same = {other: centres[at] @ centres[other] for other in clusters if repeats(at, other)}
        into = max(same, key=same.__getitem__, default=at)
        clusters[into] = np.union1d(clusters.get(into, rows), rows)
    return list(clusters.values())
