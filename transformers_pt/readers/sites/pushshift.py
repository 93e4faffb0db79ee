"""Streams Pushshift's dumps, which are far too large to load.

Memory does not grow with a dump, though zstd's window alone takes up to 2 GiB.
"""

import logging
import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import TypeAlias, TypeVar

from transformers_pt.core.discussion import Discussion
from transformers_pt.core.errors import FramesError
from transformers_pt.readers.drafts import Drafts
from transformers_pt.readers.json_values import parse_json
from transformers_pt.readers.sites.reddit import Record, RedditReader, bare_id
from transformers_pt.readers.sources import Source, UnrecognisedError, chunks, files_in, opened
from transformers_pt.system.ahead import ahead
from transformers_pt.system.progress import progress

logger = logging.getLogger(__name__)

Paths: TypeAlias = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]
Found = TypeVar("Found")
#: From a block of whole lines to some of them, each with its position.
Lines: TypeAlias = Callable[[bytes], Iterable[tuple[int, bytes]]]

_LONGEST_LINE = 2**24
_BLOCK = 2**19  # bytes; small enough to stay in the processor's cache
_PADDING = b" \t\r\n\0\xef\xbb\xbf"  # some dumps have runs of zero bytes between records
_LINES_TO_RECOGNISE = 20


def scan_dump(paths: Paths, post_ids: Iterable[str]) -> Iterator[Record]:
    """The records of these posts and their comments, from NDJSON files or folders, compressed or not."""
    if wanted := {post_id.removeprefix("t3_") for post_id in post_ids}:
        yield from _in_files(paths, lambda path: _scan(path, wanted))


def all_records(
    paths: Paths, report: Callable[[FramesError], None], sieve: Lines | None = None
) -> Iterator[tuple[Record, bytes]]:
    """Every post and comment, parsed and as its line. Damage goes to `report`, and the scan goes on.

    Lines that a `sieve` leaves out may be passed over.
    """
    return _in_files(paths, lambda path: _all_records(path, report, sieve or _every_line))


def thread_id(record: Record) -> str | None:
    return bare_id(record.get("link_id") or (record.get("id") if "title" in record else None))


def discussion_of(lines: Iterable[bytes], name: str) -> Discussion:
    """One thread, from lines that `all_records` gave."""
    drafts = Drafts()
    reader = RedditReader(Source(name, name), drafts)
    for line in lines:
        reader.read(_parse(line, Path(name), 0), name)
    return drafts.finish()[0]


def _in_files(paths: Paths, scan: Callable[[Path], Iterator[Found]]) -> Iterator[Found]:
    for path in map(Path, [paths] if isinstance(paths, str | os.PathLike) else paths):
        if not path.is_dir():
            yield from scan(path)
            continue
        for file in files_in(path):
            try:
                yield from scan(file)
            except UnrecognisedError as error:
                logger.warning("Passed over %s", error)


def _scan(path: Path, wanted: set[str]) -> Iterator[Record]:
    # Matches `"id"` and `"link_id"`. Only the lines that it finds are parsed.
    ids = "|".join(map(re.escape, sorted(wanted)))
    mention = re.compile(rf'id": ?"(?:t3_)?(?:{ids})"'.encode())
    begun = False
    for first_line, block in _blocks(path):
        if not begun and (opening := block.lstrip(_PADDING)):
            if not opening.startswith(b"{"):
                raise _no_dump(path)
            begun = True
        _check_lines(block, path, first_line)
        line, end = first_line, 0
        while hit := mention.search(block, end):
            start = block.rfind(b"\n", 0, hit.start()) + 1
            line += block.count(b"\n", end, start)
            end = block.index(b"\n", hit.end())
            record = _parse(block[start:end], path, line)
            if thread_id(record) in wanted:
                yield record
    if not begun:
        raise UnrecognisedError(f"{path}, line 1: the dump is empty.")


