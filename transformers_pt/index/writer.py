"""Putting whole discussions into an index, and taking them out."""

import json
import sqlite3
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, count
from typing import NamedTuple
from urllib.parse import quote

import numpy as np

from transformers_pt.core.discussion import Discussion
from transformers_pt.index import dense, lexical, records
from transformers_pt.readers import stored


class Scored(NamedTuple):
    """A discussion, and a row for each of its comments that cleaning keeps."""

    discussion: Discussion
    #: The cleaned texts, by comment id.
    texts: dict[str, str]
    vectors: np.ndarray
    #: These two have a column for each of the index's frames.
    relevance: np.ndarray
    discusses: np.ndarray


def put(database: sqlite3.Connection, scored: Scored, frames: Sequence[str], weights: str) -> None:
    """Store a discussion in place of any with its id. `weights` identifies what gave its frame scores."""
    discussion = scored.discussion
    docnos = _docnos(database, discussion, _remove(database, discussion.id))
    (first,) = database.execute("SELECT coalesce(max(number), 0) + 1 FROM comments").fetchone()
    head = stored.record_of(discussion)
    rows = _rows(scored, head.pop("comments"), docnos, frames, first)
    database.executemany("INSERT INTO comments VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", sorted(rows))
    sizes = len(scored.texts), len(discussion.comments)
    about = records.fingerprint(discussion), weights, discussion.title, json.dumps(head)
    database.execute(
        "INSERT INTO discussions VALUES (?, ?, ?, ?, ?, ?, ?, ?)", [discussion.id, first, *sizes, *about]
    )
    dense.add(database, first, scored.vectors, scored.discusses)
    lexical.add(database, first, list(scored.texts.values()))


def _rows(
    scored: Scored, comments: list[stored.Record], docnos: dict[str, str], frames: Sequence[str], first: int
) -> Iterator[tuple[object, ...]]:
    discussion = scored.discussion
    kept = {name: row for row, name in enumerate(scored.texts)}
    dropped = count(len(kept))
    replies = Counter(comment.parent for comment in discussion.comments)
    for position, (comment, record) in enumerate(zip(discussion.comments, comments, strict=True)):
        found: tuple[object, ...] = None, None, None
        if (row := kept.get(comment.id)) is None:
            row = next(dropped)
        else:
            relevance = scored.relevance[row].astype("<f4")
            own = [frames[at] for at in np.argsort(-relevance, kind="stable") if scored.discusses[row, at]]
            found = json.dumps(own), relevance.tobytes(), scored.texts[comment.id]
        parent = comment.parent and docnos.get(comment.parent, _qualified(discussion.id, comment.parent))
        place = first + row, docnos[comment.id], discussion.id, position, parent, replies[comment.id]
        yield *place, *found, json.dumps({name: value for name, value in record.items() if value is not None})


def _remove(database: sqlite3.Connection, name: str) -> dict[str, str]:
    """Delete the discussion, if it is there. Gives the docnos that its comments had, by their ids."""
    span = database.execute("SELECT first, first + comments FROM discussions WHERE id = ?", [name]).fetchone()
    if span is None:
        return {}
    rows = database.execute("SELECT record, docno FROM comments WHERE number >= ? AND number < ?", span)
    docnos = {json.loads(record)["id"]: docno for record, docno in rows}
    for table in ("comments", "blocks", "lengths", "words"):
        database.execute(f"DELETE FROM {table} WHERE rowid >= ? AND rowid < ?", span)
    database.execute("DELETE FROM discussions WHERE id = ?", [name])
    return docnos


def _docnos(database: sqlite3.Connection, discussion: Discussion, earlier: dict[str, str]) -> dict[str, str]:
    """A comment's own id, as in qrels, unless that is taken or unfit for a TREC run. It never changes."""
    docnos, taken = dict(earlier), set(earlier.values())

    def is_free(docno: str) -> bool:
        held = (
            docno in taken or database.execute("SELECT 1 FROM comments WHERE docno = ?", [docno]).fetchone()
        )
        return not held and docno.split() == [docno]

    for comment in discussion.comments:
        if comment.id not in docnos:
            long = _qualified(discussion.id, comment.id)
            choices = chain([comment.id, long], map(f"{long}~{{}}".format, count(2)))
            docnos[comment.id] = next(filter(is_free, choices))
            taken.add(docnos[comment.id])
    return docnos


def _qualified(discussion: str, comment: str) -> str:
    return f"{quote(discussion, safe='')}/{quote(comment, safe='')}"
