"""The sentence encoder's adapter: its training, its merging, and the weights that were fitted without it."""

import shutil
from itertools import islice
from random import Random

import numpy as np
import pytest
import torch

import transformers_pt as tp
from transformers_pt.datasets import forums, point_sets, written_debates
from transformers_pt.datasets.subject_splits import is_reported_for_frames
from transformers_pt.models.bundle import WITHOUT_ADAPTER, bundle
from transformers_pt.models.encoders.sentence import ADAPTER, MINILM, QuickMiniLM
from transformers_pt.models.runtime import weights
from transformers_pt.training.encoder import batches, fitting
from transformers_pt.training.encoder.network import AdaptedNetwork

THREAD = tp.collection("sample").discussions[0]
TEXTS = ["Buses cost too much.", "Trains cost too much.", "My bus is never on time, and I am tired of it."]


@pytest.mark.real_models
def test_a_merged_adapter_gives_the_vectors_that_training_saw(tmp_path, monkeypatch):
    monkeypatch.setenv("PT_FRAMES_PRECISION", "full")
    plain = QuickMiniLM(MINILM)
    torch.manual_seed(0)
    network = AdaptedNetwork(plain, "cpu")
    with torch.no_grad():
        for factor in (each for each in network.model.parameters() if each.requires_grad):
            factor.normal_(0, 0.03)
        expected = network.vectors([each.ids for each in plain.tokenizer.encode_batch(TEXTS)]).numpy()
    weights.save(tmp_path / "adapter", ADAPTER, network.trained(), {})
    merged = QuickMiniLM(MINILM, weights.load(tmp_path / "adapter", ADAPTER)).encode(TEXTS)
    np.testing.assert_allclose(merged, expected, atol=1e-3)
    assert (merged * plain.encode(TEXTS)).sum(axis=1).max() < 0.99


@pytest.mark.real_models
def test_training_brings_the_sentences_of_one_point_together():
    plain, same = QuickMiniLM(MINILM), np.array([[0, 0, 1], [0, 0, 0], [1, 0, 0]], bool)
    debate = batches.Debate("We need a tram", TEXTS, same, np.full((3, 1), np.nan, np.float32))
    arrays = fitting.fit(plain, np.zeros((385, 1), np.float32), [[debate]] * 8)
    before, after = plain.encode(TEXTS), QuickMiniLM(MINILM, weights.Weights(arrays, {}, "1")).encode(TEXTS)
    assert before[0] @ before[1] > before[0] @ before[2]
    assert after[0] @ after[1] < after[0] @ after[2]


def test_no_reported_subject_is_trained_on(data_dir):
    titles = {debate.title for debate in islice(batches.debates(["economic"], Random(0)), 3000)}
    assert len(titles) > 1000
    assert not any(map(is_reported_for_frames, titles))
    seen = weights.load(bundle().adapter, ADAPTER).card["discussions"]
    assert set(forums.index().loc[seen, "collection"]) == {"forums-train"}


def test_our_labels_name_only_known_frames_and_sides(data_dir):
    sets = [each for corpus in point_sets.load().values() for each in corpus]
    assert {name for each in sets for names in each.frames.values() for name in names} == set(tp.inventory())
    assert {p.stance for each in written_debates.load() for p in each.points} == {"pro", "con", "none"}


@pytest.mark.parametrize(("stage", "kind"), [(tp.FrameModel, "frames"), (tp.Combine, "default")])
def test_weights_without_the_adapter_are_refused_except_in_a_bundle(tmp_path, stage, kind):
    path = shutil.copy(bundle(WITHOUT_ADAPTER).path(kind), tmp_path)
    with pytest.raises(tp.FramesError, match="Use them in their own bundle"):
        stage(weights=path).provenance()
    own, expected = (tp.summarize(THREAD, models=models)[0] for models in (tmp_path, WITHOUT_ADAPTER))
    assert own.sections and own.sections == expected.sections


def test_weights_refuse_another_adapter(tmp_path):
    weights.save(tmp_path / "encoder.safetensors", ADAPTER, {}, {})
    with pytest.raises(tp.FramesError, match=r"with the adapter \w+, not on .* pt-frames train frames"):
        bundle(tmp_path).load("frames")


def test_an_adapter_refuses_another_encoder(tmp_path, tiny_bert):
    weights.save(tmp_path / "encoder.safetensors", ADAPTER, {}, {})
    (tmp_path / "bundle.json").write_text(f'{{"encoder": "{tiny_bert}"}}')
    with pytest.raises(tp.FramesError, match="an adapter goes with the encoder Xenova"):
        bundle(tmp_path).encoder.encode(TEXTS)
