import hashlib
import subprocess
import sys

import ir_datasets
import pyterrier as pt
import pytest
from ir_measures import nDCG
from loopback import Reply, serve

import transformers_pt as tp
from transformers_pt.datasets import forums, grades
from transformers_pt.system import downloads, locations
from transformers_pt.text.inventories import frame_of_code


def test_sample_has_three_long_discussions_wholly_judged():
    sample = tp.collection("sample")
    rows = (tp.Comments(sample.discussions) >> tp.Clean())(sample.topics)
    assert (rows.groupby("discussion")["docno"].nunique() >= 60).tolist() == [True] * 3
    for qrels in sample.qrels.values():
        assert len(rows.merge(qrels, on=["qid", "docno"])) == len(rows) == len(qrels)


def test_pyterrier_finds_the_collections_without_an_import_or_java():
    code = (
        "import pyterrier as pt; d = pt.get_dataset('frames:sample/joint');"
        "print(len(d.get_topics()), list(d.get_qrels())[:3], pt.java.started())"
    )
    out = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert out == "20 ['qid', 'docno', 'label'] False\n"


def test_a_registered_folder_runs_in_an_experiment(folder):
    tp.register(folder, name="registered")
    tp.register(folder, name="registered")
    dataset = pt.get_dataset("frames:registered")
    assert [doc["docno"] for doc in dataset.get_corpus_iter(verbose=False, start=1, count=2)] == ["b", "c"]
    assert ir_datasets.load("frames/registered").docs_store().get("c").text.startswith("Our town")
    assert dataset.get_qrels("joint")["label"].tolist() == [2, 0, 1]
    pipeline = tp.Comments(tp.collection(folder).discussions) >> tp.Clean() >> tp.Baseline("votes")
    table = pt.Experiment([pipeline], dataset.get_topics(), dataset.get_qrels(), [nDCG @ 2])
    assert table["nDCG@2"][0] == pytest.approx(0.6309 / (3 + 0.6309), abs=1e-4)
    with pytest.raises(tp.FramesError, match="another collection is registered as 'cmv'"):
        tp.register(folder, name="cmv")


def test_the_two_parts_of_forums_share_no_subject():
    index = forums.index()
    assert (index.groupby("subject")["collection"].nunique() == 1).all()
    for name, own in index.groupby("collection"):
        assert set(grades.labels(name)["discussion"]) == set(own.index)
    assert set(tp.Combine().combination.discussions) == set(index.query("collection == 'forums-train'").index)


@pytest.mark.parametrize(("name", "texts"), [("forums", 1383), ("forums-train", 3261)])
def test_every_label_of_forums_finds_its_text(data_dir, name, texts):
    dataset, labels = pt.get_dataset(f"frames:{name}/frame"), grades.labels(name).set_index("docno")
    docnos = [doc["docno"] for doc in dataset.get_corpus_iter(verbose=False)]
    assert len(docnos) == texts and set(docnos) == set(labels.index)
    qrels = dataset.get_qrels()
    given = zip(labels.loc[qrels["docno"], "frames"], qrels["qid"], strict=True)
    assert qrels["label"].tolist() == [frames.get(qid.split("||")[1], 0) for frames, qid in given]
    assert (qrels["label"] >= 2).groupby(qrels["qid"]).sum().min() == 5


@pytest.mark.parametrize(("name", "topics", "texts"), [("cmv", 49, 1059), ("hartmann19", 15, 868)])
def test_the_public_collections_are_whole(data_dir, name, topics, texts):
    dataset = pt.get_dataset(f"frames:{name}/frame")
    docnos = {doc["docno"] for doc in dataset.get_corpus_iter(verbose=False)}
    assert (len(dataset.get_topics()), len(docnos)) == (topics, texts)
    assert docnos == set(dataset.get_qrels()["docno"])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "defines no frame"),
        ('{"frame": "a", "description": "x"}\n{"frame"', "line 2: not JSON"),
        ('{"frame": "a b", "sentences": ["x"]}', 'line 1: "frame" must be an id'),
        ('{"frame": "a", "sentences": "x"}', "line 1: frame 'a' needs"),
        ('{"frame": "a", "sentences": ["x"]}\n' * 2, "line 2: frame 'a' is defined twice"),
    ],
)
def test_a_bad_inventory_is_named(tmp_path, content, message):
    (tmp_path / "frames.jsonl").write_text(content)
    with pytest.raises(tp.FramesError, match=message):
        tp.inventory(tmp_path / "frames.jsonl")


def test_our_inventory_has_the_authors_frames_and_none_of_their_sentences(data_dir):
    ours, theirs = tp.inventory(), tp.inventory("sigdial23")
    assert list(ours) == list(theirs)
    assert all(len(set(ours[frame].variants) - set(theirs[frame].variants)) == 10 for frame in ours)


def test_a_download_is_verified_and_kept(tmp_path, monkeypatch, empty_cache):
    monkeypatch.delenv("PT_FRAMES_OFFLINE")
    monkeypatch.setattr(locations, "SOURCES", tmp_path / "sources.tsv")
    answers = [b"tampered", b"genuine", b"genuine"]
    with serve(lambda *_: Reply(answers.pop(0))) as url:
        digest = hashlib.sha256(b"genuine").hexdigest()
        locations.SOURCES.write_text(f"file\turl\tsha256\nx/y.txt\t{url}/y\t{digest}\n")
        with pytest.raises(tp.FramesError, match="bad checksum"):
            downloads.fetch("x/y.txt")
        assert not empty_cache.exists()
        downloads.fetch("x/y.txt").write_bytes(b"damaged")
        assert downloads.fetch("x/y.txt").read_bytes() == b"genuine"
    assert downloads.fetch("x/y.txt").read_bytes() == b"genuine"


def test_frames_have_the_numbers_of_the_media_frames_codebook():
    names = (
        "economic capacity morality fairness legality policy crime security health quality cultural public "
        "political external other"
    )
    assert [frame_of_code(code).partition("_")[0] for code in range(1, 16)] == names.split()


def test_length_and_votes_do_not_tell_the_samples_topic_or_importance():
    sample = tp.collection("sample")
    thread = tp.Comments(sample.discussions) >> tp.Clean()
    scores = tp.evaluate(sample, {by: thread >> tp.Baseline(by) for by in ("length", "votes")}).scores
    assert (scores[["topic", "importance"]] < 0.75).all(axis=None)
