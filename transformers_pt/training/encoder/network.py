"""MiniLM with a trainable low-rank adapter (Hu et al. 2021) on every dense layer."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from transformers_pt.models.encoders.bert.layers import DENSE, Bert
from transformers_pt.models.encoders.bert.on_torch import TorchNetwork

_RANK, _SCALE = 16, 2.0


class AdaptedNetwork(TorchNetwork):
    def __init__(self, bert: Bert, device: str) -> None:
        super().__init__(bert, device)
        self.factors: dict[str, nn.Parameter] = {}
        for number, layer in enumerate(bert.layers):
            for name in DENSE:
                inputs, outputs = getattr(layer, name).weight.shape
                down, up = torch.randn(inputs, _RANK) / inputs**0.5, torch.zeros(_RANK, outputs)
                self.factors[f"{number}.{name}.down"] = nn.Parameter(down.to(device))
                self.factors[f"{number}.{name}.up"] = nn.Parameter(up.to(device))

    def vectors(self, texts: Sequence[Sequence[int]]) -> Tensor:
        """A unit vector for each list of token ids. Only attention is given padding, as that costs time."""
        lengths = torch.tensor([len(text) for text in texts], device=self.device)
        mask = torch.arange(max(map(len, texts)), device=self.device) < lengths[:, None]
        (rows, places), cells = mask.nonzero(as_tuple=True), mask.flatten().nonzero()[:, 0]

        def padded(tokens: Tensor) -> Tensor:
            blank = tokens.new_zeros(mask.numel(), tokens.shape[1])
            return blank.index_copy(0, cells, tokens).unflatten(0, mask.shape)

        def attend(*projected: Tensor) -> Tensor:
            mixed = self.attend(*map(padded, projected), mask=mask[:, None, None])
            return mixed.flatten(0, 1).index_select(0, cells)

        ids = torch.tensor([token for text in texts for token in text], device=self.device)
        states = self.states(ids, places, attend)
        return functional.normalize(states.new_zeros(len(texts), states.shape[1]).index_add(0, rows, states))

    def dense(self, layer: int, name: str, inputs: Tensor) -> Tensor:
        down, up = self.factors[f"{layer}.{name}.down"], self.factors[f"{layer}.{name}.up"]
        return torch.addmm(super().dense(layer, name, inputs), inputs @ down, up, alpha=_SCALE)

    def trained(self) -> dict[str, np.ndarray]:
        """As `layers.adapted` takes them."""
        return {
            name: (_SCALE**0.5 * each).detach().half().cpu().numpy() for name, each in self.factors.items()
        }
