"""MiniLM with a trainable adapter on every dense layer."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from transformers_pt.models.encoders.bert.on_torch import TorchNetwork
from transformers_pt.models.encoders.bert.parameters import dense_layers
from transformers_pt.models.encoders.kinds import settings
from transformers_pt.models.encoders.sentence import QuickMiniLM
from transformers_pt.models.points_network import padded
from transformers_pt.models.runtime.batching import batches
from transformers_pt.models.runtime.weights import ADAPTER_SCALE
from transformers_pt.training.adapter import adapt


class AdaptedNetwork(TorchNetwork):
    def __init__(self, plain: QuickMiniLM, device: str) -> None:
        super().__init__(plain.parameters(), settings(plain.checkpoint), device)
        self._dense = dense_layers(self.model.config.num_hidden_layers)
        adapt(self.model, self._dense.values())

    def vectors(self, texts: Sequence[Sequence[int]]) -> Tensor:
        """A unit vector for each list of token ids. Those of like length go together, to save padding."""
        sums: dict[int, Tensor] = {}
        for rows in batches(range(len(texts)), list(map(len, texts)), self.device, padding=0.4):
            ids, mask = (each.to(self.device) for each in padded([texts[row] for row in rows]))
            states = self.model(ids, attention_mask=mask).last_hidden_state
            sums.update(zip(rows, (states * mask[..., None]).sum(1), strict=True))
        return functional.normalize(torch.stack([sums[row] for row in range(len(texts))]))

    def trained(self) -> dict[str, np.ndarray]:
        """As `parameters.read` takes them."""
        factors = {
            f"{short}.{factor}": ADAPTER_SCALE**0.5 * self.model.get_parameter(f"{name}.{factor}").T
            for short, name in self._dense.items()
            for factor in ("down", "up")
        }
        return {name: each.detach().half().cpu().numpy() for name, each in factors.items()}
