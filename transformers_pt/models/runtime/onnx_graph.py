"""Writing an ONNX model, node by node. Importing this imports onnx, which is slow."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from onnx import TensorProto, helper, numpy_helper

_OWN_OPERATORS = {"Gelu", "MatMulIntegerToFloat", "MultiHeadAttention"}  # ONNX Runtime's


class Affine(NamedTuple):
    """A dense layer, with a row an input, or the scale and shift of a normalization."""

    weight: np.ndarray
    bias: np.ndarray


class OnnxGraph:
    """A value is passed around as its name."""

    def __init__(self, inputs: Mapping[str, tuple[type, Sequence[str | int]]]) -> None:
        """`inputs` gives each one's type and shape."""
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        declared = [
            helper.make_tensor_value_info(name, helper.np_dtype_to_tensor_dtype(np.dtype(kind)), shape)
            for name, (kind, shape) in inputs.items()
        ]
        graph = helper.make_graph([], "model", declared, [])
        self._model = helper.make_model(graph, ir_version=8, opset_imports=opsets)

    def node(self, operator: str, *inputs: str | np.ndarray | np.number, **attributes: Any) -> str:
        nodes = self._model.graph.node
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        domain, output = "com.microsoft" if operator in _OWN_OPERATORS else "", f"value{len(nodes)}"
        nodes.append(helper.make_node(operator, names, [output], domain=domain, **attributes))
        return output

    def product(self, inputs: str, layer: Affine) -> str:
        return self.node("Add", self.node("MatMul", inputs, layer.weight), layer.bias)

    def serialized(self, outputs: Sequence[str]) -> bytes:
        results = [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs]
        self._model.graph.output.extend(results)
        return self._model.SerializeToString()

    def _constant(self, array: np.ndarray | np.number) -> str:
        constants = self._model.graph.initializer
        constants.append(numpy_helper.from_array(np.asarray(array), f"constant{len(constants)}"))
        return constants[-1].name
