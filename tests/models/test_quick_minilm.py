"""The default encoder's faster forms, against the export that they are made from."""

import numpy as np
import pytest

import transformers_pt as tp
from transformers_pt.models.bundle import bundle
from transformers_pt.models.encoders import sentence
from transformers_pt.models.encoders.bert import on_torch
from transformers_pt.models.encoders.sentence import MINILM, QuickMiniLM, encoder
from transformers_pt.models.runtime import batching

ODD = [
    "",
    "ok",
    "!!!!!! ??",
    "Deliveries need vans. " * 120,
    "SELECT * FROM t WHERE x = 0x1F;",
    "Grüße, 世界",
]
TEXTS = [*ODD, *(frame.description for frame in tp.inventory().values()), "Shops lose.", "Cars kill."]


def computed(texts):
    """By a new encoder, and not from the cache."""
    found = dict(QuickMiniLM(MINILM)._compute(texts))
    return np.stack([found[text] for text in texts])


@pytest.fixture(autouse=True)
def _on_the_cpu(monkeypatch):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    monkeypatch.delenv("PT_FRAMES_PRECISION", raising=False)


@pytest.mark.real_models
def test_eight_bits_are_near_float32_and_cached_apart():
    cosines = (bundle().without_adapter.encoder.encode(TEXTS) * encoder(MINILM).encode(TEXTS)).sum(axis=1)
    assert cosines.min() > 0.99
    assert 0.997 < cosines.mean() < 0.99999


@pytest.mark.real_models
def test_a_vector_does_not_depend_on_its_batch():
    texts = [f"{who} {what}." for who in ("Shops", "Cars", "We") for what in ("lose", "kill", "pay for it")]
    model = QuickMiniLM(MINILM)
    for text, vector in model._compute(texts):
        np.testing.assert_array_equal(next(model._compute([text]))[1], vector)


@pytest.mark.real_models
def test_the_form_for_processors_without_vnni_gives_the_same_vectors(monkeypatch):
    expected = computed(TEXTS)
    monkeypatch.setattr(sentence, "signed_products_overflow", lambda: True)
    np.testing.assert_allclose(computed(TEXTS), expected, rtol=0, atol=1e-6)


@pytest.mark.real_models
def test_full_precision_is_the_export(monkeypatch):
    monkeypatch.setenv("PT_FRAMES_PRECISION", "full")
    np.testing.assert_array_equal(computed(TEXTS), encoder(MINILM).encode(TEXTS))


@pytest.mark.real_models
def test_the_network_for_a_gpu_is_the_export(monkeypatch):
    network, devices = on_torch.TorchNetwork, []
    monkeypatch.setattr(sentence, "has_cuda", lambda: True)
    monkeypatch.setattr(
        on_torch, "TorchNetwork", lambda *of: devices.append(of[2]) or network(*of[:2], "cpu")
    )
    np.testing.assert_allclose(computed(TEXTS), encoder(MINILM).encode(TEXTS), rtol=0, atol=1e-5)
    assert devices == ["cuda"]


@pytest.mark.parametrize(
    ("driver", "visible", "device", "expected"),
    [
        ("smi", "0", "cuda", True),
        ("smi", "0", "cpu", False),
        ("smi", "", "cuda", False),
        (None, "0", "cuda", False),
    ],
)
def test_a_gpu_needs_the_driver_and_torch_and_can_be_hidden(monkeypatch, driver, visible, device, expected):
    monkeypatch.setattr(batching.shutil, "which", {"nvidia-smi": driver}.get)
    monkeypatch.setattr(batching, "best_device", lambda: device)
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", visible)
    assert batching.has_cuda() == expected


def test_no_padding_means_none_on_a_gpu_too():
    assert list(batching.batches("abcd", [5, 9, 5, 8], "cuda", padding=0)) == [["b"], ["d"], ["a", "c"]]
    assert list(batching.batches("abcd", [5, 9, 5, 8], "cuda")) == [["b", "d", "a", "c"]]
