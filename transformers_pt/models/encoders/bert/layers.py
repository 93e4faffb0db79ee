"""The weights in the ONNX export of a BERT model."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnx
from onnx import numpy_helper

#: BERT's, in every normalization.
EPSILON = 1e-12


class Affine(NamedTuple):
    """A dense layer, whose `weight` has a row an input; or the scale and shift of a normalization."""

    weight: np.ndarray
    bias: np.ndarray


class Layer(NamedTuple):
    query: Affine
    key: Affine
    value: Affine
    attended: Affine
    first_norm: Affine
    up: Affine
    down: Affine
    second_norm: Affine


class Bert(NamedTuple):
    words: np.ndarray
    #: With the embedding of the first segment added, as no text has another.
    positions: np.ndarray
    norm: Affine
    layers: list[Layer]
    heads: int


DENSE = ("query", "key", "value", "attended", "up", "down")

_PARTS = (
    *("attention.self.query", "attention.self.key", "attention.self.value"),
    *("attention.output.dense", "attention.output.LayerNorm"),
    *("intermediate.dense", "output.dense", "output.LayerNorm"),
)


def read(export: Path, config: Mapping[str, int]) -> Bert:
    graph = onnx.load(export).graph
    arrays = {each.name: numpy_helper.to_array(each) for each in graph.initializer}
    for node in graph.node:  # the exporter numbers the matrices, and keeps their names only in the nodes
        if node.op_type == "MatMul" and node.input[1] in arrays:
            arrays[node.name.strip("/").replace("/", ".").replace("MatMul", "weight")] = arrays[node.input[1]]
    return assembled(arrays, config)


def assembled(arrays: Mapping[str, np.ndarray], config: Mapping[str, int]) -> Bert:
    """From arrays under the names that transformers gives them."""

    def affine(name: str) -> Affine:
        return Affine(arrays[f"{name}.weight"], arrays[f"{name}.bias"])

    words, positions, segments = (
        arrays[f"embeddings.{kind}_embeddings.weight"] for kind in ("word", "position", "token_type")
    )
    layers = [
        Layer(*(affine(f"encoder.layer.{number}.{part}") for part in _PARTS))
        for number in range(config["num_hidden_layers"])
    ]
    norm = affine("embeddings.LayerNorm")
    return Bert(words, positions + segments[0], norm, layers, config["num_attention_heads"])


def adapted(bert: Bert, adapter: Mapping[str, np.ndarray]) -> Bert:
    """With each product `<layer>.<part>.down @ <layer>.<part>.up` added to that dense layer's weight."""

    def merged(name: str, part: Affine) -> Affine:
        down, up = (adapter[f"{name}.{factor}"].astype(np.float32) for factor in ("down", "up"))
        return Affine(part.weight + down @ up, part.bias)

    layers = [
        layer._replace(**{name: merged(f"{number}.{name}", getattr(layer, name)) for name in DENSE})
        for number, layer in enumerate(bert.layers)
    ]
    return bert._replace(layers=layers)
