"""Format version 1, which held the stems of an unknown stemmer, every cell of a table, and no checksums."""

import logging
import sqlite3

from transformers_pt.index import dense, lexical, records

logger = logging.getLogger(__name__)

_SLOW = 50_000  # comments


def lend_words(database: sqlite3.Connection) -> None:
    """Let this connection search by words, without writing to the index."""
    if _is_old(database):
        if (database.execute("SELECT max(number) FROM comments").fetchone()[0] or 0) > _SLOW:
            logger.warning("Searching this older index is slow. Index any of its inputs again to update it.")
        lexical.rebuild(database, "temp")


def upgrade(database: sqlite3.Connection) -> None:
    if not _is_old(database):
        return
    database.create_function("checksum", 3, dense.checksum)
    database.executescript("""
        DROP TABLE postings; DROP TABLE terms; DROP TABLE words;
        UPDATE comments SET record = json_remove(record, '$.columns', '$.row');
        UPDATE discussions SET record = json_remove(record, '$.roles', '$.other_rows');
        ALTER TABLE blocks ADD COLUMN checksum INT;
        UPDATE blocks SET checksum = checksum(discusses, scales, vectors);
        PRAGMA user_version = 2;
    """)
    lexical.rebuild(database, "main")
    for (name,) in database.execute("SELECT id FROM discussions").fetchall():
        fingerprint = records.fingerprint(records.load(database, name))
        database.execute("UPDATE discussions SET fingerprint = ? WHERE id = ?", [fingerprint, name])
    database.executescript("VACUUM")  # free pages may hold what that version deleted


def _is_old(database: sqlite3.Connection) -> bool:
    return database.execute("PRAGMA user_version").fetchone() == (1,)
