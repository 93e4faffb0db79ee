"""The lock on a study's folder."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import filelock

from transformers_pt.core.errors import FramesError
from transformers_pt.judging.store import FILE
from transformers_pt.system import files
from transformers_pt.system.own_files import OwnFiles

logger = logging.getLogger(__name__)

_LOCK = ".lock"


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """One run at a time, so that none writes over what another adds. A failed first run leaves nothing."""
    held = [each.name for each in path.glob("[!.]*")]
    if path.is_file() or (held and FILE not in held):
        raise FramesError(f"{path}: this is not a study. Name a new folder first, and the inputs after it.")
    files.check_writable(path / FILE)
    OwnFiles(path).claim(_LOCK)  # ours is empty
    is_new, lock = not path.exists(), filelock.FileLock(path / _LOCK)
    with files.writing(path):
        try:
            lock.acquire(blocking=False)
        except filelock.Timeout:
            logger.info("Waiting for another run that is pooling into %s.", path)
            lock.acquire()
    try:
        yield
    finally:
        lock.release()
        if not (path / FILE).exists():
            with suppress(OSError):
                (path / _LOCK).unlink(missing_ok=True)
                if is_new:
                    path.rmdir()
