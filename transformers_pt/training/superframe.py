"""Fitting SuperFrame, single-task or multi-task (Syed et al. 2023, section 4.2)."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import torch

from transformers_pt.datasets import framing19
from transformers_pt.datasets.training_texts import framed_texts
from transformers_pt.models import frame_classifier
from transformers_pt.models.bilstm import BiLSTM
from transformers_pt.models.encoders import spacy_model, word_vectors
from transformers_pt.models.runtime import weights
from transformers_pt.models.runtime.batching import batches, best_device
from transformers_pt.training.loop import Descent, best_epoch, shuffled
from transformers_pt.training.splits import hold_out

MAX_WORDS, BATCH_SIZE, EPOCHS = 75, 64, 12  # the paper's
HIDDEN, PATIENCE = 128, 2  # ours


def train(
    data: str,
    out: Path,
    *,
    vectors: str | None = None,
    epochs: int = EPOCHS,
    second_task: str | None = None,
    seed: int = 0,
) -> dict[str, Any]:
    """Fit on `data` (see `framed_texts`), stop early on a tenth of its groups, and return the card.

    `second_task` is "framing19", or more data with frames of its own. Its texts are shuffled in with
    the others and share the LSTMs. Their output layer is not saved.
    """
    examples = framed_texts(data)
    tasks = [examples] if second_task is None else [examples, _second(second_task)]
    frames = sorted(examples["frame"].unique())
    training, validation = hold_out(examples, "group", 0.1, seed)
    vectors = spacy_model.NAME if vectors in (None, spacy_model.NAME) else str(Path(str(vectors)).resolve())
    network = _Learner(tasks, vectors, seed).to(best_device())
    second_rows = range(len(examples), len(network.texts))
    descent = Descent(torch.optim.Adam(network.parameters(), lr=2e-3), network.loss)
    epoch, score = best_epoch(
        network,
        lambda label: descent.run(shuffled([*training.index, *second_rows], BATCH_SIZE), label),
        lambda: network.accuracy(validation.index.tolist()),
        epochs=epochs,
        patience=PATIENCE,
    )
    card: dict[str, Any] = {"data": Path(data).name, "texts": len(training)}
    if second_task is not None:
        card |= {"second task": Path(second_task).name, "second task's texts": len(second_rows)}
    card |= {
        "seed": seed,
        "epochs": epoch,
        "validation accuracy": round(score, 3),
        "frames": frames,
        "vectors": vectors,
        "width": network.table.shape[1],
        "hidden": HIDDEN,
        "max_words": MAX_WORDS,
    }
    state = network.bilstm.state_dict()
    arrays = {name: value.cpu().numpy().astype(np.float16) for name, value in state.items()}
    weights.save(out, frame_classifier.KIND, arrays, card)
    return card


def _second(source: str) -> pd.DataFrame:
    return framing19.load() if source == "framing19" else framed_texts(source)


class _Learner(torch.nn.Module):
    """The BiLSTM with an output layer a task, and the tasks' examples, numbered through."""

    def __init__(self, tasks: Sequence[pd.DataFrame], vectors: str, seed: int) -> None:
        super().__init__()
        self.texts, self.table = word_vectors.embed(pd.concat(tasks)["text"].tolist(), vectors, MAX_WORDS)
        labels = np.concatenate([pd.factorize(task["frame"], sort=True)[0] for task in tasks])
        self.labels = torch.tensor(labels, device=best_device())
        self.tasks = torch.tensor(
            [n for n, task in enumerate(tasks) for _ in task.index], device=best_device()
        )
        first, *others = (task["frame"].nunique() for task in tasks)
        torch.manual_seed(seed)
        self.bilstm = BiLSTM(self.table.shape[1], HIDDEN, first)
        self.others = torch.nn.ModuleList(torch.nn.Linear(2 * HIDDEN, classes) for classes in others)

    def loss(self, rows: Sequence[int]) -> torch.Tensor:
        encoded = self.bilstm.encode([self.texts[row] for row in rows], self.table)
        labels, tasks = self.labels[list(rows)], self.tasks[list(rows)]
        losses = [
            torch.nn.functional.cross_entropy(layer(encoded[tasks == n]), labels[tasks == n], reduction="sum")
            for n, layer in enumerate([self.bilstm.frames, *self.others])
        ]
        return torch.stack(losses).sum() / len(rows)

    def accuracy(self, rows: Sequence[int]) -> float:
        """On rows of the first task."""
        right = 0
        for batch in batches(rows, [len(self.texts[row]) for row in rows]):
            logits = self.bilstm([self.texts[row] for row in batch], self.table)
            right += int((logits.argmax(dim=1) == self.labels[batch]).sum())
        return right / len(rows)
