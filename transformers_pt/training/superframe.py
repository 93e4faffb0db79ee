"""Fitting SuperFrame (Syed et al. 2023, section 4.2)."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch

from transformers_pt.datasets.labelled import framed_texts
from transformers_pt.models import frame_classifier, spacy_model, weights, word_vectors
from transformers_pt.models.batching import batches, best_device
from transformers_pt.models.bilstm import BiLSTM
from transformers_pt.training.loop import fit
from transformers_pt.training.splits import hold_out

MAX_WORDS, BATCH_SIZE, EPOCHS = 75, 64, 12  # the paper's
HIDDEN, PATIENCE = 128, 2  # ours


def train(data: str, out: Path, *, vectors: str | None = None, epochs: int = EPOCHS) -> dict[str, Any]:
    """Fit on `data` (see `framed_texts`), stop early on a tenth of its groups, and return the card."""
    examples = framed_texts(data)
    frames = sorted(examples["frame"].unique())
    training, validation = hold_out(examples, "group", 0.1)
    vectors = spacy_model.NAME if vectors in (None, spacy_model.NAME) else str(Path(str(vectors)).resolve())
    texts, table = word_vectors.embed(examples["text"].tolist(), vectors, MAX_WORDS)
    torch.manual_seed(0)
    network = BiLSTM(table.shape[1], HIDDEN, len(frames)).to(best_device())
    labels = torch.tensor([frames.index(frame) for frame in examples["frame"]], device=best_device())

    def logits(rows: Sequence[int]) -> torch.Tensor:
        return network([texts[row] for row in rows], table)

    def accuracy() -> float:
        held = validation.index.tolist()
        groups = batches(held, [len(texts[row]) for row in held])
        return sum(int((logits(rows).argmax(dim=1) == labels[rows]).sum()) for rows in groups) / len(held)

    epoch, score = fit(
        network,
        lambda rows: torch.nn.functional.cross_entropy(logits(rows), labels[list(rows)]),
        training.index.tolist(),
        accuracy,
        optimizer=torch.optim.Adam(network.parameters(), lr=2e-3),
        epochs=epochs,
        batch_size=BATCH_SIZE,
        patience=PATIENCE,
    )
    card = {
        "data": Path(data).name,
        "texts": len(training),
        "epochs": epoch,
        "validation accuracy": round(score, 3),
    }
    card |= {
        "frames": frames,
        "vectors": vectors,
        "width": table.shape[1],
        "hidden": HIDDEN,
        "max_words": MAX_WORDS,
    }
    arrays = {name: value.cpu().numpy().astype(np.float16) for name, value in network.state_dict().items()}
    weights.save(out, frame_classifier.KIND, arrays, card)
    return card
