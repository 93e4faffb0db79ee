"""Lines of a CSV file that are no rows: the rest of a cell whose line break was not quoted, or a footer."""

import logging
import re
from collections import Counter

from transformers_pt.core.errors import FramesError
from transformers_pt.readers.tables import contents
from transformers_pt.readers.tables.grids import Row

logger = logging.getLogger(__name__)

_NOTE = re.compile(
    r"[#(*]|(?:total|sources?|notes?|end of|exported|generated|printed|page \d)\b", re.IGNORECASE
)


def whole_rows(rows: list[Row], unit: str) -> list[Row]:
    """Without a footer. Where a line may continue the one above, joining them would be a guess."""
    width = len(rows[0][1]) if rows else 0
    whole = [cells for _, cells in rows[1:] if len(cells) == width]
    if width < 2 or not whole:
        return rows
    firsts = [cells[0].strip() for cells in whole]
    is_coded, is_written = (contents.mostly(test, firsts) for test in (contents.is_value, contents.is_wordy))
    is_tight = contents.mostly(lambda cell: cell[0] != " ", [cells[1] for cells in whole])
    labels = Counter(firsts)

    def is_stray(cells: list[str]) -> bool:
        first, is_short = cells[0].strip(), len(cells) < width
        is_prose = is_tight and len(cells) > 1 and all(cell.startswith(" ") for cell in cells[1:])
        if not first or contents.is_value(first) or not (is_short or is_prose):
            return False
        if is_written:  # the comment comes first, so its first line lacks the other cells
            return len(cells) == 1 and 2 * len(whole) > len(rows)
        return is_coded or (labels[first] <= (not is_short) and (len(cells) == 1 or contents.is_wordy(first)))

    strays = [at for at, (_, cells) in enumerate(rows) if at and is_stray(cells)]
    if not strays:
        return rows
    at = strays[0]
    (above, before), (number, cells) = rows[at - 1], rows[at]
    is_apart = number > above + 1 + sum(cell.count("\n") for cell in before)
    if len(strays) == len(rows) - at:
        if is_written and not is_apart and not _NOTE.match(cells[0]):
            return rows
        if is_apart or _NOTE.match(cells[0]):
            logger.warning("Passed over %s %d to the end: it is no row of the table.", unit, number)
            return rows[:at]
    raise FramesError(
        f"{unit} {number}: {cells[0].strip()[:40]!r} is no whole row of the table. If a cell goes on over "
        "several lines, put quotes around it. Otherwise give the line all its separators, or remove it."
    )
