"""Dense layers in 8-bit integers, for processors with AVX-512 VNNI. Importing this imports torch.

Weights have a scale for each output and inputs one for each token, so no result depends on its batch.
Both are first rotated by a Hadamard matrix (Ashkboos et al. 2024). That leaves their product as it is, and
spreads the few very large inputs beside which the rest would round to 0.
"""

import math
from functools import cache, cached_property
from typing import Any

import torch
from scipy.linalg import hadamard
from torch import Tensor, nn

_BLOCK = 64


class Linear(nn.Module):
    """Its weights are frozen. Gradients pass through it to its inputs, in 8 bits too."""

    def __init__(self, layer: nn.Linear) -> None:
        super().__init__()
        self.matrix, self.bias = _Matrix(layer.weight.detach()), layer.bias.detach().float()

    def forward(self, inputs: Tensor) -> Tensor:
        return _Product.apply(inputs, self.matrix, self.bias)


def quantize(module: nn.Module) -> None:
    """Put its dense layers in 8 bits, also the frozen ones under an adapter."""
    for holder in list(module.modules()):
        for name, child in list(holder.named_children()):
            if isinstance(child, nn.Linear):
                setattr(holder, name, Linear(child))


class _Matrix:
    def __init__(self, weight: Tensor) -> None:
        """`weight` has a row an output."""
        size = math.gcd(weight.shape[1], _BLOCK)
        self.rotation = torch.tensor(hadamard(size) / size**0.5, dtype=torch.float32)
        self.weight, self.scales = _quantized(self._rotated(weight))

    def times(self, inputs: Tensor, bias: Tensor) -> Tensor:
        tokens, scales = _quantized(self._rotated(inputs.flatten(0, -2)))
        products = torch._int_mm(tokens, self.weight.T).float().mul_(self.scales[:, 0])
        return torch.addcmul(bias, products, scales, out=products).to(inputs).unflatten(0, inputs.shape[:-1])

    @cached_property
    def transposed(self) -> "_Matrix":
        return _Matrix(self._rotated(self.weight * self.scales).T)  # the rotation is its own inverse

    def _rotated(self, rows: Tensor) -> Tensor:
        return (rows.float().reshape(-1, len(self.rotation)) @ self.rotation).view(rows.shape)


class _Product(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, inputs: Tensor, matrix: _Matrix, bias: Tensor) -> Tensor:
        context.matrix = matrix
        return matrix.times(inputs, bias)

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor, None, None]:
        return context.matrix.transposed.times(gradients[0], torch.zeros(())), None, None


@cache
def are_fast() -> bool:
    """Without VNNI, torch multiplies integers in a plain loop."""
    try:
        ones = torch.ones(8, 8, dtype=torch.int8)
        return torch.cpu._is_vnni_supported() and bool((torch._int_mm(127 * ones, ones) == 127 * 8).all())
    except Exception:  # both are private, so any release may drop or change them
        return False


def _quantized(rows: Tensor) -> tuple[Tensor, Tensor]:
    """Integers, and a scale for each row. It overwrites `rows`."""
    scales = torch.maximum(rows.amax(1), -rows.amin(1))[:, None].clamp_(min=1e-20) / 127
    return rows.div_(scales).round_().to(torch.int8), scales
