"""The comments whose answers would teach most."""

from collections.abc import Iterable, Sequence

import numpy as np

from transformers_pt.analysis.learning.features import Features

_CHOICE = 10  # times as many as are wanted, to choose varied ones from
_SAMPLE = 500  # comments, among which it is seen how many are like each one
_BLOCK = 2000


def most_telling(
    features: Features, margins: Sequence[np.ndarray], among: Iterable[str], n: int
) -> dict[str, float]:
    """By id, the worth of each: more is in doubt about it, more are like it, and no earlier one is.

    `margins` has, for each label, how far each comment is from a change in it, in log-odds. The comments that
    are not `among` those to choose from have their answers.
    """
    is_open, every = features.mask(among), features.vectors
    sample, answered = every[features.shuffled[:_SAMPLE]], every[~is_open]
    blocks = np.array_split(every, len(every) // _BLOCK + 1)
    crowds = np.concatenate([((each @ sample.T).clip(0) ** 3).sum(axis=1) for each in blocks])
    known = np.concatenate([(each @ answered.T).max(axis=1, initial=0) for each in blocks])
    # At full weight, doubt keeps to the themes' edges, and never finds what the models missed outright.
    doubts = np.cbrt(sum((1 - np.tanh(each / 2) ** 2 for each in margins), np.zeros(len(features))))
    alone = doubts * np.sqrt(1 + crowds)
    worth = alone * _novelty(known)
    choice = features.without_copies(features.ranked(is_open, -worth))[: _CHOICE * n]
    vectors, alone, worth, chosen = every[choice], alone[choice], worth[choice], {}
    for _ in choice[:n]:
        best = int(worth.argmax())
        chosen[features.comments[choice[best]].id] = float(worth[best])
        worth = np.minimum(worth, alone * _novelty(vectors @ vectors[best]))
        worth[best] = -1
    return chosen


def _novelty(cosines: np.ndarray) -> np.ndarray:
    return 1 - cosines.clip(0, 1) ** 2
