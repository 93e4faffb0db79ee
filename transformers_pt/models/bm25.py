"""Okapi BM25 as a sparse matrix product, with the scores of `rank_bm25.BM25Okapi`."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain, count, repeat
from typing import NamedTuple

import numpy as np
from scipy import sparse

_IDF_FLOOR = 0.25  # rank_bm25's epsilon: a negative IDF becomes this share of the mean IDF

Tokenized = Sequence[Sequence[str]]


class BM25Index:
    """The term statistics of some documents."""

    def __init__(self, documents: Tokenized, *, k1: float = 1.5, b: float = 0.75) -> None:
        self.k1, self.b = k1, b
        self._terms: dict[str, int] = defaultdict(count().__next__)
        self._postings = _postings(documents, map(self._terms.__getitem__, chain.from_iterable(documents)))
        self._mean_length = sum(map(len, documents)) / max(1, len(documents))
        frequency = np.bincount(self._postings.terms)
        idf = np.log(len(documents) - frequency + 0.5) - np.log(frequency + 0.5)
        self._idf = np.where(idf < 0, _IDF_FLOOR * idf.mean(), idf) if self._terms else idf

    def scores(self, queries: Tokenized, documents: Tokenized | None = None) -> np.ndarray:
        """A row a query, NaN where it shares no term with a document: an indexed one, or one of these."""
        held, asked = self._postings if documents is None else self._known(documents), self._known(queries)
        used, columns = np.unique(asked.terms, return_inverse=True)
        rows = np.full(len(self._terms), -1)
        rows[used] = np.arange(len(used))
        wanted = rows[held.terms] >= 0
        terms, texts, counts = held.terms[wanted], held.texts[wanted], held.counts[wanted]
        saturation = self.k1 * (1 - self.b + self.b * held.lengths[texts] / self._mean_length)
        weights = np.zeros((len(used), len(held.lengths)))  # dense, but only for the queries' terms
        weights[rows[terms], texts] = counts * (self.k1 + 1) / (counts + saturation)
        starts = np.append(np.searchsorted(columns, np.arange(len(used))), len(columns))

        def product(values: np.ndarray) -> np.ndarray:
            return sparse.csc_array((values, asked.texts, starts), (len(queries), len(used))) @ weights

        scores = product(asked.counts * self._idf[asked.terms])
        # A score of 0 means no shared term, unless a term's IDF is 0 or less.
        matched = scores if (self._idf[used] > 0).all() else product(asked.counts)
        scores[matched == 0] = np.nan
        return scores

    def _known(self, texts: Tokenized) -> "_Postings":
        return _postings(texts, map(self._terms.get, chain.from_iterable(texts), repeat(-1)))


class _Postings(NamedTuple):
    """How often each term is in each text that has it, sorted by term; and each text's length."""

    terms: np.ndarray
    texts: np.ndarray
    counts: np.ndarray
    lengths: np.ndarray


def _postings(texts: Tokenized, terms: Iterable[int]) -> _Postings:
    """`terms` numbers the texts' tokens, with -1 for those to pass over."""
    lengths = np.fromiter(map(len, texts), np.int64, len(texts))
    pairs = np.fromiter(terms, np.int64, lengths.sum()) << 32 | np.repeat(np.arange(len(texts)), lengths)
    pairs, counts = np.unique(pairs[pairs >= 0], return_counts=True)
    return _Postings(pairs >> 32, pairs & 0xFFFFFFFF, counts, lengths)
