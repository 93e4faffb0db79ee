import json

import pandas as pd
import pytest
from helpers import results, scores

import transformers_pt as tp
from transformers_pt.datasets.training_texts import framed_texts
from transformers_pt.models import argument_detector
from transformers_pt.models.runtime import weights
from transformers_pt.text import lexicon
from transformers_pt.training.splits import hold_out


@pytest.fixture
def glove(tmp_path):
    path = tmp_path / "glove.txt"
    path.write_text("tax 1 0 0\n. . . 0 0 1\nsin 0 1 0\n")
    return path


@pytest.fixture
def arguments(tmp_path):
    rows = [
        (f"topic {n % 10}", f"{sentence} {n}", label)
        for n in range(300)
        for sentence, label in [("because it fails", "Argument_for"), ("hello there", "NoArgument")]
    ]
    path = tmp_path / "arguments.tsv"
    pd.DataFrame(rows, columns=["topic", "sentence", "annotation"]).to_csv(path, sep="\t", index=False)
    return path


def test_superframe_learns_a_users_frames_over_glove(cli, tmp_path, glove):
    table, out = tmp_path / "labels.csv", tmp_path / "mine.safetensors"
    table.write_text("Text;Frame\n" + "".join(f"tax {n};Economic\nsin {n};Faith\n" for n in range(200)))
    status, card, _ = cli("train", "superframe", "--data", table, "--vectors", glove, "-o", out)
    assert (status, json.loads(card)["frames"]) == (0, ["economic", "faith"])
    stage = tp.SuperFrame(tau=0.5, weights=out)
    assert stage(results(["more tax", "a sin"], frame="faith"))["docno"].tolist() == ["b"]


def test_a_bad_glove_line_is_named(cli, tmp_path, glove):
    glove.write_text("sin 0 1 0\ntax 1 zero 0\n")
    (tmp_path / "t.csv").write_text("text,frame\ntax,a\nsin,b\n")
    status, _, err = cli(
        "train", "superframe", "--data", tmp_path / "t.csv", "--vectors", glove, "-o", tmp_path / "w"
    )
    assert status == 2
    assert "glove.txt, line 2" in err


def test_media_frames_corpus_spans_are_grouped_by_article(tmp_path):
    spans = [{"start": 0, "end": 11, "code": 1.2}, {"start": 12, "end": 20, "code": 13.0}]
    article = {"text": "Taxes rose. A ballot", "annotations": {"framing": {"one": spans, "two": spans[:1]}}}
    (tmp_path / "immigration.json").write_text(json.dumps({"Immigration1.0-1": article}))
    (tmp_path / "codes.json").write_text(json.dumps({"1.0": "Economic"}))
    assert framed_texts(str(tmp_path)).to_numpy().tolist() == [
        ["Taxes rose.", "economic", "Immigration1.0-1"],
        ["A ballot", "political", "Immigration1.0-1"],
    ]


def test_a_split_never_divides_a_topic():
    rest, held = hold_out(pd.DataFrame({"topic": list("abcde") * 4}), "topic", 0.2)
    assert len(held) == 4
    assert set(rest["topic"]).isdisjoint(held["topic"])


@pytest.mark.parametrize("fine_tuned", [False, True])
def test_a_trained_detector_drops_into_the_stage(cli, tmp_path, arguments, tiny_bert, fine_tuned):
    out = tmp_path / ("model" if fine_tuned else "model.safetensors")
    options = ["--base", tiny_bert, "--epochs", 12] if fine_tuned else []
    status, card, _ = cli("train", "argumentativeness", "--data", arguments, "-o", out, *options)
    assert (status, json.loads(card)["unseen topics"], json.loads(card)["AUC"]) == (0, 2, 1.0)
    found = scores(
        tp.Argumentativeness(str(out))(results(["because it fails 1", "hello there 1"], query="topic 1"))
    )
    assert found["a"] > found["b"]


def test_a_model_without_a_trained_head_is_refused(tiny_bert):
    with pytest.raises(tp.FramesError, match="no trained classification layer"):
        tp.Argumentativeness(tiny_bert)(results(["hello"]))


def test_stand_ins_are_announced_but_never_replace_a_named_choice(monkeypatch, caplog, empty_cache):
    monkeypatch.setattr(argument_detector, "PAPER", "/no/such/model")
    monkeypatch.delenv("PT_FRAMES_DATA", raising=False)
    lexicon.markers.cache_clear()
    assert argument_detector.detector.__wrapped__(None).description.startswith("stand-in")
    assert "stand-in" in lexicon.markers.__wrapped__(None).name
    assert caplog.text.count("cannot be downloaded") == 2
    with pytest.raises(tp.FramesError, match="/no/such/model cannot be loaded"):
        argument_detector.detector("/no/such/model")


def test_weights_of_another_kind_or_a_later_version_are_refused(tmp_path):
    with pytest.raises(tp.FramesError, match="not weights made by `pt-frames train superframe`"):
        weights.load(argument_detector.SHIPPED, "superframe")
    weights.save(tmp_path / "w", "superframe", {}, {"version": 2})
    with pytest.raises(tp.FramesError, match="version 2 needs a newer"):
        weights.load(tmp_path / "w", "superframe")


def test_the_weights_do_not_replace_the_data(cli, tmp_path):
    (data := tmp_path / "mine.csv").write_text("text,frame\nTaxes rise.,economic\n")
    status, _, err = cli("train", "frames", "--data", data, "-o", data)
    assert (status, "this is read for --data" in err, "Taxes" in data.read_text()) == (2, True, True)
