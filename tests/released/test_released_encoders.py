"""Indexes and bundles of version 0.1.0 on encoders that are no longer offered. See `make_indexes.py`."""

import shutil
from pathlib import Path

import pytest

import transformers_pt as tp
from transformers_pt.models.bundle import WITHOUT_ADAPTER

HERE = Path(__file__).parent
#: They were fitted without the adapter.
OWN = HERE / "fixtures" / "weights"


@pytest.fixture(autouse=True)
def _unpacked(tmp_path, monkeypatch):
    shutil.unpack_archive(HERE / "indexes.zip", tmp_path)
    monkeypatch.chdir(tmp_path)


def cosines(index):
    hits = index.retriever(method="dense", discussion="survey").search("levies on families")
    return hits.set_index("docno")["score"].to_dict()


@pytest.mark.real_models
@pytest.mark.parametrize(
    ("name", "given", "then", "now"),
    [
        ("skimming", None, None, None),
        ("plain", None, WITHOUT_ADAPTER, WITHOUT_ADAPTER),
        ("own", OWN, None, OWN),
    ],
)
def test_an_index_is_searched_as_it_is_and_equals_a_new_one_after_an_addition(name, given, then, now):
    old = tp.Index(f"{name}-index", models=given)
    alike, new = (tp.Index(at, models=each).index("survey.csv") for at, each in (("a", then), ("b", now)))
    assert cosines(old) == pytest.approx(cosines(alike), abs=0.05)
    old.index(tp.Discussion("more", "Trams", comments=(tp.Comment("a", "They are quiet and clean."),)))
    assert len(old) == 4
    assert cosines(tp.Index(old.path)) == pytest.approx(cosines(new), abs=0.02 if name == "plain" else 0)


def test_a_bundle_that_skimmed_reads_every_word_and_says_so(cli, tmp_path):
    (tmp_path / "skimming.safetensors").touch()
    status, report, error = cli("summarize", "--sample", "--models", tmp_path)
    assert (status, report) == cli("summarize", "--sample")[:2]
    assert error.count("skimming.safetensors is not used") == 1
