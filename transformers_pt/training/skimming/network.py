"""The skimming encoder on torch, with all of its layers and tables trainable."""

from collections.abc import Iterable

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from transformers_pt.models.encoders.bert.layers import Affine, Bert, Layer, Skipped
from transformers_pt.models.encoders.bert.on_torch import TorchNetwork
from transformers_pt.models.runtime.acceleration import has_bfloat16

#: A batch's tokens are filled up to a multiple of this. oneDNN compiles its kernels anew for each number.
ROWS = 256

_SEEN = "key", "value"


class SkimmingNetwork(TorchNetwork):
    def __init__(self, teacher: Bert, skipped: np.ndarray, sample: Iterable[np.ndarray], device: str) -> None:
        """The tables start as the teacher's means in `sample`, which are batches of token ids."""
        super().__init__(teacher, device)
        self._teacher, self._skipped = teacher, skipped
        self._rows = torch.full([len(teacher.words)], -1, device=device)
        self._rows[skipped] = torch.arange(len(skipped), device=device)
        self.tables = [each.clone().requires_grad_() for each in self._means(sample)]
        self.weights = [
            each.requires_grad_() for layer in self._layers for part in layer.values() for each in part
        ]

    def skimmed(self, ids: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Which tokens are read, their last states, and the vector of each text."""
        is_read = self._rows[ids] < 0
        rows = self._rows[ids[~is_read]].view(len(ids), -1)
        tables = (functional.embedding(rows, table) for table in self.tables)
        embedded = self.embedded(ids, torch.arange(ids.shape[1], device=self.device))
        read, skipped = (embedded[mask].unflatten(0, (len(ids), -1)) for mask in (is_read, ~is_read))
        states = _filled(read)
        with torch.autocast(self.device, torch.bfloat16, enabled=self.device == "cpu" and has_bfloat16()):
            for layer in range(len(self._layers)):
                query, *own = (_like(read, self.dense(layer, name, states)) for name in ("query", *_SEEN))
                others = [
                    next(tables) if layer else _like(skipped, self.dense(layer, name, _filled(skipped)))
                    for name in _SEEN
                ]
                with torch.autocast(self.device, enabled=False):  # in 16 bits, a CPU takes ten times as long
                    mixed = self.attend(
                        query, *(torch.cat(each, 1) for each in zip(own, others, strict=True))
                    )
                states = self.after_attention(layer, states, _filled(mixed))
        read = _like(read, states)
        return is_read, read.flatten(0, 1), functional.normalize(read.sum(1) + next(tables).sum(1))

    def trained(self) -> Bert:
        layers = [Layer(*(Affine(*map(_array, part)) for part in layer.values())) for layer in self._layers]
        tables = _array(torch.stack(self.tables))
        skipped = Skipped(self._skipped, tables[:-1:2], tables[1::2], tables[-1])
        return self._teacher._replace(layers=layers, skipped=skipped)

    @torch.no_grad()
    def _means(self, sample: Iterable[np.ndarray]) -> Tensor:
        """For each skipped token: its key and its value in each later layer, and its last state."""
        shape = 2 * len(self._layers) - 1, len(self._skipped), self._words.shape[1]
        sums, counts = self._words.new_zeros(shape), self._words.new_zeros(shape[1])
        seen: list[Tensor] = []

        def attend(query: Tensor, *others: Tensor) -> Tensor:
            seen.extend(others)
            return self.attend(query, *others)

        for batch in sample:
            ids = torch.as_tensor(batch, device=self.device)
            seen.clear()
            last = self.states(ids, torch.arange(ids.shape[1], device=self.device), attend)
            is_skipped = self._rows[ids] >= 0
            rows = self._rows[ids[is_skipped]]
            sums.index_add_(1, rows, torch.stack([*seen[2:], last])[:, is_skipped])
            counts += rows.bincount(minlength=len(counts))
        return sums / counts.clamp(min=1)[:, None]


def _filled(by_text: Tensor) -> Tensor:
    tokens = by_text.flatten(0, 1)
    return functional.pad(tokens, (0, 0, 0, -len(tokens) % ROWS))


def _like(by_text: Tensor, filled: Tensor) -> Tensor:
    return filled[: by_text.shape[:2].numel()].view(by_text.shape).float()


def _array(tensor: Tensor) -> np.ndarray:
    return tensor.detach().cpu().numpy()
