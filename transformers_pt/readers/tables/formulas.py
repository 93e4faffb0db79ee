"""Formulas that have no stored value, as in a workbook that a program wrote and Excel never saved."""

import logging
from collections.abc import Iterator

from transformers_pt.core.errors import FramesError
from transformers_pt.readers.tables import consent, contents, moderation, questions
from transformers_pt.readers.tables.grids import UNCALCULATED, Grid
from transformers_pt.readers.tables.roles import TEXT_KEYS, key
from transformers_pt.readers.tables.table import Table

logger = logging.getLogger(__name__)


def check_answers(grid: Grid) -> None:
    """Before the columns get roles, since a question that holds only such formulas would get none."""
    for at, message in _found(grid):
        name = grid.header[at]
        is_text = key(name) in TEXT_KEYS or questions.is_prompt(name) or questions.is_code(name)
        if is_text and contents.mostly(lambda cell: cell.startswith(UNCALCULATED), grid.column(at)):
            raise FramesError(message)


def check_others(table: Table) -> None:
    """Refuse one that decides how comments are read. A comment that is one is reported as dropped."""
    for at, message in _found(table.grid):
        name = table.grid.header[at]
        decides = consent.refusing(name, ["Yes"]) or moderation.is_verdict(name)
        if decides or at in table.positions.values() or name.startswith(UNCALCULATED):
            raise FramesError(message)
        logger.warning("%s", message)


def _found(grid: Grid) -> Iterator[tuple[int, str]]:
    for at, name in enumerate(grid.header if grid.sheet else ()):
        if first := next((cell for cell in (name, *grid.column(at)) if cell.startswith(UNCALCULATED)), ""):
            place = f"{grid.unit.removesuffix('row')}cell {first.removeprefix(UNCALCULATED)}"
            yield at, f"{place}: the formula has no stored value. Open the workbook in Excel, and save it."
