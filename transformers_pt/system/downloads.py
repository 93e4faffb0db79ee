"""The one downloader: third-party files by pinned URL and checksum, as listed in `sources.tsv`."""

import hashlib
import logging
import os
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock

from transformers_pt.core.errors import FramesError, UnavailableError
from transformers_pt.system import cache_folder, files, locations

logger = logging.getLogger(__name__)


def fetch(name: str, *, is_model: bool = False) -> Path:
    """The verified file: from `PT_FRAMES_DATA`, else from the cache, else downloaded into the cache."""
    source = cache_folder.sources()[name]
    if path := locations.in_data_dir(name):
        _verify(path.read_bytes(), source, f"{path}", f"Delete it, or replace it with {source['url']}")
        return path
    for path in _found(Path(name)):
        if files.checksum(path) == source["sha256"]:
            return path
        logger.warning("%s is damaged, so it is downloaded again.", path)
    from transformers_pt.system import web

    try:
        content = web.get(source["url"], what=name, is_model=is_model).content
    except UnavailableError as error:
        raise UnavailableError(f"{error} Or save it as $PT_FRAMES_DATA/{name}.") from error
    _verify(content, source, source["url"], "Nothing was saved. Try again later.")
    return _kept(Path(name), lambda path: files.write_bytes(path, content))


def fetch_model(name: str) -> Path:
    """The folder in the cache that holds this zip file's contents, all of them checked against it."""

    def write(folder: Path) -> None:
        with files.writing(folder):
            folder.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(f"{folder}.lock"):
                if not folder.is_dir():
                    logger.info("Fetching %s into %s.", Path(name).name, folder.parent)
                for member, content in _lacking(name, folder):
                    files.write_bytes(folder / member, content)

    unpacked = Path(name).with_suffix("")
    whole = (folder for folder in _found(unpacked) if not any(_lacking(name, folder)))
    return next(whole, None) or _kept(unpacked, write)


def _lacking(name: str, folder: Path) -> Iterator[tuple[str, bytes]]:
    """The zip file's members that are missing from the folder, or are damaged there."""
    with zipfile.ZipFile(fetch(name, is_model=True)) as zipped:
        for member in zipped.infolist():
            path = folder / member.filename
            if not (member.is_dir() or (path.is_file() and zlib.crc32(path.read_bytes()) == member.CRC)):
                yield member.filename, zipped.read(member)


def _found(name: Path) -> list[Path]:
    places = [_spare.get(name), locations.cache_dir() / "downloads" / name]
    return [path for path in places if path and os.path.exists(path)]  # noqa: PTH110 (never raises)


def _kept(name: Path, write: Callable[[Path], None]) -> Path:
    """In the cache or, if that is read-only or full, in a folder that lasts as long as the process."""
    try:
        write(path := locations.cache_dir() / "downloads" / name)
    except FramesError as error:
        if isinstance(error, UnavailableError) or not isinstance(error.__cause__, OSError):
            raise
        cache_folder.go_on_without(error)
        write(path := Path(_spare_folder().name, name))
        _spare[name] = path
    return path


_spare: dict[Path, Path] = {}
_spare_folder = cache(TemporaryDirectory)


def _verify(content: bytes, source: dict[str, str], place: str, advice: str) -> None:
    if (found := hashlib.sha256(content).hexdigest()) != source["sha256"]:
        raise FramesError(f"{place}: bad checksum: SHA-256 is {found}, not {source['sha256']}. {advice}")
