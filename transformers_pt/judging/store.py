"""`study.sqlite`: what is to be judged, and every judgment ever made."""

import hashlib
import json
import re
import secrets
import sqlite3
from collections.abc import Container, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from transformers_pt.core.errors import FramesError
from transformers_pt.datasets import study_answers
from transformers_pt.system import files, sqlite

FILE = study_answers.STORE
FORMAT_VERSION = 1
#: The three questions, in the order in which the page asks them.
SCALES = ("topic", "frame", "importance")
#: It begins the name of a judge that is a language model. No person's name has a colon.
MODEL = "model:"

_SCHEMA = """
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE frames (id TEXT PRIMARY KEY, label TEXT NOT NULL, description TEXT NOT NULL);
CREATE TABLE posts (id TEXT PRIMARY KEY, title TEXT NOT NULL, post TEXT NOT NULL);
CREATE TABLE topics (qid TEXT PRIMARY KEY, discussion TEXT NOT NULL, frame TEXT NOT NULL);
CREATE TABLE items (id TEXT PRIMARY KEY, qid TEXT NOT NULL, docno TEXT NOT NULL, text TEXT NOT NULL);
CREATE TABLE carried (
    criterion TEXT, qid TEXT, docno TEXT, grade INTEGER NOT NULL, source TEXT NOT NULL,
    PRIMARY KEY (criterion, qid, docno)
);
CREATE TABLE judgments (
    number INTEGER PRIMARY KEY, judge TEXT NOT NULL, item TEXT NOT NULL,
    topic INTEGER, frame INTEGER, importance INTEGER, noisy INTEGER NOT NULL, other_frames TEXT NOT NULL,
    made TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP
);
"""
# A judgment's version. It is a setting, since a new column would need a new format.
_SAVE = """coalesce(
    (SELECT json_extract(value, '$') FROM settings WHERE name = 'version ' || number), CAST(number AS TEXT)
)"""


class Item(NamedTuple):
    id: str
    qid: str
    docno: str


@dataclass(frozen=True)
class Judgment:
    judge: str
    item: str
    #: From 0 to 3, by scale. A noisy text has none.
    grades: Mapping[str, int]
    noisy: bool = False
    other_frames: tuple[str, ...] = ()
    #: Its place among all of the store's judgments, from 1; 0 until it is stored.
    number: int = field(default=0, compare=False)
    #: The name that the page gave to its save or, with none, its number.
    version: str = field(default="0", compare=False)

    @property
    def is_models(self) -> bool:
        return self.judge.startswith(MODEL)

    def grade(self, scale: str) -> int:
        """For qrels and agreement alike, a noisy text is definitely not relevant or important."""
        return 0 if self.noisy else self.grades[scale]


class OutdatedError(Exception):
    """An answer was given without knowing of the one that it would replace."""


def digest(*parts: str) -> str:
    """An id, or a place in an order, that says nothing of what found an item or at which rank."""
    return hashlib.sha256(" ".join(parts).encode()).hexdigest()[:16]


