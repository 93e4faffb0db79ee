"""Calibrating an inference model for stance."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from transformers_pt.datasets import argkp21
from transformers_pt.datasets.argument_maps import ARGKP21, labelled_arguments
from transformers_pt.models import stance_model
from transformers_pt.models.bundle import Models, bundle
from transformers_pt.models.encoders.sentence import Encoder
from transformers_pt.models.runtime import weights
from transformers_pt.stages.maps.stance import Stance, by_claim
from transformers_pt.training.splits import topic_folds

_FOLDS = 5


def train(data: str, out: Path, *, model: str | None = None, models: Models = None) -> dict[str, Any]:
    """Fit on all of `data` (see `labelled_arguments`). The card's scores are from folds of whole topics."""
    rows, nli = labelled_arguments(data, ["stance"]), model or stance_model.NLI
    chosen = bundle(models).without_adapter
    unseen = pd.concat(
        _tested(nli, chosen.encoder, training, test) for training, test in topic_folds(rows, _FOLDS)
    )
    card = {
        "data": Path(data).name,
        "model": nli,
        **chosen.card(),
        "arguments": len(rows),
        "unseen topics": _scores(unseen),
    }
    if data == ARGKP21:
        untouched = ~unseen["query"].isin(argkp21.development_topics(rows))
        card["unseen topics that no constant was chosen on"] = _scores(unseen[untouched])
    fitted = stance_model.fit(nli, chosen.encoder, by_claim(rows))
    weights.save(out, stance_model.KIND, {"alone": fitted.alone, "together": fitted.together}, card)
    return card


def _tested(nli: str, encoder: Encoder, training: pd.DataFrame, test: pd.DataFrame) -> pd.DataFrame:
    """The probability that each test row's true stance gets: among all rows, and among its own side only."""
    model = stance_model.fit(nli, encoder, by_claim(training))

    def of_truth(groups: list[str]) -> pd.Series:
        p_pro = pd.concat(
            pd.Series(model.p_pro(key[0], own["text"].tolist()), own.index)
            for key, own in test.groupby(groups)
        )
        return p_pro.where(test["stance"] == "pro", 1 - p_pro)

    return test.assign(mixed=of_truth(["query"]), one_sided=of_truth(["query", "stance"]))


def _scores(tested: pd.DataFrame) -> dict[str, float]:
    right = tested["mixed"] > 0.5
    clear = np.maximum(tested["mixed"], 1 - tested["mixed"]) >= Stance.confidence
    scores = {
        "accuracy": right.mean(),
        "share that is not unclear": clear.mean(),
        "accuracy of those": right[clear].mean() if clear.any() else 0,
        "accuracy on one-sided input": (tested["one_sided"] > 0.5).mean(),
    }
    return {name: round(float(value), 3) for name, value in scores.items()}