def _all_records(
    path: Path, report: Callable[[FramesError], None], sieve: Lines
) -> Iterator[tuple[Record, bytes]]:
    # Damage is held back until a record shows that the file is a dump at all.
    held: list[FramesError] = []
    recognised = False
    for item in _records_or_damage(path, sieve):
        if isinstance(item, FramesError):
            (report if recognised else held.append)(item)
            if len(held) > _LINES_TO_RECOGNISE:
                break
            continue
        while held:
            report(held.pop(0))
        recognised = True
        yield item
    if not recognised:
        raise held[0] if len(held) == 1 else _no_dump(path)


def _records_or_damage(path: Path, sieve: Lines) -> Iterator[tuple[Record, bytes] | FramesError]:
    lines: Lines = _every_line  # until a record shows that the file is a dump
    try:
        for first_line, block in _blocks(path):
            for at, line in lines(block):
                if line.strip(_PADDING):
                    yield (item := _record_or_damage(line, path, first_line + at))
                    lines = lines if isinstance(item, FramesError) else sieve
    except FramesError as error:  # the file is cut short; what came before still counts
        yield error


def _every_line(block: bytes) -> Iterable[tuple[int, bytes]]:
    return enumerate(block.split(b"\n"))


def _record_or_damage(line: bytes, path: Path, number: int) -> tuple[Record, bytes] | FramesError:
    try:
        record = _parse(line, path, number)
    except FramesError as error:
        return error
    if thread_id(record):
        return record, line
    return FramesError(f"{path}, line {number}: neither a post nor a comment with a link_id.")


def _blocks(path: Path) -> Iterator[tuple[int, bytes]]:
    """Runs of whole lines, each with the number of its first line."""
    import numpy as np  # it counts five times as fast as `bytes.count`

    line, rest = 1, b""
    with opened(path) as raw, closing(ahead(_gathered(chunks(raw, str(path))))) as gathered:
        size = path.stat().st_size or None
        with progress(None, path.name, total=size, unit="B") as bar:
            bar.unit_scale = True
            for *pieces, last in gathered:
                bar.update(raw.tell() - bar.n if size else sum(map(len, pieces), len(last)))
                if cut := last.rfind(b"\n") + 1:
                    block, rest = b"".join([rest, *pieces, memoryview(last)[:cut]]), last[cut:]
                else:
                    block, newline, rest = b"".join([rest, *pieces, last]).rpartition(b"\n")
                    block += newline
                yield line, block
                line += int(np.count_nonzero(np.frombuffer(block, np.uint8) == ord("\n")))
                if len(rest) > _LONGEST_LINE:
                    raise _damaged(path, line)
    if rest.strip(_PADDING):
        if rest.lstrip(_PADDING).startswith(b"{"):
            _parse(rest, path, line)  # a record that is cut short can still end in a brace
        yield line, rest + b"\n"


def _gathered(pieces: Iterator[bytes]) -> Iterator[list[bytes]]:
    """Pieces that add up to a block. Those before any damage come before its error."""
    held, size = [], 0
    try:
        for piece in filter(None, pieces):
            held.append(piece)
            if (size := size + len(piece)) >= _BLOCK:
                yield held
                held, size = [], 0
    except FramesError:
        yield [b"", *held]
        raise
    yield [b"", *held]


def _check_lines(block: bytes, path: Path, first_line: int) -> None:
    if block.count(b"}\n{") + 1 == block.count(b"\n") and block[:1] == b"{" and block.endswith(b"}\n"):
        return
    for line, padded in enumerate(block.split(b"\n"), first_line):
        if (content := padded.strip(_PADDING)) and not (content.startswith(b"{") and content.endswith(b"}")):
            raise _damaged(path, line)


def _parse(content: bytes, path: Path, line: int) -> Record:
    try:
        record = parse_json(content.strip(_PADDING).decode(errors="surrogatepass"))
    except (ValueError, RecursionError) as error:
        raise _damaged(path, line) from error
    if not isinstance(record, dict):
        raise _damaged(path, line)
    return record


def _no_dump(path: Path) -> FramesError:
    return UnrecognisedError(
        f"{path}, line 1: not a dump, which has a Reddit post or comment a line, as JSON."
    )


def _damaged(path: Path, line: int) -> FramesError:
    return FramesError(f"{path}, line {line}: not a whole JSON record. The dump is cut short or damaged.")
