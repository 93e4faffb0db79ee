"""BERT as an ONNX graph, from rows of token ids without padding to their last states.

It is built here so that `quantizing` can rescale its channels, and so that no first run waits for torch.
The table of word vectors is the input `words`. Inside the model, it would be copied twice at every start.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np

from transformers_pt.models.encoders.bert.parameters import Parameters
from transformers_pt.models.runtime.onnx_graph import Affine, OnnxGraph


class Graph(OnnxGraph):
    """In float32."""

    def __init__(self, parameters: Parameters, config: Mapping[str, Any]) -> None:
        words = np.float32, ["words", config["hidden_size"]]
        super().__init__({"input_ids": (np.int64, ["texts", "tokens"]), "words": words})
        self._parameters, self._config = parameters, config
        #: What `dense` and `feed_forward` multiply, in the order of the calls.
        self.factors: list[str] = []
        length = self.node("Shape", "input_ids", start=1)
        segment = parameters["embeddings.token_type_embeddings.weight"][0]  # no text has a second one
        table = parameters["embeddings.position_embeddings.weight"] + segment
        positions = self.node("Slice", table, np.array([0]), length)
        self.states = self._normalized(self.node("Gather", "words", "input_ids"), positions, "embeddings")
        for number in range(config["num_hidden_layers"]):
            self.states = self._layer(self.states, f"encoder.layer.{number}")

    def dense(self, inputs: str, *layers: Affine) -> list[str]:
        self.factors.append(inputs)
        return [self.product(inputs, layer) for layer in layers]

    def feed_forward(self, inputs: str, up: Affine, down: Affine) -> str:
        return self.dense(self.node("Gelu", *self.dense(inputs, up)), down)[0]

    def _layer(self, states: str, name: str) -> str:
        own = (self._affine(f"{name}.attention.self.{part}") for part in ("query", "key", "value"))
        heads = self._config["num_attention_heads"]
        mixed = self.node("MultiHeadAttention", *self.dense(states, *own), num_heads=heads)
        (attended,) = self.dense(mixed, self._affine(f"{name}.attention.output.dense"))
        states = self._normalized(attended, states, f"{name}.attention.output")
        up, down = (self._affine(f"{name}.{part}.dense") for part in ("intermediate", "output"))
        return self._normalized(self.feed_forward(states, up, down), states, f"{name}.output")

    def _normalized(self, one: str, other: str, name: str) -> str:
        norm, epsilon = self._affine(f"{name}.LayerNorm"), self._config["layer_norm_eps"]
        return self.node("LayerNormalization", self.node("Add", one, other), *norm, epsilon=epsilon)

    def _affine(self, name: str) -> Affine:
        return Affine(self._parameters[f"{name}.weight"], self._parameters[f"{name}.bias"])
