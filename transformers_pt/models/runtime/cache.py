"""The one cache: float32 arrays in SQLite, keyed by model, settings and text.

SQLite's journal and locks are what let it survive `kill -9` and serve several processes at once.
Rows are in the order of their last use, roughly, and the oldest go when the file passes its limit.
SQLite does not notice damage inside a value, so each ends in a checksum.
"""

import hashlib
import json
import sqlite3
import time
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeAlias, TypeVar

import numpy as np

from transformers_pt.system import cache_folder, locations, sqlite
from transformers_pt.system.progress import counted

Item = TypeVar("Item", str, tuple[str, str])
Compute: TypeAlias = Callable[[list[Item]], Iterable[tuple[Item, np.ndarray]]]

_SECONDS_BETWEEN_COMMITS = 2.0
_KEYS_PER_QUERY = 500
_KEPT = 0.9  # of the limit, once it is passed
_ROW_FORMAT = 2  # a part of every key, so rows with no checksum are never read, and age out


def cached(model: Sequence[object], items: Sequence[Item], compute: Compute[Item]) -> list[np.ndarray]:
    """One vector or matrix an item.

    `model` is a name followed by all else that the result depends on. `compute` is given the items
    that are not stored yet, once each, and yields them with their arrays in any order.
    """
    found = dict(_arrays(model, items, compute))
    return [found[item] for item in items]


def cached_rows(model: Sequence[object], items: Sequence[Item], compute: Compute[Item]) -> np.ndarray:
    """The same for one or more vectors, as a matrix, in half the memory that stacking them takes."""
    firsts: dict[Item, int] = {}
    rows = np.array([firsts.setdefault(item, at) for at, item in enumerate(items)])
    matrix = np.empty(0)
    for item, vector in _arrays(model, items, compute):
        if not matrix.size:
            matrix = np.empty((len(items), len(vector)), np.float32)
        matrix[firsts[item]] = vector
    for at in np.flatnonzero(rows != np.arange(len(items))):
        matrix[at] = matrix[rows[at]]
    return matrix


def _arrays(
    model: Sequence[object], items: Sequence[Item], compute: Compute[Item]
) -> Iterator[tuple[Item, np.ndarray]]:
    prefix, limit = json.dumps([_ROW_FORMAT, *model]), cache_folder.limit()
    keys = {item: hashlib.sha256((prefix + json.dumps(item)).encode()).digest() for item in items}
    missing = {key: item for item, key in keys.items()}
    for key, array in _load(list(missing), limit) if missing else ():
        if key in missing:  # a damaged file may give any row, or one twice
            yield missing.pop(key), array
    if not missing:
        return
    pending: dict[bytes, np.ndarray] = {}
    committed, todo = time.monotonic(), list(missing.values())
    for item, array in counted(compute(todo), str(model[0]), len(todo)):
        pending[keys[item]] = np.asarray(array, dtype="<f4")
        yield item, pending[keys[item]]
        if time.monotonic() - committed > _SECONDS_BETWEEN_COMMITS:
            _store(pending, limit)
            pending, committed = {}, time.monotonic()
    _store(pending, limit)


def _load(keys: list[bytes], limit: int) -> Iterator[tuple[bytes, np.ndarray]]:
    places = []
    with cache_folder.unless_unusable(cache_folder.ENCODINGS), _database() as database:
        for start in range(0, len(keys), _KEYS_PER_QUERY):
            some = keys[start : start + _KEYS_PER_QUERY]
            query = f"SELECT rowid, key, width, data FROM arrays WHERE key IN ({','.join('?' * len(some))})"
            for place, key, width, data in database.execute(query, some):
                if isinstance(data, bytes) and data[-4:] == _checksum(key, width, memoryview(data)[:-4]):
                    array = np.frombuffer(data, dtype="<f4")[:-1]
                    yield key, array.reshape(-1, width) if width else array
                    places.append(place)
        if places and _used(database) > limit / 2:
            _renew(database, places)


def _row(key: bytes, array: np.ndarray) -> tuple[bytes, int | None, bytes]:
    width, data = array.shape[1] if array.ndim == 2 else None, array.tobytes()
    return key, width, data + _checksum(key, width, data)


def _checksum(key: object, width: object, data: bytes | memoryview) -> bytes:
    return zlib.crc32(data, zlib.crc32(repr((key, width)).encode())).to_bytes(4)


def _renew(database: sqlite3.Connection, places: list[int]) -> None:
    """Move those of the rows that are in the older half to the end. So most reads write nothing."""
    first, last = _ends(database)
    move = "UPDATE arrays SET rowid = (SELECT max(rowid) + 1 FROM arrays) WHERE rowid = ?"
    with database:
        database.executemany(move, [(place,) for place in places if place < (first + last) / 2])


def _store(arrays: dict[bytes, np.ndarray], limit: int) -> None:
    rows = [_row(key, array) for key, array in arrays.items()]
    with cache_folder.unless_unusable(cache_folder.ENCODINGS), _database() as database:
        with database:
            database.executemany("REPLACE INTO arrays VALUES (?, ?, ?)", rows)
            if _used(database) > limit:
                _evict(database, _KEPT * limit)
        # A file from before there was a limit keeps its free pages.
        if _pragma(database, "freelist_count") * _pragma(database, "page_size") > limit - _used(database):
            database.execute("VACUUM")


def _evict(database: sqlite3.Connection, size: float) -> None:
    """Delete the oldest rows, a hundredth at a time, until the rest have that size."""
    while _used(database) > size:
        first, last = _ends(database)
        if not database.execute(
            "DELETE FROM arrays WHERE rowid <= ?", [first + (last - first) // 100]
        ).rowcount:
            break


def _ends(database: sqlite3.Connection) -> tuple[int, int]:
    query = "SELECT (SELECT min(rowid) FROM arrays), (SELECT max(rowid) FROM arrays)"
    first, last = database.execute(query).fetchone()
    return first or 0, last or 0


def _used(database: sqlite3.Connection) -> int:
    pages = _pragma(database, "page_count") - _pragma(database, "freelist_count")
    return pages * _pragma(database, "page_size")


def _pragma(database: sqlite3.Connection, name: str) -> int:
    return database.execute(f"PRAGMA {name}").fetchone()[0]


@contextmanager
def _database() -> Iterator[sqlite3.Connection]:
    """A connection for one read or write, so that no lock is held while a model runs."""
    locations.cache_dir().mkdir(parents=True, exist_ok=True)
    with sqlite.opened(locations.cache_dir() / cache_folder.ENCODINGS, "mode=rwc", timeout=300) as database:
        if not _pragma(database, "page_count"):
            database.execute("PRAGMA auto_vacuum = FULL")
        database.execute("CREATE TABLE IF NOT EXISTS arrays (key BLOB PRIMARY KEY, width INT, data BLOB)")
        yield database
