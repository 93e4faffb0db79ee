"""Fine-tuning an encoder on pairs of the same and of different frames (Dumani et al. 2021, section 5.3.1)."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import torch

from transformers_pt.core.errors import FramesError
from transformers_pt.models.encoders.sentence import MINILM, TRAINABLE
from transformers_pt.models.runtime.batching import batches
from transformers_pt.models.runtime.hub import Checkpoint, quiet_transformers
from transformers_pt.system import files
from transformers_pt.training.loop import Descent, shuffled

BATCH_SIZE = 64  # the paper's, for one epoch
LEARNING_RATE, WARM_UP = 2e-5, 0.1  # it is silent on these; they are sentence-transformers' usual ones


def frame_pairs(rows: pd.DataFrame, count: int, seed: int = 0) -> list[tuple[str, str, float]]:
    """For each query, up to `count` pairs of texts with one frame (1) and as many with two (0)."""
    random, pairs = np.random.default_rng(seed), []
    for _, own in rows.groupby("query"):
        texts, frames = own["text"].tolist(), pd.factorize(own["frame"])[0]
        same = frames[:, None] == frames
        for label, kind in ((1.0, same), (0.0, ~same)):
            found = np.flatnonzero(np.triu(kind, 1))
            for pair in random.choice(found, min(count, len(found)), replace=False):
                pairs.append((texts[pair // len(texts)], texts[pair % len(texts)], label))
    return pairs


def fine_tune(
    rows: pd.DataFrame, out: str | Path, *, base: str = MINILM, pairs: int = 100, seed: int = 0
) -> str:
    """Fine-tune a sentence encoder, so that a query's texts of one frame lie close and those of two do not.

    Args:
        rows: With the columns `query`, `text` and `frame`.
        out: A new or empty folder for the encoder.
        base: The sentence-transformers model to start from.
        pairs: How many pairs of each kind are drawn for a query, at most.
        seed: For that draw, the shuffling and dropout.

    Returns:
        The folder, as `FrameLabel(encoder=...)` and `SBERT` take it.
    """
    out = Path(out).resolve()
    if lacking := [
        name for name in ("query", "text", "frame") if name not in rows or rows[name].isna().any()
    ]:
        raise FramesError(f"The encoder cannot be fine-tuned: every training row needs a {lacking[0]}.")
    if not (examples := frame_pairs(rows, pairs, seed)):
        raise FramesError("The encoder cannot be fine-tuned: no training query has two arguments.")
    with files.new_folder(out) as scratch:
        model = _tuned(examples, base, seed)
        with quiet_transformers():
            model.save(str(scratch), create_model_card=False)
    return str(out)


def _tuned(examples: list[tuple[str, str, float]], base: str, seed: int) -> Any:
    """Bring the cosine of each pair near its label."""
    from sentence_transformers import SentenceTransformer

    torch.manual_seed(seed)
    checkpoint = Checkpoint(TRAINABLE.get(base.partition("@")[0], base))
    with checkpoint.loading(), quiet_transformers():
        model = SentenceTransformer(checkpoint.name, revision=checkpoint.revision)

    def loss(batch: Sequence[int]) -> torch.Tensor:
        firsts, seconds, labels = zip(*(examples[row] for row in batch), strict=True)
        left, right = _embedded(model, [*firsts, *seconds]).chunk(2)
        cosines = torch.cosine_similarity(left, right)
        return torch.nn.functional.mse_loss(cosines, torch.tensor(labels, device=cosines.device))

    optimizer = torch.optim.AdamW(model.train().parameters(), lr=LEARNING_RATE)
    steps = shuffled(range(len(examples)), BATCH_SIZE)
    Descent(optimizer, loss, len(steps), WARM_UP).run(steps)
    return model.eval()


def _embedded(model: Any, texts: list[str]) -> torch.Tensor:
    """Texts of like length go through together: padding would double the work."""
    unique = list(dict.fromkeys(texts))
    lengths = [len(ids) for ids in model.tokenizer(unique, truncation=True)["input_ids"]]
    vectors: dict[str, torch.Tensor] = {}
    for batch in batches(unique, lengths, model.device.type):
        inputs = model.preprocess(batch)
        inputs = {name: x.to(model.device) if torch.is_tensor(x) else x for name, x in inputs.items()}
        vectors.update(zip(batch, model(inputs)["sentence_embedding"], strict=True))
    return torch.stack([vectors[text] for text in texts])
