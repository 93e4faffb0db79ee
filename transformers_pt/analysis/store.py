"""An analysis as one SQLite file, `NAME.frames`. A write is one transaction, so it is whole or not at all."""

import hashlib
import json
import logging
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from transformers_pt.analysis import rerun
from transformers_pt.analysis.analysis import Analysis
from transformers_pt.analysis.columns_in_use import without_other_columns
from transformers_pt.analysis.decisions import Decision
from transformers_pt.analysis.findings import Findings
from transformers_pt.analysis.options import Options
from transformers_pt.core.errors import FramesError
from transformers_pt.system import files, sqlite

logger = logging.getLogger(__name__)

VERSION = 1

_APPLICATION = int.from_bytes(b"ptfr")
_TABLES = {
    "about": "options, doubts",
    "findings": "discussion, content",
    "decisions": ", ".join(Decision._fields),
}
_Rows = dict[str, list[tuple[str, ...]]]


def exists(path: Path) -> bool:
    """A run that was killed in its first write may have left an empty file."""
    with files.writing(path):
        return path.is_file() and (path.stat().st_size > 0)


def load(path: Path) -> Analysis:
    if not path.is_file():
        raise FramesError(f"{path}: there is no such analysis. Make it with -o {path.name}.")
    with _opened(path, "rw", "BEGIN") as database:
        return _read(database, path)


def save(analysis: Analysis, path: Path) -> Analysis:
    """Onto what the file holds by now, which keeps its decisions. Gives all that it then holds."""
    if not exists(path):
        with files.replacing(path) as scratch, _opened(scratch, "rw", "BEGIN", path) as database:
            _write(database, analysis)
        return analysis
    with _opened(path, "rw", "BEGIN IMMEDIATE") as database:
        earlier = _read(database, path)
        for warning in rerun.check(earlier, [each.discussion for each in analysis.findings], path):
            logger.warning("%s", warning)
        _write(database, analysis := rerun.onto(earlier, analysis))
    return analysis


@contextmanager
def _opened(path: Path, mode: str, begin: str, name: Path | None = None) -> Iterator[sqlite3.Connection]:
    try:
        with sqlite.opened(path, f"mode={mode}") as database, database:
            database.execute("PRAGMA secure_delete = ON")  # a withdrawn response leaves no trace
            database.execute(begin)
            yield database
    except sqlite3.Error as error:
        cause = getattr(error, "sqlite_errorname", "SQLITE_ERROR")
        if cause.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")):
            raise _damaged(path, error) from error
        raise FramesError(f"{name or path}: cannot be read or written: {error}. It is unchanged.") from error


def _damaged(path: Path, cause: object) -> FramesError:
    return FramesError(
        f"{path}: it is damaged, or no analysis ({cause}). Restore it from a copy, or name another file."
    )


def _read(database: sqlite3.Connection, path: Path) -> Analysis:
    application, version = (
        database.execute(f"PRAGMA {x}").fetchone()[0] for x in ("application_id", "user_version")
    )
    if application != _APPLICATION:
        raise _damaged(path, "it lacks our mark")
    if version > VERSION:
        raise FramesError(f"{path}: a newer pt-frames wrote it, in format {version}. Upgrade to open it.")
    try:
        rows = {
            x: database.execute(f"SELECT {_TABLES[x]} FROM {x} ORDER BY rowid").fetchall() for x in _TABLES
        }
        if database.execute("SELECT sha256 FROM checksum").fetchall() != [(_checksum(rows),)]:
            raise _damaged(path, "its checksum does not match")
    except (UnicodeError, MemoryError) as error:  # as a damaged schema or length can give
        raise _damaged(path, "it cannot be decoded") from error
    ((options, doubts),) = rows["about"]
    return Analysis(
        _adapter(Options).validate_json(options),
        tuple(_adapter(Findings).validate_json(content) for _, content in rows["findings"]),
        tuple(Decision(*row) for row in rows["decisions"]),
        {name: tuple(own) for name, own in json.loads(doubts).items()},
    )


def _write(database: sqlite3.Connection, analysis: Analysis) -> None:
    analysis = without_other_columns(replace(analysis, options=analysis.options.as_stored()))
    rows: _Rows = {
        "about": [(_json(analysis.options), json.dumps(analysis.doubts))],
        "findings": [(each.discussion.id, _json(each)) for each in analysis.findings],
        "decisions": [tuple(each) for each in analysis.decisions],
    }
    for table, own in (rows | {"checksum": [(_checksum(rows),)]}).items():
        columns = _TABLES.get(table, "sha256").split(", ")
        database.execute(f"DROP TABLE IF EXISTS {table}")
        database.execute(f"CREATE TABLE {table} ({', '.join(f'{each} TEXT' for each in columns)})")
        database.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * len(columns))})", own)
    database.execute(f"PRAGMA application_id = {_APPLICATION}")
    database.execute(f"PRAGMA user_version = {VERSION}")


def _checksum(rows: _Rows) -> str:
    """SQLite does not notice damage inside a value."""
    return hashlib.sha256(json.dumps(rows, default=repr).encode()).hexdigest()


def _json(value: object) -> str:
    kind: Any = type(value)
    return _adapter(kind).dump_json(value, exclude_defaults=isinstance(value, Findings)).decode()


@cache
def _adapter(kind: type) -> Any:
    from pydantic import TypeAdapter

    return TypeAdapter(kind)
