"""Where models run, and batches cut by a token budget so that little of each is padding."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

Item = TypeVar("Item")

_TOKENS_ON_CPU = 768  # small enough for the activations to stay in the processor's cache
_TOKENS_ON_ACCELERATOR = 16384


def batches(items: Sequence[Item], lengths: Sequence[int], device: str = "cpu") -> Iterator[list[Item]]:
    """The items, longest first, in batches whose padded size is within the device's budget."""
    budget = _TOKENS_ON_CPU if device == "cpu" else _TOKENS_ON_ACCELERATOR
    order = sorted(range(len(items)), key=lambda i: -lengths[i])
    start = 0
    while start < len(order):
        size = max(1, budget // max(1, lengths[order[start]]))
        yield [items[i] for i in order[start : start + size]]
        start += size


def best_device() -> str:
    """The kind of accelerator that torch can use, else "cpu"."""
    import torch

    accelerator = torch.accelerator.current_accelerator(check_available=True)
    return accelerator.type if accelerator else "cpu"
