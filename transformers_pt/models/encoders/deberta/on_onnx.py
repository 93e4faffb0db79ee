"""Running the 8-bit graph. It is made on first use, and needs no torch, which takes seconds to import."""

from collections.abc import Mapping

import numpy as np

from transformers_pt.models.encoders.deberta.parameters import Parameters, distances
from transformers_pt.models.runtime.hub import Checkpoint
from transformers_pt.models.runtime.onnx_sessions import session
from transformers_pt.models.runtime.prepared import prepared
from transformers_pt.models.runtime.weights import merged


class OnnxDeberta:
    def __init__(self, checkpoint: Checkpoint, trained: Mapping[str, np.ndarray], name: str) -> None:
        """`trained` is an adapter with an output layer. The graph is kept in the cache under `name`."""
        self._parameters, self._trained = Parameters(checkpoint), trained
        self._session = session(prepared(name, self._graph))

    def logits(self, ids: np.ndarray) -> np.ndarray:
        """A row for each row of token ids, none of which is padding."""
        config, (texts, length) = self._parameters.config, ids.shape
        rows = distances(length, config)
        first, last = rows.min(), rows.max() + 1
        # A token is multiplied with the positions from `first` to `last`, and each pair picks its product.
        starts, shape = np.arange(length) * (last - first) - first, (texts, config["num_attention_heads"], 1)
        feed = {
            "words": self._parameters.words(ids),
            "first": np.array([first]),
            "last": np.array([last]),
            "of_query": np.tile((rows + starts[:, None]).ravel(), shape),
            "of_key": np.tile((rows + starts).ravel(), shape),
        }
        return self._session.run(None, feed)[0][:, 0]

    def _graph(self) -> bytes:
        from transformers_pt.models.encoders.deberta.graph import Graph
        from transformers_pt.models.runtime.onnx_graph import Affine

        graph = Graph(self._parameters, lambda name, weight: merged(self._trained, f"encoder.{name}", weight))
        weight, bias = (self._trained[f"output.{part}"].astype(np.float32) for part in ("weight", "bias"))
        return graph.serialized([graph.product(graph.pooled, Affine(weight.T, bias))])
