"""Models that are made from downloaded ones on first use, and kept in the cache."""

import zlib
from collections.abc import Callable
from contextlib import suppress

from transformers_pt.core.errors import FramesError
from transformers_pt.system import cache_folder, files, locations


def prepared(name: str, make: Callable[[], bytes]) -> bytes:
    """What `make` gives. The file ends in a checksum, and a damaged one is made again."""
    path = locations.cache_dir() / cache_folder.PARTS["models"][0] / name
    with suppress(OSError), path.open("rb") as stored:
        content = stored.read(max(0, path.stat().st_size - 4))
        if content and stored.read() == _checksum(content):
            return content
    content = make()
    try:
        files.write_bytes(path, content + _checksum(content))
    except FramesError as error:
        cache_folder.go_on_without(error)
    return content


def _checksum(content: bytes) -> bytes:
    return zlib.crc32(content).to_bytes(4)
