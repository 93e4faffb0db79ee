"""The answers that a language model has given, kept so that none is paid for twice.

A request is known by its hash, so no comment's text is here.
"""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from transformers_pt.system import cache_folder, locations, sqlite


def load(keys: Iterable[str]) -> dict[str, str]:
    found: dict[str, str] = {}
    with cache_folder.unless_unusable(cache_folder.ANSWERS), _database() as database:
        for key in keys:
            found.update(database.execute("SELECT key, answer FROM answers WHERE key = ?", [key]))
    return found


def store(key: str, answer: str) -> None:
    with cache_folder.unless_unusable(cache_folder.ANSWERS), _database() as database, database:
        database.execute("REPLACE INTO answers VALUES (?, ?)", [key, answer])


@contextmanager
def _database() -> Iterator[sqlite3.Connection]:
    locations.cache_dir().mkdir(parents=True, exist_ok=True)
    with sqlite.opened(locations.cache_dir() / cache_folder.ANSWERS, "mode=rwc", timeout=300) as database:
        database.execute("CREATE TABLE IF NOT EXISTS answers (key TEXT PRIMARY KEY, answer TEXT NOT NULL)")
        yield database
