"""The files that a run writes for the user to edit and give back: labels, points and subjects."""

import logging
import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from transformers_pt.core.discussion import Discussion
from transformers_pt.core.errors import FramesError
from transformers_pt.core.frames import Inventory
from transformers_pt.core.subjects import FOUND, Subject
from transformers_pt.core.summary import Result
from transformers_pt.report import sheet, spreadsheet
from transformers_pt.system import own_files
from transformers_pt.text.inventories import check_subjects_file, write_subjects

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class WorkingFiles:
    labels: Path | None
    points: Path | None
    subjects: Path | None

    @classmethod
    def claimed(cls, *names: str | Path | None, read: Sequence[object]) -> "WorkingFiles":
        """Refused now, and not after the work. `read` is all that the run reads."""
        labels, points, subjects = paths = [None if name is None else Path(name) for name in names]
        for at, path in enumerate(paths):
            taken = [os.path.realpath(x) for x in (*read, *paths[:at]) if isinstance(x, str | os.PathLike)]
            if path and os.path.realpath(path) in taken:
                raise FramesError(f"{path}: this run already reads or writes this file. Name another.")
            if path:
                (check_subjects_file if path is subjects else spreadsheet.check_name)(path)
                own_files.claim(path)
        return cls(labels, points, subjects)

    def check_room(self, discussions: Sequence[Discussion]) -> None:
        if self.labels:
            spreadsheet.check_size(self.labels, *sheet.size(discussions))
        if self.subjects and len(discussions) != 1:
            ids = ", ".join(each.id for each in discussions[:10])
            raise FramesError(
                f"{self.subjects}: this file holds one discussion's subjects. "
                f"Choose one with --discussion: {ids}."
            )

    def save(self, results: Sequence[Result]) -> None:
        for path, table in ((self.labels, sheet.labels), (self.points, sheet.points)):
            if path:
                spreadsheet.save(table(results), path)
                logger.info("Wrote the %s to %s", table.__name__, path)
        if self.subjects:
            _save_subjects(results[0], self.subjects)


def _save_subjects(result: Result, path: Path) -> None:
    """A discussion with no subjects still gets its report."""
    found = [each.subject for each in result.subjects] or [x for x in result.frames if isinstance(x, Subject)]
    if found:
        write_subjects(Inventory(found, FOUND), path)
        logger.info("Wrote the subjects to %s", path)
    else:
        logger.warning("%s: not written, as no subject was found.", path)
