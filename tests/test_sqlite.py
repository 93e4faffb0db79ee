from pathlib import PurePosixPath, PureWindowsPath

import pytest

from transformers_pt.system import sqlite

pytestmark = pytest.mark.skipif("sys.platform == 'win32'", reason="there, these paths would be real shares")


@pytest.mark.parametrize(
    "path",
    [
        PureWindowsPath(r"\\server\share\a study.sqlite"),
        PureWindowsPath(r"C:\a.db"),
        PurePosixPath("é?#%41\udcff"),
    ],
)
def test_sqlite_opens_the_very_name_that_it_is_given(tmp_path, monkeypatch, path):
    monkeypatch.chdir(tmp_path)
    with sqlite.opened(path, "mode=rwc") as database:
        database.execute("CREATE TABLE a (b)")
    assert [each.name for each in tmp_path.iterdir()] == [str(path)]


def test_two_leading_slashes_name_no_host(tmp_path):
    with sqlite.opened(PurePosixPath(f"/{tmp_path}/a.db"), "mode=rwc") as database:
        database.execute("CREATE TABLE a (b)")
    assert (tmp_path / "a.db").exists()
