from dataclasses import KW_ONLY, dataclass

import numpy as np
import pandas as pd
import pyterrier as pt

from transformers_pt.stages.base import Stage, check_range, needs, rank_by, score_matrix
from transformers_pt.stages.syed import rrf


@dataclass(eq=False, repr=False)
class FuseWith(Stage):
    """Fuse the incoming ranking, by RRF, with the one that `scorer` gives the same comments.

    With `Informativeness`, this is the post-processing of Syed et al. 2023, section 3.2.
    """

    scorer: pt.Transformer
    _: KW_ONLY
    k: float = rrf.K

    def __post_init__(self) -> None:
        check_range("k", self.k, 0)

    def transform(self, inp: pd.DataFrame) -> pd.DataFrame:
        self.require(inp, needs(self.scorer, also=["query", "text", "score"]))
        return rank_by(inp, self._fuse)

    def _fuse(self, rows: pd.DataFrame) -> np.ndarray:
        other = score_matrix(self.scorer, [rows["query"].iloc[0]], rows)
        return rrf.reciprocal_rank_fusion(np.vstack([rows["score"], other]), rows["docno"], self.k)
