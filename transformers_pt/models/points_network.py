"""The points model's network on torch: DeBERTa, a low-rank adapter (Hu et al. 2021) and an output layer."""

from collections.abc import Mapping, Sequence

import numpy as np
import torch
from torch import Tensor, nn

from transformers_pt.models.encoders.deberta.on_torch import Deberta
from transformers_pt.models.runtime.hub import Checkpoint
from transformers_pt.models.runtime.weights import merged


class PointsNetwork(nn.Module):
    def __init__(
        self, checkpoint: Checkpoint, outputs: int, trained: Mapping[str, np.ndarray] | None = None
    ) -> None:
        """What an earlier network `trained` is added into the plain layers, so that it costs no time."""
        super().__init__()
        self.encoder = Deberta(checkpoint)
        self.output = nn.Linear(self.encoder.pooler.out_features, outputs)
        if trained:
            for name, layer in self.encoder.named_modules(prefix="encoder"):
                if isinstance(layer, nn.Linear):
                    layer.weight.data = torch.from_numpy(merged(trained, name, layer.weight.numpy()))
            self.output.load_state_dict({x: torch.tensor(trained[f"output.{x}"]) for x in ("weight", "bias")})

    @torch.inference_mode()
    def logits(self, ids: np.ndarray) -> np.ndarray:
        return self(ids.tolist()).cpu().numpy()

    def forward(self, texts: Sequence[Sequence[int]]) -> Tensor:
        """Logits, a row for each list of token ids."""
        return self.output(self.encoder(*padded(texts)).float())


def padded(texts: Sequence[Sequence[int]]) -> tuple[Tensor, Tensor]:
    """Token ids with a row a text, and a mask that is false on the padding."""
    ids = nn.utils.rnn.pad_sequence([torch.tensor(text) for text in texts], batch_first=True)
    return ids, torch.arange(ids.shape[1]) < torch.tensor([[len(text)] for text in texts])
