from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyterrier as pt

from transformers_pt.models.encoders import MINILM, encoder
from transformers_pt.stages.base import Stage


@dataclass(eq=False, repr=False, kw_only=True)
class Cluster(Stage):
    """Adds `cluster` and `centrality`, within each qid and whichever of stance and frame are present."""

    encoder: str = MINILM

    def transform(self, inp: pd.DataFrame) -> pd.DataFrame:
        from scipy.cluster.hierarchy import fclusterdata

        pt.validate.result_frame(inp, ["query", "text"], context=self)
        cluster, centrality = np.zeros(len(inp), dtype=int), np.zeros(len(inp))
        keys = [key for key in ("qid", "stance", "frame") if key in inp]
        for rows in inp.groupby(keys, sort=False).indices.values():
            vectors = encoder(self.encoder).encode(inp["text"].iloc[rows].tolist())
            labels = np.ones(1, dtype=int)
            if len(rows) > 1:
                labels = fclusterdata(vectors, 0.6, "distance", "cosine", method="average")
            cluster[rows] = cluster.max() + labels
            centrality[rows] = [
                v @ vectors[labels == own].mean(axis=0) for v, own in zip(vectors, labels, strict=True)
            ]
        return inp.assign(cluster=cluster, centrality=centrality)
