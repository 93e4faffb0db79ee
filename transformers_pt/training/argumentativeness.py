"""Fitting an argument detector: the linear stand-in, or a fine-tuned transformer (Appendix A)."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score, roc_auc_score

from transformers_pt.core.errors import FramesError
from transformers_pt.datasets.training_texts import argument_sentences
from transformers_pt.models import argument_detector
from transformers_pt.models.bundle import bundle
from transformers_pt.models.encoders.pair_classifier import Pair, PairClassifier, tokenize
from transformers_pt.models.runtime import weights
from transformers_pt.models.runtime.batching import batches, best_device
from transformers_pt.models.runtime.hub import Checkpoint, quiet_transformers
from transformers_pt.system import files
from transformers_pt.training.splits import hold_out

LEARNING_RATE, WARM_UP, BATCH_SIZE = 5e-5, 0.05, 32  # Appendix A
EPOCHS = 5


def train_linear(data: str, out: Path, *, seed: int = 0) -> dict[str, Any]:
    """Fit on four fifths of the topics, score on the others, and return the card."""
    if out.suffix != ".safetensors":
        raise FramesError(f"{out}: the name should end in .safetensors. To fine-tune a model, give --base.")
    training, test = _split(argument_sentences(data), data, seed)
    encoder = bundle().encoder.checkpoint.name
    features = argument_detector.pair_features(_pairs(training), encoder)
    model = LogisticRegression(class_weight="balanced", max_iter=1000).fit(features, training["label"])
    probabilities = model.predict_proba(argument_detector.pair_features(_pairs(test), encoder))
    card = {
        "data": Path(data).name,
        "encoder": encoder,
        "sentences": len(training),
        "seed": seed,
        **_scores(test, probabilities),
    }
    arrays = {"coefficients": model.coef_[0], "intercept": model.intercept_}
    weights.save(out, argument_detector.KIND, arrays, card)
    return card


def fine_tune(data: str, out: Path, *, base: str, epochs: int = EPOCHS, seed: int = 0) -> dict[str, Any]:
    """Fine-tune `base` into the folder `out`. Early stopping and the score each have topics of their own."""
    with files.new_folder(out) as scratch:
        rest, test = _split(argument_sentences(data), data, seed)
        training, validation = _split(rest, data, seed)
        tokenizer, model, epoch = _fit(Checkpoint(base), training, validation, epochs, seed)
        with quiet_transformers():
            model.save_pretrained(scratch)
        tokenizer.save_pretrained(scratch)
    scores = _scores(test, PairClassifier(str(out)).probabilities(_pairs(test)))
    return {
        "data": Path(data).name,
        "base": base,
        "sentences": len(training),
        "seed": seed,
        "epochs": epoch,
        **scores,
    }


def _fit(
    base: Checkpoint, training: pd.DataFrame, validation: pd.DataFrame, epochs: int, seed: int
) -> tuple[Any, Any, int]:
    import torch
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

    from transformers_pt.training.loop import Descent, best_epoch, shuffled

    torch.manual_seed(seed)
    with base.loading(), quiet_transformers():
        tokenizer = AutoTokenizer.from_pretrained(base.name, revision=base.revision)
        model = AutoModelForSequenceClassification.from_pretrained(
            base.name,
            revision=base.revision,
            id2label={0: "no argument", 1: "argument"},
            ignore_mismatched_sizes=True,
        ).to(best_device())

    def loss(table: pd.DataFrame, rows: Sequence[int]) -> torch.Tensor:
        batch = table.iloc[list(rows)]
        inputs = tokenize(tokenizer, _pairs(batch), padding=True, return_tensors="pt").to(model.device)
        return model(**inputs, labels=torch.tensor(batch["label"].tolist(), device=model.device)).loss

    def log_likelihood() -> float:
        groups = batches(range(len(validation)), [len(text.split()) for text in validation["sentence"]])
        return -sum(float(loss(validation, rows)) * len(rows) for rows in groups) / len(validation)

    optimizer = torch.optim.AdamW(model.parameters(), lr=LEARNING_RATE, weight_decay=0)
    steps = epochs * math.ceil(len(training) / BATCH_SIZE)
    descent: Descent[list[int]] = Descent(optimizer, lambda rows: loss(training, rows), steps, WARM_UP)
    epoch, _ = best_epoch(
        model,
        lambda label: descent.run(shuffled(range(len(training)), BATCH_SIZE), label),
        log_likelihood,
        epochs=epochs,
        patience=1,
    )
    return tokenizer, model, epoch


def _split(table: pd.DataFrame, data: str, seed: int) -> tuple[pd.DataFrame, pd.DataFrame]:
    parts = hold_out(table, "topic", 0.2, seed)
    if any(part["label"].nunique() < 2 for part in parts):
        raise FramesError(f"{data}: both labels must occur in the training topics and in those held out.")
    return parts


def _pairs(table: pd.DataFrame) -> list[Pair]:
    return list(zip(table["topic"], table["sentence"], strict=True))


def _scores(test: pd.DataFrame, probabilities: np.ndarray) -> dict[str, Any]:
    return {
        "unseen topics": test["topic"].nunique(),
        "AUC": round(roc_auc_score(test["label"], probabilities[:, 1]), 3),
        "macro-F1": round(f1_score(test["label"], probabilities[:, 1] > 0.5, average="macro"), 3),
    }
