"""Okapi BM25 as a sparse matrix product, with the scores of `rank_bm25.BM25Okapi`."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count

import numpy as np
from scipy import sparse

from transformers_pt.text import words

_IDF_FLOOR = 0.25  # rank_bm25's epsilon: a negative IDF becomes this share of the mean IDF


class BM25Index:
    """The term statistics of some texts, and their weights."""

    def __init__(self, texts: Sequence[str], *, k1: float, b: float, stop_words: Iterable[str] = ()) -> None:
        self.k1, self.b, self.stop_words = k1, b, frozenset(stop_words)
        self._rows = {text: row for row, text in enumerate(texts)}
        terms: dict[str, int] = defaultdict(count().__next__)
        documents = [[terms[word] for word in self._words(text)] for text in texts]
        self._terms = dict(terms)
        self._counts = self._matrix(documents)
        self._lengths = np.array([len(document) for document in documents])
        frequency = np.bincount(self._counts.indices, minlength=len(terms))
        idf = np.log(len(texts) - frequency + 0.5) - np.log(frequency + 0.5)
        self._idf = np.where(idf < 0, _IDF_FLOOR * idf.mean(), idf) if terms else idf

    def scores(self, queries: Sequence[str], texts: Sequence[str]) -> np.ndarray:
        """A row a query, NaN where query and text share no term. The texts need not be indexed ones."""
        if not self._terms:
            return np.full((len(queries), len(texts)), np.nan)
        if all(text in self._rows for text in texts):
            rows = [self._rows[text] for text in texts]
            counts, lengths = self._counts[rows], self._lengths[rows]
        else:
            counts, lengths = self._count(texts), np.array([len(self._words(text)) for text in texts])
        saturation = self.k1 * (1 - self.b + self.b * lengths / self._lengths.mean())
        frequency = counts.data
        weights = counts.copy()
        weights.data = self._idf[counts.indices] * frequency * (self.k1 + 1)
        weights.data /= frequency + np.repeat(saturation, np.diff(counts.indptr))
        query_counts = self._count(queries).T
        matched = (counts @ query_counts).toarray() > 0
        return np.where(matched, (weights @ query_counts).toarray(), np.nan).T

    def _words(self, text: str) -> list[str]:
        return [word for word in words(text) if word not in self.stop_words]

    def _count(self, texts: Sequence[str]) -> sparse.csr_array:
        return self._matrix([[self._terms[w] for w in words(text) if w in self._terms] for text in texts])

    def _matrix(self, documents: list[list[int]]) -> sparse.csr_array:
        starts = np.cumsum([0, *map(len, documents)])
        terms = np.fromiter((term for document in documents for term in document), np.int64, starts[-1])
        counts = sparse.csr_array((np.ones(len(terms)), terms, starts), (len(documents), len(self._terms)))
        counts.sum_duplicates()
        return counts
