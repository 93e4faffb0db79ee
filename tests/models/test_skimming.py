"""The encoder for large discussions: its network, its weights, its training, and when it is chosen."""

import shutil
from dataclasses import replace

import numpy as np
import pytest
import torch

import transformers_pt as tp
from transformers_pt.models.bundle import FILES, FULL, SKIMMING, bundle
from transformers_pt.models.encoders import sentence
from transformers_pt.models.encoders.bert import skimming
from transformers_pt.models.encoders.bert.graph import Graph
from transformers_pt.models.encoders.bert.quantizing import sample_texts
from transformers_pt.models.runtime import weights
from transformers_pt.models.runtime.onnx_sessions import OnnxNetwork
from transformers_pt.models.vectors import unit
from transformers_pt.summarizing import languages
from transformers_pt.summarizing.languages import Choice
from transformers_pt.training.skimming import fitting, minor_words, network

ODD = ["", "it is", "!!!!!! ??", "Vans", "Deliveries need vans. " * 120, "of the " * 200, "Grüße, 世界"]
WHO, WHAT = ("shops", "cars", "people"), ("lose", "kill", "need")
ALIKE = [f"The {who} {what} it." for who in WHO for what in WHAT]
SHORT = ["Why?", "That is not true.", "Do you have a source for that?", "Google", "it is"]


@pytest.fixture(autouse=True)
def _on_the_cpu(monkeypatch):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    monkeypatch.delenv("PT_FRAMES_PRECISION", raising=False)


@pytest.fixture
def thread():
    return tp.collection("sample").discussions[0]


@pytest.fixture
def large(thread, monkeypatch):
    monkeypatch.setattr(languages, "SKIMMED_ABOVE", sum(len(each.text) for each in thread.comments) - 1)
    return thread


def encoder_of(result):
    return result.models["Sentence encoder"]


@pytest.mark.real_models
def test_only_a_large_discussion_is_skimmed_and_its_report_says_so(large):
    smaller = replace(large, comments=large.comments[1:])
    assert encoder_of(tp.summarize(large)[0]).endswith(", skimming")
    assert "skimming" in tp.summarize(large).render("html")
    assert "skimming" not in encoder_of(tp.summarize(smaller)[0])
    assert "skimming" in encoder_of(tp.summarize(smaller, models=SKIMMING)[0])


def test_the_user_a_gpu_full_precision_and_another_language_overrule_the_size(large, monkeypatch):
    assert bundle(Choice.of(large).models).skimming
    assert bundle(Choice.of(large, FULL).models) == bundle()
    assert bundle(Choice.of(large, language="de").models).is_multilingual
    with monkeypatch.context() as patch:
        patch.setattr(languages, "has_cuda", lambda: True)
        assert Choice.of(large).models is None
    monkeypatch.setenv("PT_FRAMES_PRECISION", "full")
    assert Choice.of(large).models is None


@pytest.mark.real_models
def test_a_large_map_has_the_points_of_the_full_encoder_and_the_counts_of_its_summary(large):
    (found,), (whole,), (summary,) = (
        tp.map_arguments(large),
        tp.map_arguments(large, models=FULL),
        tp.summarize(large),
    )
    assert found.points and [x.sentences for x in found.points] == [x.sentences for x in whole.points]
    assert found.subjects == summary.subjects
    assert "skimming" in encoder_of(found)


@pytest.mark.real_models
def test_an_index_does_not_mix_the_two_kinds_of_vector(cli, tmp_path):
    assert cli("index", "--sample", "--models", SKIMMING, "-o", tmp_path / "index")[0] == 0
    assert cli("search", tmp_path / "index", "cost")[0] == 0
    status, _, error = cli("search", tmp_path / "index", "cost", "--models", FULL)
    assert status == 2 and "build another index" in error


def test_weights_that_imitate_another_adapter_are_refused(tmp_path):
    shutil.copy(bundle(SKIMMING).skimming, tmp_path)
    weights.save(tmp_path / FILES["encoder"], "encoder", {}, {})
    with pytest.raises(tp.FramesError, match=r"skimming\.safetensors: these weights imitate another encoder"):
        bundle(tmp_path).encoder.encode(["Vans"])


@pytest.mark.real_models
def test_its_vectors_are_near_those_of_the_full_encoder_and_cached_apart():
    def cosines(texts):
        return (bundle().encoder.encode(texts) * bundle(SKIMMING).encoder.encode(texts)).sum(axis=1)

    assert 0.955 < cosines(sample_texts()).mean() < 0.999
    assert cosines(ODD).min() > 0.1
    assert cosines(SHORT) == pytest.approx(1, abs=1e-6)


@pytest.mark.real_models
def test_a_vector_depends_on_neither_its_batch_nor_the_processor(monkeypatch):
    longer = [f"Small town {who} {what} it." for who in WHO for what in WHAT]
    model, texts = bundle(SKIMMING).encoder, [*longer, *ALIKE, "Small town shops lose to cars.", *ODD]
    together = dict(model._compute(texts))
    assert max(len(batch) for batch, _ in model._batches(texts)) == len(longer)
    monkeypatch.setattr(sentence, "signed_products_overflow", lambda: True)
    unsigned = dict(type(model)(bundle().encoder_name, model.teacher, model.student)._compute(texts))
    for text in texts:
        np.testing.assert_array_equal(next(model._compute([text]))[1], together[text])
        np.testing.assert_allclose(unsigned[text], together[text], rtol=0, atol=1e-6)


@pytest.mark.real_models
def test_the_stored_weights_give_the_vectors_that_training_saw(monkeypatch):
    monkeypatch.setattr(network, "has_bfloat16", lambda: False)
    full = bundle().encoder
    teacher, ids = full.weights(), np.array([each.ids for each in full.tokenizer.encode_batch(ALIKE)])
    student = network.SkimmingNetwork(teacher, np.unique(ids[0, [1, 4, 5, 6]]), [ids], "cpu")
    torch.manual_seed(0)
    with torch.no_grad():
        for each in [*student.weights, *student.tables]:
            each += 0.01 * torch.randn_like(each)
        expected = student.skimmed(torch.tensor(ids))[2].numpy()
    graph = Graph(skimming.restored(skimming.stored(student.trained(), teacher), teacher))
    found = unit(OnnxNetwork(graph.serialized([graph.states]), teacher.words).sums(ids))
    assert (found * expected).sum(axis=1).min() > 0.997
    assert (found * full.encode(ALIKE)).sum(axis=1).max() < 0.95


@pytest.mark.real_models
def test_training_skips_only_stop_words_and_nears_the_teacher(monkeypatch):
    monkeypatch.setattr(minor_words, "_LEAST_USES", 50)
    monkeypatch.setattr(minor_words, "_TRIALS", 1)
    monkeypatch.setattr(fitting, "_READ", 64)
    full = bundle().encoder
    ids = np.array([each.ids for each in full.tokenizer.encode_batch(ALIKE)])

    def nearness(steps):
        student = fitting.fit(full, ALIKE * 20, np.eye(384)[:, :2], steps, seed=0)
        assert set(map(full.tokenizer.id_to_token, student.skipped.ids)) == {"[SEP]", "the", "it", "."}
        graph = Graph(student)
        found = unit(OnnxNetwork(graph.serialized([graph.states]), student.words).sums(ids))
        return (found * full.encode(ALIKE)).sum(axis=1).mean()

    assert nearness(12) > nearness(1) + 0.01
