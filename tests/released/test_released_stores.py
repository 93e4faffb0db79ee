"""An index of format version 1, and a study with no list of our files. `make_stores.py` made them."""

import shutil
from pathlib import Path

import pytest
import Stemmer

import transformers_pt as tp


@pytest.fixture(autouse=True)
def _unpacked(tmp_path, monkeypatch):
    shutil.unpack_archive(Path(__file__).with_name("stores.zip"), tmp_path)
    monkeypatch.chdir(tmp_path)


def held(folder):
    return b"".join(path.read_bytes() for path in sorted(Path(folder).rglob("*")) if path.is_file())


def found(query, method="bm25"):
    return tp.Index("index").retriever(method=method).search(query)["docno"].tolist()


@pytest.mark.real_models
@pytest.mark.parametrize("algorithm", ["english", "porter"])
def test_the_index_is_searched_as_it_is_with_any_stemmer(monkeypatch, algorithm):
    stemmer, before = Stemmer.Stemmer(algorithm), held("index")
    monkeypatch.setattr(Stemmer, "Stemmer", lambda _: stemmer)
    assert [found(word) for word in ("university", "generously", "tax")] == [["1"], ["2"], ["3"]]
    assert found("levies on families", "hybrid")[0] == "3"
    assert held("index") == before


@pytest.mark.real_models
def test_adding_to_the_index_keeps_all_but_the_unused_columns(cli):
    assert b"first@example.org" in held("index")
    before = tp.Index("index").retriever(method="dense").search("buses")
    shutil.copy("survey.csv", "copy.csv")
    assert cli("index", "copy.csv", "-o", "index")[0] == cli("index", "survey.csv", "-o", "index")[0] == 0
    after = tp.Index("index").retriever(method="dense").search("buses")
    assert after[["docno", "text"]].equals(before[["docno", "text"]])
    assert after["score"].tolist() == pytest.approx(before["score"].tolist(), abs=0.02)
    assert (found("university"), b"example.org" in held("index")) == (["1"], False)


def test_the_study_is_pooled_and_exported_again(cli):
    assert b"first@example.org" in held("study")
    assert cli("pool", "study", "survey.csv", "--run", "mine.txt")[0] == 0
    assert cli("judge", "study", "--export")[0] == 0
    grades = Path("study/qrels/topic_relevance.qrels").read_text().split()[3::4]
    assert (sorted(grades), b"example.org" in held("study")) == (["0", "3", "3"], False)
    assert len(tp.collection("study").discussions[0].comments) == 3


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("qrels/frame_relevance.qrels", "0 1 1", "0 1 2"),
        ("judgments.tsv", "\t3\t", "\t2\t"),
        ("collection.json", "judge1", "us"),
    ],
)
def test_an_edit_that_was_made_to_its_export_stays(cli, name, old, new):
    path = Path("study", name)
    path.write_text(edited := path.read_text().replace(old, new, 1))
    assert (cli("judge", "study", "--export")[0], path.read_text()) == (2, edited)
