"""Search by meaning: a scan of every vector, stored at a byte a dimension."""

import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

_Block = tuple[int, bytes, bytes, bytes]
_BLOCK = 1024  # comments; as floats, about what a processor's cache holds


def add(database: sqlite3.Connection, first: int, vectors: np.ndarray, discusses: np.ndarray) -> None:
    """Store the vectors of the comments from number `first` on, and which frames each discusses."""
    for start in range(0, len(vectors), _BLOCK):
        some = vectors[start : start + _BLOCK]
        codes = np.rint(127 * some / np.abs(some).max(axis=1, keepdims=True).clip(1e-9))
        scales = 1 / np.linalg.norm(codes, axis=1).clip(1)
        arrays = discusses[start : start + _BLOCK].astype(bool), scales.astype("<f4"), codes.astype(np.int8)
        parts = [each.tobytes() for each in arrays]
        database.execute(
            "INSERT INTO blocks VALUES (?, ?, ?, ?, ?)", [first + start, *parts, checksum(*parts)]
        )


def checksum(discusses: bytes, scales: bytes, vectors: bytes) -> int:
    """SQLite does not notice damage inside a value."""
    return zlib.crc32(vectors, zlib.crc32(discusses + scales))


def cosines(
    database: sqlite3.Connection, query: np.ndarray, size: int, spans: Sequence[range], frames: Sequence[int]
) -> np.ndarray:
    """The cosine of each comment by its number, which is less than `size`.

    It is NaN outside `spans`, which hold whole discussions, and for a comment that discusses none of
    `frames`, if any are given.
    """
    found = np.full(size, np.nan, dtype=np.float32)
    for blocks in _gathered(block for span in spans for block in _blocks(database, span)):
        firsts, discusses, scales, codes = zip(*blocks, strict=True)
        vectors = np.frombuffer(b"".join(codes), np.int8).reshape(-1, len(query)).astype(np.float32)
        # A matrix product would round a row differently by its place, and so part equal comments.
        values = np.einsum("ij,j->i", vectors, query) * np.frombuffer(b"".join(scales), "<f4")
        if frames:
            marks = np.frombuffer(b"".join(discusses), bool).reshape(len(values), -1)
            values[~marks[:, frames].any(axis=1)] = np.nan
        sizes = np.array([len(each) // 4 for each in scales])
        found[np.repeat(firsts - (np.cumsum(sizes) - sizes), sizes) + np.arange(len(values))] = values
    return found


def _blocks(database: sqlite3.Connection, span: range) -> Iterator[_Block]:
    rows = database.execute("SELECT * FROM blocks WHERE first >= ? AND first < ?", [span.start, span.stop])
    for first, discusses, scales, vectors, *stated in rows:  # format version 1 states none
        if stated and stated != [checksum(discusses, scales, vectors)]:
            raise sqlite3.DatabaseError("its vectors are damaged")
        yield first, discusses, scales, vectors


def _gathered(blocks: Iterable[_Block]) -> Iterator[list[_Block]]:
    """Several at a time, since most discussions are too short to be worth an array."""
    held: list[_Block] = []
    size = 0
    for block in blocks:
        held.append(block)
        size += len(block[2]) // 4
        if size >= _BLOCK:
            yield held
            held, size = [], 0
    if held:
        yield held
