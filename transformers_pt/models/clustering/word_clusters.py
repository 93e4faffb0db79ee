"""Clusters of sentences that grow from words: spherical k-means, seeded with the words that cover most.

A word's vector is the mean of the sentences that use it. A word that can be used about anything has a mean
that is near no sentence, so it seeds nothing.
"""

import numpy as np
from scipy.sparse import csr_array

from transformers_pt.models.vectors import unit

_CANDIDATES = 1500  # the commonest words
#: The seeds grow with the root of the number of sentences: a long discussion bears finer distinctions.
_SEEDS, _FEWEST_SEEDS = 1.5, 36
_COVERS = 0.22  # a word covers a sentence by as much as their cosine exceeds this
_LEAST_GAIN = 0.25
_JOINS = 0.3  # the least cosine between a sentence and its cluster
_SAME = 0.55  # clusters with a higher cosine are merged
_ROUNDS = 2


def word_clusters(vectors: np.ndarray, uses: csr_array) -> list[np.ndarray]:
    """The rows of each cluster. `uses` has a row a sentence, with a 1 for each of its words."""
    centres, clusters = _seeds(vectors, uses), []
    for _ in range(_ROUNDS if len(centres) else 0):
        cosines = vectors @ centres.T
        nearest = np.where(cosines.max(axis=1) >= _JOINS, cosines.argmax(axis=1), -1)
        groups = [np.flatnonzero(nearest == at) for at in range(len(centres))]
        if not (groups := [rows for rows in groups if len(rows) > 1]):
            break
        clusters = _merged(groups, _centres(groups, vectors))
        centres = _centres(clusters, vectors)
    return clusters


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


def _merged(clusters: list[np.ndarray], centres: np.ndarray) -> list[np.ndarray]:
    """Centroid linkage, until no two clusters are alike."""
    clusters, sums = (
        list(clusters),
        [len(rows) * centre for rows, centre in zip(clusters, centres, strict=True)],
    )
    while len(clusters) > 1:
        centres = unit(np.stack(sums))
        cosines = np.triu(centres @ centres.T, 1)
        if cosines.max() < _SAME:
            break
        one, other = divmod(int(cosines.argmax()), len(clusters))
        clusters[one], sums[one] = np.union1d(clusters[one], clusters.pop(other)), sums[one] + sums.pop(other)
    return clusters


def _centres(clusters: list[np.ndarray], vectors: np.ndarray) -> np.ndarray:
    return unit(np.stack([vectors[rows].sum(axis=0) for rows in clusters]))
