"""The points model's network and training, on a tiny DeBERTa, and the measures of a map."""

import re
from random import Random

import numpy as np
import pandas as pd
import pytest
import torch
from measurements.measures.points import f1, precision_and_reach
from transformers import AutoModelForSequenceClassification

import transformers_pt as tp
from transformers_pt.datasets import argkp21, key_points, room_for_debate, written_themes
from transformers_pt.datasets.subject_splits import TRAIN, is_reported
from transformers_pt.models.bundle import bundle
from transformers_pt.models.encoders.deberta.graph import rounded
from transformers_pt.models.encoders.deberta.on_onnx import OnnxDeberta
from transformers_pt.models.encoders.deberta.on_torch import Deberta
from transformers_pt.models.points_model import (
    BASE,
    OUTPUTS,
    PointsModel,
    match_pair,
    points_model,
    tokenize,
    tokenizer_of,
)
from transformers_pt.models.runtime import weights
from transformers_pt.models.runtime.hub import Checkpoint
from transformers_pt.models.runtime.onnx_graph import OnnxGraph
from transformers_pt.models.runtime.onnx_sessions import session
from transformers_pt.training.points import fitting, stances, third_pass
from transformers_pt.training.points.example import Example


@pytest.fixture
def tiny(tmp_path):
    """Our checkpoint and transformers' model of the same two layers."""
    from stand_ins.transformers_models import deberta

    deberta(tmp_path, ["yes", "no"], num_hidden_layers=2)
    return Checkpoint(str(tmp_path)), AutoModelForSequenceClassification.from_pretrained(tmp_path)


def test_our_forward_pass_gives_the_logits_of_transformers(tiny):
    ids = torch.randint(10, 100, (3, 230), generator=torch.Generator().manual_seed(0))
    mask = torch.arange(230) < torch.tensor([[230], [140], [5]])  # long enough for logarithmic distances
    ours, theirs = Deberta(tiny[0]), tiny[1]
    with torch.inference_mode():
        expected = theirs(input_ids=ids, attention_mask=mask.long()).logits
        torch.testing.assert_close(ours.classifier(ours(ids, mask)), expected, atol=1e-4, rtol=1e-4)


@pytest.mark.parametrize("length", [5, 230])
def test_eight_bits_are_near_transformers_and_do_not_depend_on_the_batch(tiny, length):
    checkpoint, theirs = tiny
    output = {f"output.{name}": each.numpy() for name, each in theirs.classifier.state_dict().items()}
    ours = OnnxDeberta(checkpoint, output, checkpoint.fingerprint)
    ids = np.random.default_rng(0).integers(10, 100, (8, length))
    with torch.inference_mode():
        expected = theirs(input_ids=torch.tensor(ids)).logits.numpy()
    assert np.abs(ours.logits(ids) - expected).mean() < 0.1 * expected.std(axis=0).mean()
    np.testing.assert_allclose(ours.logits(ids[3:4]), ours.logits(ids)[3:4], atol=1e-5)


def test_the_largest_inputs_do_not_overflow_with_rounded_weights():
    whole, _ = rounded(np.random.default_rng(0).uniform(-1, 1, (64, 64)))
    graph, one = OnnxGraph({"x": (np.uint8, [8, 64])}), np.float32(1)
    model = graph.serialized([graph.node("MatMulIntegerToFloat", "x", whole, one, one)])
    (products,) = session(model).run(None, {"x": np.full((8, 64), 255, np.uint8)})
    assert (products == 255 * whole.sum(axis=0)).all()


@pytest.mark.real_models
def test_the_points_model_in_eight_bits_is_near_float32(monkeypatch):
    pairs = [("Buses cost too much.", "It is expensive."), ("My cat sleeps.", "It is expensive.")]
    rough = points_model().matches(pairs)
    monkeypatch.setenv("PT_FRAMES_PRECISION", "full")
    assert 0 < np.abs(PointsModel(points_model().weights).matches(pairs) - rough).max() < 0.3


def test_a_long_text_keeps_its_start_and_its_end():
    tokenizer = tokenizer_of(Checkpoint(BASE))
    (ids,) = tokenize(tokenizer, [("taxes " + "money " * 900 + "jobs", "law")])
    read = [tokenizer.id_to_token(each) for each in ids]
    assert (read[:2], read[-4:], len(read) < 256) == (
        ["[CLS]", "taxes"],
        ["jobs", "[SEP]", "law", "[SEP]"],
        True,
    )


