"""BERT with its matrix products in 8-bit integers.

Every scale is fixed here, from the ranges met on some sample texts, so no result depends on its batch.
A few channels are ten times as large as the others, and would leave those hardly any of the 256 steps.
Those of the states are scaled down, and their weights up (Xiao et al. 2023, SmoothQuant). Those inside a
feed-forward block stay in float32 (Dettmers et al. 2022, LLM.int8).

ONNX Runtime's own quantizers do neither. Their vectors are 8 times as far from those of float32 (a cosine of
0.990 against 0.9987), and `quantize_dynamic`, though as fast without VNNI, costs 0.013 of nDCG@5 on cmv
(and nothing on forums). `quantize_static` adds 4 s to the first run.
"""

import json
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np

from transformers_pt.models.encoders.bert.graph import Graph
from transformers_pt.models.encoders.bert.parameters import WORDS, Parameters
from transformers_pt.models.runtime.onnx_graph import Affine
from transformers_pt.models.runtime.onnx_sessions import session
from transformers_pt.system import files, locations
from transformers_pt.text.sentences import own_sentences

_ROOM = 1.2  # other texts may go this far beyond the sample's range before they are clipped
_SMOOTHING = 0.7  # the share of the channels' differences in size that goes into the weights
_KEPT_IN_FLOAT = 16


class Range(NamedTuple):
    """Of each channel."""

    low: np.ndarray
    high: np.ndarray
    mean: np.ndarray


def sample_texts() -> list[str]:
    """Sentences of the bundled sample threads: about 3,000 tokens."""
    lines = files.read_text(locations.SAMPLE / "comments.ndjson").splitlines()
    return [text for line in lines[::5] for text in own_sentences(json.loads(line)["body"]).values()]


def quantized(parameters: Parameters, config: Mapping[str, Any], sample: Iterable[np.ndarray]) -> bytes:
    """The ONNX model. `sample` are batches of token ids."""
    graph = _EightBits(parameters, config, _ranges(parameters, config, sample))
    return graph.serialized([graph.states])


def _ranges(parameters: Parameters, config: Mapping[str, Any], sample: Iterable[np.ndarray]) -> list[Range]:
    graph = Graph(parameters, config)
    exact = session(graph.serialized(graph.factors))
    seen, tokens = [], 0
    for ids in sample:
        factors = exact.run(None, {"input_ids": ids, "words": parameters[WORDS]})
        seen.append([(each.min((0, 1)), each.max((0, 1)), each.sum((0, 1))) for each in factors])
        tokens += ids.size
    by_factor = map(np.array, zip(*seen, strict=True))
    return [Range(each[:, 0].min(0), each[:, 1].max(0), each[:, 2].sum(0) / tokens) for each in by_factor]


class _EightBits(Graph):
    def __init__(self, parameters: Parameters, config: Mapping[str, Any], ranges: list[Range]) -> None:
        self._ranges = ranges
        super().__init__(parameters, config)

    def dense(self, inputs: str, *layers: Affine) -> list[str]:
        seen = self._ranges.pop(0)
        sizes = np.maximum(-seen.low, seen.high)
        weights = np.hstack([layer.weight for layer in layers]).std(axis=1)
        scales = np.maximum(sizes, np.median(sizes)) ** _SMOOTHING / weights ** (1 - _SMOOTHING)
        scaled = [Affine(layer.weight * scales[:, None], layer.bias) for layer in layers]
        return self._rounded(self.node("Mul", inputs, 1 / scales), Range(*(seen / scales)), *scaled)

    def feed_forward(self, inputs: str, up: Affine, down: Affine) -> str:
        inner = self._ranges.pop(1)  # the first is that of the inputs
        large, rest = np.split(np.argsort(-inner.high, kind="stable"), [_KEPT_IN_FLOAT])
        exact = self.node("Gelu", self.product(inputs, Affine(up.weight[:, large], up.bias[large])))
        hidden = self.node("Gelu", *self.dense(inputs, Affine(up.weight[:, rest], up.bias[rest])))
        seen = Range(*(each[rest] for each in inner))
        rounded = self._rounded(hidden, seen, Affine(down.weight[rest], down.bias))
        return self.node("Add", *rounded, self.node("MatMul", exact, down.weight[large]))

    def _rounded(self, inputs: str, seen: Range, *layers: Affine) -> list[str]:
        """The inputs get one scale, and the weights one for each output."""
        low, high = _ROOM * seen.low.min(), _ROOM * seen.high.max()
        step = np.float32((high - low) / 255)
        zero = np.uint8(np.round(-low / step))
        integers, products = self.node("QuantizeLinear", inputs, step, zero), []
        for weight, bias in layers:
            steps = np.abs(weight).max(axis=0) / 127
            whole = np.round(weight / steps)
            bias = bias + seen.mean @ (weight - whole * steps)  # undoes the rounding's effect on the mean
            factors = integers, whole.astype(np.int8), step, steps, zero, np.int8(0)
            products.append(self.node("MatMulIntegerToFloat", *factors, bias))
        return products
