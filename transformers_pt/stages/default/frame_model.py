from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

import numpy as np
import pandas as pd

from transformers_pt.models import frame_head
from transformers_pt.models.bundle import bundle
from transformers_pt.models.runtime.weights import Weights
from transformers_pt.models.sentence_table import comment_vectors, in_blocks
from transformers_pt.stages.base import checksum
from transformers_pt.stages.default.features import Features
from transformers_pt.stages.sentences import passages_of

KIND = "frames"


@dataclass(eq=False, repr=False, kw_only=True)
class FrameModel(Features):
    """The frame's logit under each of the two logistic regressions from `pt-frames train frames`.

    - `supervised`: under the one that gives a text one frame.
    - `pooled`: under the one that was fitted on graded comments, and judges each frame by itself.

    Each is unknown for a frame that its model was not fitted on. `weights` replace those of `models`.
    """

    adds: ClassVar[list[str]] = ["supervised", "pooled"]

    weights: str | Path | Weights | None = None

    @property
    def model(self) -> Weights:
        if isinstance(self.weights, Weights):
            return self.weights
        return bundle(self.models).load(KIND, self.weights)

    def features(self, comments: pd.DataFrame, frames: Sequence[str]) -> Mapping[str, np.ndarray]:
        model = self.model
        passages = passages_of(comments, bundle(self.models))
        pooled = pd.DataFrame(index=range(len(passages)))
        if known := model.card.get("pooled"):
            head = model.arrays["pooled"]
            pooled[known] = in_blocks(
                passages, lambda some: frame_head.logits(head, frame_head.Bags.of(some))
            )
        found = {"supervised": self.logits(comment_vectors(passages)), "pooled": pooled}
        return {name: logits.reindex(columns=frames).to_numpy(float) for name, logits in found.items()}

    def logits(self, vectors: np.ndarray) -> pd.DataFrame:
        """A column for each frame that the model behind `supervised` was fitted on."""
        model = self.model
        logits = vectors @ model.arrays["coefficients"].T + model.arrays["intercepts"]
        return pd.DataFrame(logits, columns=model.card["frames"])

    def without(self, discussion: str) -> Weights:
        """The weights to score a discussion with in an evaluation: ones that have not seen its subject."""
        model = self.model
        if (fold := model.card.get("folds", {}).get(discussion)) is None:
            return model
        arrays = model.arrays | {"pooled": model.arrays["folds"][fold]}
        return Weights(arrays, model.card | {"folds": {}}, f"{model.checksum}.{fold}")

    def provenance(self) -> dict[str, str]:
        return {"Frame model": f"logistic regression, fitted on {self.model.card['data']}"}

    def revisions(self) -> dict[str, str]:
        if isinstance(self.weights, Weights):
            return super().revisions() | {KIND: self.weights.checksum}
        return super().revisions() | checksum(self.weights or bundle(self.models).path(KIND))
