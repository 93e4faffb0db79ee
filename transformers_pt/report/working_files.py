"""The files that a run writes for the user to edit and give back: the labels, the codes and the checks."""

import logging
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from transformers_pt.analysis.views.labels import Labelled
from transformers_pt.core.codes import SUBJECT
from transformers_pt.core.discussion import Discussion
from transformers_pt.core.errors import FramesError
from transformers_pt.core.frames import Inventory
from transformers_pt.core.subjects import FOUND
from transformers_pt.core.summary import Result
from transformers_pt.report import check_sheet, codebook, sheet, spreadsheet
from transformers_pt.system import own_files
from transformers_pt.text.inventories import check_subjects_file, write_subjects

logger = logging.getLogger(__name__)

_TABLES = {
    "labels": sheet.labels,
    "codebook_out": codebook.codebook,
    "points_out": codebook.points,
    "subjects_out": lambda results: codebook.codebook(results, [SUBJECT]),
}


@dataclass(frozen=True)
class WorkingFiles:
    NAMES = (*_TABLES, "checks_out")

    #: By the name of the option.
    paths: dict[str, Path]

    @classmethod
    def claimed(cls, names: Mapping[str, str | Path | None], read: Sequence[object]) -> "WorkingFiles":
        """Refused now, and not after the work. `read` is all that the run reads."""
        paths = {option: Path(name) for option, name in names.items() if name is not None}
        taken = [os.path.realpath(each) for each in read if isinstance(each, str | os.PathLike)]
        for option, path in paths.items():
            if os.path.realpath(path) in taken:
                raise FramesError(f"{path}: this run already reads or writes this file. Name another.")
            is_lines = option == "subjects_out" and not spreadsheet.is_table(path)
            (check_subjects_file if is_lines else spreadsheet.check_name)(path)
            if option == "checks_out" and path.suffix.lower() != ".xlsx":
                raise FramesError(f"{path}: the sheet of checks has several tabs. End its name in .xlsx.")
            own_files.claim(path)
            taken.append(os.path.realpath(path))
        return cls(paths)

    def check_room(self, discussions: Sequence[Discussion]) -> None:
        if path := self.paths.get("labels"):
            spreadsheet.check_size(path, *sheet.size(discussions))
        if (path := self.paths.get("subjects_out")) and len(discussions) != 1:
            ids = ", ".join(each.id for each in discussions[:10])
            raise FramesError(
                f"{path}: this file holds one discussion's subjects. Choose one with --discussion: {ids}."
            )

    def save(self, results: Sequence[Result], every: Sequence[Labelled], margin: float | None) -> None:
        """`every` has what each result is a view of. The `margin` sets the number of checks."""
        for option, path in self.paths.items():
            if option == "checks_out":
                check_sheet.save(results, every, margin, path)
                continue
            subjects = [code for result in results for code in result.codes if code.kind == SUBJECT]
            if option == "subjects_out" and not subjects:  # it still gets its report
                logger.warning("%s: not written, as no subject was found.", path)
                continue
            if spreadsheet.is_table(path):
                spreadsheet.save(_TABLES[option](results), path)
            else:
                write_subjects(Inventory(subjects, FOUND), path)
            logger.info("Wrote the %s to %s", option.removesuffix("_out"), path)
