import json
import subprocess
import sys

import pytest
from helpers import COMMENTS, POST
from loopback import ArcticShift, serve

from transformers_pt.system import files


@pytest.fixture
def thread(folder):
    return folder / "discussions" / "d.ndjson"


def command(*arguments, **options):
    code = (
        "import sys, transformers_pt.cli as c\ntry: c.main()\nfinally: print(*sys.modules, file=sys.stderr)"
    )
    done = subprocess.run([sys.executable, "-c", code, *arguments], capture_output=True, text=True, **options)
    return done, set(done.stderr.split())


def test_help_loads_nothing_heavy():
    done, modules = command("summarize", "--help")
    assert "--title" in done.stdout
    assert not modules & {"torch", "pandas", "numpy", "pyterrier"}


def test_standard_input_to_jsonl_without_torch_or_spacy(thread):
    done, modules = command("summarize", "-", "--format", "jsonl", "-k", "1", input=thread.read_text())
    summary = json.loads(done.stdout)
    assert (summary["id"], summary["title"], summary["pipeline"]) == ("p", POST["title"], "default")
    assert (summary["comments"]["read"], summary["comments"]["kept"]) == (5, 3)
    leads = {frame["frame"]: frame["arguments"][0] for frame in summary["frames"]}
    assert leads["economic"]["text"] == COMMENTS[0]["body"]
    assert leads["economic"]["url"].startswith("https://www.reddit.com/")
    assert not modules & {"torch", "spacy"}


def test_a_link_gives_what_the_file_gives(cli, thread, monkeypatch):
    monkeypatch.delenv("PT_FRAMES_OFFLINE")
    with serve(ArcticShift([POST, *COMMENTS])) as url:
        monkeypatch.setenv("PT_FRAMES_ARCTIC_SHIFT_URL", url)
        assert cli("summarize", "https://www.reddit.com/r/changemyview/comments/p/x/") == cli(
            "summarize", thread
        )


def test_the_sample_report_needs_no_input(cli, tmp_path):
    status, out, err = cli("summarize", "--sample", "-o", tmp_path / "report.html")
    assert (status, out) == (0, "")
    assert "77 comments read, 73 kept" in err
    assert "<mark" in (tmp_path / "report.html").read_text()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--frames", "moral"], "Did you mean 'morality'"),
        (["--pipeline", "best"], "Unknown pipeline 'best'"),
        (["--discussion", "q"], "The input holds: p (CMV"),
        (["-o", "report.pdf"], "does not say which format"),
        (["--variants", "missing.jsonl"], "missing.jsonl: cannot be read"),
    ],
)
def test_a_bad_option_exits_2_with_one_message(cli, thread, options, message):
    status, out, err = cli("summarize", thread, *options)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err


@pytest.mark.parametrize("content", [b"", b"\x00\x01\xff" * 50, json.dumps(COMMENTS).encode()[:-40]])
def test_a_broken_file_is_named_and_the_old_output_stays(cli, tmp_path, content):
    (tmp_path / "broken.json").write_bytes(content)
    (tmp_path / "report.html").write_text("old")
    status, _, err = cli("summarize", tmp_path / "broken.json", "-o", tmp_path / "report.html")
    assert status == 2
    assert "broken.json, " in err
    assert (tmp_path / "report.html").read_text() == "old"


def test_a_write_that_fails_midway_leaves_the_old_file(cli, thread, tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    (tmp_path / "out").mkdir()
    (tmp_path / "out" / "report.md").write_text("old")
    monkeypatch.setattr(files.os, "fsync", full_disk)
    status, _, err = cli("summarize", thread, "-o", tmp_path / "out" / "report.md")
    assert (status, "No space left" in err) == (2, True)
    assert [path.read_text() for path in (tmp_path / "out").iterdir()] == ["old"]
