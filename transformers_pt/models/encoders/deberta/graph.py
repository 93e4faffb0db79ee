"""DeBERTa as an ONNX graph, from word vectors without padding to the pooled vector, in 8-bit integers.

Weights have a scale for each output and inputs one for each token, so no result depends on its batch.
Both are first rotated by a Hadamard matrix (Ashkboos et al. 2024). That leaves their product as it is, and
spreads the few very large inputs beside which the rest would round to 0. torch's `quantize_dynamic` does
neither, and moves the log-odds by 3.8 on average.
"""

import math
from collections.abc import Callable

import numpy as np
from scipy.linalg import hadamard

from transformers_pt.models.encoders.deberta.parameters import Parameters
from transformers_pt.models.runtime.onnx_graph import Affine, OnnxGraph

_ROTATED = 64  # channels at a time
_FIRST_TOKEN = np.array([0]), np.array([1]), np.array([1])  # a slice's start, end and axis


class Graph(OnnxGraph):
    """Its inputs are those that `OnnxDeberta` gives it."""

    def __init__(self, parameters: Parameters, adapted: Callable[[str, np.ndarray], np.ndarray]) -> None:
        """`adapted` may change a dense layer's weight, which it is given with its name in `on_torch`."""
        self._parameters, self._adapted, config = parameters, adapted, parameters.config
        self._width, self._heads = config["hidden_size"], config["num_attention_heads"]
        words = np.float32, ["texts", "tokens", self._width]
        row, pairs = (np.int64, [1]), (np.int64, ["texts", self._heads, "pairs"])
        super().__init__({"words": words, "first": row, "last": row, "of_query": pairs, "of_key": pairs})
        table, norm = parameters["encoder.rel_embeddings.weight"], self._norm("encoder")
        table -= table.mean(axis=1, keepdims=True)
        table /= np.sqrt(table.var(axis=1, keepdims=True) + config["layer_norm_eps"])
        self._positions = table * norm.weight + norm.bias
        states, layers = self._normalized("words", "embeddings"), config["num_hidden_layers"]
        for number in range(layers):
            states = self._layer(states, number, first_only=number == layers - 1)
        self.pooled = self.node("Gelu", self.product(states, self._affine("pooler", "pooler.dense")))

    def _layer(self, states: str, number: int, *, first_only: bool) -> str:
        own, name = f"layers.{number}", f"encoder.layer.{number}"
        mixed = self._attention(states, own, f"{name}.attention.self")
        if first_only:
            states, mixed = (self.node("Slice", each, *_FIRST_TOKEN) for each in (states, mixed))
        (attended,) = self._dense(mixed, self._affine(f"{own}.merge", f"{name}.attention.output.dense"))
        states = self._normalized(self.node("Add", states, attended), f"{name}.attention.output")
        (wide,) = self._dense(states, self._affine(f"{own}.widen", f"{name}.intermediate.dense"))
        (fed,) = self._dense(self.node("Gelu", wide), self._affine(f"{own}.narrow", f"{name}.output.dense"))
        return self._normalized(self.node("Add", states, fed), f"{name}.output")

    def _attention(self, states: str, own: str, name: str) -> str:
        parts = [f"{name}.{part}_proj" for part in ("query", "key", "value")]
        weight, bias = self._affine(f"{own}.project", *parts)
        queries, keys, values = self._dense(states, *map(Affine, np.hsplit(weight, 3), np.split(bias, 3)))
        scale = (3 * self._width / self._heads) ** -0.5
        # The adapter was trained on the tokens alone, so the positions do not go through it.
        as_queries, as_keys = (
            scale * (self._positions @ self._parameters[f"{x}.weight"].T + self._parameters[f"{x}.bias"])
            for x in parts[:2]
        )
        both = self._by_distance(queries, as_keys, "of_query"), self._by_distance(keys, as_queries, "of_key")
        length = self.node("Shape", "words", start=1, end=2)
        square = self.node("Concat", np.array([0, 0]), length, length, axis=0)
        scores = self.node("Reshape", self.node("Add", *both), square)
        return self.node(
            "MultiHeadAttention", queries, keys, values, "", "", scores, num_heads=self._heads, scale=scale
        )

    def _by_distance(self, tokens: str, positions: np.ndarray, pairs: str) -> str:
        """For each head and pair of tokens, one token's product with the position of the other."""
        table = positions.reshape(len(positions), self._heads, -1).transpose(1, 2, 0)
        near = self.node("Slice", table, "first", "last", np.array([2]))
        by_head = self.node("Reshape", tokens, np.array([0, 0, self._heads, -1]))
        products = self.node("MatMul", self.node("Transpose", by_head, perm=[0, 2, 1, 3]), near)
        return self.node(
            "GatherElements", self.node("Reshape", products, np.array([0, 0, -1])), pairs, axis=2
        )

    def _dense(self, inputs: str, *layers: Affine) -> list[str]:
        width = len(layers[0].weight)
        size = math.gcd(width, _ROTATED)
        rotation = (hadamard(size) / size**0.5).astype(np.float32)
        blocks = self.node("MatMul", self.node("Reshape", inputs, np.array([0, -1, size])), rotation)
        rotated = self.node("Reshape", blocks, np.array([0, -1, width]))
        largest = self.node("ReduceMax", self.node("Abs", rotated), axes=[2])
        largest, step, zero = self.node("Max", largest, np.float32(1e-20)), np.float32(1 / 127), np.uint8(128)
        integers, outputs = self.node("QuantizeLinear", self.node("Div", rotated, largest), step, zero), []
        for weight, bias in layers:
            whole, steps = rounded((rotation @ weight.reshape(-1, size, len(bias))).reshape(weight.shape))
            products = self.node("MatMulIntegerToFloat", integers, whole, step, steps, zero)
            outputs.append(self.node("Add", self.node("Mul", products, largest), bias))
        return outputs

    def _normalized(self, states: str, name: str) -> str:
        epsilon = self._parameters.config["layer_norm_eps"]
        return self.node("LayerNormalization", states, *self._norm(name), epsilon=epsilon)

    def _norm(self, name: str) -> Affine:
        return Affine(*(self._parameters[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias")))

    def _affine(self, own: str, *names: str) -> Affine:
        weight, bias = (
            np.concatenate([self._parameters[f"{name}.{part}"] for name in names])
            for part in ("weight", "bias")
        )
        return Affine(self._adapted(own, weight).T, bias)


def rounded(weight: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Signed bytes, and a scale for each output.

    Without VNNI, an x86 processor adds the products of two neighbouring inputs in 16 bits. That cannot
    overflow if the sum of their weights fits in a byte too, and it is 1.4 times as fast as the safe way.
    """
    sums = weight[::2] + weight[1::2]
    steps = np.maximum(np.abs(weight).max(axis=0), np.abs(sums).max(axis=0)).clip(1e-20) / 127
    return np.round(weight / steps).astype(np.int8), steps
