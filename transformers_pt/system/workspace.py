"""An output folder that one run at a time may write to."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import filelock

from transformers_pt.core.errors import FramesError
from transformers_pt.system import files, own_files

SCRATCH = ".pt-frames-scratch"


@contextmanager
def workspace(out: Path) -> Iterator[Path]:
    """A scratch folder beside the results, where there is room, cleared of what a killed run left."""
    own_files.claim(out / ".lock")  # ours is empty
    scratch = out / SCRATCH
    out.mkdir(parents=True, exist_ok=True)
    try:
        lock = filelock.FileLock(out / ".lock").acquire(blocking=False)
    except filelock.Timeout as error:
        raise FramesError(
            f"{out}: another run is writing here. Wait for it, or name another folder."
        ) from error
    with lock:
        shutil.rmtree(scratch, ignore_errors=True)
        files.remove_partial(out)
        scratch.mkdir()
        try:
            yield scratch
        finally:
            shutil.rmtree(scratch, ignore_errors=True)
