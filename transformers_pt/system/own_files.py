"""The one rule for users' folders: we replace or delete only what we wrote and nobody has changed since.

A folder that we write to gets a hidden list of the checksums of what we wrote there. It moves with the
folder. If it is lost, we refuse more, and nothing else is lost.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

from transformers_pt.core.errors import FramesError
from transformers_pt.system import files

RECORD = ".pt-frames-written"

_HEADING = "# version 1: SHA-256 of each file that pt-frames wrote here, and may therefore replace"


class OwnFiles:
    """Our files in a folder and below it. `staging` is as for `files.replacing`."""

    def __init__(self, folder: Path, staging: Path | None = None) -> None:
        self.folder, self._staging = folder, staging

    def is_free(self, name: str) -> bool:
        """Whether nothing would be lost with the file."""
        path = self.folder / name
        with files.writing(path):
            return not (path.is_file() and path.stat().st_size) or files.checksum(path) in self._written

    def claim(self, *names: str) -> None:
        """Stop now, before the work, unless these files can be written."""
        for name in names:
            files.check_writable(path := self.folder / name)
            if not self.is_free(name):
                raise FramesError(
                    f"{path}: this file was changed after pt-frames wrote it, or is not known to be one of "
                    "its files, so it is not replaced. Move or delete it, or give the output another name."
                )

    @contextmanager
    def replacing(self, name: str) -> Iterator[Path]:
        """As `files.replacing`. The file is checked again, since it may have been edited during the work."""
        with files.replacing(self.folder / name, self._staging) as scratch:
            yield scratch
            self.claim(name)
            # First, so that a killed run leaves no file of ours unlisted.
            self._record(files.checksum(scratch))

    def write_text(self, name: str, text: str) -> None:
        if files.is_stream(self.folder / name):
            files.write_text(self.folder / name, text)
            return
        with self.replacing(name) as scratch:
            scratch.write_text(text, encoding="utf-8", newline="")

    def remove(self, name: str) -> None:
        """Delete the file if it is ours. Anyone else's stays."""
        if self.is_free(name):
            with files.writing(self.folder / name):
                (self.folder / name).unlink(missing_ok=True)

    def adopt(self, *names: str) -> None:
        """List as ours these files, which the caller knows to be as an earlier release wrote them."""
        with files.writing(self.folder):
            self._record(*(files.checksum(self.folder / name) for name in names))

    def tidy(self) -> None:
        """Sort the list, so that equal work gives equal folders. The caller has the folder to itself."""
        lines = [_HEADING, *sorted(self._written - {_HEADING})]
        files.write_text(self.folder / RECORD, "".join(f"{line}\n" for line in lines))

    @cached_property
    def _written(self) -> set[str]:
        path = self.folder / RECORD
        return set(path.read_text("ascii", "replace").splitlines()) - {""} if path.is_file() else set()

    def _record(self, *checksums: str) -> None:
        if lines := [line for line in (_HEADING, *checksums) if line not in self._written]:
            with (self.folder / RECORD).open("a", encoding="ascii") as record:
                record.write("".join(f"\n{line}" for line in lines))  # the last line may have been cut short
            self._written.update(lines)


def claim(path: Path) -> None:
    OwnFiles(path.parent).claim(path.name)


def write_text(path: Path, text: str) -> None:
    OwnFiles(path.parent).write_text(path.name, text)
