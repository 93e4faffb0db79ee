from dataclasses import dataclass

import numpy as np
import pandas as pd

from transformers_pt.core.errors import FramesError
from transformers_pt.models.bundle import Models, bundle
from transformers_pt.models.classifiers import equation_1
from transformers_pt.models.clustering.agglomeration import constant_cut, dynamic_cut
from transformers_pt.models.encoders.sentence import encoder
from transformers_pt.models.vectors import unit
from transformers_pt.stages.base import Stage, check_range
from transformers_pt.stages.maps.labeller import claims, encoded, encoder_name, neighbourhood

_METHODS = ("smoothed", "plain", "sequential", "merge")


@dataclass(eq=False, repr=False, kw_only=True)
class Cluster(Stage):
    """Groups the texts that make one point, within a qid and whichever of `stance` and `frame` it has.

    Adds `cluster`, from 0 for a qid's largest, and `centrality`, a text's mean cosine to its cluster.

    - `smoothed`: average linkage, up to a cosine `distance`, of vectors averaged over their neighbours.
    - `plain`, `sequential` and `merge`: Dumani et al. 2021, section 5.4, with the dynamic tree cut's
      `min_size` and `deep_split`. With neither stance nor frame, the last two are their HIERARCHIC.
    """

    method: str = "smoothed"
    encoder: str | None = None
    distance: float = 0.5
    min_size: int = 5
    deep_split: int = 2
    models: Models = None

    def __post_init__(self) -> None:
        if self.method not in _METHODS:
            raise FramesError(f"Unknown method {self.method!r}. The methods are: {', '.join(_METHODS)}.")
        check_range("distance", self.distance, 0)
        check_range("min_size", self.min_size, 1)
        if self.deep_split not in range(5):
            raise FramesError(f"deep_split must be 0, 1, 2, 3 or 4, not {self.deep_split!r}.")

    def transform(self, inp: pd.DataFrame) -> pd.DataFrame:
        self.require(inp, ["query", "text"])
        cluster, centrality = np.empty(len(inp), dtype=int), np.empty(len(inp))
        for positions, rows in claims(inp):
            vectors, claim = encoded(rows, encoder(encoder_name(self.encoder, self.models)))
            keys = [key for key in ("qid", "stance", "frame") if key in rows]
            subsets = rows.groupby(keys, sort=False, dropna=False).ngroup().to_numpy()
            cluster[positions] = labels = _by_size(subsets, self._within(rows, subsets, vectors, claim))
            means = pd.DataFrame(vectors).groupby(labels).mean().to_numpy()
            centrality[positions] = (vectors * means[labels]).sum(axis=1)
        return inp.assign(cluster=cluster, centrality=centrality)

    def _within(
        self, rows: pd.DataFrame, subsets: np.ndarray, vectors: np.ndarray, claim: np.ndarray
    ) -> np.ndarray:
        """Labels that part each subset."""
        labels = np.zeros(len(rows), dtype=int)
        if self.method == "smoothed":
            near = neighbourhood(rows, vectors, claim)
            points = unit(near.smooth(near.vectors))
            for subset in np.unique(subsets):
                labels[subsets == subset] = constant_cut(points[subsets == subset], self.distance)
        elif self.method != "plain":
            points = equation_1(
                rows["query"].tolist(), rows["text"].tolist(), encoder_name(self.encoder, self.models)
            )
            trees = subsets if self.method == "sequential" else np.zeros_like(subsets)
            for tree in np.unique(trees):
                labels[trees == tree] = dynamic_cut(points[trees == tree], self.min_size, self.deep_split)
        return labels

    def provenance(self) -> dict[str, str]:
        return {"Sentence encoder": self.encoder or bundle(self.models).card()["encoder"]}

    def revisions(self) -> dict[str, str]:
        return encoder(encoder_name(self.encoder, self.models)).revisions()


def _by_size(subsets: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """A number for each pair of subset and label: the largest first, then in order of appearance."""
    codes = pd.MultiIndex.from_arrays([subsets, labels]).factorize()[0]
    return np.argsort(np.argsort(-np.bincount(codes), kind="stable"))[codes]
