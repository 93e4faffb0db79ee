"""spaCy's model is fetched into the cache folder, and nothing is ever installed."""

import hashlib
import importlib.metadata
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest
import spacy
from loopback import Reply, refusing, serve

import transformers_pt as tp
from transformers_pt.models.encoders import spacy_model
from transformers_pt.system import downloads, locations

WHEEL = "spacy/en_core_web_md-3.8.0-py3-none-any.whl"


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """A model that knows one word, laid out as the real wheel is."""
    root = tmp_path_factory.mktemp("wheel")
    (root / "en_core_web_md").mkdir()
    model = spacy.blank("en")
    model.vocab.set_vector("tax", np.array([1, 2, 3], dtype=np.float32))
    model.to_disk(root / "en_core_web_md" / "en_core_web_md-3.8.0")
    return Path(shutil.make_archive(str(root), "zip", root)).read_bytes()


@pytest.fixture
def pin(wheel, tmp_path, empty_cache, monkeypatch):
    """A machine without the model. Call it with the address that `sources.tsv` is to name."""
    real = importlib.metadata.version
    monkeypatch.setattr(importlib.metadata, "version", lambda name: real(name.replace("en_core", "absent")))
    monkeypatch.setattr(locations, "SOURCES", tmp_path / "sources.tsv")
    monkeypatch.delenv("PT_FRAMES_DATA", raising=False)
    digest = hashlib.sha256(wheel).hexdigest()
    forget()
    yield lambda url: locations.SOURCES.write_text(f"file\turl\tsha256\n{WHEEL}\t{url}/model\t{digest}\n")
    forget()


def forget():
    spacy_model._find.cache_clear()
    spacy_model.load.cache_clear()


def vector():
    return spacy_model.load().vocab.get_vector("tax").tolist()


def test_the_shipped_list_pins_that_file():
    assert f"\n{WHEEL}\thttps://" in locations.SOURCES.read_text()


@pytest.mark.parametrize("stage", [tp.ContentScore(markers="builtin"), tp.SuperFrame()], ids=repr)
def test_provenance_fetches_it_with_no_subprocess_though_data_is_offline(stage, pin, wheel, monkeypatch):
    monkeypatch.setattr(subprocess, "Popen", lambda *_, **__: pytest.fail("A process was started."))
    with serve(lambda *_: Reply(wheel)) as address:
        pin(address)
        stage.provenance()
    forget()
    assert vector() == [1, 2, 3]
    assert spacy_model.load().path.is_relative_to(locations.cache_dir())
    assert locations.offline()


def test_an_installed_model_is_used_as_it_is(pin, empty_cache, monkeypatch):
    monkeypatch.setattr(importlib.metadata, "version", {"en_core_web_md": "3.8.7"}.get)
    monkeypatch.setattr(spacy, "load", lambda name, exclude: f"loaded {name}")
    assert (spacy_model.version(), spacy_model.load()) == ("3.8.7", "loaded en_core_web_md")
    assert not empty_cache.exists()


def test_a_wrong_file_is_refused_and_not_kept(pin, empty_cache):
    with serve(lambda *_: Reply(b"<html>")) as address, pytest.raises(tp.FramesError, match="bad checksum"):
        pin(address)
        spacy_model.version()
    assert not [path for path in empty_cache.rglob("en_core*") if path.suffix != ".lock"]


def test_without_the_site_the_advice_works(pin, wheel, tmp_path, monkeypatch):
    with refusing() as address:
        pin(address)
        with pytest.raises(tp.FramesError, match=rf"refused.*save it as \$PT_FRAMES_DATA/{WHEEL}"):
            spacy_model.version()
        monkeypatch.setenv("PT_FRAMES_DATA", str(tmp_path))
        (tmp_path / "spacy").mkdir()
        (tmp_path / WHEEL).write_bytes(wheel)
        assert vector() == [1, 2, 3]


def test_an_interrupted_unpacking_is_not_taken_for_the_model(pin, wheel, monkeypatch):
    read = zipfile.ZipFile.read

    def interrupted(archive, member):
        if member.filename.endswith("vectors"):
            raise KeyboardInterrupt
        return read(archive, member)

    with serve(lambda *_: Reply(wheel)) as address:
        pin(address)
        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
            patch.setattr(zipfile.ZipFile, "read", interrupted)
            spacy_model.version()
    assert vector() == [1, 2, 3]


def test_a_damaged_model_and_a_damaged_download_are_made_again(pin, wheel, empty_cache):
    with serve(lambda *_: Reply(wheel)) as address:
        pin(address)
        spacy_model.version()
        for path in (empty_cache / "downloads" / WHEEL, *empty_cache.rglob("vectors")):
            path.write_bytes(path.read_bytes()[:-4] + b"\1\0\0\0")
        forget()
        assert vector() == [1, 2, 3]


def test_two_processes_share_one_download(pin, wheel):
    code = f"""
import pathlib, sys
from transformers_pt.system import downloads, locations, web
locations.SOURCES = pathlib.Path(sys.argv[1])
print(flush=True)
sys.stdin.read()
assert list(downloads.fetch_model({WHEEL!r}).rglob("meta.json"))
"""
    asked = []
    with serve(lambda path, _: asked.append(path) or Reply(wheel)) as address:
        pin(address)
        command = [sys.executable, "-c", code, os.fspath(locations.SOURCES)]
        both = [subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) for _ in range(2)]
        for process in both:
            process.stdout.readline()
        for process in both:  # both are ready: start them together
            process.stdin.close()
        assert [process.wait() for process in both] == [0, 0]
    assert asked == ["/model"]


def test_without_a_cache_it_is_fetched_for_this_run(pin, wheel, tmp_path, monkeypatch, caplog):
    (tmp_path / "file").touch()
    monkeypatch.setenv("PT_FRAMES_CACHE", str(tmp_path / "file" / "cache"))
    monkeypatch.setattr(downloads, "_spare", {})
    with serve(lambda *_: Reply(wheel)) as address:
        pin(address)
        spacy_model.version()
    forget()
    assert vector() == [1, 2, 3]
    assert caplog.text.count("the cache cannot be written") == 1
