"""The comments whose answers would teach most."""

from collections.abc import Iterable, Sequence

import numpy as np

from transformers_pt.analysis.learning.features import Features

_CHOICE = 10  # times as many as are wanted, to choose varied ones from
_SAMPLE = 500  # comments, among which it is seen how many are like each one


def most_telling(
    features: Features, margins: Sequence[np.ndarray], among: Iterable[str], n: int
) -> dict[str, float]:
    """By id, the worth of each: more is in doubt about it, more are like it, and no earlier one is.

    `margins` has, for each label, how far each comment is from a change in it, in log-odds.
    """
    doubts = sum((1 - np.tanh(each / 2) ** 2 for each in margins), np.zeros(len(features)))
    others = features.vectors[features.shuffled[:_SAMPLE]]
    doubts *= np.sqrt(1 + ((features.vectors @ others.T).clip(0) ** 3).sum(axis=1))
    choice = features.without_copies(features.ranked(features.mask(among), -doubts))[: _CHOICE * n]
    vectors, worth, chosen = features.vectors[choice], doubts[choice], {}
    for _ in choice[:n]:
        best = int(worth.argmax())
        chosen[features.comments[choice[best]].id] = float(worth[best])
        worth = np.minimum(worth, doubts[choice] * (1 - (vectors @ vectors[best]).clip(0, 1) ** 2))
        worth[best] = -1
    return chosen
