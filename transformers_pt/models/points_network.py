"""The points model's network: DeBERTa, a low-rank adapter (Hu et al. 2021) and an output layer."""

from collections.abc import Mapping, Sequence

import numpy as np
import torch
from torch import Tensor, nn

from transformers_pt.models.encoders.deberta import Deberta
from transformers_pt.models.runtime import eight_bits
from transformers_pt.models.runtime.hub import Checkpoint

#: What an adapter's product `up @ down` is multiplied by.
ADAPTER_SCALE = 2.0


class PointsNetwork(nn.Module):
    def __init__(
        self,
        checkpoint: Checkpoint,
        outputs: int,
        trained: Mapping[str, np.ndarray] | None = None,
        *,
        in_eight_bits: bool = False,
    ) -> None:
        """What an earlier network `trained` is added into the plain layers, so that it costs no time."""
        super().__init__()
        tensors = {name: torch.tensor(array).float() for name, array in (trained or {}).items()}

        def finish(name: str, layer: nn.Module) -> None:
            _merge(layer, f"encoder.{name}", tensors)
            if in_eight_bits:
                eight_bits.quantize(layer)

        self.encoder = Deberta(checkpoint, finish)
        self.output = nn.Linear(self.encoder.pooler.out_features, outputs)
        if tensors:
            _merge(self.encoder, "encoder", tensors)
            self.output.load_state_dict({part: tensors[f"output.{part}"] for part in ("weight", "bias")})

    def forward(self, texts: Sequence[Sequence[int]]) -> Tensor:
        """Logits, a row for each list of token ids."""
        return self.output(self.encoder(*padded(texts)).float())


def padded(texts: Sequence[Sequence[int]]) -> tuple[Tensor, Tensor]:
    """Token ids with a row a text, and a mask that is false on the padding."""
    ids = nn.utils.rnn.pad_sequence([torch.tensor(text) for text in texts], batch_first=True)
    return ids, torch.arange(ids.shape[1]) < torch.tensor([[len(text)] for text in texts])


def _merge(holder: nn.Module, prefix: str, tensors: Mapping[str, Tensor]) -> None:
    for name, child in holder.named_children():
        if isinstance(child, nn.Linear) and (up := tensors.get(f"{prefix}.{name}.up")) is not None:
            child.weight.addmm_(up, tensors[f"{prefix}.{name}.down"], alpha=ADAPTER_SCALE)
