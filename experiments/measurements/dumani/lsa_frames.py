"""The LSA baseline: frames by removing topic words (Ajjour et al. 2019; Dumani et al., section 5.3.2)."""

from collections.abc import Sequence

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer
from sklearn.utils.extmath import randomized_svd

from measurements.dumani.x_means import x_means
from transformers_pt.text.words import words

_DIMENSIONS = 40  # what the paper's maps came to


def lsa_frames(query: str, premises: Sequence[str], delta: float = 0.02) -> np.ndarray:
    """A label a premise: cluster by topic, drop each topic's words of TF-IDF over `delta`, cluster again."""
    in_context = [f"{query} {premise}" for premise in premises]
    if not any(map(words, in_context)):
        return np.zeros(len(premises), dtype=int)
    vectorizer = CountVectorizer(analyzer=words)
    counts = vectorizer.fit_transform(in_context).toarray()
    topics = np.unique(x_means(_lsa(counts)), return_inverse=True)[1]
    return x_means(
        _lsa(vectorizer.transform(premises).toarray() * ~topic_words(counts, topics, delta)[topics])
    )


def topic_words(counts: np.ndarray, topics: np.ndarray, delta: float) -> np.ndarray:
    """For each topic and word: is its share of the topic's words, times the paper's IDF, over `delta`?"""
    totals = np.stack([counts[topics == topic].sum(axis=0) for topic in range(topics.max() + 1)])
    idf = len(totals) / (totals > 0).sum(axis=0)
    return totals / np.maximum(1, totals.sum(axis=1, keepdims=True)) * idf > delta


def _lsa(counts: np.ndarray) -> np.ndarray:
    weighted = TfidfTransformer().fit_transform(counts)
    left, strengths, _ = randomized_svd(weighted, min(_DIMENSIONS, *counts.shape), random_state=0)
    return left * strengths
