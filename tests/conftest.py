import json
import os
from pathlib import Path

import pytest
import stand_ins
from helpers import COMMENTS, POST
from loopback import ChatModel, serve

from transformers_pt.cli import main

_ON_REAL_MODELS = pytest.StashKey[bool]()


def _needs_real_models(item):
    return item.get_closest_marker("real_models") is not None


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    items.sort(key=_needs_real_models)


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_protocol(item, nextitem):
    """End every fixture before the first test on real models, so that none keeps a stand-in's results."""
    item.config.stash[_ON_REAL_MODELS] = _needs_real_models(item)
    if nextitem and _needs_real_models(nextitem) != _needs_real_models(item):
        return item.ihook.pytest_runtest_protocol(item=item, nextitem=None)


@pytest.fixture(scope="session", autouse=True)
def _isolated(pytestconfig, tmp_path_factory):
    """A cache for each kind of model, apart from the user's, and no data downloads."""
    with pytest.MonkeyPatch.context() as patch:
        if not pytestconfig.stash[_ON_REAL_MODELS]:
            kept = getattr(pytestconfig, "cache", None)
            store = kept.mkdir("stand-ins") if kept else tmp_path_factory.mktemp("stand-ins")
            stand_ins.use(stand_ins.built(store), patch)
        patch.setenv("PT_FRAMES_CACHE", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("PT_FRAMES_OFFLINE", "1")
        if data := os.environ.get("PT_FRAMES_DATA"):
            patch.setenv("PT_FRAMES_DATA", str(Path(data).resolve()))
        yield
    stand_ins.forget_models()


@pytest.fixture(scope="session")
def data_dir():
    if not os.environ.get("PT_FRAMES_DATA"):
        pytest.skip("needs the third-party data: set PT_FRAMES_DATA")
    return Path(os.environ["PT_FRAMES_DATA"])


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("PT_FRAMES_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture(scope="session")
def llm():
    """The address of a stand-in for a language model's server."""
    with serve(ChatModel()) as address:
        yield f"{address}/v1"


@pytest.fixture
def cli(capsys):
    """Run `pt-frames` in this process: its exit status, standard output and standard error."""

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def folder(tmp_path):
    """A collection of one small discussion, judged for one topic."""
    root = tmp_path / "mine"
    (root / "discussions").mkdir(parents=True)
    (root / "qrels").mkdir()
    (root / "discussions" / "d.ndjson").write_text("\n".join(map(json.dumps, [POST, *COMMENTS])))
    (root / "topics.tsv").write_text("qid\tdiscussion\tframe\np||economic\tp\teconomic\n")
    grades = {"frame_relevance": (3, 0, 1), "topic_relevance": (2, 3, 3), "importance": (3, 1, 2)}
    for name, row in grades.items():
        lines = [f"p||economic 0 {docno} {grade}\n" for docno, grade in zip("abc", row, strict=True)]
        (root / "qrels" / f"{name}.qrels").write_text("".join(lines))
    return root


@pytest.fixture(scope="session")
def tiny_bert(tmp_path_factory):
    """An untrained one-layer BERT in a folder."""
    import torch
    from transformers import BertConfig, BertModel, BertTokenizer

    path = tmp_path_factory.mktemp("bert")
    words = [
        "[PAD]",
        "[UNK]",
        "[CLS]",
        "[SEP]",
        "[MASK]",
        "because",
        "hello",
        "it",
        "fails",
        "there",
        "topic",
    ]
    BertTokenizer(vocab={word: i for i, word in enumerate(words)}).save_pretrained(path)
    torch.manual_seed(0)
    size = {"hidden_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 32}
    BertModel(
        BertConfig(vocab_size=len(words), initializer_range=0.3, hidden_dropout_prob=0, **size)
    ).save_pretrained(path)
    return str(path)


@pytest.fixture(scope="module")
def browser():
    from browser import chromium  # only the tests of pages load Playwright

    with chromium() as running:
        yield running
