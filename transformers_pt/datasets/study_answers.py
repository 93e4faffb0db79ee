"""The answers that count in a study's store, and whether its exported collection holds them."""

import logging
import shlex
import sqlite3
from contextlib import suppress
from pathlib import Path

from transformers_pt.system import files, sqlite

logger = logging.getLogger(__name__)

STORE = "study.sqlite"
EXPORTED = "judgments.tsv"
#: Picks from the table `judgments` the last word on each item of each judge who is not set aside.
COUNTING = """
    number IN (SELECT max(number) FROM judgments GROUP BY judge, item)
    AND judge NOT IN (
        SELECT aside.value FROM settings, json_each(settings.value) AS aside WHERE name = 'set_aside'
    )
"""
_HEADER = ("qid", "docno", "judge", "topic", "frame", "importance", "noisy", "other_frames")


def table(db: sqlite3.Connection, *, every: bool = False) -> str:
    """What `judgments.tsv` should hold now or, with `every`, each line that it may ever have held."""
    rows = db.execute(
        "SELECT qid, docno, judge, topic, frame, importance, noisy, replace(other_frames, ' ', ',') "
        f"FROM judgments JOIN items ON items.id = item WHERE ? OR ({COUNTING}) ORDER BY qid, docno, judge",
        [every],
    )
    return "".join(
        "\t".join("" if cell is None else str(cell) for cell in row) + "\n" for row in (_HEADER, *rows)
    )


def warn_if_outdated(folder: Path, name: str) -> None:
    """Contents are compared, since copying a folder changes its files' times."""
    if not ((folder / STORE).exists() and (folder / EXPORTED).exists()):
        return
    # The collection is whole without the store, so one that cannot be read is no reason to stop.
    with suppress(sqlite3.Error), sqlite.opened(folder / STORE, "mode=ro") as db:
        if table(db) != files.read_text(folder / EXPORTED):
            logger.warning(
                "%s: the exported qrels are older than its judgments. Run `pt-frames judge %s --export`.",
                name,
                shlex.quote(name),
            )
