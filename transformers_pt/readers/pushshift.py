"""Picks threads out of Pushshift's dumps, which are far too large to load."""

import json
import logging
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from tqdm import tqdm

from transformers_pt.errors import FramesError
from transformers_pt.readers.reddit import Record, bare_id
from transformers_pt.readers.sources import UnrecognisedError, chunks, files_in, opened

logger = logging.getLogger(__name__)

_LONGEST_LINE = 2**24
_PADDING = b" \t\r\n\0\xef\xbb\xbf"  # some dumps have runs of zero bytes between records


def scan_dump(
    paths: str | os.PathLike[str] | Iterable[str | os.PathLike[str]], post_ids: Iterable[str]
) -> Iterator[Record]:
    """The records of these posts and their comments, from NDJSON files or folders, compressed or not.

    Memory does not grow with the dump, though zstd's window alone takes up to 2 GiB.
    """
    wanted = {post_id.removeprefix("t3_") for post_id in post_ids}
    if not wanted:
        return
    for path in map(Path, [paths] if isinstance(paths, str | os.PathLike) else paths):
        if not path.is_dir():
            yield from _scan(path, wanted)
            continue
        for file in files_in(path):
            try:
                yield from _scan(file, wanted)
            except UnrecognisedError as error:
                logger.warning("Passed over %s", error)


def _scan(path: Path, wanted: set[str]) -> Iterator[Record]:
    # Matches `"id"` and `"link_id"`. Only the lines that it finds are parsed.
    ids = "|".join(map(re.escape, sorted(wanted)))
    mention = re.compile(rf'id": ?"(?:t3_)?(?:{ids})"'.encode())
    for first_line, block in _blocks(path):
        line, end = first_line, 0
        while hit := mention.search(block, end):
            start = block.rfind(b"\n", 0, hit.start()) + 1
            line += block.count(b"\n", end, start)
            end = block.index(b"\n", hit.end())
            record = _parse(block[start:end], path, line)
            if bare_id(record.get("link_id") or (record.get("id") if "title" in record else None)) in wanted:
                yield record


def _blocks(path: Path) -> Iterator[tuple[int, bytes]]:
    """Runs of whole lines that look like records, each with the number of its first line."""
    line, rest, begun = 1, b"", False
    with opened(path) as raw:
        size = path.stat().st_size or None
        with tqdm.wrapattr(
            raw, "read", total=size, desc=path.name, unit="B", unit_scale=True, delay=1
        ) as stream:
            for chunk in chunks(stream, str(path)):
                rest += chunk
                if not begun and (start := rest.lstrip(_PADDING)):
                    if not start.startswith(b"{"):
                        raise UnrecognisedError(
                            f"{path}, line 1: not a dump, which has a JSON object a line."
                        )
                    begun = True
                cut = rest.rfind(b"\n") + 1
                block, rest = rest[:cut], rest[cut:]
                lines = block.count(b"\n")
                if block.count(b"}\n{") + 1 != lines or block[:1] != b"{" or not block.endswith(b"}\n"):
                    _check_lines(block, path, line)
                yield line, block
                line += lines
                if len(rest) > _LONGEST_LINE:
                    raise _damaged(path, line)
    if not begun:
        raise UnrecognisedError(f"{path}, line 1: the dump is empty.")
    if rest.strip(_PADDING):
        _parse(rest, path, line)
        yield line, rest + b"\n"


def _check_lines(block: bytes, path: Path, first_line: int) -> None:
    for line, padded in enumerate(block.split(b"\n"), first_line):
        if (content := padded.strip(_PADDING)) and not (content.startswith(b"{") and content.endswith(b"}")):
            raise _damaged(path, line)


def _parse(content: bytes, path: Path, line: int) -> Record:
    try:
        record = json.loads(content.strip(_PADDING), strict=False)
    except (ValueError, RecursionError) as error:
        raise _damaged(path, line) from error
    if not isinstance(record, dict):
        raise _damaged(path, line)
    return record


def _damaged(path: Path, line: int) -> FramesError:
    return FramesError(f"{path}, line {line}: not a whole JSON record. The dump is cut short or damaged.")
