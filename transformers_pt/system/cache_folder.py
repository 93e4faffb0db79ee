"""The cache folder: what it holds, how large it may grow, and going on without it."""

import csv
import logging
import os
import re
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

from transformers_pt.core.errors import FramesError
from transformers_pt.system import files, locations
from transformers_pt.system.own_files import RECORD, OwnFiles

logger = logging.getLogger(__name__)

ENCODINGS, ANSWERS = "encodings-v1.sqlite", "answers-v1.sqlite"
#: Where each part lies. `PT_FRAMES_CACHE` may name a folder in which the user has files too, even there.
PARTS = {
    "encodings": (ENCODINGS, f"{ENCODINGS}-journal"),
    "models": ("prepared-models",),
    "answers": (ANSWERS, f"{ANSWERS}-journal"),
    "downloads": ("downloads",),
    "threads": ("threads",),
}

_UNUSABLE = ("BUSY", "CANTOPEN", "FULL", "IOERR", "LOCKED", "NOLFS", "PERM", "PROTOCOL", "READONLY")
_SIZE = re.compile(r"(\d+(?:\.\d+)?) ?([kmgt]?)b?", re.IGNORECASE)


def limit() -> int:
    """`PT_FRAMES_CACHE_LIMIT`: the most bytes of encodings to keep."""
    stated = os.environ.get("PT_FRAMES_CACHE_LIMIT") or "2GB"
    if not (size := _SIZE.fullmatch(stated.strip())):
        raise FramesError(f"PT_FRAMES_CACHE_LIMIT should be a size such as 500MB or 10GB, not {stated!r}.")
    return round(float(size[1]) * 1000 ** ["", "k", "m", "g", "t"].index(size[2].lower()))


def sources() -> dict[str, dict[str, str]]:
    """The rows of `sources.tsv`, by the file's name under `downloads`."""
    rows = csv.DictReader(files.read_text(locations.SOURCES).splitlines(), delimiter="\t")
    return {row["file"]: row for row in rows}


def size(part: str) -> int:
    """In bytes."""
    return sum(path.stat().st_size for path in _ours(part))


def clear(part: str) -> None:
    """Delete our files, and the folders that held nothing else."""
    for folder in {path.parent for path in _below(part)}:
        files.remove_partial(folder)
    for path in _ours(part):
        with files.writing(path):
            path.unlink(missing_ok=True)
        for folder in path.relative_to(locations.cache_dir()).parents[:-1]:
            with suppress(OSError):
                (locations.cache_dir() / folder).rmdir()
    if others := [path for path in _below(part) if path.is_file()]:
        logger.info("Kept what pt-frames did not write, or someone has changed, such as %s.", others[0])


def go_on_without(error: BaseException) -> None:
    """Say, once for each folder, that the cache is read-only or full."""
    folder = locations.cache_dir()
    if folder not in (warned := _warned()):
        warned.add(folder)
        cause = error.__cause__ or error
        logger.warning(
            "%s: the cache cannot be written (%s), so the work is not kept for later runs. "
            "Make room, or set PT_FRAMES_CACHE to another folder.",
            folder,
            getattr(cause, "strerror", None) or cause,
        )


@contextmanager
def unless_unusable(name: str) -> Iterator[None]:
    """A database here that is read-only, full, locked or damaged only slows the work."""
    try:
        yield
    except OSError as error:
        go_on_without(error)
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:  # a message may quote the damaged bytes
        if getattr(error, "sqlite_errorname", "").removeprefix("SQLITE_").startswith(_UNUSABLE):
            go_on_without(error)
            return
        path = locations.cache_dir() / name
        logger.warning("%s: the cache is damaged, so what it held is computed again.", path)
        with suppress(OSError):
            path.unlink()


@cache
def _warned() -> set[Path]:
    return set()


def _ours(part: str) -> list[Path]:
    downloads = (
        rf"{re.escape(name)}|{re.escape(name.removesuffix('.whl'))}(/.*|\.lock)" for name in sources()
    )
    names = re.compile(
        rf"({re.escape(ENCODINGS)}|{re.escape(ANSWERS)})(-journal)?"
        rf"|prepared-models/([0-9a-f]{{40,}}|overflow-probe)-.*"
        rf"|downloads/({'|'.join(downloads)})|threads/(sigdial23|cmv)/(\w+\.(ndjson|failed)|{re.escape(RECORD)})"
    )
    return [
        path
        for path in _below(part)
        if path.is_file()
        and names.fullmatch(path.relative_to(locations.cache_dir()).as_posix())
        and not _is_changed(path)
    ]


def _is_changed(path: Path) -> bool:
    """Only fetched threads are listed, since only they may be past making again."""
    if path.name == RECORD:  # without it, a changed thread would pass for ours
        return any(map(_is_changed, path.parent.glob("*.ndjson")))
    is_listed = path.suffix == ".ndjson" and path.with_name(RECORD).exists()
    return is_listed and not OwnFiles(path.parent).is_free(path.name)


def _below(part: str) -> list[Path]:
    tops = (locations.cache_dir() / name for name in PARTS[part])
    return [path for top in tops for path in (top, *top.rglob("*"))]
