"""Training a low-rank adapter (Hu et al. 2021), for the sentence encoder and for the points model."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from transformers_pt.models.runtime.weights import ADAPTER_SCALE
from transformers_pt.training.loop import Batch, Descent

_RANK, _WARM_UP, _LONGEST_GRADIENT = 16, 0.04, 2.0


class Adapted(nn.Module):
    """A frozen dense layer, as if `ADAPTER_SCALE * up @ down` were added to its weight."""

    def __init__(self, frozen: nn.Linear) -> None:
        super().__init__()
        self.frozen, device = frozen, frozen.weight.device
        self.down = nn.Parameter(
            torch.randn(_RANK, frozen.in_features, device=device) / frozen.in_features**0.5
        )
        self.up = nn.Parameter(torch.zeros(frozen.out_features, _RANK, device=device))

    def forward(self, inputs: Tensor) -> Tensor:
        narrow = functional.linear(inputs, (ADAPTER_SCALE * self.down).to(inputs))
        return self.frozen(inputs) + functional.linear(narrow, self.up.to(inputs))


def adapt(network: nn.Module, names: Iterable[str]) -> None:
    """Give the dense layers of those names an adapter."""
    for name in list(names):
        network.set_submodule(name, Adapted(network.get_submodule(name)))  # type: ignore[arg-type]


def descend(
    groups: list[dict[str, Any]], steps: Sequence[Sequence[Batch]], loss: Callable[[Batch], Tensor]
) -> None:
    """One pass, for AdamW's `groups` of parameters."""
    Descent(torch.optim.AdamW(groups, fused=True), loss, len(steps), _WARM_UP, _LONGEST_GRADIENT).run(steps)
