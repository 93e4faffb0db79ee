"""BERT as an ONNX graph, from rows of token ids without padding to their last states.

It is built here so that `quantizing` can rescale its channels, and so that no first run waits for torch.
The table of word vectors is the input `words`. Inside the model, it would be copied twice at every start.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from onnx import TensorProto, helper, numpy_helper

from transformers_pt.models.encoders.bert.parameters import Parameters

_OWN_OPERATORS = {"Gelu", "MatMulIntegerToFloat", "MultiHeadAttention"}  # ONNX Runtime's


class Affine(NamedTuple):
    """A dense layer, or the scale and shift of a normalization."""

    weight: np.ndarray
    bias: np.ndarray


class Graph:
    """In float32. A value is passed around as its name."""

    def __init__(self, parameters: Parameters, config: Mapping[str, Any]) -> None:
        self._parameters, self._config = parameters, config
        self._nodes: list[Any] = []
        self._constants: list[Any] = []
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

    def product(self, inputs: str, layer: Affine) -> str:
        return self.node("Add", self.node("MatMul", inputs, layer.weight), layer.bias)

    def node(self, operator: str, *inputs: str | np.ndarray | np.number, **attributes: Any) -> str:
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        domain, output = "com.microsoft" if operator in _OWN_OPERATORS else "", f"value{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, names, [output], domain=domain, **attributes))
        return output

    def serialized(self, outputs: Sequence[str]) -> bytes:
        ids = helper.make_tensor_value_info("input_ids", TensorProto.INT64, ["texts", "tokens"])
        words = helper.make_tensor_value_info(
            "words", TensorProto.FLOAT, ["words", self._config["hidden_size"]]
        )
        results = [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs]
        graph = helper.make_graph(self._nodes, "bert", [ids, words], results, self._constants)
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        return helper.make_model(graph, ir_version=8, opset_imports=opsets).SerializeToString()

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

    def _constant(self, array: np.ndarray | np.number) -> str:
        self._constants.append(numpy_helper.from_array(np.asarray(array), f"constant{len(self._constants)}"))
        return self._constants[-1].name
