"""What an index knows of a comment: as columns, and as the `Comment` that was added."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd

from transformers_pt.core.discussion import Discussion
from transformers_pt.core.errors import FramesError
from transformers_pt.readers import stored
from transformers_pt.text.claims import claim

FIELDS = (
    *("text", "discussion", "title", "comment", "author", "votes", "url", "parent", "replies"),
    *("frames", "frame_scores", "verbatim", "plain"),
)

_SELECT = """
    SELECT docno, text, discussion, title, parent, replies, frames, frame_scores, comments.record
    FROM comments JOIN discussions ON discussion = id WHERE docno = ? AND text IS NOT NULL
"""


def columns(database: sqlite3.Connection, docnos: Iterable[str], frames: Sequence[str]) -> pd.DataFrame:
    """The `FIELDS`, a row for each docno. `frames` are the index's."""
    rows = []
    for row, comment in _found(database, docnos):
        own = {
            "comment": comment["id"],
            "verbatim": comment["text"],
            **{name: comment.get(name) for name in ("author", "votes", "url", "plain")},
            "frames": tuple(json.loads(row["frames"])),
            "frame_scores": dict(
                zip(frames, np.frombuffer(row["frame_scores"], "<f4").tolist(), strict=True)
            ),
        }
        rows.append(dict(row) | own)
    table = pd.DataFrame(rows, columns=list(FIELDS), dtype=object)
    return table.astype({"votes": float, "replies": int, "plain": bool})


def as_discussion(database: sqlite3.Connection, docnos: Iterable[str], query: str) -> Discussion:
    """Those comments under the query as their title, with docnos for ids.

    A parent is named by its docno too, so a reply is tied to no other discussion's comment. A stance that
    the source stated was toward another claim, and is left out; so is a "CMV" in the query, which would
    have the comments read by that forum's rule.
    """
    comments = [
        comment | {"id": row["docno"], "parent": row["parent"], "stance": None}
        for row, comment in _found(database, dict.fromkeys(docnos))
    ]
    head = stored.record_of(Discussion("search", claim(" ".join(query.split()))))
    return stored.discussion_of(head | {"comments": comments})


def _found(database: sqlite3.Connection, docnos: Iterable[str]) -> Iterator[tuple[Any, stored.Record]]:
    cursor = database.cursor()
    cursor.row_factory = sqlite3.Row
    for docno in docnos:
        if (row := cursor.execute(_SELECT, [str(docno)]).fetchone()) is None:
            raise FramesError(f"The index has no comment with the docno {docno!r}, or cleaning dropped it.")
        yield row, json.loads(row["record"])