class Store:
    """Each call is one transaction on a connection of its own, so threads and processes may share a study."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.path = folder, folder / FILE
        if not self.path.is_file():
            raise FramesError(f"{folder}: no study is there ({FILE} is missing). Run `pt-frames pool` first.")
        [(version,)] = self._rows("PRAGMA user_version")
        files.check_version(self.path, version, FORMAT_VERSION)
        if version < 1:
            raise FramesError(f"{self.path}: this is not a store that `pt-frames pool` made.")

    @classmethod
    def create(cls, folder: Path) -> "Store":
        with files.replacing(folder / FILE) as scratch, closing(sqlite3.connect(":memory:")) as empty:
            empty.executescript(f"{_SCHEMA} PRAGMA user_version = {FORMAT_VERSION};")
            scratch.write_bytes(empty.serialize())
        return cls(folder)

    def add(self, **tables: Sequence[Sequence[object]]) -> None:
        """Add rows to tables, all or none. A row whose key is there already stays as it was."""
        if tables.get("items") and self.setting("judges"):  # those that are there have been dealt
            self.remember(
                "rounds", [*self.setting("rounds", []), *self._rows("SELECT count(*) FROM items")[0]]
            )
        with self._transaction() as db:
            for table, rows in tables.items():
                if rows:
                    marks = ", ".join("?" * len(rows[0]))
                    db.executemany(f"INSERT INTO {table} VALUES ({marks}) ON CONFLICT DO NOTHING", rows)

    def setting(self, name: str, default: Any = None) -> Any:
        found = self._rows("SELECT value FROM settings WHERE name = ?", name)
        return json.loads(found[0][0]) if found else default

    def remember(self, name: str, value: object) -> None:
        self._rows("REPLACE INTO settings VALUES (?, ?)", name, json.dumps(value))

    def identity(self) -> str:
        """Differs from that of a copy, and of a later study in the same folder."""
        if not self.setting("id"):
            self.add(settings=[("id", json.dumps(secrets.token_hex(8)))])
        return digest(self.setting("id"), self.path.resolve().as_uri())

    def frames(self) -> dict[str, tuple[str, str]]:
        """Label and description, by id."""
        return {row[0]: row[1:] for row in self._rows("SELECT * FROM frames ORDER BY rowid")}

    def topics(self) -> list[tuple[str, str, str]]:
        return self._rows("SELECT qid, discussion, frame FROM topics ORDER BY rowid")

    def items(self) -> list[Item]:
        """In the order of dealing: by id, but those pooled after judging began come after the others."""
        added = self._rows("SELECT id, qid, docno, text != '' FROM items ORDER BY rowid")
        rounds = pairwise([0, *self.setting("rounds", []), len(added)])
        return [Item(*row[:3]) for start, end in rounds for row in sorted(added[start:end]) if row[3]]

    def withhold(self, comments: Sequence[tuple[str, str]]) -> None:
        """Erase the text of each (discussion, docno), so that nobody judges it. Its judgments stay."""
        with self._transaction() as db:
            db.execute("PRAGMA secure_delete = ON")
            db.executemany(
                "UPDATE items SET text = '' "
                "WHERE qid IN (SELECT qid FROM topics WHERE discussion = ?) AND docno = ?",
                comments,
            )

    def shown(self, item: str) -> dict[str, str] | None:
        """All that a judge sees of an item: `title`, `post`, `frame` and `text`."""
        found = self._rows(
            "SELECT title, post, frame, text FROM items JOIN topics USING (qid) "
            "JOIN posts ON posts.id = discussion WHERE items.id = ?",
            item,
        )
        return dict(zip(("title", "post", "frame", "text"), found[0], strict=True)) if found else None

    def carried(self) -> list[tuple[str, str, str, int, str]]:
        """The grades of the collections that the study began from: criterion, qid, docno, grade, source."""
        return self._rows("SELECT * FROM carried ORDER BY rowid")

    def record(self, judgment: Judgment, replaces: Container[str] | None = None, version: str = "") -> str:
        """On disk when this returns its version. Rows are only added, so a change of mind overwrites nothing.

        Raises:
            OutdatedError: The judge's last answer differs, and `replaces` lacks its version ("0" for none).
        """
        if not re.fullmatch(r"[0-9a-f-]*", version):
            raise ValueError("The form is not one that this page sends. Reload the page.")
        key = judgment.judge, judgment.item
        answer = *map(judgment.grades.get, SCALES), judgment.noisy, " ".join(judgment.other_frames)
        with self._transaction() as db:
            db.execute("BEGIN IMMEDIATE")
            current, *last = db.execute(
                f"SELECT {_SAVE}, topic, frame, importance, noisy, other_frames "
                "FROM judgments WHERE judge = ? AND item = ? ORDER BY number DESC",
                key,
            ).fetchone() or ["0"]
            if replaces is not None and current not in replaces:
                if tuple(last) != answer:
                    raise OutdatedError
                return current  # a late or repeated request must not outdate what the page knows
            number = db.execute(
                "INSERT INTO judgments (judge, item, topic, frame, importance, noisy, other_frames) "
                "VALUES (?, ?, ?, ?, ?, ?, ?)",
                (*key, *answer),
            ).lastrowid
            if version:
                db.execute("REPLACE INTO settings VALUES (?, ?)", [f"version {number}", json.dumps(version)])
        return version or str(number)

    def judgments(self) -> list[Judgment]:
        """Each judge's last word on each item, without the judges who are set aside."""
        rows = self._rows(
            f"SELECT judge, item, noisy, other_frames, number, {_SAVE}, topic, frame, importance "
            f"FROM judgments WHERE {study_answers.COUNTING} ORDER BY judge, item"
        )
        return [
            Judgment(
                judge,
                item,
                {} if noisy else dict(zip(SCALES, grades, strict=True)),
                bool(noisy),
                tuple(others.split()),
                number,
                version,
            )
            for judge, item, noisy, others, number, version, *grades in rows
        ]

    def judgments_table(self, *, every: bool = False) -> str:
        with self._transaction() as db:
            return study_answers.table(db, every=every)

    def set_aside(self) -> list[str]:
        """The judges whose answers are kept, but count for nothing."""
        return self.setting("set_aside", [])

    def answered(self) -> dict[str, int]:
        """How many items each judge has answered, whether set aside or not."""
        return dict(self._rows("SELECT judge, count(DISTINCT item) FROM judgments GROUP BY judge"))

    def _rows(self, statement: str, *values: object) -> list[Any]:
        with self._transaction() as db:
            return db.execute(statement, values).fetchall()

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with sqlite.opened(self.path, "mode=rw") as db, db:  # no empty file takes a lost one's place
                db.execute("PRAGMA synchronous = EXTRA")
                yield db
        except sqlite3.Error as error:
            raise FramesError(f"{self.path}: the store cannot be used: {error}.") from error
