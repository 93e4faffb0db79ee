"""Gathering each thread's records from dumps larger than memory. DuckDB groups and sorts them on disk."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, date, datetime, time
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import duckdb
import pandas as pd

from transformers_pt.batch.sieve import Sieve
from transformers_pt.core.discussion import Discussion
from transformers_pt.core.errors import FramesError
from transformers_pt.readers.sites.pushshift import all_records, discussion_of, thread_id
from transformers_pt.system.cores import cores
from transformers_pt.system.progress import progress

logger = logging.getLogger(__name__)

_MEMORY = "400MB"
_BYTES_AN_INSERT = 2**23

# A comment that two dumps both hold counts once. A thread is as old as its post or, if the dumps have no
# posts at all, as its first comment: otherwise late comments would bring in the threads of earlier months.
_CHOOSE = """
    CREATE TABLE chosen AS SELECT thread FROM records GROUP BY thread
    HAVING count(DISTINCT comment) >= $least AND (NOT $dated OR coalesce(
        min(created) FILTER (comment IS NULL),
        CASE WHEN NOT (SELECT bool_or(comment IS NULL) FROM records) THEN min(created) END
    ) BETWEEN $first AND $last)
"""


@dataclass(frozen=True)
class Filter:
    subreddits: Sequence[str] = ()
    #: Days in UTC, both included.
    since: date | None = None
    until: date | None = None
    min_comments: int = 1


class Thread(NamedTuple):
    id: str
    lines: list[bytes]


def check_exist(dumps: Sequence[Path]) -> None:
    """Fail now, and not after hours of reading the dumps before it."""
    for dump in dumps:
        if not dump.exists():
            raise FramesError(f"{dump}: no such file or folder.")


def discussions_in(
    dumps: Sequence[Path], wanted: Filter, scratch: Path, report: Callable[[FramesError], None]
) -> Iterator[Discussion]:
    """The threads that pass the filter, read one at a time. One that cannot be read goes to `report`."""
    with threads_in(dumps, wanted, scratch, report) as (ids, threads):
        for thread in progress(threads, "Discussions", total=len(ids), unit="discussion"):
            try:
                yield discussion_of(thread.lines, thread.id)
            except FramesError as error:
                report(FramesError(f"discussion {thread.id} failed: {error}"))


@contextmanager
def threads_in(
    dumps: Sequence[Path], wanted: Filter, scratch: Path, report: Callable[[FramesError], None]
) -> Iterator[tuple[list[str], Iterator[Thread]]]:
    """The ids of the threads that pass the filter, and those threads, one in memory at a time."""
    settings: dict[str, Any] = {
        "memory_limit": _MEMORY,
        "threads": min(cores(), 2),
        "preserve_insertion_order": False,
    }
    try:
        with duckdb.connect(scratch / "records.duckdb", config=settings) as database:
            database.execute("SET enable_progress_bar = false")
            _load(database, _rows(dumps, wanted, report))
            database.execute(_CHOOSE, _bounds(wanted))
            chosen = [thread for (thread,) in database.execute("SELECT thread FROM chosen").fetchall()]
            ((seen,),) = database.execute("SELECT count(DISTINCT thread) FROM records").fetchall()
            logger.info("%s of %s discussions pass the filters.", f"{len(chosen):,}", f"{seen:,}")
            yield chosen, _threads(database)
    except duckdb.Error as error:
        raise FramesError(f"{scratch}: the dumps cannot be grouped: {str(error).splitlines()[0]}") from error


def _rows(
    dumps: Sequence[Path], wanted: Filter, report: Callable[[FramesError], None]
) -> Iterator[tuple[Any, ...]]:
    subreddits = {name.lower().strip("/").removeprefix("r/") for name in wanted.subreddits}
    records = all_records(dumps, report, Sieve(subreddits) if subreddits else None)
    for position, (record, line) in enumerate(records):
        if not subreddits or str(record.get("subreddit")).lower() in subreddits:
            comment = ascii(record.get("id", position)) if "link_id" in record else None
            thread = str(thread_id(record)).encode(errors="replace").decode()
            yield thread, comment, _seconds(record.get("created_utc")), position, line


def _load(database: duckdb.DuckDBPyConnection, rows: Iterator[tuple[Any, ...]]) -> None:
    database.execute(
        "CREATE TEMP TABLE records (thread TEXT, comment TEXT, created DOUBLE, position BIGINT, line BLOB)"
    )
    pending, size = [], 0
    for row in rows:
        pending.append(row)
        size += len(row[-1])
        if size > _BYTES_AN_INSERT:
            database.append("records", pd.DataFrame(pending, dtype=object))
            pending, size = [], 0
    if pending:
        database.append("records", pd.DataFrame(pending, dtype=object))


def _threads(database: duckdb.DuckDBPyConnection) -> Iterator[Thread]:
    database.execute(
        "SELECT thread, line FROM records SEMI JOIN chosen USING (thread) ORDER BY thread, position"
    )
    for thread, rows in groupby(iter(database.fetchone, None), key=lambda row: row[0]):
        yield Thread(thread, [line for _, line in rows])


def _bounds(wanted: Filter) -> dict[str, Any]:
    first = datetime.combine(wanted.since or date.min, time.min, UTC).timestamp()
    last = datetime.combine(wanted.until or date.max, time.max, UTC).timestamp()
    return {
        "least": wanted.min_comments,
        "dated": bool(wanted.since or wanted.until),
        "first": first,
        "last": last,
    }


def _seconds(value: Any) -> float | None:
    """Dumps give times as numbers or as strings."""
    try:
        return float(value)
    except (TypeError, ValueError):
        return None
