"""A training example, and drawing some of many."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import NamedTuple, TypeVar

from transformers_pt.models.encoders.pair_classifier import Pair

Item = TypeVar("Item")


class Example(NamedTuple):
    pair: Pair
    #: One of `points_model.OUTPUTS`. For a stance it is the right one, and `yes` is true.
    output: str
    yes: bool = True
    weight: float = 1.0


def some(items: Sequence[Item], count: int, random: Random) -> list[Item]:
    return random.sample(list(items), min(count, len(items)))


def again(
    earlier: Sequence[Example], counts: Mapping[tuple[str, ...], int], random: Random
) -> Iterator[Example]:
    """So many for each group of outputs, so that a later pass does not forget them."""
    for outputs, count in counts.items():
        yield from some([each for each in earlier if each.output in outputs], count, random)
