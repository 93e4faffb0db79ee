"""Teaching the skimming encoder the vectors of the full one. It needs no labels."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from transformers_pt.models.bundle import bundle
from transformers_pt.models.encoders.bert import skimming
from transformers_pt.models.encoders.bert.layers import Bert
from transformers_pt.models.encoders.sentence import QuickMiniLM
from transformers_pt.models.encoders.skimming import SKIMMING, grouped
from transformers_pt.models.frame_space import frame_space
from transformers_pt.models.runtime import weights
from transformers_pt.models.runtime.batching import best_device
from transformers_pt.stages.default.frame_model import FrameModel
from transformers_pt.text.inventories import builtin
from transformers_pt.training.descent import descend
from transformers_pt.training.skimming.minor_words import minor_tokens
from transformers_pt.training.skimming.network import ROWS, SkimmingNetwork
from transformers_pt.training.skimming.sentences import sentences

STEPS = 3000

_DATA = "the unlabelled sentences of public corpora and of our model-written debates"
_READ = 3 * ROWS  # tokens in a batch
_RATE, _TABLE_RATE = 3e-4, 3e-3
#: Beside the loss for the whole vector: for its part that frames are read from, and for each token's state.
_FRAMES, _TOKENS = 3, 0.2
#: The share of read tokens that are replaced at random, since the texts lack most of the vocabulary.
_REPLACED = 0.1


def train(out: Path, *, steps: int = STEPS, seed: int = 0) -> dict[str, Any]:
    models = bundle()
    teacher = models.encoder
    assert isinstance(teacher, QuickMiniLM)
    centres = frame_space(builtin(), teacher).cosines(np.eye(teacher.weights().words.shape[1]))
    directions = np.hstack([FrameModel().model.arrays["pooled"][:-1], centres])
    student = fit(teacher, sentences(), directions, steps, seed)
    card = {"data": _DATA, **models.card(), "steps": steps, "seed": seed}
    weights.save(out, SKIMMING, skimming.stored(student, teacher.weights()), card)
    return card


def fit(teacher: QuickMiniLM, texts: Sequence[str], directions: np.ndarray, steps: int, seed: int) -> Bert:
    """Errors along `directions`, which are columns, count more. A step reads two batches."""
    loss = _Loss(teacher, texts, directions)
    groups: list[dict[str, Any]] = [
        {"params": loss.network.weights, "lr": _RATE},
        {"params": loss.network.tables, "lr": _TABLE_RATE},
    ]
    optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0, fused=True)
    descend(optimizer, [[(seed, step, 0), (seed, step, 1)] for step in range(steps)], loss)
    return loss.network.trained()


class _Loss:
    def __init__(self, teacher: QuickMiniLM, texts: Sequence[str], directions: np.ndarray) -> None:
        tokenizer, bert = teacher.tokenizer, teacher.weights()
        tokens = teacher.tokens(texts)
        uses = np.bincount(np.concatenate(tokens), minlength=len(bert.words))
        skipped = minor_tokens(teacher, tokens)
        self._groups = [np.array([tokens[at] for at in rows]) for rows in grouped(tokens, skipped).values()]
        self._sizes = np.array([group.size * (group.size > _READ / 3) for group in self._groups])
        self._is_word = ~np.isin(np.arange(len(uses)), [*skipped, tokenizer.token_to_id("[CLS]")])
        chances = (self._is_word * (uses + 1) ** 0.3).cumsum()
        self._chances = chances / chances[-1]
        self._teacher = teacher.on_cpu()
        sample = (group[:: 1 + len(group) // 16] for group in self._groups if group.size > 0.001 * uses.sum())
        self.network = SkimmingNetwork(bert, np.array(sorted(skipped)), sample, best_device())
        self._directions = self._tensor(np.linalg.qr(directions)[0].astype(np.float32))

    def __call__(self, seed: tuple[int, ...]) -> Tensor:
        ids = self._drawn(np.random.default_rng(seed))
        wanted = self._tensor(self._teacher.last_states(ids))
        is_read, states, vectors = self.network.skimmed(self._tensor(ids))
        errors = vectors - functional.normalize(wanted.sum(1))
        whole, frames = (each.square().sum(1).mean() / 2 for each in (errors, errors @ self._directions))
        tokens = 1 - functional.cosine_similarity(states, wanted[is_read]).mean()
        return whole + _FRAMES * frames + _TOKENS * tokens

    def _drawn(self, random: np.random.Generator) -> np.ndarray:
        group = self._groups[random.choice(len(self._groups), p=self._sizes / self._sizes.sum())]
        size = _READ // (1 + self._is_word[group[0]].sum())
        ids = group[random.choice(len(group), size, replace=len(group) < size)]
        is_replaced = self._is_word[ids] & (random.random(ids.shape) < _REPLACED)
        return np.where(is_replaced, self._chances.searchsorted(random.random(ids.shape)), ids)

    def _tensor(self, array: np.ndarray) -> Tensor:
        return torch.as_tensor(array, device=self.network.device)
