"""Keeping an adapter as sure of sides as the one that it started from.

Reading the same stances once more makes a model surer of them, and no better. It would then give a side,
often the wrong one, to comments that it used to call unclear.
"""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

from transformers_pt.datasets import key_points, room_for_debate
from transformers_pt.datasets.subject_splits import DEV
from transformers_pt.models.encoders.pair_classifier import Pair
from transformers_pt.models.points_model import STANCES, PointsModel, stance_pair
from transformers_pt.models.runtime.weights import Weights
from transformers_pt.training.points.example import some
from transformers_pt.training.points.stances import of_labelled

_OF_CORPUS = 400


def unseen_pairs(random: Random) -> list[Pair]:
    """From the development subjects. Their labels are not used."""
    debates = room_for_debate.comments().query(f"split == {DEV!r}")
    ours = of_labelled([each for each in key_points.load() if each.split == DEV])
    corpora = list(zip(debates["text"], debates["claim"], strict=True)), [row[:2] for row in ours]
    return [stance_pair(*row) for rows in corpora for row in some(rows, _OF_CORPUS, random)]


def as_sure_as(start: Weights, fitted: Weights, pairs: Sequence[Pair]) -> Weights:
    """With its stances' logits scaled and shifted, to come nearest to the probabilities of `start`."""
    wanted, logits = PointsModel(start).stances(pairs), np.log(PointsModel(fitted).stances(pairs))

    def cross_entropy(fit: np.ndarray) -> float:
        return -(wanted * log_softmax(fit[0] * logits + fit[1:], axis=1)).sum(axis=1).mean()

    scale, *shifts = minimize(cross_entropy, np.array([1.0, 0, 0, 0])).x
    weight, bias = (fitted.arrays[f"output.{part}"].copy() for part in ("weight", "bias"))
    weight[: len(STANCES)] *= scale
    bias[: len(STANCES)] = scale * bias[: len(STANCES)] + shifts
    return replace(fitted, arrays=fitted.arrays | {"output.weight": weight, "output.bias": bias})
