"""The discussions that an index holds, as the JSON of `readers.stored`."""

import hashlib
import json
import sqlite3

from transformers_pt.core.discussion import Discussion
from transformers_pt.readers import stored


def fingerprint(discussion: Discussion) -> str:
    """Of what a copy shares. A table's id is only its file's name, and its authors depend on the reading."""
    record: stored.Record = stored.record_of(stored.in_use(discussion)) | {"id": "", "part": ""}
    for comment in record["comments"]:
        comment["author"] = None
    return hashlib.sha256(json.dumps(record).encode()).hexdigest()[:32]


def load(database: sqlite3.Connection, name: str) -> Discussion:
    """The discussion as it was added, with the comments that cleaning drops."""
    head, first, count = database.execute(
        "SELECT record, first, comments FROM discussions WHERE id = ?", [name]
    ).fetchone()
    rows = database.execute(
        "SELECT record FROM comments WHERE number >= ? AND number < ? ORDER BY position",
        [first, first + count],
    )
    return stored.discussion_of(json.loads(head) | {"comments": [json.loads(record) for (record,) in rows]})
