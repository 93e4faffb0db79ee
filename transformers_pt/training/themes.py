"""Fitting the theme layer: in each discussion, a text should be nearest to its own themes and their texts."""

from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from transformers_pt.datasets import point_sets, written_themes
from transformers_pt.datasets.point_sets import PointSet
from transformers_pt.models import theme_layer
from transformers_pt.models.bundle import Models, bundle
from transformers_pt.models.encoders.sentence import Encoder
from transformers_pt.models.runtime import weights
from transformers_pt.training.loop import Descent
from transformers_pt.training.points.example import some

_DATA = "argkp21, iam, perspectrum, our model-labelled points and our model-written debates and answers"
_WIDTH, _EPOCHS, _SETS_A_STEP, _TEXTS = 768, 5, 4, 120
_WIDENING_RATE, _NARROWING_RATE = 1e-2, 1e-4
_MIXED, _TOPICS, _OF_TOPIC = 1200, 8, 6
_TEMPERATURE = 0.1
#: Added to each component before the layer reads it, so that it learns meanings and not the training texts.
_NOISE = 0.02
#: Beside the loss between texts and wordings: that among the texts, and that for moving a vector.
_AMONG_TEXTS, _DRIFT = 0.6, 2
_COMMON = 0.9  # the share of a discussion's mean that is taken out, as it is before subjects are sought


class Encoded(NamedTuple):
    texts: Tensor
    wordings: Tensor
    #: A row a text, and a column a wording.
    has: Tensor


def train(out: Path, *, models: Models = None, seed: int = 0) -> dict[str, Any]:
    found, random = bundle(models), Random(seed)
    themes = [each.as_points() for each in written_themes.load()]
    # The points keep the fine distinctions that maps need. The themes are read twice as often.
    points = [each for sets in point_sets.load().values() for each in sets]
    mixed = [_mixed(themes + points, random) for _ in range(_MIXED)]
    sets = _encoded([*themes, *points, *themes, *mixed], found.encoder, random)
    card = {"data": _DATA, **found.card(), "seed": seed}
    weights.save(out, theme_layer.KIND, fit(sets, seed), card)
    return card


def fit(sets: Sequence[Encoded], seed: int = 0) -> dict[str, np.ndarray]:
    torch.manual_seed(seed)
    random, size = Random(seed), sets[0].texts.shape[1]
    widen, narrow = (
        torch.randn(size, _WIDTH, requires_grad=True),
        torch.zeros(_WIDTH, size, requires_grad=True),
    )

    def loss(batch: Sequence[Encoded]) -> Tensor:
        parts = [part for each in batch for part in (each.texts, each.wordings)]
        plain = torch.cat(parts)
        hidden = functional.relu((plain + _NOISE * torch.randn_like(plain)) @ widen)
        moved = functional.normalize(plain + hidden @ narrow)
        own = moved.split(list(map(len, parts)))
        losses = [_loss(own[2 * at], own[2 * at + 1], each.has) for at, each in enumerate(batch)]
        return torch.stack(losses).mean() + _DRIFT * (1 - (plain * moved).sum(1)).mean()

    order = [each for _ in range(_EPOCHS) for each in some(sets, len(sets), random)]
    steps = [[order[start : start + _SETS_A_STEP]] for start in range(0, len(order), _SETS_A_STEP)]
    groups = [{"params": [widen], "lr": _WIDENING_RATE}, {"params": [narrow], "lr": _NARROWING_RATE}]
    Descent(torch.optim.Adam(groups, fused=True), loss, len(steps), 0.01).run(steps)
    return {"widen": widen.detach().half().numpy(), "narrow": narrow.detach().half().numpy()}


def _mixed(sets: Sequence[PointSet], random: Random) -> PointSet:
    """A discussion that ranges widely, with titles for themes.

    Without these the layer would forget topics, and part "more teachers" from "smaller classes".
    """
    drawn = some(sets, _TOPICS, random)
    on_topic = {each.title: [text for text, points in each.made.items() if points] for each in drawn}
    made = {
        text: frozenset[object]([title])
        for title, texts in on_topic.items()
        for text in some(texts, _OF_TOPIC, random)
    }
    return PointSet("", made)


def _encoded(sets: Sequence[PointSet], encoder: Encoder, random: Random) -> list[Encoded]:
    """Those that have three wordings or more."""
    drawn = []
    for each in sets:
        texts = some(list(each.made), _TEXTS, random)
        wordings = sorted({x for text in texts for x in each.made[text] if isinstance(x, str)})
        if len(wordings) > 2:
            drawn.append((texts, wordings, [[x in each.made[text] for x in wordings] for text in texts]))
    every = list(dict.fromkeys(text for texts, wordings, _ in drawn for text in texts + wordings))
    vectors, rows = torch.tensor(encoder.encode(every)), {text: row for row, text in enumerate(every)}
    return [
        Encoded(vectors[[rows[x] for x in texts]], vectors[[rows[x] for x in wordings]], torch.tensor(has))
        for texts, wordings, has in drawn
    ]


def _loss(texts: Tensor, wordings: Tensor, has: Tensor) -> Tensor:
    common = _COMMON * texts.mean(0)
    texts, wordings = functional.normalize(texts - common), functional.normalize(wordings - common)
    cosines, itself = texts @ wordings.T, torch.eye(len(texts), dtype=torch.bool)
    are_alike = has.float() @ has.float().T > 0
    among = _contrast(texts @ texts.T, are_alike & ~itself, are_alike | itself)
    return (_contrast(cosines, has, has) + _contrast(cosines.T, has.T, has.T)) / 2 + _AMONG_TEXTS * among


def _contrast(cosines: Tensor, right: Tensor, no_rivals: Tensor) -> Tensor:
    """InfoNCE, for each right pair against the wrong ones in its row."""
    scores = cosines / _TEMPERATURE
    rivals = scores.masked_fill(no_rivals, -1e4).logsumexp(1, keepdim=True)
    return functional.softplus(rivals - scores)[right].sum() / right.sum().clamp(min=1)
