from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyterrier as pt

from transformers_pt.core.ranking import best_first
from transformers_pt.models.bundle import Models, bundle
from transformers_pt.models.sentence_table import comment_vectors
from transformers_pt.stages.base import Stage, check_range, rank_by
from transformers_pt.stages.sentences import passages_of


@dataclass(eq=False, repr=False, kw_only=True)
class Distinct(Stage, pt.Estimator):
    """Drop a comment that repeats a better one: word for word or, among the best `depth`, by `cosine`.

    It learns nothing. But `fit` on a chain would run any other kind of stage on rows that `Combine` has
    not scored, so it is an estimator.
    """

    cosine: float = 0.9
    depth: int = 50
    models: Models = None

    def __post_init__(self) -> None:
        check_range("cosine", self.cosine, -1)
        check_range("depth", self.depth, 1, whole=True)

    def transform(self, inp: pd.DataFrame) -> pd.DataFrame:
        self.require(inp, ["text", "score"])
        return rank_by(inp, self._keep)

    def _keep(self, rows: pd.DataFrame) -> np.ndarray:
        order = best_first(rows["score"], rows["docno"])
        order = order[~rows["text"].iloc[order].duplicated().to_numpy()]
        vectors = comment_vectors(passages_of(rows.iloc[order[: self.depth]], bundle(self.models)))
        repeats = vectors @ vectors.T > self.cosine
        kept: list[int] = []
        for position in range(len(vectors)):
            if not repeats[position, kept].any():
                kept.append(position)
        keep = np.r_[order[kept], order[self.depth :]]
        return np.where(np.isin(np.arange(len(rows)), keep), rows["score"], np.nan)

    def revisions(self) -> dict[str, str]:
        return bundle(self.models).encoder.revisions()
