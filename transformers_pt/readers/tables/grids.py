"""Cells under a header: what every kind of table becomes."""

import math
import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import TYPE_CHECKING, Any, NamedTuple

from transformers_pt.core.errors import FramesError
from transformers_pt.readers import fields, limits
from transformers_pt.readers.sources import UnrecognisedError

if TYPE_CHECKING:
    import pandas as pd

#: A line or row number, and the cells there.
Row = tuple[int, list[str]]

#: With the cell's name after it, this stands for a formula that has no stored value.
UNCALCULATED = "#UNCALCULATED!"

_LIKE_THOUSANDS = re.compile(r"-?\d{1,3}\.\d{3}")


class Nest(NamedTuple):
    """Where a row stood in nested JSON."""

    #: Its id, if it has none of its own and the nesting needs one.
    name: str
    #: The row that it answers.
    above: int | None
    #: The fields of the post or wrapper around it, by dotted path.
    around: Mapping[str, str]


@dataclass(frozen=True)
class Grid:
    """Every row is as wide as the header, and none is empty."""

    #: With a number after it, a place for messages: "thread.csv, line".
    unit: str
    header_number: int
    header: list[str]
    numbers: list[int]
    rows: list[list[str]]
    #: One for each row, or none at all.
    nests: list[Nest] = field(default_factory=list)
    #: The source is lines of text, and the header is made up.
    headless: bool = False
    #: Its name in a workbook.
    sheet: str = ""
    #: The cells that are empty because they are merged with one above, by row number and column.
    merged: Mapping[tuple[int, int], str] = field(default_factory=dict)

    def place(self, index: int | None = None) -> str:
        """Where a row is, or else the header."""
        return f"{self.unit} {self.header_number if index is None else self.numbers[index]}"

    def column(self, at: int) -> list[str]:
        return [row[at] for row in self.rows]

    def unmerged(self, but: Collection[int | None]) -> "Grid":
        """With a merged cell's value in each of its rows."""
        rows = [
            [cell if at in but else self.merged.get((number, at), cell) for at, cell in enumerate(row)]
            for number, row in zip(self.numbers, self.rows, strict=True)
        ]
        return replace(self, rows=rows, merged={})


def cell(value: Any) -> str:
    """A value from a source that has types. The number 3.125 must not read like a typed 3,125."""
    if isinstance(value, float):
        written = "" if math.isnan(value) else str(value)
        return written + "0" if _LIKE_THOUSANDS.fullmatch(written) else written
    return "" if value is None else fields.text(str(value))


def from_rows(unit: str, rows: Iterable[Row]) -> Grid:
    """The first row is the header. Columns at the right with neither a name nor a cell are left out."""
    remaining = iter(rows)
    header_number, names = next(remaining, (1, []))
    if not names:
        raise UnrecognisedError(f"{unit} 1: the table is empty.")
    header = _trimmed([fields.text(name) for name in names])
    grid = Grid(unit, header_number, header, [], [])
    width = len(header)
    for number, written in remaining:
        cells = _trimmed([each.strip() for each in written])
        if len(cells) > len(names):
            raise FramesError(
                f"{unit} {number}: {len(written)} cells under a header of {len(names)}. "
                "Put quotes around a cell that holds the separator."
            )
        if cells and cells != header:  # tables joined by `cat` repeat their header
            grid.numbers.append(number)
            grid.rows.append(cells)
            width = max(width, len(cells))
            limits.check_table(len(grid.rows), width, f"{unit} {number}")
    if grid.rows and _is_total(grid.rows[-1]):
        del grid.rows[-1], grid.numbers[-1]
    for cells in (header, *grid.rows):
        cells.extend([""] * (width - len(cells)))
    return grid


def _is_total(cells: list[str]) -> bool:
    label, *sums = filter(None, cells)
    is_label = label.lower().rstrip(":") in ("total", "totals", "grand total", "sum")
    numbers = (fields.count(each) is not None or each.startswith(UNCALCULATED) for each in sums)
    return is_label and bool(sums) and all(numbers)


def _trimmed(cells: list[str]) -> list[str]:
    while cells and not cells[-1]:
        cells.pop()
    return cells


def from_frame(frame: "pd.DataFrame") -> Grid:
    limits.check_table(len(frame), len(frame.columns), "the DataFrame")
    named_levels = [name for name in frame.index.names if name and name not in frame.columns]
    if named_levels:
        frame = frame.reset_index(named_levels)
    values = frame.astype(object).where(frame.notna(), "").itertuples(index=False, name=None)
    rows = ([cell(value) for value in row] for row in chain([frame.columns], values))
    return from_rows("the DataFrame, row", enumerate(rows))
