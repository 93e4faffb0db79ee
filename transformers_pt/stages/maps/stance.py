from dataclasses import dataclass, field
from pathlib import Path
from typing import ClassVar, Self

import numpy as np
import pandas as pd

from transformers_pt.core.errors import FramesError
from transformers_pt.models import stance_model
from transformers_pt.models.bundle import bundle
from transformers_pt.models.runtime.hub import Checkpoint
from transformers_pt.stages.base import check_range, checksum
from transformers_pt.stages.maps.labeller import Labeller, claims
from transformers_pt.text.capitals import unshouted


@dataclass(eq=False, repr=False, kw_only=True)
class Stance(Labeller):
    """Adds `p_pro`, and `stance` toward the query: pro, con, or unclear if neither reaches `confidence`.

    By default it is an inference model, calibrated by `weights` from `pt-frames train stance` or by `fit`.
    A `classifier` (SVM, XGB, RF, NB or LR) over `encoder` is that of Dumani et al. 2021, section 5.2.
    """

    label: ClassVar[str] = "stance"

    confidence: float = 0.6
    weights: str | Path | None = None
    _refitted: tuple[stance_model.StanceModel, str] | None = field(default=None, init=False)

    def __post_init__(self) -> None:
        super().__post_init__()
        check_range("confidence", self.confidence, 0, 1)

    @property
    def _calibrated(self) -> tuple[stance_model.StanceModel, str]:
        if self._refitted:
            return self._refitted
        models = bundle(self.models).without_adapter  # it has seen the topics that `Stance` is tested on
        stored, encoder = models.load(stance_model.KIND, self.weights), models.encoder
        return stance_model.StanceModel(stored.card["model"], encoder, **stored.arrays), stored.card["data"]

    def fit(self, rows: pd.DataFrame) -> Self:
        """Learn from rows that have `query`, `text` and a `stance` of pro or con."""
        self._check_labelled(rows)
        if others := set(rows["stance"]) - {"pro", "con"}:
            raise FramesError(f"A training row's stance must be pro or con, not {others.pop()!r}.")
        if self.classifier:
            return super().fit(rows)
        old, _ = self._calibrated
        self._refitted = stance_model.fit(old.nli, old.encoder, by_claim(rows)), f"{len(rows)} given rows"
        return self

    def transform(self, inp: pd.DataFrame) -> pd.DataFrame:
        self.require(inp, ["query", "text"])
        p_pro = np.empty(len(inp))
        for positions, rows in claims(inp):
            if self.classifier:
                p_pro[positions] = self._classified(rows)["pro"]
            else:
                claim, *texts = map(unshouted, [rows["query"].iloc[0], *rows["text"]])
                p_pro[positions] = self._calibrated[0].p_pro(claim, texts)
        sure = np.maximum(p_pro, 1 - p_pro) >= self.confidence
        return inp.assign(stance=np.where(sure, np.where(p_pro >= 0.5, "pro", "con"), "unclear"), p_pro=p_pro)

    def provenance(self) -> dict[str, str]:
        if self.classifier:
            return {"Stance": self._classifier_provenance()}
        model, data = self._calibrated
        return {"Stance": f"{model.nli}, calibrated on {data}"}

    def revisions(self) -> dict[str, str]:
        if self.classifier:
            return super().revisions()
        nli, path = Checkpoint(self._calibrated[0].nli), bundle(self.models).path(stance_model.KIND)
        stored = {} if self._refitted else checksum(self.weights or path)
        return super().revisions() | {nli.name: nli.fingerprint} | stored


def by_claim(rows: pd.DataFrame) -> list[tuple[str, list[str], list[bool]]]:
    """Labelled rows as `stance_model.fit` takes them."""
    return [
        (claim, own["text"].tolist(), (own["stance"] == "pro").tolist())
        for claim, own in rows.groupby("query")
    ]
