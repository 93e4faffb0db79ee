from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyterrier as pt

from transformers_pt.models.pair_classifier import PairClassifier
from transformers_pt.stages.base import Stage


@dataclass(eq=False, repr=False, kw_only=True)
class Stance(Stage):
    """Adds `p_pro`, and `stance` toward the query: pro, con, or unclear below `confidence`."""

    confidence: float = 0.6

    def transform(self, inp: pd.DataFrame) -> pd.DataFrame:
        pt.validate.result_frame(inp, ["query", "text"], context=self)
        p_pro = np.empty(0)
        if len(inp):
            model = PairClassifier("cross-encoder/nli-deberta-v3-xsmall")
            logs = np.log(model.probabilities(list(zip(inp["text"], inp["query"], strict=True))))
            p_pro = 1 / (1 + np.exp(0.5 * (logs[:, 0] - logs[:, 1])))
        sides = np.where(p_pro >= 0.5, "pro", "con")
        sure = np.maximum(p_pro, 1 - p_pro) >= self.confidence
        return inp.assign(stance=np.where(sure, sides, "unclear"), p_pro=p_pro)
