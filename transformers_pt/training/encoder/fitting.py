"""Three losses on one set of vectors: for points, for frames, and for staying near the plain encoder."""

from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from transformers_pt.models.bundle import WITHOUT_ADAPTER, bundle
from transformers_pt.models.encoders.sentence import ADAPTER, QuickMiniLM
from transformers_pt.models.frame_head import Bags
from transformers_pt.models.runtime import weights
from transformers_pt.models.runtime.batching import best_device
from transformers_pt.stages.default.frame_model import FrameModel
from transformers_pt.training.adapter import descend
from transformers_pt.training.encoder import batches
from transformers_pt.training.encoder.batches import Debate, Graded
from transformers_pt.training.encoder.network import AdaptedNetwork

STEPS = 900

_DATA = "public corpora, our model-labelled points and frames, and our model-written debates"
_ADAPTER_RATE, _HEAD_RATE = 1.5e-3, 5e-3
_TEMPERATURE = 0.1
#: Beside the loss for points. Without the last, subjects and search would lose what the plain encoder knows.
_SENTENCE_FRAMES, _COMMENT_FRAMES, _NEARNESS = 8, 24, 2
_TOKENS = 48


def train(out: Path, *, steps: int = STEPS, seed: int = 0) -> dict[str, Any]:
    """A step reads three debates and a few graded comments."""
    plain, random = bundle(WITHOUT_ADAPTER), Random(seed)
    start, comments = FrameModel(models=plain).model, batches.comments(plain)
    debates = batches.debates(start.card["pooled"], random)
    graded = batches.graded(comments, start.card["pooled"], random)
    drawn: list[list[Debate | Graded]] = [[next(graded), *islice(debates, 3)] for _ in range(steps)]
    torch.manual_seed(seed)
    arrays = fit(QuickMiniLM(plain.encoder_name), start.arrays["pooled"], drawn)
    card = {"data": _DATA, **plain.card(), "steps": steps, "seed": seed}
    weights.save(out, ADAPTER, arrays, card | {"discussions": sorted(set(comments["discussion"]))})
    return card


def fit(
    plain: QuickMiniLM, head: np.ndarray, steps: Sequence[Sequence[Debate | Graded]]
) -> dict[str, np.ndarray]:
    """The adapter's arrays. `head` is where the frames' regressions start, as `frame_head` has them."""
    loss = _Loss(plain, head, [batch for step in steps for batch in step])
    groups: list[dict[str, Any]] = [
        {
            "params": [each for each in loss.network.model.parameters() if each.requires_grad],
            "lr": _ADAPTER_RATE,
        },
        {"params": [loss.coefficients, loss.intercepts], "lr": _HEAD_RATE, "weight_decay": 0},
    ]
    descend(groups, steps, loss)
    return loss.network.trained()


class _Loss:
    def __init__(self, plain: QuickMiniLM, head: np.ndarray, read: Sequence[Debate | Graded]) -> None:
        self.network = AdaptedNetwork(plain, best_device())
        self.coefficients = nn.Parameter(self._tensor(head[:-1]))
        #: For sentences and for comments, which have a frame more often.
        self.intercepts = nn.Parameter(self._tensor(head[[-1, -1]]))
        texts = list(dict.fromkeys(text for batch in read for text in _texts(batch)))
        ids = plain.tokens(texts)
        self._tokens = {text: own[:-1][:_TOKENS] + own[-1:] for text, own in zip(texts, ids, strict=True)}
        self._plain = dict(zip(texts, plain.encode(texts), strict=True))

    def __call__(self, batch: Debate | Graded) -> Tensor:
        texts = _texts(batch)
        vectors = self.network.vectors([self._tokens[text] for text in texts])
        drift = 1 - (vectors * self._tensor(np.array([self._plain[text] for text in texts]))).sum(1).mean()
        own = (
            self._of_debate(batch, vectors) if isinstance(batch, Debate) else self._of_graded(batch, vectors)
        )
        return own + _NEARNESS * drift

    def _of_debate(self, batch: Debate, vectors: Tensor) -> Tensor:
        vectors, claim, same = vectors[:-1], vectors[-1], self._tensor(batch.same)
        apart = _set_apart(vectors, claim)
        scores = apart @ apart.T / _TEMPERATURE
        rivals = scores.masked_fill(same | self._tensor(np.eye(len(same), dtype=bool)), -1e4)
        loss = functional.softplus(rivals.logsumexp(1, keepdim=True) - scores)[same].mean()
        frames = self._tensor(batch.frames)
        if not (known := ~frames[:, 0].isnan()).any():
            return loss
        logits = vectors[known] @ self.coefficients + self.intercepts[0]
        return loss + _SENTENCE_FRAMES * functional.binary_cross_entropy_with_logits(logits, frames[known])

    def _of_graded(self, batch: Graded, vectors: Tensor) -> Tensor:
        """Pooled as `Bags.pooled` does."""
        bags = Bags.of(batch.comments)
        logits = vectors @ self.coefficients + self.intercepts[1] + self._tensor(bags.shares).log()[:, None]
        pooled = torch.stack([own.logsumexp(0) for own in logits.split(bags.sizes.tolist())])
        return _COMMENT_FRAMES * functional.binary_cross_entropy_with_logits(
            pooled, self._tensor(batch.frames)
        )

    def _tensor(self, array: np.ndarray) -> Tensor:
        return torch.tensor(array, device=self.network.device)


def _texts(batch: Debate | Graded) -> list[str]:
    if isinstance(batch, Debate):
        return [*batch.texts, batch.title]
    return [text for comment in batch.comments for text in comment.texts]


def _set_apart(vectors: Tensor, claim: Tensor) -> Tensor:
    """As `neighbourhood.set_apart` does before points are sought."""
    rest = functional.normalize(vectors - 0.99 * torch.outer(vectors @ claim, claim))
    common = rest.mean(0)
    return functional.normalize(rest - 0.9 * common * 0.35 / common.norm().clamp(min=0.35))
