import os
import subprocess
import sys
from pathlib import Path

import pytest

from transformers_pt import FramesError
from transformers_pt.system import files, own_files


def test_our_file_is_replaced_until_someone_changes_it(tmp_path):
    path = tmp_path / "labels.csv"
    own_files.write_text(path, "first")
    own_files.write_text(path, "second")
    path.write_text("edited")
    for attempt in (own_files.claim, lambda path: own_files.write_text(path, "third")):
        with pytest.raises(FramesError, match=r"labels\.csv.*Move or delete it"):
            attempt(path)
    assert path.read_text() == "edited"


def test_a_folder_that_has_moved_still_knows_its_files(tmp_path):
    own_files.write_text(tmp_path / "here" / "a.txt", "ours")
    moved = (tmp_path / "here").rename(tmp_path / "there")
    own_files.write_text(moved / "a.txt", "ours again")
    assert (moved / "a.txt").read_text() == "ours again"


def test_an_edit_made_during_the_work_is_kept(tmp_path):
    own_files.write_text(tmp_path / "a.txt", "ours")
    with pytest.raises(FramesError), own_files.OwnFiles(tmp_path).replacing("a.txt") as scratch:
        scratch.write_text("new")
        (tmp_path / "a.txt").write_text("edited")
    assert (tmp_path / "a.txt").read_text() == "edited"


def test_only_our_file_is_deleted(tmp_path):
    own = own_files.OwnFiles(tmp_path)
    own.write_text("ours.txt", "a")
    (tmp_path / "theirs.txt").write_text("b")
    own.remove("ours.txt")
    own.remove("theirs.txt")
    assert [path.name for path in tmp_path.glob("*.txt")] == ["theirs.txt"]


@pytest.mark.parametrize("kind", ["replacing", "new_folder"])
def test_a_killed_runs_scratch_file_goes_and_a_live_runs_stays(tmp_path, kind):
    code = (
        "import sys, pathlib; from transformers_pt.system import files\n"
        f"with files.{kind}(pathlib.Path(sys.argv[1])) as scratch: print(flush=True); input()"
    )
    command = [sys.executable, "-c", code, tmp_path / "slow.txt"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other:
        other.stdout.readline()
        files.write_text(tmp_path / "a.txt", "a")
        assert len(list(tmp_path.glob(".*.part"))) == 1
        other.kill()
    files.write_text(tmp_path / "a.txt", "a")
    assert [path.name for path in tmp_path.iterdir()] == ["a.txt"]


def test_a_file_that_another_program_holds_is_refused_at_once(tmp_path, monkeypatch):
    (held := tmp_path / "report.csv").write_text("a")
    real = Path.open

    def as_on_windows(path, mode="r", *more, **options):
        if path == held and mode not in ("r", "rb"):
            raise PermissionError(13, os.strerror(13))
        return real(path, mode, *more, **options)

    monkeypatch.setattr(Path, "open", as_on_windows)
    with pytest.raises(FramesError, match="open in another program"):
        files.check_writable(held)
