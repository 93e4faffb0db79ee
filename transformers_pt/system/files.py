"""Reading and writing whole files, with errors that name the file."""

import hashlib
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from transformers_pt.core.errors import FramesError


@contextmanager
def writing(name: object) -> Iterator[None]:
    """Turn a failure to write into an error that names the file."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise FramesError(f"{name}: cannot be written: {error.strerror or error}") from error


@contextmanager
def replacing(path: Path, staging: Path | None = None) -> Iterator[Path]:
    """Yield a scratch path that takes the place of `path` only if the block completes.

    The scratch file lies beside `path`, or in `staging`, a folder on the same disk.
    """
    target = Path(os.path.realpath(path))  # write through a link instead of replacing it
    with writing(path):
        target.parent.mkdir(parents=True, exist_ok=True)
        folder = staging if staging and not path.is_symlink() else target.parent
        remove_partial(folder)
        with _scratch(folder / f".{secrets.token_hex(6)}") as scratch:
            scratch.touch()
            yield scratch
            with scratch.open("rb+") as written:
                os.fsync(written.fileno())
            if target.is_file():
                shutil.copymode(target, scratch)
            scratch.replace(target)


@contextmanager
def new_folder(path: Path) -> Iterator[Path]:
    """Yield a scratch folder that becomes `path`, a new or empty folder, only if the block completes."""
    target = Path(os.path.realpath(path))
    with writing(path):
        if target.exists() and (not target.is_dir() or any(target.iterdir())):
            raise FramesError(f"{path}: it exists already. Name a new or empty folder.")
        target.parent.mkdir(parents=True, exist_ok=True)
        remove_partial(target.parent)
        with _scratch(target.with_name(f".{secrets.token_hex(6)}")) as scratch:
            scratch.mkdir()
            yield scratch
            with suppress(FileNotFoundError):
                target.rmdir()  # Windows replaces no folder
            scratch.rename(target)


@contextmanager
def _scratch(stem: Path) -> Iterator[Path]:
    """A scratch path that is locked while it is in use, and gone afterwards. `Timeout` if it is in use."""
    from filelock import FileLock

    scratch, lock = Path(f"{stem}.part"), Path(f"{stem}.lock")
    held = FileLock(lock).acquire(blocking=False)
    try:
        with held:
            yield scratch
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
        for each in (scratch, lock):
            with suppress(OSError):
                each.unlink()


def remove_partial(folder: Path) -> None:
    """Delete the scratch files and folders that a killed run left there. Those of a live run are locked."""
    for left in folder.glob(f".{'[0-9a-f]' * 12}.part"):
        with suppress(OSError), _scratch(left.with_suffix("")):
            pass


def check_writable(path: Path) -> None:
    """Fail now, and not after the long work whose result goes to `path`."""
    with writing(path):
        if path.is_dir():
            raise FramesError(f"{path}: cannot be written: it is a folder. Name a file.")
        if path.is_file():
            _check_not_open(path)
        elif path.exists():  # a device or a pipe
            return
        folder = next(parent for parent in Path(os.path.realpath(path)).parents if parent.exists())
        if not (folder.is_dir() and os.access(folder, os.W_OK)):
            raise FramesError(f"{path}: cannot be written: {folder} is not a folder that you may write to.")


def _check_not_open(path: Path) -> None:
    """Windows lets nobody open for writing, or replace, a file that Excel has open."""
    try:
        path.open("rb+").close()
    except PermissionError as error:
        raise FramesError(
            f"{path}: cannot be written: it is open in another program, such as Excel, or it is read-only. "
            "Close it, or name another file."
        ) from error


def is_stream(path: Path) -> bool:
    """A device or a pipe, which cannot be replaced."""
    with writing(path):
        return path.is_char_device() or path.is_fifo()


def write_text(path: Path, text: str) -> None:
    """Write UTF-8 atomically, or to a stream."""
    if is_stream(path):
        with writing(path):
            path.write_text(text, encoding="utf-8", newline="")
        return
    with replacing(path) as scratch:
        scratch.write_text(text, encoding="utf-8", newline="")


def write_bytes(path: Path, content: bytes) -> None:
    """Atomically."""
    with replacing(path) as scratch:
        scratch.write_bytes(content)


def read_text(path: Path) -> str:
    """Read one of the project's own formats, all of which are UTF-8."""
    try:
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise FramesError(f"{path}: cannot be read: {error.strerror or error}") from error
    except UnicodeDecodeError as error:
        raise FramesError(f"{path}, byte {error.start}: not UTF-8 text. Save the file as UTF-8.") from error


def checksum(*paths: Path) -> str:
    """The SHA-256 of the files' contents, one after another."""
    digest = hashlib.sha256()
    for path in paths:
        with path.open("rb") as file:
            hashlib.file_digest(file, lambda: digest)
    return digest.hexdigest()


def check_version(where: object, stated: int, newest: int) -> None:
    """Refuse a stored format that a later release wrote."""
    if stated > newest:
        raise FramesError(f"{where}: format version {stated} needs a newer pyterrier-frames.")
