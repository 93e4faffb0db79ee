"""Which comment each row of an edited sheet of labels stands for.

By then the rows may have been sorted or thinned out, and a spreadsheet may have rewritten dates and numbers.
"""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from transformers_pt.core import sheet
from transformers_pt.core.discussion import Comment, Discussion
from transformers_pt.core.errors import FramesError
from transformers_pt.readers import fields

#: A row's cells, by column.
Cells = Mapping[str, str]

_DATE = re.compile(r"\d{1,4}([-/.])\w{1,3}\1\d{1,4}(?: [\d:]+)?|\d\d?[-. ]+[^\W\d]{3,4}|[^\W\d]{3}[- ]\d\d")
_INTACT = 0.9  # the share of a column's cells that must have come back as they were written


class Source(NamedTuple):
    discussion: str
    comment: Comment
    cells: Cells
    #: It is one of the discussion's `other_rows`.
    is_other: bool


def matched(rows: Mapping[str, Cells], discussions: Sequence[Discussion], name: str) -> dict[str, Source]:
    """By the place of each row that stands for one. No two rows get the same."""
    header = next(iter(rows.values())).keys()
    by_marker: dict[str, dict[str, Cells]] = defaultdict(dict)
    for place, row in rows.items():
        by_marker[_plain(row.get(sheet.SUBJECT, ""))][place] = row
    pools = defaultdict(list)
    for each in discussions:
        text, own_id = (sheet.column_of(role, each) for role in ("text", "id"))
        marker = next((x for x in (_plain(each.id), _plain(text or "")) if x in by_marker), "")
        pools[marker, text if text in header else None, own_id if own_id in header else None].append(each)
    if sheet.SUBJECT not in header and len({sheet.subject(x) for x in discussions if sheet.is_part(x)}) > 1:
        raise FramesError(f"{name}: the column {sheet.SUBJECT!r} is missing. It tells the questions apart.")
    found: dict[str, Source] = {}
    for (marker, text, own_id), pool in pools.items():
        waiting = {place: row for place, row in by_marker[marker].items() if place not in found}
        if waiting and (text or own_id):
            found |= _Pool(pool, text, own_id).match(waiting)
    return found


class _Pool:
    def __init__(self, discussions: Sequence[Discussion], text: str | None, own_id: str | None) -> None:
        self._text, self._id = text, own_id
        self._sources = [
            Source(each.id, comment, self._compared(sheet.own_cells(comment)), is_other)
            for each in discussions
            for is_other, comments in ((False, each.comments), (True, each.other_rows))
            for comment in comments
        ]

    def match(self, typed: Mapping[str, Cells]) -> dict[str, Source]:
        rows = {place: self._compared(row) for place, row in typed.items()}
        free, found = dict(enumerate(self._sources)), dict[str, Source]()
        for columns in self._keys(rows):
            index = defaultdict(list)
            for at, source in reversed(free.items()):
                reason = source.comment.withdrawn if source.is_other else None
                index[reason, *(source.cells.get(column, "") for column in columns)].append(at)
            for place, row in rows.items():
                key = tuple(map(row.get, columns))
                alike = index.get((row.get("status", ""), *key)) or index.get((None, *key))
                if place not in found and alike and self._agree(row, free[alike[-1]].cells, columns):
                    found[place] = free.pop(alike.pop())
        return found

    def _keys(self, rows: Mapping[str, Cells]) -> Iterator[list[str]]:
        """The columns to compare, from the strictest choice to the loosest."""
        telling = [column for column in (self._text, self._id) if column]
        intact = []
        for column in next(iter(rows.values())):
            written = {source.cells[column] for source in self._sources if column in source.cells}
            if sum(row[column] in written for row in rows.values()) >= _INTACT * len(rows):
                intact.append(column)
        yield [*telling, *intact]
        yield [telling[0], *intact]
        yield telling
        yield from ([column] for column in telling)

    def _agree(self, row: Cells, cells: Cells, compared: Sequence[str]) -> bool:
        if self._id is None:
            return True
        typed, own = row[self._id], cells.get(self._id, "")
        if self._text not in compared:
            return bool(own)
        return typed == own or bool(_DATE.fullmatch(typed)) or _is_rounded(typed, own)

    def _compared(self, cells: Cells) -> dict[str, str]:
        return {name: (sheet.folded if name == self._text else _plain)(cell) for name, cell in cells.items()}


def _plain(cell: str) -> str:
    """The apostrophe is ours: it keeps a cell from being a formula."""
    return (fields.identifier(cell[:200].lstrip("'")) or "").casefold()


def _is_rounded(typed: str, own: str) -> bool:
    """As 007 comes back as 7, 1.10 as 1.1, and a long number as 1.23457E+17."""
    try:
        return math.isclose(
            float(typed.replace(",", ".")), float(own), rel_tol=1e-2 if "e" in typed else 1e-14
        )
    except ValueError:
        return False
