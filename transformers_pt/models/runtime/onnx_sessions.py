"""Running ONNX models, each run on one core."""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from transformers_pt.models.runtime.prepared import prepared


def session(model: Path | bytes, *, unsigned: bool = False) -> Any:
    """`unsigned` turns signed 8-bit weights into unsigned ones: the same results, at half the speed."""
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.add_session_config_entry("session.x64quantprecision", str(int(unsigned)))
    slower = ["SkipLayerNormFusion"]  # the fused operator takes five times as long as its two parts
    return onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"], disabled_optimizers=slower)


@cache
def signed_products_overflow() -> bool:
    """They do on x86 processors without VNNI, which add each pair of products in 16 bits."""
    weights = np.full((64, 64), 127, np.int8)
    probe = session(
        prepared("overflow-probe-v1", lambda: _integer_product(weights))
    )  # importing onnx is slow
    return bool((probe.run(None, {"x": np.full((8, 64), 255, np.uint8)})[0] != 64 * 255 * 127).any())


def _integer_product(weights: np.ndarray) -> bytes:
    from transformers_pt.models.runtime.onnx_graph import OnnxGraph

    graph, one = OnnxGraph({"x": (np.uint8, ["n", "k"])}), np.float32(1)
    return graph.serialized([graph.node("MatMulIntegerToFloat", "x", weights, one, one)])


class OnnxNetwork:
    """A text encoder whose first output is its last states. `words` is for one that takes that input."""

    device = "cpu"

    def __init__(
        self, model: Path | bytes, words: np.ndarray | None = None, *, unsigned: bool = False
    ) -> None:
        self._words = words
        self._session = session(model, unsigned=unsigned)
        self._inputs = [each.name for each in self._session.get_inputs()]

    def sums(self, ids: np.ndarray) -> np.ndarray:
        """The sum of the states of each row of token ids, none of which is padding."""
        masks = {"attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        feed = {"input_ids": ids, "words": self._words, **masks}
        # ONNX Runtime's own sum would round a row differently by the size of its batch.
        return self._session.run(None, {name: feed[name] for name in self._inputs})[0].sum(axis=1)
