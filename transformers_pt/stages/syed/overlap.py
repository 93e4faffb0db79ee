from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field

import numpy as np
import pandas as pd
import pyterrier as pt

from transformers_pt.stages.base import TextScorer, check_range, score_matrix
from transformers_pt.stages.syed.sbert import SBERT
from transformers_pt.text.words import words


@dataclass(eq=False, repr=False)
class Overlap(TextScorer):
    """Content overlap (Syed et al. 2023, section 3.2): Jaccard similarity of the words, plus `semantic`."""

    semantic: pt.Transformer = field(default_factory=SBERT)
    _: KW_ONLY
    lexical_weight: float = 1.0

    def __post_init__(self) -> None:
        check_range("lexical_weight", self.lexical_weight, 0)

    def scores(self, queries: Sequence[str], rows: pd.DataFrame) -> np.ndarray:
        texts = [set(words(text)) for text in rows["text"]]
        lexical = np.array(
            [[jaccard(query, text) for text in texts] for query in map(set, map(words, queries))]
        )
        return self.lexical_weight * lexical + score_matrix(self.semantic, queries, rows)


def jaccard(first: set[str], second: set[str]) -> float:
    return len(first & second) / max(1, len(first | second))
