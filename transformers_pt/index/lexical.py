"""Search by words: BM25 over our stems, from the postings of SQLite's FTS5.

The words are stored whole and stemmed by each search, since releases of the stemmer differ. The scores are
those that FTS5's own `bm25()` gives to stems, in four times as long.
"""

import json
import sqlite3
from collections.abc import Iterable, Sequence

import numpy as np

from transformers_pt.text.words import content_words, stemmer

#: Occurrences of a query's words. Reading this many takes about a quarter of a second.
BUDGET = 1_000_000
#: For the schema "main", or "temp", whose tables hide those of the same names.
TABLES = """
    CREATE VIRTUAL TABLE {0}.words USING fts5 (text, tokenize = "ascii tokenchars '_'");
    CREATE VIRTUAL TABLE {0}.terms USING fts5vocab (words, row);
    CREATE VIRTUAL TABLE {0}.postings USING fts5vocab (words, instance);
    CREATE TABLE {0}.vocabulary (word TEXT PRIMARY KEY, occurrences INT) WITHOUT ROWID;
"""

_K1, _B, _LEAST_IDF = 1.2, 0.75, 1e-6


def add(database: sqlite3.Connection, first: int, texts: Sequence[str]) -> None:
    """They are found once `finish` has run."""
    if split := [content_words(text) for text in texts]:
        _insert(database, enumerate(split, first))
        lengths = np.array(list(map(len, split)), dtype="<i4")
        database.execute("INSERT INTO lengths VALUES (?, ?)", [first, lengths.tobytes()])


def finish(database: sqlite3.Connection) -> None:
    database.execute("INSERT INTO words (words) VALUES ('optimize')")  # also erases deleted comments' words
    database.execute("DELETE FROM vocabulary")
    database.execute("INSERT INTO vocabulary SELECT term, cnt FROM terms")


def rebuild(database: sqlite3.Connection, schema: str) -> None:
    """Make the `TABLES` from the stored texts."""
    database.executescript(TABLES.format(schema))
    texts = database.execute("SELECT number, text FROM comments WHERE text IS NOT NULL")
    _insert(database, ((number, content_words(text)) for number, text in texts))
    finish(database)


def _insert(database: sqlite3.Connection, rows: Iterable[tuple[int, list[str]]]) -> None:
    joined = ((number, " ".join(words)) for number, words in rows)
    database.executemany("INSERT INTO words (rowid, text) VALUES (?, ?)", joined)


def bm25(database: sqlite3.Connection, query: str, size: int, budget: int = BUDGET) -> np.ndarray:
    """The score of each comment by its number, which is less than `size`. NaN if it has none of the words."""
    scores = np.zeros(size)
    # The words are bound as values, so a query never meets FTS5's syntax.
    select = "SELECT group_concat(doc) FROM json_each(?) CROSS JOIN postings ON term = value"
    if stems := _affordable(database, query, budget):
        comments, saturation = _saturation(database, size)
        for forms in stems:
            (listed,) = database.execute(select, [json.dumps(forms, ensure_ascii=False)]).fetchone()
            numbers, counts = np.unique(np.fromstring(listed, np.int32, sep=","), return_counts=True)
            idf = max(np.log((comments - len(numbers) + 0.5) / (len(numbers) + 0.5)), _LEAST_IDF)
            scores[numbers] += idf * counts * (_K1 + 1) / (counts + saturation[numbers])
    return np.where(scores > 0, scores, np.nan)


def _saturation(database: sqlite3.Connection, size: int) -> tuple[int, np.ndarray]:
    """How many comments there are, and each one's term for its length."""
    joined, comments = bytearray(4 * size), 0
    for first, run in database.execute("SELECT first, lengths FROM lengths"):
        joined[4 * first : 4 * first + len(run)] = run
        comments += len(run) // 4
    lengths = np.frombuffer(joined, "<i4")
    return comments, _K1 * (1 - _B) + lengths * (_K1 * _B * comments / lengths.sum())


def _affordable(database: sqlite3.Connection, query: str, budget: int) -> list[list[str]]:
    """The forms of each of the query's stems, less the commonest past the budget: those weigh least."""
    rarest = sorted((sum(forms.values()), list(forms)) for forms in _forms(database, query) if forms)
    within = int((np.cumsum([count for count, _ in rarest]) <= budget).sum())
    return [forms for _, forms in rarest[: max(1, within)]]


def _forms(database: sqlite3.Connection, query: str) -> Iterable[dict[str, int]]:
    """For each of the query's stems, how often each word of that stem occurs."""
    stemmed = stemmer("en")
    found: dict[str, dict[str, int]] = {stem: {} for stem in stemmed(content_words(query))}
    select = "SELECT word, occurrences FROM vocabulary WHERE word >= ? AND word < ?"
    for letter in {stem[0] for stem in found if stem}:  # all that a word and its stem are sure to share
        counts = dict(database.execute(select, [letter, chr(ord(letter) + 1)]))
        for word, stem in zip(counts, stemmed(list(counts)), strict=True):
            if stem in found:
                found[stem][word] = counts[word]
    return found.values()
