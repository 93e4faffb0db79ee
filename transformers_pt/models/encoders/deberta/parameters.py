"""The weights of a DeBERTa checkpoint, read from disk as they are needed, and its relative positions."""

import json
import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from safetensors import safe_open

from transformers_pt.models.runtime.hub import Checkpoint

WORDS = "embeddings.word_embeddings.weight"


class Parameters:
    """Under the names that transformers gives them, in float32."""

    def __init__(self, checkpoint: Checkpoint) -> None:
        with checkpoint.loading():
            self.config = json.loads(checkpoint.file("config.json").read_bytes())
            self._stored = safe_open(checkpoint.file("model.safetensors"), framework="numpy")
        self._names = {name.removeprefix("deberta."): name for name in self._stored.keys()}  # noqa: SIM118

    def __getitem__(self, name: str) -> np.ndarray:
        return self._stored.get_tensor(self._names[name]).astype(np.float32)

    def words(self, ids: np.ndarray) -> np.ndarray:
        """The tokens' vectors. Their table is most of the file, and few of its rows are ever used."""
        table = self._stored.get_slice(self._names[WORDS])
        used, places = np.unique(ids, return_inverse=True)
        return np.vstack([table[row : row + 1] for row in used.tolist()]).astype(np.float32)[places]


def distances(length: int, config: Mapping[str, Any]) -> np.ndarray:
    """Each pair of tokens' row among the positions: exact when near, in logarithmic steps when far."""
    buckets, farthest = config["position_buckets"], config["max_position_embeddings"]
    apart, near = np.arange(length)[:, None] - np.arange(length), buckets // 2
    steps = np.log(np.abs(apart).clip(near) / near) / math.log((farthest - 1) / near)
    far = (np.ceil(steps * (near - 1)) + near).astype(np.int64) * np.sign(apart)
    return (np.where(np.abs(apart) <= near, apart, far) + buckets).clip(0, 2 * buckets - 1)
