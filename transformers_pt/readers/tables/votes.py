"""Each row's votes: from one column, or from a pair for and against."""

import logging
import re

from transformers_pt.readers import fields
from transformers_pt.readers.tables.table import Table
from transformers_pt.readers.vote_pairs import balance

logger = logging.getLogger(__name__)

_FRACTION = re.compile(r"-?\d+\.\d?[1-9]")


def of_rows(table: Table) -> list[int | None]:
    if "votes" not in table.cells:
        return [balance(zip(table.grid.header, row, strict=True)) for row in table.grid.rows]
    cells = table.column("votes")
    if any(map(_FRACTION.fullmatch, cells)):  # beside 1.2, 3.125 is no 3,125
        cells = [re.sub(r"^-?\d+\.\d{3}$", r"\g<0>0", cell) for cell in cells]
    counts = [fields.count(cell) if cell else None for cell in cells]
    if bad := [index for index, cell in enumerate(cells) if cell and counts[index] is None]:
        message = "%s: %r is not a number of votes. %d such comments are read without votes."
        logger.warning(message, table.grid.place(bad[0]), cells[bad[0]][:40], len(bad))
    return counts
