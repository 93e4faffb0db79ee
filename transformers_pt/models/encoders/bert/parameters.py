"""The weights of a BERT model, from its ONNX export and our adapter."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np

#: Under the names that transformers gives them, but a dense layer's weight has a row an input.
Parameters = Mapping[str, np.ndarray]

WORDS = "embeddings.word_embeddings.weight"
_DENSE = {
    "query": "attention.self.query",
    "key": "attention.self.key",
    "value": "attention.self.value",
    "attended": "attention.output.dense",
    "up": "intermediate.dense",
    "down": "output.dense",
}


def dense_layers(layers: int) -> dict[str, str]:
    """The name that transformers gives each, by its name in an adapter."""
    return {
        f"{n}.{short}": f"encoder.layer.{n}.{name}" for n in range(layers) for short, name in _DENSE.items()
    }


def read(export: Path, layers: int, adapter: Mapping[str, np.ndarray] | None = None) -> Parameters:
    """With the adapter's product `down @ up` added to the weight of each dense layer."""
    import onnx

    graph = onnx.load(export).graph
    arrays = {each.name: onnx.numpy_helper.to_array(each) for each in graph.initializer}
    for node in graph.node:  # the exporter numbers the matrices, and keeps their names only in the nodes
        if node.op_type == "MatMul" and node.input[1] in arrays:
            name = node.name.strip("/").replace("/", ".").replace("MatMul", "weight")
            arrays[name] = arrays.pop(node.input[1])
    if adapter is not None:
        for short, name in dense_layers(layers).items():
            down, up = (adapter[f"{short}.{factor}"].astype(np.float32) for factor in ("down", "up"))
            arrays[f"{name}.weight"] = arrays[f"{name}.weight"] + down @ up
    return arrays


def transposed(arrays: Parameters) -> Parameters:
    """From torch's layout of dense layers to ours, or back."""
    return {name: each.T.copy() if name.startswith("encoder.") else each for name, each in arrays.items()}
