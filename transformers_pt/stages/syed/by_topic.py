from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyterrier as pt

from transformers_pt.stages.base import Stage, needs, rank_by, score_matrix


@dataclass(eq=False, repr=False)
class ByTopic(Stage):
    """Re-rank by relevance to the title and post (Syed et al. 2023, section 3.2).

    `scorer` is any PyTerrier text scorer. Comments that it does not return go last.
    """

    scorer: pt.Transformer

    def transform(self, inp: pd.DataFrame) -> pd.DataFrame:
        self.require(inp, needs(self.scorer, also=["query", "text"]))
        return rank_by(inp, self._score)

    def _score(self, rows: pd.DataFrame) -> np.ndarray:
        scores = score_matrix(self.scorer, [rows["query"].iloc[0]], rows)[0]
        return np.where(np.isnan(scores), np.nanmin(scores, initial=0) - 1, scores)
