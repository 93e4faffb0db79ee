"""The encoder for large discussions, a faster imitation of the adapted MiniLM."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np

from transformers_pt.core.errors import FramesError
from transformers_pt.models.encoders.sentence import Encoder, QuickMiniLM
from transformers_pt.models.runtime.batching import batches
from transformers_pt.models.runtime.onnx_sessions import OnnxNetwork
from transformers_pt.models.runtime.weights import Weights, load

#: The kind of weights that `pt-frames train skimming` writes.
SKIMMING = "skimming"

#: A text with no more tokens to read, [CLS] included, goes to the full encoder. Skimming leaves too little of
#: "That is not true", and such texts hold few of a discussion's tokens.
_FEW = 4


class SkimmingMiniLM(QuickMiniLM):
    """Always on the CPU. `bert.skimming` says how it works."""

    _TEXTS_AT_ONCE = 32768  # fewer texts are alike enough to share a batch

    def __init__(self, name: str, teacher: QuickMiniLM, student: Weights) -> None:
        super().__init__(name, teacher.adapter)
        self.teacher, self.student = teacher, student
        self._skipped = frozenset(student.arrays["ids"].tolist())
        self.name += f"+{student.checksum[:12]}"

    def revisions(self) -> dict[str, str]:
        return super().revisions() | {"skimming encoder": self.student.checksum}

    def weights(self) -> Any:
        from transformers_pt.models.encoders.bert.skimming import restored

        return restored(self.student.arrays, super().weights())

    @cached_property
    def word_table(self) -> np.ndarray:
        return self.teacher.word_table

    @cached_property
    def _model(self) -> Any:
        return _ByLength(self.teacher.on_cpu(), self.on_cpu(), self._skipped)

    def _settings(self) -> list[str]:
        return [*super()._settings(), self.student.checksum[:12]]

    def _batches(self, texts: list[str], device: str = "cpu") -> Iterator[tuple[list[str], np.ndarray]]:
        tokens = self.tokens(texts)
        for (length, skipped), alike in grouped(tokens, self._skipped).items():
            for rows in batches(alike, [length - skipped] * len(alike)):
                yield [texts[at] for at in rows], np.array([tokens[at] for at in rows], dtype=np.int64)


@dataclass(frozen=True)
class _ByLength:
    full: OnnxNetwork
    skimming: OnnxNetwork
    skipped: frozenset[int]
    device = "cpu"

    def sums(self, ids: np.ndarray) -> np.ndarray:
        read = sum(token not in self.skipped for token in ids[0].tolist())  # the same in every row
        return (self.skimming if read > _FEW else self.full).sums(ids)


def grouped(tokens: list[list[int]], skipped: frozenset[int]) -> dict[tuple[int, int], list[int]]:
    """The positions of the texts that can share a batch, by their number of tokens and of skipped ones."""
    groups = defaultdict(list)
    for at, ids in enumerate(tokens):
        groups[len(ids), sum(map(skipped.__contains__, ids))].append(at)
    return groups


def skimming_encoder(name: str, teacher: Encoder, path: Path) -> SkimmingMiniLM:
    return _shared(name, teacher, path, path.stat().st_mtime_ns)


@cache
def _shared(name: str, teacher: Encoder, path: Path, _modified: int) -> SkimmingMiniLM:
    student = load(path, SKIMMING)
    adapter = teacher.adapter and teacher.adapter.checksum
    if not isinstance(teacher, QuickMiniLM) or student.card.get("adapter") != adapter:
        raise FramesError(f"{path}: these weights imitate another encoder than their bundle's.")
    return SkimmingMiniLM(name, teacher, student)
