"""DeBERTa's forward pass, for short pairs. Importing this imports torch.

transformers projects all 512 relative positions in every layer of every batch, which costs as much as a
small batch itself. They are projected once here, and only the distances that occur are scored.
In float32, transformers takes 1.7 times as long, and 3 s more to load.
"""

import json
from collections.abc import Mapping

import safetensors.torch
import torch
from torch import Tensor, nn
from torch.nn import functional

from transformers_pt.models.encoders.deberta.parameters import WORDS, distances
from transformers_pt.models.runtime.hub import Checkpoint

Tensors = Mapping[str, Tensor]


class Deberta(nn.Module):
    """A checkpoint for sequence classification, up to its pooled vector. Its weights are frozen."""

    def __init__(self, checkpoint: Checkpoint) -> None:
        super().__init__()
        with checkpoint.loading():
            config = json.loads(checkpoint.file("config.json").read_bytes())
            stored = safetensors.torch.load_file(checkpoint.file("model.safetensors"))
        stored = {name.removeprefix("deberta."): tensor for name, tensor in stored.items()}
        self.config = config
        self.table = stored[WORDS]  # stays on disk but for the rows in use
        self.norm = _norm(stored, "embeddings.LayerNorm", config)
        positions = _norm(stored, "encoder.LayerNorm", config)(
            stored["encoder.rel_embeddings.weight"].float()
        )
        self.layers = nn.ModuleList(
            _Layer(stored, f"encoder.layer.{number}", config, positions)
            for number in range(config["num_hidden_layers"])
        )
        self.pooler, self.classifier = _dense(stored, "pooler.dense"), _dense(stored, "classifier")

    def forward(self, ids: Tensor, mask: Tensor) -> Tensor:
        """A vector for each row of token `ids`. `mask` is false on padding."""
        states = self.norm(self.table[ids].to(self.norm.weight))
        apart = torch.as_tensor(distances(ids.shape[1], self.config), device=states.device)
        padding = torch.where(mask, 0, -1e4).to(states)[:, None, None, :]
        for layer in self.layers:
            states = layer(states, apart, padding, first_only=layer is self.layers[-1])
        return functional.gelu(self.pooler(states[:, 0]))


class _Layer(nn.Module):
    position_queries: Tensor
    position_keys: Tensor

    def __init__(self, stored: Tensors, name: str, config: Mapping[str, int], positions: Tensor) -> None:
        super().__init__()
        self.heads = config["num_attention_heads"]
        self.project = _dense(
            stored, *(f"{name}.attention.self.{part}_proj" for part in ("query", "key", "value"))
        )
        self.merge = _dense(stored, f"{name}.attention.output.dense")
        self.widen = _dense(stored, f"{name}.intermediate.dense")
        self.narrow = _dense(stored, f"{name}.output.dense")
        self.first_norm = _norm(stored, f"{name}.attention.output.LayerNorm", config)
        self.second_norm = _norm(stored, f"{name}.output.LayerNorm", config)
        queries, keys, _ = self.project(positions).unflatten(1, (3, self.heads, -1)).permute(1, 2, 3, 0)
        self.register_buffer("position_queries", queries.contiguous())
        self.register_buffer("position_keys", keys.contiguous())

    def forward(self, states: Tensor, apart: Tensor, padding: Tensor, *, first_only: bool) -> Tensor:
        queries, keys, values = self.project(states).unflatten(2, (3, self.heads, -1)).permute(2, 0, 3, 1, 4)
        if first_only:
            states, queries, apart = states[:, :1], queries[:, :, :1], apart[:1]
        used = slice(int(apart.min()), int(apart.max()) + 1)
        index = (apart - used.start).expand(*queries.shape[:2], -1, -1)
        scores = queries @ keys.mT
        scores = scores + _by_head(queries, self.position_keys[..., used]).gather(3, index)
        scores = scores + _by_head(keys, self.position_queries[..., used]).gather(3, index.mT).mT
        attention = torch.add(padding, scores, alpha=(3 * queries.shape[-1]) ** -0.5).softmax(3)
        states = self.first_norm(states + self.merge((attention @ values).transpose(1, 2).flatten(2)))
        return self.second_norm(states + self.narrow(functional.gelu(self.widen(states))))


def _by_head(tokens: Tensor, positions: Tensor) -> Tensor:
    """`tokens @ positions` with one product a head, and no copy of the positions for each text."""
    products = tokens.transpose(0, 1).flatten(1, 2) @ positions
    return products.unflatten(1, (len(tokens), -1)).transpose(0, 1)


def _dense(stored: Tensors, *names: str) -> nn.Linear:
    weight, bias = (
        torch.cat([stored[f"{name}.{part}"] for name in names]).float() for part in ("weight", "bias")
    )
    layer = nn.Linear(weight.shape[1], weight.shape[0], device="meta")
    layer.load_state_dict({"weight": weight, "bias": bias}, assign=True)
    return layer.requires_grad_(False)


def _norm(stored: Tensors, name: str, config: Mapping[str, float]) -> nn.LayerNorm:
    layer = nn.LayerNorm(len(stored[f"{name}.weight"]), eps=config["layer_norm_eps"])
    layer.load_state_dict({part: stored[f"{name}.{part}"] for part in ("weight", "bias")})
    return layer.requires_grad_(False)
