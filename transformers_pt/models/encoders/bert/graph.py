"""BERT as an ONNX graph, from rows of token ids without padding to their last states.

The table of word vectors is the input `words`. Inside the model, it would be copied twice at every start.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from onnx import TensorProto, helper, numpy_helper

from transformers_pt.models.encoders.bert.layers import EPSILON, Affine, Bert, Layer

_OWN_OPERATORS = {"Gelu", "MatMulIntegerToFloat", "MultiHeadAttention"}  # ONNX Runtime's


class Graph:
    """In float32. A value is passed around as its name."""

    def __init__(self, bert: Bert) -> None:
        self._width = bert.words.shape[1]
        self._nodes: list[Any] = []
        self._constants: list[Any] = []
        #: What `dense` and `feed_forward` multiply, in the order of the calls.
        self.factors: list[str] = []
        length = self.node("Shape", "input_ids", start=1)
        positions = self.node("Slice", bert.positions, np.array([0]), length)
        self.states = self._normalized(self.node("Gather", "words", "input_ids"), positions, bert.norm)
        for layer in bert.layers:
            self.states = self._layer(self.states, layer, bert.heads)

    def dense(self, inputs: str, *layers: Affine) -> list[str]:
        self.factors.append(inputs)
        return [self.product(inputs, layer) for layer in layers]

    def feed_forward(self, inputs: str, up: Affine, down: Affine) -> str:
        return self.dense(self.node("Gelu", *self.dense(inputs, up)), down)[0]

    def product(self, inputs: str, layer: Affine) -> str:
        return self.node("Add", self.node("MatMul", inputs, layer.weight), layer.bias)

    def node(self, operator: str, *inputs: str | np.ndarray | np.number, **attributes: Any) -> str:
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        domain, output = "com.microsoft" if operator in _OWN_OPERATORS else "", f"value{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, names, [output], domain=domain, **attributes))
        return output

    def serialized(self, outputs: Sequence[str]) -> bytes:
        ids = helper.make_tensor_value_info("input_ids", TensorProto.INT64, ["texts", "tokens"])
        words = helper.make_tensor_value_info("words", TensorProto.FLOAT, ["words", self._width])
        results = [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs]
        graph = helper.make_graph(self._nodes, "bert", [ids, words], results, self._constants)
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        return helper.make_model(graph, ir_version=8, opset_imports=opsets).SerializeToString()

    def _layer(self, states: str, layer: Layer, heads: int) -> str:
        projected = self.dense(states, layer.query, layer.key, layer.value)
        mixed = self.node("MultiHeadAttention", *projected, num_heads=heads)
        (attended,) = self.dense(mixed, layer.attended)
        states = self._normalized(attended, states, layer.first_norm)
        return self._normalized(self.feed_forward(states, layer.up, layer.down), states, layer.second_norm)

    def _normalized(self, one: str, other: str, norm: Affine) -> str:
        return self.node("LayerNormalization", self.node("Add", one, other), *norm, epsilon=EPSILON)

    def _constant(self, array: np.ndarray | np.number) -> str:
        self._constants.append(numpy_helper.from_array(np.asarray(array), f"constant{len(self._constants)}"))
        return self._constants[-1].name
