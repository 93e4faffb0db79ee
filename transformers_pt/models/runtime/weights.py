"""The file format of trained weights: safetensors, with a versioned JSON card in its metadata."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import safetensors.numpy

from transformers_pt.core.errors import FramesError
from transformers_pt.system import files

#: What a low-rank adapter's product `up @ down` is multiplied by.
ADAPTER_SCALE = 2.0

_VERSION = 1
_CARD = "pyterrier-frames"


@dataclass(frozen=True)
class Weights:
    arrays: dict[str, np.ndarray]
    #: What the model is, what it was fitted on and how it scored.
    card: dict[str, Any]
    checksum: str


def save(path: Path, kind: str, arrays: dict[str, np.ndarray], card: dict[str, Any]) -> None:
    metadata = {_CARD: json.dumps({"version": _VERSION, "kind": kind, **card})}
    contiguous = {name: np.ascontiguousarray(array) for name, array in arrays.items()}
    files.write_bytes(path, safetensors.numpy.save(contiguous, metadata))


def load(path: Path, kind: str) -> Weights:
    try:
        checksum = files.checksum(path)
        with safetensors.safe_open(path, framework="numpy") as stored:
            card = json.loads((stored.metadata() or {}).get(_CARD, "{}"))
            arrays = {name: stored.get_tensor(name) for name in stored.keys()}  # noqa: SIM118
    except (OSError, ValueError, safetensors.SafetensorError) as error:
        raise FramesError(f"{path}: the weights cannot be read: {error}") from error
    if card.get("kind") != kind:
        raise FramesError(f"{path}: these are not weights made by `pt-frames train {kind}`.")
    files.check_version(path, card["version"], _VERSION)
    return Weights(arrays, card, checksum)


def merged(adapter: Mapping[str, np.ndarray], name: str, weight: np.ndarray) -> np.ndarray:
    """The weight of the dense layer `name`, with what the adapter has for it added."""
    if f"{name}.up" not in adapter:
        return weight
    up, down = (adapter[f"{name}.{factor}"].astype(np.float32) for factor in ("up", "down"))
    return weight + ADAPTER_SCALE * up @ down
