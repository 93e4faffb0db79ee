"""Clusters of sentences that grow from words: each joins the nearest of the words that cover most.

A word's vector is the mean of the sentences that use it. A word that can be used about anything has a mean
that is near no sentence, so it seeds nothing.
"""

import numpy as np
from scipy.sparse import csr_array

from transformers_pt.models.vectors import unit

_CANDIDATES = 1500  # the commonest words
#: The seeds grow with the root of the number of sentences: a long discussion bears finer distinctions.
_SEEDS, _FEWEST_SEEDS = 1.2, 38
_COVERS = 0.22  # a word covers a sentence by as much as their cosine exceeds this
_LEAST_GAIN = 0.25
_JOINS = 0.35  # the least cosine between a sentence and its cluster


def word_clusters(vectors: np.ndarray, uses: csr_array) -> list[np.ndarray]:
    """The rows of each cluster. `uses` has a row a sentence, with a 1 for each of its words."""
    if not len(seeds := _seeds(vectors, uses)):
        return []
    cosines = vectors @ seeds.T
    nearest = np.where(cosines.max(axis=1) >= _JOINS, cosines.argmax(axis=1), -1)
    return [rows for at in range(len(seeds)) if len(rows := np.flatnonzero(nearest == at)) > 1]


def _seeds(vectors: np.ndarray, uses: csr_array) -> np.ndarray:
    """Greedy facility location. A sentence is left out of the means of its own words."""
    counts = uses.sum(axis=0)
    uses = uses[:, np.argsort(-counts, kind="stable")[: min(_CANDIDATES, int((counts > 1).sum()))]]
    sums = uses.T @ vectors
    products, squares = vectors @ sums.T, (sums**2).sum(axis=1)
    rows, words = uses.nonzero()
    own = products[rows, words]
    cosines = np.divide(products, np.sqrt(squares), out=products)
    cosines[rows, words] = (own - 1) / np.sqrt(np.maximum(squares[words] - 2 * own + 1, 1e-6))
    rows, words = np.nonzero(cosines > _COVERS)
    cover, best, chosen = cosines[rows, words], np.full(len(vectors), _COVERS, np.float32), list[int]()
    while len(chosen) < max(_FEWEST_SEEDS, _SEEDS * len(vectors) ** 0.5) and len(rows):
        gains = np.bincount(words, cover - best[rows])
        if gains.max() < _LEAST_GAIN:
            break
        chosen.append(int(gains.argmax()))
        best = np.maximum(best, cosines[:, chosen[-1]])
        still_gains = cover > best[rows]
        rows, words, cover = rows[still_gains], words[still_gains], cover[still_gains]
    return unit(sums[chosen])
