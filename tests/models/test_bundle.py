"""A user's own models: `--models`, and weights that refuse another encoder."""

import json
import shutil
from pathlib import Path

import pandas as pd
import pytest

import transformers_pt as tp
from transformers_pt.models.bundle import bundle
from transformers_pt.models.runtime.hub import PINNED, Checkpoint
from transformers_pt.system import locations


@pytest.fixture
def mine(tmp_path):
    (tmp_path / "mine").mkdir()
    return tmp_path / "mine"


@pytest.fixture
def frames_table(tmp_path):
    (tmp_path / "t.csv").write_text("text,frame\nIt fails,economic\nHello there,morality\n")
    return tmp_path / "t.csv"


def summary(cli, *options):
    status, out, error = cli("summarize", "--sample", "--format", "jsonl", *options)
    assert status == 0, error
    return json.loads(out)


def test_trained_weights_are_loaded_and_named(cli, mine):
    assert cli("train", "default", "--data", "sample", "-o", mine / "default.json")[0] == 0
    ours, theirs = summary(cli), summary(cli, "--models", mine)
    assert theirs["models"]["Combination"] == "fitted on sample"
    assert theirs["models"]["Frame model"] == ours["models"]["Frame model"]
    assert theirs["frames"] != ours["frames"]


def test_another_encoder_needs_weights_of_its_own_and_can_be_moved(cli, mine, tiny_bert, frames_table):
    shutil.copytree(tiny_bert, mine / "bert")
    (mine / "bundle.json").write_text('{"encoder": "bert"}')
    for kind, data in (("frames", frames_table), ("default", "sample")):
        status, _, error = cli("summarize", "--sample", "--models", mine)
        assert status == 2
        advice = error.split("pt-frames ")[-1].split()
        assert advice[:2] == ["train", kind]
        assert cli(*advice, "--data", data)[0] == 0
    moved = mine.rename(mine.with_name("moved"))
    assert summary(cli, "--models", moved)["models"]["Sentence encoder"] == "bert"
    with pytest.raises(tp.FramesError, match="fitted on the encoder bert"):
        tp.FrameModel(weights=moved / "frames.safetensors").provenance()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "not a bundle of models"),
        (None, "The shipped ones are full, multilingual"),
        ("{", "line 1 column 2"),
        ("{}", "'encoder' is missing"),
        ('{"encoder": "x", "revison": "1"}', "'revison' is not one of its keys"),
        ('{"version": 2}', "needs a newer"),
    ],
)
def test_a_bad_bundle_is_named(cli, mine, content, cause):
    if content:
        (mine / "bundle.json").write_text(content)
    status, _, error = cli("summarize", "--sample", "--models", mine)
    assert (status, str(mine) in error, cause in error) == (2, True, True), error


def test_batch_works_again_when_the_weights_change(cli, mine, folder, tmp_path):
    shutil.copy(bundle().path("default"), mine)
    command = ["batch", folder / "discussions", "-o", tmp_path / "out", "--models", mine]
    assert [cli(*command)[1][:12] for _ in range(2)] == ["1 summarized", "0 summarized"]
    stored = json.loads((mine / "default.json").read_text())
    (mine / "default.json").write_text(json.dumps(stored | {"exponent": 1}))
    assert cli(*command)[1].startswith("1 summarized")


@pytest.mark.parametrize(
    ("name", "commit"), [*list(PINNED.items())[:1], ("a/b", "f" * 40), ("a/b@v1", "f" * 40)]
)
def test_every_file_of_a_model_comes_from_one_commit(monkeypatch, name, commit):
    def download(_, filename, revision):
        heads = {None: "f" * 40 if filename == "config.json" else "newer", "v1": "f" * 40}
        return str(Path("snapshots", heads.get(revision, revision), filename))

    monkeypatch.setattr("huggingface_hub.try_to_load_from_cache", lambda *_, **__: None)
    monkeypatch.setattr("huggingface_hub.hf_hub_download", download)
    assert Checkpoint(name).file("tokenizer.json").parent.name == commit


def test_a_discussions_own_labels_never_reach_its_scores(cli, tmp_path):
    runs = []
    for spoil in (False, True):
        root = tmp_path / str(spoil) / "own"
        shutil.copytree(locations.BUNDLED / "topics" / "sample", root)
        shutil.copytree(locations.BUNDLED / "qrels" / "sample", root / "qrels")
        labels = pd.read_csv(root / "qrels" / "labels.tsv", sep="\t")
        labels.loc[(labels["discussion"] == "voting") & spoil, "importance"] = 0
        labels.to_csv(root / "labels.tsv", sep="\t", index=False)
        assert cli("train", "default", "--data", root, "-o", root.parent / "default.json")[0] == 0
        own = tp.collection(root)
        table = tp.evaluate(own, {"mine": tp.default_pipeline(own.discussions, models=root.parent) % 50})
        assert "left it out" in table.heading["Cross-validation"]
        runs.append(table.runs["mine"].merge(own.topics).groupby("discussion")["score"].sum())
    assert (runs[0] == runs[1]).to_dict() == {"voting": True, "carfree": False, "phones": False}


def test_counts_from_ones_own_models_have_no_range_until_they_are_checked(cli, mine):
    shutil.copy(bundle(None).folder / "default.json", mine)
    ours, theirs = (summary(cli, *options)["frames"][0] for options in ((), ("--models", mine)))
    assert ours["low"] is not None and theirs["low"] is None and theirs["comments"] == ours["comments"]
