"""An analysis as one SQLite file, `NAME.frames`. A write is one transaction, so it is whole or not at all."""

import hashlib
import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from transformers_pt.analysis.decisions import Decision
from transformers_pt.analysis.findings import Findings
from transformers_pt.analysis.options import Options
from transformers_pt.core.errors import FramesError
from transformers_pt.system import sqlite

#: The fields of `Options` and `Findings`, and of all that they hold, are part of the format.
VERSION = 2

#: The options, the findings, the log and the last sheet's warnings.
Parts = tuple[Options, tuple[Findings, ...], tuple[Decision, ...], dict[str, tuple[str, ...]]]

_APPLICATION = int.from_bytes(b"ptfr")
_TABLES = {
    "about": "options, warnings",
    "findings": "discussion, content",
    "decisions": ", ".join(Decision._fields),
}
_Rows = dict[str, list[tuple[str, ...]]]


@contextmanager
def opened(path: Path, begin: str = "BEGIN", name: Path | None = None) -> Iterator[sqlite3.Connection]:
    """In one transaction. A reader may have to undo that of a killed run, so it can write too."""
    if not path.is_file():
        raise FramesError(f"{path}: there is no such analysis. Make it with -o {path.name}.")
    try:
        with sqlite.opened(path, "mode=rw") as database, database:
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


def read(database: sqlite3.Connection, path: Path) -> Parts:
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
    ((options, warnings),) = rows["about"]
    return (
        _adapter(Options).validate_json(options)[0],
        tuple(_adapter(Findings).validate_json(content)[0] for _, content in rows["findings"]),
        tuple(Decision(*row) for row in rows["decisions"]),
        {name: tuple(own) for name, own in json.loads(warnings).items()},
    )


def write(database: sqlite3.Connection, parts: Parts, path: Path) -> None:
    options, findings, log, warnings = parts
    try:
        rows: _Rows = {
            "about": [(_json(options), json.dumps(warnings))],
            "findings": [(each.discussion.id, _json(each)) for each in findings],
            "decisions": [tuple(each) for each in log],
        }
    except ValueError as error:  # a `Comment` that a program made may hold anything
        raise FramesError(f"{path}: cannot be saved: {' '.join(str(error).split())[:300]}") from error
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


def _json(value: Any) -> str:
    """Nothing is written that could not be read again."""
    adapter = _adapter(value.__class__)
    content = adapter.dump_json((value,), exclude_defaults=isinstance(value, Findings), warnings=False)
    adapter.validate_json(content)
    return content.decode()


@cache
def _adapter(kind: Any) -> Any:
    """For a tuple of one, since a dataclass takes no configuration. A pipeline's score may be infinite."""
    from pydantic import TypeAdapter

    return TypeAdapter(tuple[kind], config={"ser_json_inf_nan": "constants"})
