"""An analysis as one SQLite file, `NAME.frames`. A write is one transaction, so it is whole or not at all."""

import hashlib
import json
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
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
    "about": ("options", "warnings"),
    "findings": ("discussion", "content"),
    "checksum": ("sha256",),
    "decisions": Decision._fields,
    "log_checksum": ("sha256",),
}
_DRAWN = "drawn"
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
    is_first = _version(database, path) == 1
    with _decoding(path):
        rows = {table: _rows(database, table) for table in ("about", "findings")}
        if is_first:  # one checksum covered the log too
            rows["decisions"] = _rows(database, "decisions")
        if revision(database) != _checksum(rows):
            raise _damaged(path, "its checksum does not match")
    ((options, warnings),) = rows["about"]
    return (
        from_json(Options, options),
        tuple(from_json(Findings, content) for _, content in rows["findings"]),
        tuple(Decision(*row) for row in rows["decisions"]) if is_first else read_log(database, path),
        {name: tuple(own) for name, own in json.loads(warnings).items()},
    )


def read_log(database: sqlite3.Connection, path: Path) -> tuple[Decision, ...]:
    with _decoding(path):
        rows = _rows(database, "decisions")
        if _rows(database, "log_checksum") != [(_chained("", rows),)]:
            raise _damaged(path, "the checksum of its decisions does not match")
    return tuple(Decision._make((*row[:-1], row[-1] == _DRAWN)) for row in rows)


def revision(database: sqlite3.Connection) -> str:
    """Changes with everything but the log."""
    return "".join(str(each) for row in _rows(database, "checksum") for each in row)


def write(database: sqlite3.Connection, parts: Parts, path: Path) -> None:
    options, findings, log, warnings = parts
    try:
        rows: _Rows = {
            "about": [(to_json(options), json.dumps(warnings))],
            "findings": [(each.discussion.id, to_json(each)) for each in findings],
        }
    except ValueError as error:  # a `Comment` that a program made may hold anything
        raise FramesError(f"{path}: cannot be saved: {' '.join(str(error).split())[:300]}") from error
    rows |= {"checksum": [(_checksum(rows),)], "decisions": [], "log_checksum": [("",)]}
    for table, own in rows.items():
        database.execute(f"DROP TABLE IF EXISTS {table}")
        database.execute(f"CREATE TABLE {table} ({', '.join(f'{each} TEXT' for each in _TABLES[table])})")
        _insert(database, table, own)
    database.execute(f"PRAGMA application_id = {_APPLICATION}")
    database.execute(f"PRAGMA user_version = {VERSION}")
    append(database, log, path)


def append(database: sqlite3.Connection, decisions: Iterable[Decision], path: Path) -> None:
    """It takes no longer for a large analysis."""
    if _version(database, path) < VERSION:
        write(database, read(database, path), path)
    rows = [(*each[:-1], _DRAWN * each.is_drawn) for each in decisions]
    ((before,),) = _rows(database, "log_checksum")
    _insert(database, "decisions", rows)
    database.execute("UPDATE log_checksum SET sha256 = ?", [_chained(before, rows)])


def _version(database: sqlite3.Connection, path: Path) -> int:
    application, version = (
        database.execute(f"PRAGMA {x}").fetchone()[0] for x in ("application_id", "user_version")
    )
    if application != _APPLICATION:
        raise _damaged(path, "it lacks our mark")
    if version > VERSION:
        raise FramesError(f"{path}: a newer pt-frames wrote it, in format {version}. Upgrade to open it.")
    return version


@contextmanager
def _decoding(path: Path) -> Iterator[None]:
    try:
        yield
    except (UnicodeError, MemoryError) as error:  # as a damaged schema or length can give
        raise _damaged(path, "it cannot be decoded") from error


def _rows(database: sqlite3.Connection, table: str) -> list[tuple]:
    return database.execute(f"SELECT * FROM {table} ORDER BY rowid").fetchall()


def _insert(database: sqlite3.Connection, table: str, rows: Sequence[tuple]) -> None:
    database.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * len(_TABLES[table]))})", rows)


def _chained(checksum: str, rows: Iterable[tuple]) -> str:
    """Each row extends it, so adding one does not read the others."""
    for row in rows:
        checksum = hashlib.sha256(ascii((checksum, row)).encode()).hexdigest()
    return checksum


def _checksum(rows: _Rows) -> str:
    """SQLite does not notice damage inside a value."""
    return hashlib.sha256(json.dumps(rows, default=repr).encode()).hexdigest()


def to_json(value: Any) -> str:
    """Nothing is written that could not be read again."""
    adapter = _adapter(value.__class__)
    content = adapter.dump_json((value,), exclude_defaults=isinstance(value, Findings), warnings=False)
    adapter.validate_json(content)
    return content.decode()


def from_json(kind: Any, content: str) -> Any:
    return _adapter(kind).validate_json(content)[0]


@cache
def _adapter(kind: Any) -> Any:
    """For a tuple of one, since a dataclass takes no configuration. A pipeline's score may be infinite."""
    from pydantic import TypeAdapter

    return TypeAdapter(tuple[kind], config={"ser_json_inf_nan": "constants"})
