"""An index's folder and its one SQLite file.

A build writes to a copy of the file, which then takes its place. So a killed build changes nothing,
a search needs neither a lock nor the right to write, and it can go on during a build.
"""

import json
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from transformers_pt.core.errors import FramesError
from transformers_pt.index import lexical, upgrading
from transformers_pt.system import files, sqlite

VERSION = 2
FILE = "index.sqlite"
#: What `pt.Artifact.load` reads. The type and format name an entry point in pyproject.toml.
META_FILE = "pt_meta.json"
META = {"type": "frames_index", "format": "sqlite", "package_hint": "pyterrier-frames"}

_SCHEMA = f"""
    PRAGMA page_size = 16384;
    PRAGMA user_version = {VERSION};
    CREATE TABLE origin (record TEXT NOT NULL);
    -- A discussion's searchable comments have the numbers from `first` on; those that cleaning drops follow.
    CREATE TABLE discussions (
        id TEXT PRIMARY KEY, first INT, searchable INT, comments INT,
        fingerprint TEXT, weights TEXT, title TEXT, record TEXT
    );
    CREATE INDEX discussions_by_content ON discussions (fingerprint);
    CREATE TABLE comments (
        number INTEGER PRIMARY KEY, docno TEXT UNIQUE, discussion TEXT, position INT, parent TEXT,
        replies INT, frames TEXT, frame_scores BLOB, text TEXT, record TEXT
    );
    -- These two hold runs of one discussion's comments, from the number `first`: a row for each
    -- comment would be far slower to scan.
    CREATE TABLE blocks (first INTEGER PRIMARY KEY, discusses BLOB, scales BLOB, vectors BLOB, checksum INT);
    CREATE TABLE lengths (first INTEGER PRIMARY KEY, lengths BLOB);
    {lexical.TABLES.format("main")}
"""


def exists(folder: Path) -> bool:
    return (folder / FILE).is_file()


@contextmanager
def reading(folder: Path) -> Iterator[sqlite3.Connection]:
    if not exists(folder):
        raise FramesError(
            f"{folder}: there is no index here. Build one with: pt-frames index INPUT -o {folder}"
        )
    try:
        with sqlite.opened(folder / FILE, "mode=ro&immutable=1") as database:
            _check_version(database, folder)
            yield database
    except sqlite3.DatabaseError as error:
        raise FramesError(
            f"{folder / FILE}: cannot be read: {error}. Restore the file, or delete it and index again."
        ) from error


@contextmanager
def writing(folder: Path) -> Iterator[sqlite3.Connection]:
    """The index with whatever it holds. The caller has the folder's `workspace`."""
    with files.replacing(folder / FILE) as copy:
        if is_old := exists(folder):
            shutil.copyfile(folder / FILE, copy)
        try:
            with sqlite.opened(copy, "mode=rw") as database:
                # What is deleted may have been withdrawn, so it must not linger in the file.
                database.executescript(
                    "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA secure_delete = ON;"
                )
                if not is_old:
                    database.executescript(_SCHEMA)
                upgrading.upgrade(database)
                yield database
                lexical.finish(database)
                database.commit()
        except sqlite3.DatabaseError as error:
            raise FramesError(f"{folder / FILE}: cannot be written: {error}. Nothing was added.") from error
        if not (folder / META_FILE).exists():
            files.write_text(folder / META_FILE, json.dumps(META) + "\n")


def check_unclaimed(folder: Path) -> None:
    """Refuse a folder whose `pt_meta.json` is another artifact's."""
    meta = folder / META_FILE
    if not exists(folder) and meta.is_file() and json.dumps(META["type"]) not in files.read_text(meta):
        raise FramesError(f"{folder}: this is another kind of PyTerrier artifact. Name another folder.")


def _check_version(database: sqlite3.Connection, folder: Path) -> None:
    (version,) = database.execute("PRAGMA user_version").fetchone()
    files.check_version(folder / FILE, version, VERSION)
    if version < 1:
        raise sqlite3.DatabaseError("it is not an index of comments")
