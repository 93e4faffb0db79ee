"""Dense layers in 8-bit integers, over twice as fast as float32 with VNNI. Importing this imports torch.

Weights have a scale for each output and inputs one for each token, so no result depends on its batch.
Both are first rotated by a Hadamard matrix (Ashkboos et al. 2024). That leaves their product as it is, and
spreads the few very large inputs beside which the rest would round to 0. torch's `quantize_dynamic` does
neither, and moves DeBERTa's log-odds by 3.8 on average, where this moves them by 0.06.
"""

import math

import torch
from scipy.linalg import hadamard
from torch import Tensor, nn

from transformers_pt.models.runtime.onnx_sessions import integer_product, session, signed_products_overflow

_BLOCK = 64


class Linear(nn.Module):
    """For inference only. ONNX Runtime multiplies the integers, as torch has no public operator for that."""

    def __init__(self, layer: nn.Linear) -> None:
        super().__init__()
        size = math.gcd(layer.in_features, _BLOCK)
        self.rotation = torch.tensor(hadamard(size) / size**0.5, dtype=torch.float32)
        weight, self.scales = self._rounded(layer.weight.detach())
        self.bias = layer.bias.detach().float()
        model = integer_product(weight.to(torch.int8).T.numpy(), zero=128)
        self.product = session(model, unsigned=signed_products_overflow())

    def forward(self, inputs: Tensor) -> Tensor:
        tokens, scales = self._rounded(inputs.flatten(0, -2))
        (whole,) = self.product.run(None, {"x": tokens.add_(128).to(torch.uint8).numpy()})
        products = torch.from_numpy(whole).float().mul_(self.scales[:, 0])
        torch.addcmul(self.bias, products, scales, out=products)
        return products.to(inputs).unflatten(0, inputs.shape[:-1])

    def _rounded(self, rows: Tensor) -> tuple[Tensor, Tensor]:
        """The rotated rows as whole numbers from -127 to 127, and a scale for each."""
        rows = (rows.float().reshape(-1, len(self.rotation)) @ self.rotation).view(rows.shape)
        scales = torch.maximum(rows.amax(1), -rows.amin(1))[:, None].clamp_(min=1e-20) / 127
        return rows.div_(scales).round_(), scales


def quantize(holder: nn.Module) -> None:
    for name, child in list(holder.named_children()):
        if isinstance(child, nn.Linear):
            setattr(holder, name, Linear(child))


def are_fast() -> bool:
    """Whether this is an x86 processor with VNNI."""
    return torch.backends.cpu.get_cpu_capability().startswith("AVX") and not signed_products_overflow()
