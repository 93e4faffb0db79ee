"""The points model's network: DeBERTa, a low-rank adapter (Hu et al. 2021) and an output layer."""

from collections.abc import Mapping, Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from transformers_pt.models.encoders.deberta import Deberta
from transformers_pt.models.runtime import eight_bits
from transformers_pt.models.runtime.hub import Checkpoint

_SCALE = 2.0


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
        ids = nn.utils.rnn.pad_sequence([torch.tensor(text) for text in texts], batch_first=True)
        mask = torch.arange(ids.shape[1]) < torch.tensor([[len(text)] for text in texts])
        return self.output(self.encoder(ids, mask).float())

    def adapt(self, layers: int, rank: int) -> None:
        """Make the dense layers of the top `layers`, and the pooler, trainable."""
        for holder in [*self.encoder.layers[-layers:], self.encoder]:
            for name, child in list(holder.named_children()):
                if isinstance(child, nn.Linear) and child is not self.encoder.classifier:
                    setattr(holder, name, _Adapted(child, rank))

    def trained(self) -> dict[str, np.ndarray]:
        parameters = {name: value for name, value in self.named_parameters() if value.requires_grad}
        return {name: value.detach().half().cpu().numpy() for name, value in parameters.items()}


def _merge(holder: nn.Module, prefix: str, tensors: Mapping[str, Tensor]) -> None:
    for name, child in holder.named_children():
        if isinstance(child, nn.Linear) and (up := tensors.get(f"{prefix}.{name}.up")) is not None:
            child.weight.addmm_(up, tensors[f"{prefix}.{name}.down"], alpha=_SCALE)


class _Adapted(nn.Module):
    def __init__(self, frozen: nn.Linear, rank: int) -> None:
        super().__init__()
        self.frozen, device = frozen, frozen.weight.device
        self.down = nn.Parameter(
            torch.randn(rank, frozen.in_features, device=device) / frozen.in_features**0.5
        )
        self.up = nn.Parameter(torch.zeros(frozen.out_features, rank, device=device))

    def forward(self, inputs: Tensor) -> Tensor:
        narrow = functional.linear(inputs, (_SCALE * self.down).to(inputs))
        return self.frozen(inputs) + functional.linear(narrow, self.up.to(inputs))
