import random
import re
import sqlite3
import subprocess
import sys
from contextlib import closing

import numpy as np
import pytest

from transformers_pt import FramesError
from transformers_pt.models.runtime.cache import cached
from transformers_pt.models.runtime.hub import Checkpoint
from transformers_pt.models.runtime.prepared import prepared
from transformers_pt.system import own_files

pytestmark = pytest.mark.usefixtures("empty_cache")

# Stores after every text. With an argument, it reports the 100th and goes on until it is killed.
WRITER = """
import sys
import numpy as np
from transformers_pt.models.runtime import cache
cache._SECONDS_BETWEEN_COMMITS = 0
def compute(texts):
    for text in texts:
        if text == "100":
            print("running", flush=True)
        yield text, np.full(2000, int(text))
texts = [str(n) for n in range(int(sys.argv[1]))]
assert [a[0] for a in cache.cached(["m"], texts, compute)] == list(map(int, texts))
"""


class Model:
    def __init__(self):
        self.seen = []

    def __call__(self, texts):
        self.seen += texts
        return ((text, np.full(2000, int(text))) for text in reversed(texts))


def writer(texts):
    return subprocess.Popen([sys.executable, "-c", WRITER, str(texts)], stdout=subprocess.PIPE)


def test_a_text_is_computed_once_for_each_model_and_setting():
    model = Model()
    assert [array[0] for array in cached(["m", 32], ["1", "2", "1"], model)] == [1, 2, 1]
    cached(["m", 32], ["2", "3"], model)
    cached(["m", 64], ["2"], model)
    cached(["other", 32], ["2"], model)
    assert model.seen == ["1", "2", "3", "2", "2"]


def test_a_matrix_keeps_its_shape():
    cached(["m"], ["x"], lambda _: [("x", np.ones((1, 3)))])
    assert cached(["m"], ["x"], None)[0].shape == (1, 3)


def test_work_survives_kill_9():
    with writer(100_000) as process:
        assert process.stdout.readline() == b"running\n"
        process.kill()
    model = Model()
    arrays = cached(["m"], [str(n) for n in range(300)], model)
    assert all((array == n).all() for n, array in enumerate(arrays))
    assert all(int(text) >= 100 for text in model.seen)


def test_two_processes_fill_it_at_once():
    with writer(300) as first, writer(300) as second:
        assert (first.wait(), second.wait()) == (0, 0)
    assert len(cached(["m"], [str(n) for n in range(300)], None)) == 300


def test_a_file_that_is_no_database_is_made_again(empty_cache):
    empty_cache.mkdir()
    (empty_cache / "encodings-v1.sqlite").write_text("not a database" * 100)
    assert cached(["m"], ["1"], Model())[0][0] == cached(["m"], ["1"], None)[0][0] == 1


def test_only_a_damaged_entry_is_computed_again_and_only_once(empty_cache):
    cached(["m"], ["1", "2", "3"], Model())
    path, model = empty_cache / "encodings-v1.sqlite", Model()
    path.write_bytes(path.read_bytes().replace(np.full(8, 2, "<f4").tobytes(), bytes(32), 1))
    for _ in range(2):
        assert [set(array) for array in cached(["m"], ["1", "2", "3"], model)] == [{1}, {2}, {3}]
    assert model.seen == ["2"]


@pytest.mark.parametrize("length", [1, 64, 4096])
def test_no_zeroed_or_flipped_bytes_change_a_result(empty_cache, length):
    def compute(texts):
        return ((text, np.full((2, 3), int(text))) for text in texts)

    texts, draw = numbers(1, 120), random.Random(0)
    expected = np.array(cached(["m"], texts, compute))
    whole = (path := empty_cache / "encodings-v1.sqlite").read_bytes()
    for trial in range(80):
        at = draw.randrange(len(whole) - length)
        damage = bytes(length) if trial % 2 else bytes(byte ^ 0x90 for byte in whole[at : at + length])
        path.write_bytes(whole[:at] + damage + whole[at + length :])
        np.testing.assert_array_equal(cached(["m"], texts, compute), expected)


def test_a_retrained_model_folder_is_another_model(tmp_path):
    (tmp_path / "model.safetensors").write_text("old")
    before = Checkpoint(str(tmp_path)).identity
    (tmp_path / "model.safetensors").write_text("newer")
    assert Checkpoint(str(tmp_path)).identity != before


def numbers(start, stop):
    return [str(n) for n in range(start, stop)]


def size(folder):
    return (folder / "encodings-v1.sqlite").stat().st_size


def test_what_was_used_longest_ago_goes_when_the_limit_is_passed(empty_cache, monkeypatch):
    monkeypatch.setenv("PT_FRAMES_CACHE_LIMIT", "1MB")  # about 120 arrays
    model = Model()
    for start in range(0, 400, 20):
        cached(["m"], ["0", *numbers(start, start + 20)], model)
        assert size(empty_cache) <= 1_000_000
    assert sorted(model.seen) == sorted(numbers(0, 400))
    model.seen.clear()
    cached(["m"], ["0", "1", *numbers(320, 400)], model)
    assert model.seen == ["1"]


