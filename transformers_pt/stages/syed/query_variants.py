from dataclasses import KW_ONLY, dataclass

import numpy as np
import pandas as pd
import pyterrier as pt

from transformers_pt.core.frames import Inventory
from transformers_pt.stages.base import Stage, check_range, needs, rank_by, score_matrix
from transformers_pt.stages.syed import rrf
from transformers_pt.text.inventories import builtin


@dataclass(eq=False, repr=False)
class QueryVariants(Stage):
    """IRFrame (Syed et al. 2023, section 3.1): rank by each of the frame's query variants, and fuse by RRF.

    `scorer` is any PyTerrier text scorer. A comment that it returns for no variant is left out.
    """

    scorer: pt.Transformer
    _: KW_ONLY
    frames: Inventory = builtin()  # noqa: RUF009 (immutable)
    k: float = rrf.K

    def __post_init__(self) -> None:
        check_range("k", self.k, 0)

    def transform(self, inp: pd.DataFrame) -> pd.DataFrame:
        self.require(inp, needs(self.scorer, also=["frame", "text"]))
        return rank_by(inp, self._fuse)

    def _fuse(self, rows: pd.DataFrame) -> np.ndarray:
        scores = score_matrix(self.scorer, self.frames[rows["frame"].iloc[0]].variants, rows)
        fused = rrf.reciprocal_rank_fusion(scores, rows["docno"], self.k)
        return np.where(fused > 0, fused, np.nan)

    def provenance(self) -> dict[str, str]:
        return {"Query variants": self.frames.name}
