"""transformers' BERT with our weights, so that it needs no second download."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import torch
from transformers import BertConfig, BertModel

from transformers_pt.models.encoders.bert.parameters import Parameters, transposed


class TorchNetwork:
    def __init__(self, parameters: Parameters, config: Mapping[str, Any], device: str) -> None:
        self.device = device
        self.model = BertModel(BertConfig(**config), add_pooling_layer=False)
        arrays = transposed(parameters)
        self.model.load_state_dict({name: torch.tensor(arrays[name]) for name in self.model.state_dict()})
        self.model.requires_grad_(False).eval().to(device)

    @torch.inference_mode()
    def sums(self, ids: np.ndarray) -> np.ndarray:
        """The sum of the last states of each row of token ids, none of which is padding."""
        return self.model(torch.as_tensor(ids, device=self.device)).last_hidden_state.sum(1).cpu().numpy()
