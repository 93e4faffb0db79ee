from dataclasses import dataclass
from typing import ClassVar

import numpy as np
import pandas as pd

from transformers_pt.core.frames import Inventory
from transformers_pt.models.bundle import bundle
from transformers_pt.models.clustering.neighbourhood import without_claim
from transformers_pt.models.frame_space import frame_space
from transformers_pt.models.vectors import softmax
from transformers_pt.stages.default.frame_model import FrameModel
from transformers_pt.stages.maps.labeller import Labeller, claims, encoded, neighbourhood
from transformers_pt.text.inventories import builtin

_CLAIM_SHARE = 0.6  # left whole, the claim's own frame would be every argument's
#: More texts are dealt into even parts, since the search for neighbours takes the square of their number.
_NEIGHBOURS_AMONG = 5000


@dataclass(eq=False, repr=False, kw_only=True)
class FrameLabel(Labeller):
    """Adds `frame`: the one that each text argues in.

    By default it is the one of `frames` whose variants the text and its neighbours of the same stance are
    nearest to; the frame model of `models` has a say if it knows all of `frames`. A `classifier` (SVM, XGB,
    RF, NB or LR) over `encoder` is that of Dumani et al. 2021, section 5.3: it gives the frames it `fit`.
    """

    label: ClassVar[str] = "frame"

    frames: Inventory = builtin()  # noqa: RUF009 (immutable)

    def transform(self, inp: pd.DataFrame) -> pd.DataFrame:
        self.require(inp, ["query", "text"])
        frames = np.empty(len(inp), dtype=object)
        for positions, rows in claims(inp):
            shares = self._classified(rows) if self.classifier else self._shares(rows)
            frames[positions] = shares.idxmax(axis=1)
        return inp.assign(frame=frames)

    def _shares(self, rows: pd.DataFrame) -> pd.DataFrame:
        models = bundle(self.models)
        vectors, claim = encoded(rows, models.encoder)
        space, names = frame_space(self.frames, models.encoder), list(self.frames)
        own = without_claim(vectors, claim, _CLAIM_SHARE)
        logits = np.log(space.shares(own)[:, space.columns(names)])
        if (supervised := self._supervised) is not None:
            logits += supervised.logits(own)[names].to_numpy()
        shares, order = softmax(logits), np.argsort(rows["text"].to_numpy(), kind="stable")
        parts = len(rows) // _NEIGHBOURS_AMONG + 1
        for part in (np.sort(order[first::parts]) for first in range(parts)):
            shares[part] = neighbourhood(rows.iloc[part], vectors[part], claim).smooth(shares[part])
        return pd.DataFrame(shares, columns=names)

    @property
    def _supervised(self) -> FrameModel | None:
        stage = FrameModel(models=self.models)
        return stage if set(self.frames) <= set(stage.model.card["frames"]) else None

    def provenance(self) -> dict[str, str]:
        if self.classifier:
            return {"Frame classifier": self._classifier_provenance()}
        supervised = self._supervised.provenance() if self._supervised else {}
        return {
            "Query variants": self.frames.name,
            "Sentence encoder": bundle(self.models).encoder_label,
            **supervised,
        }

    def revisions(self) -> dict[str, str]:
        if self.classifier:
            return super().revisions()
        return (self._supervised or bundle(self.models).encoder).revisions()