@pytest.mark.parametrize(("limit", "most"), [("0", 20_000), ("0.2 MB", 200_000)])
def test_work_larger_than_the_limit_is_whole(empty_cache, monkeypatch, limit, most):
    monkeypatch.setenv("PT_FRAMES_CACHE_LIMIT", limit)
    assert [array[0] for array in cached(["m"], numbers(0, 100), Model())] == list(range(100))
    assert size(empty_cache) <= most


def test_a_file_from_before_the_limit_shrinks(empty_cache, monkeypatch):
    empty_cache.mkdir()
    with closing(sqlite3.connect(empty_cache / "encodings-v1.sqlite")) as database:
        database.execute("CREATE TABLE arrays (key BLOB PRIMARY KEY, width INT, data BLOB)")
    cached(["m"], numbers(0, 300), Model())
    monkeypatch.setenv("PT_FRAMES_CACHE_LIMIT", "500kB")
    cached(["m"], ["300"], Model())
    assert size(empty_cache) <= 500_000
    assert cached(["m"], ["300"], None)[0][0] == 300


def test_a_limit_that_is_no_size_is_refused_before_the_work(monkeypatch):
    monkeypatch.setenv("PT_FRAMES_CACHE_LIMIT", "plenty")
    with pytest.raises(FramesError, match=r"PT_FRAMES_CACHE_LIMIT .* 500MB .*'plenty'"):
        cached(["m"], ["1"], None)


@pytest.mark.parametrize("pragma", ["query_only = 1", "max_page_count = 1"], ids=["read-only", "full"])
def test_a_cache_that_cannot_be_written_is_still_read(monkeypatch, caplog, pragma):
    cached(["m"], ["1"], Model())
    connect, model = sqlite3.connect, Model()
    monkeypatch.setattr(
        sqlite3, "connect", lambda *a, **k: connect(*a, **k).execute(f"PRAGMA {pragma}").connection
    )
    for _ in range(2):
        assert [array[0] for array in cached(["m"], ["1", "2"], model)] == [1, 2]
    assert model.seen == ["2", "2"]
    assert caplog.text.count("the cache cannot be written") == 1


def test_a_summary_needs_no_cache(cli, tmp_path, monkeypatch):
    expected = cli("summarize", "--sample")[1]
    (tmp_path / "file").touch()
    monkeypatch.setenv("PT_FRAMES_CACHE", str(tmp_path / "file" / "cache"))
    status, out, err = cli("summarize", "--sample")
    assert (status, out, err.count("warning")) == (0, expected, 1)


def test_a_prepared_model_is_made_again_only_if_it_is_damaged_or_cannot_be_kept(empty_cache, monkeypatch):
    assert prepared("model", lambda: b"first") == prepared("model", None) == b"first"
    (path,) = empty_cache.rglob("model")
    path.write_bytes(path.read_bytes().replace(b"f", b"w", 1))
    assert prepared("model", lambda: b"second") == prepared("model", None) == b"second"
    monkeypatch.setenv("PT_FRAMES_CACHE", str(path))
    assert prepared("model", lambda: b"third") == b"third"


OURS = {
    "models": f"prepared-models/{'a' * 40}-words",
    "downloads": "downloads/snfc/SNFC_en.csv",
    "threads": "threads/cmv/abc123.ndjson",
}


def plant(folder, names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(bytes(1_200_000))


@pytest.mark.parametrize(
    ("parts", "left"),
    [
        ([], ["downloads", "my-index", "threads"]),
        (["threads", "models"], ["downloads", "encodings-v1.sqlite", "my-index"]),
        (["all"], ["my-index"]),
    ],
)
def test_the_command_shows_and_clears_each_part(cli, empty_cache, parts, left):
    assert cli("cache")[0] == 0
    assert not empty_cache.exists()
    cached(["m"], ["1"], Model())
    plant(empty_cache, [*OURS.values(), "my-index/file"])
    assert re.search(rf"{empty_cache}\n.*encodings.*2,000.0 MB\n +models +1\.2 MB", cli("cache")[1])
    assert cli("cache", "--clear", *parts)[0] == 0
    assert sorted(path.name for path in empty_cache.iterdir()) == left


def test_clearing_takes_what_a_killed_run_left_and_no_file_of_the_users(cli, empty_cache):
    theirs = ["downloads/snfc/notes.txt", "downloads/tax.pdf", "prepared-models/mine", "threads/mine.ndjson"]
    plant(empty_cache, [*OURS.values(), *theirs, "downloads/iam/.0123456789ab.part"])
    own_files.write_text(edited := empty_cache / "threads/sigdial23/abc.ndjson", "{}")
    edited.write_text("{ }")
    assert "Kept what pt-frames did not write" in cli("cache", "--clear", "all")[2]
    left = {path for path in empty_cache.rglob("*") if path.is_file() and path.name != own_files.RECORD}
    assert left == {edited, *(empty_cache / name for name in theirs)}
