from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
import pyterrier as pt

from transformers_pt.stages.base import TextScorer, score_matrix
from transformers_pt.stages.syed.argumentativeness import Argumentativeness
from transformers_pt.stages.syed.content_score import ContentScore


@dataclass(eq=False, repr=False)
class Informativeness(TextScorer):
    """The content score plus argumentativeness (Syed et al. 2023, section 3.2)."""

    content: pt.Transformer = field(default_factory=ContentScore)
    argumentativeness: pt.Transformer = field(default_factory=Argumentativeness)

    def scores(self, queries: Sequence[str], rows: pd.DataFrame) -> np.ndarray:
        return score_matrix(self.content, queries, rows) + score_matrix(self.argumentativeness, queries, rows)
