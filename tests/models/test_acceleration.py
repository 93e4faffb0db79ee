"""bfloat16 in the dense layers of the large encoders."""

import copy

import pytest
import torch

from transformers_pt.models.runtime import acceleration


@pytest.mark.parametrize(("halved", "least", "most"), [(False, 0, 0), (True, 1e-4, 0.03)])
def test_halved_layers_give_nearly_the_same_floats(monkeypatch, halved, least, most):
    monkeypatch.setattr(acceleration, "has_bfloat16", lambda: True)
    torch.manual_seed(0)
    model = torch.nn.Sequential(
        torch.nn.Linear(16, 8), torch.nn.LayerNorm(8), torch.nn.Linear(8, 4, bias=False)
    )
    model.device = torch.device("cpu")
    plain, inputs = copy.deepcopy(model), torch.randn(2, 5, 16)
    with torch.inference_mode():
        result = acceleration.accelerated(model, halved=halved)(inputs)
        assert result.dtype == torch.float32 and least <= (result - plain(inputs)).abs().max() <= most


def processor(name, *, amx=False, bfloat16=True):
    return {"cpu_name": name, "avx512_bf16": bfloat16, "amx_bf16": amx}


@pytest.mark.parametrize(
    ("offered", "expected"),
    [
        (processor("AMD EPYC"), True),
        (processor("AMD EPYC", bfloat16=False), False),
        (processor("Intel Xeon"), False),
        (processor("Intel Xeon", amx=True), True),
        ({"cpu_name": "Apple M2"}, False),
    ],
)
def test_bfloat16_is_used_only_where_it_is_faster(monkeypatch, offered, expected):
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: offered)
    assert acceleration.has_bfloat16() == expected
