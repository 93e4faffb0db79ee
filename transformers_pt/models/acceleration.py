"""Making a loaded torch model fast at inference, without changing what it computes."""

import platform
from functools import partial
from typing import Any

from transformers_pt.cores import cores


def accelerated(model: Any) -> Any:
    """The model in half precision on a CUDA GPU; on an x86 CPU, with its weights laid out for oneDNN.

    It can no longer be trained.
    """
    import torch

    torch.set_num_threads(min(torch.get_num_threads(), cores()))  # torch does not see a container's quota
    if model.device.type == "cuda":
        return model.half()
    is_x86 = platform.machine().lower() in ("x86_64", "amd64")
    if model.device.type == "cpu" and is_x86 and hasattr(torch.ops.mkldnn, "_reorder_linear_weight"):
        for layer in model.modules():
            if type(layer) is torch.nn.Linear and layer.weight.dtype == torch.float32:
                packed = torch.ops.mkldnn._reorder_linear_weight(layer.weight.detach(), 256)
                layer.forward = partial(_linear, packed, layer.bias)  # type: ignore[method-assign]
    return model


def _linear(packed: Any, bias: Any, inputs: Any) -> Any:
    """What `torch.compile` would emit, without needing a compiler. Plain `linear` repacks on every call."""
    import torch

    return torch.ops.mkldnn._linear_pointwise(inputs, packed, bias, "none", [], "")
