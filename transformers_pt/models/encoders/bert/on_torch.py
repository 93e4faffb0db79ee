"""BERT on torch, in float32. It needs no second download, and no slow import of transformers."""

from collections.abc import Callable
from functools import partial

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from transformers_pt.models.encoders.bert.layers import EPSILON, Bert


class TorchNetwork:
    def __init__(self, bert: Bert, device: str) -> None:
        self.device, self._heads = device, bert.heads
        moved = partial(torch.tensor, device=device)
        self._words, self._positions = moved(bert.words), moved(bert.positions)
        self._norm = tuple(map(moved, bert.norm))
        self._layers = [
            {name: tuple(map(moved, part)) for name, part in layer._asdict().items()} for layer in bert.layers
        ]

    @torch.inference_mode()
    def sums(self, ids: np.ndarray) -> np.ndarray:
        """The sum of the last states of each row of token ids, none of which is padding."""
        places = torch.arange(ids.shape[1], device=self.device)
        return self.states(torch.as_tensor(ids, device=self.device), places, self.attend).sum(1).cpu().numpy()

    def states(self, ids: Tensor, places: Tensor, attend: Callable[..., Tensor]) -> Tensor:
        states = self.embedded(ids, places)
        for layer in range(len(self._layers)):
            mixed = attend(*(self.dense(layer, name, states) for name in ("query", "key", "value")))
            states = self.after_attention(layer, states, mixed)
        return states

    def embedded(self, ids: Tensor, places: Tensor) -> Tensor:
        return _normalized(self._words[ids] + self._positions[places], *self._norm)

    def after_attention(self, layer: int, states: Tensor, mixed: Tensor) -> Tensor:
        states = _normalized(
            states + self.dense(layer, "attended", mixed), *self._layers[layer]["first_norm"]
        )
        inner = functional.gelu(self.dense(layer, "up", states))
        return _normalized(states + self.dense(layer, "down", inner), *self._layers[layer]["second_norm"])

    def dense(self, layer: int, name: str, inputs: Tensor) -> Tensor:
        weight, bias = self._layers[layer][name]
        return functional.linear(inputs, weight.T, bias)

    def attend(self, *projected: Tensor, mask: Tensor | None = None) -> Tensor:
        """From queries, keys and values with a row a text."""
        query, key, value = (each.unflatten(2, (self._heads, -1)).transpose(1, 2) for each in projected)
        return functional.scaled_dot_product_attention(query, key, value, mask).transpose(1, 2).flatten(2)


def _normalized(states: Tensor, scale: Tensor, shift: Tensor) -> Tensor:
    return functional.layer_norm(states, scale.shape, scale, shift, EPSILON)