def test_an_adapter_learns_and_is_loaded_from_a_bundle(tmp_path, monkeypatch):
    monkeypatch.setattr(fitting, "LEARNING_RATE", 0.02)
    pairs = {("taxes", "law"): "pro", ("jobs", "law"): "con", ("money", "law"): "none"}
    examples = [Example(pair, stance) for pair, stance in pairs.items()]
    examples += [Example(pair, "match", stance == "con") for pair, stance in pairs.items()]
    fitting.fit(examples * 1500, tmp_path / "points.safetensors", base=BASE, data="three words")
    logits = dict(points_model(tmp_path)._compute(list(pairs)))
    assert {pair: OUTPUTS[row[:3].argmax()] for pair, row in logits.items()} == pairs
    assert [logits[pair][OUTPUTS.index("match")] > 0 for pair in pairs] == [False, True, False]
    assert "three words" in tp.KeyPoints(models=tmp_path).provenance()["Points model"]


def test_no_reported_text_or_subject_is_trained_on(data_dir):
    labelled = [each for each in key_points.load() if each.split == TRAIN]
    pairs = [example.pair for example in stances.examples(labelled, Random(0))]
    debates, arguments = room_for_debate.comments(), argkp21.key_points()
    unseen = {
        *debates.loc[debates["split"] != TRAIN, "text"],
        *arguments.loc[arguments["split"] != TRAIN, "argument"],
    }
    assert not unseen & {text for text, _ in pairs}
    assert not any(is_reported(claim) for _, claim in pairs)
    trained = set(debates.loc[debates["split"] == TRAIN, "debate"])
    ids = [each.discussion.id.split("/") for each in labelled]
    assert {name for source, name, *_ in ids if source == "room-for-debate"} <= trained


def test_the_written_themes_are_on_no_reported_subject():
    reported = re.compile(r"(?i)hospital\b|patient|doctor|nurse\b|clinic|requirements eng")
    assert not [x.title for x in written_themes.load() if is_reported(x.title) or reported.search(x.title)]


def test_the_third_pass_reads_a_theme_beside_its_own_answers_and_others(monkeypatch):
    themes = [written_themes.Theme("Fares", "Fares are too high."), written_themes.Theme("Drivers", "")]
    answers = {"Too dear.": [0], "Rude and dear.": [0, 1], "I walk.": []}
    monkeypatch.setattr(written_themes, "load", lambda: [written_themes.Coded("Why?", themes, answers)])
    earlier = Example(("A text.", "A claim."), "pro")
    examples = list(third_pass.examples([earlier], bundle().encoder, Random(0)))
    assert earlier in examples
    for wording, expected in {"Fares are too high.": [1, 1, 0], "Drivers": [0, 1, 0]}.items():
        taught = {each.pair: each.yes for each in examples}
        assert [taught[match_pair(text, wording)] for text in answers] == expected


def test_after_the_third_pass_the_earlier_adapter_still_reads_the_sides(tmp_path, monkeypatch):
    monkeypatch.setattr(PointsModel, "_logits", lambda model, _: model.weights.arrays["output.bias"][None])
    second, third = tmp_path / "second.safetensors", tmp_path / "points.safetensors"
    for path, bias in ((second, [9.0, 0, 0, 1, 0, 0]), (third, [0.0, 9, 0, 2, 0, 0])):
        weights.save(path, "points", {"output.bias": np.array(bias)}, {"model": BASE, "data": ""})
    fitting.keep_sides(weights.load(second, "points"), third)
    model = points_model(tmp_path)
    assert model.stances([("A text.", "A claim.")]).argmax() == OUTPUTS.index("pro")
    assert model.matches([("A text.", "A point.")]) == [2]


def test_the_third_pass_needs_the_second(tmp_path):
    with pytest.raises(tp.FramesError, match="--start"):
        fitting.train(tmp_path / "points.safetensors", themes=True)


def test_precision_and_reach_by_hand():
    texts = ["Free buses help poor workers."] * 4 + ["My cat sleeps."]
    (found,) = tp.map_arguments(
        pd.DataFrame({"id": list("abcde"), "text": texts}), title="Buses should be free"
    )
    truth = {"a": {"x"}, "b": {"x", "y"}, "c": {"y"}, "d": set(), "e": {"x"}}
    # The headline is a's. Of b and c, b shares its key point; a and b are reached, of a, b, c and e.
    assert precision_and_reach(found, truth) == {"precision": 1 / 2, "reach": 2 / 4}
    np.testing.assert_allclose(
        [*f1(pd.Series({"found": 4, "true": 2, "right": 1})).values()], [1 / 4, 1 / 2, 1 / 3]
    )
