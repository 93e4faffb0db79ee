from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

import numpy as np
import pandas as pd
import pyterrier as pt

from transformers_pt.models.bm25 import BM25Index
from transformers_pt.stages.base import TextScorer, check_range
from transformers_pt.text.words import words

_OF_TOPIC = ["qid", "query", "discussion", "frame"]


@dataclass(eq=False, repr=False, kw_only=True)
class BM25(TextScorer):
    """Okapi BM25, with the scores of `rank_bm25.BM25Okapi` over lower-cased words.

    Term statistics come from each topic's rows or, for re-ranking a few candidates, from the texts
    that `corpus` returns for the topic. With `matches_only`, a text that shares no term with the
    query is left out, as a search engine would. `stop_words="english"` takes scikit-learn's list.
    """

    corpus: pt.Transformer | None = None
    matches_only: bool = False
    k1: float = 1.5
    b: float = 0.75
    stop_words: Collection[str] | Literal["english"] = ()

    def __post_init__(self) -> None:
        check_range("k1", self.k1, 0)
        check_range("b", self.b, 0, 1)

    def scores(self, queries: Sequence[str], rows: pd.DataFrame) -> np.ndarray:
        stop_words, corpus = _stop_words(self.stop_words), self.corpus
        # The corpus runs every time, since a parameter of any stage in it may have changed.
        indexed = rows if corpus is None else corpus(rows.iloc[:1].filter(_OF_TOPIC).reset_index(drop=True))
        index = _index(tuple(indexed["text"]), self.k1, self.b, stop_words)
        others = None if self.corpus is None else _tokenized(rows["text"], stop_words)
        scores = index.scores(_tokenized(queries, stop_words), others)
        return scores if self.matches_only else np.nan_to_num(scores)


def _stop_words(given: Collection[str]) -> frozenset[str]:
    if not isinstance(given, str):
        return frozenset(given)
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS  # too slow an import for a summary

    return ENGLISH_STOP_WORDS


@lru_cache(maxsize=32)  # the frames of a discussion share its index
def _index(texts: tuple[str, ...], k1: float, b: float, stop_words: frozenset[str]) -> BM25Index:
    return BM25Index(_tokenized(texts, stop_words), k1=k1, b=b)


def _tokenized(texts: Iterable[str], stop_words: frozenset[str]) -> list[list[str]]:
    return [[word for word in words(text) if word not in stop_words] for text in texts]
