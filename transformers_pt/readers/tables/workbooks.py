"""The sheets of a workbook: xlsx, xlsb, xls or ods."""

import io
import logging
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from python_calamine import (
    CalamineSheet,
    CellError,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
    load_workbook,
)

from transformers_pt.core.errors import FramesError
from transformers_pt.readers import documents, limits
from transformers_pt.readers.tables import workbook_xml
from transformers_pt.readers.tables.delimited import headless
from transformers_pt.readers.tables.grids import Grid, cell, from_rows
from transformers_pt.readers.tables.header import heads_one_column, under_header

logger = logging.getLogger(__name__)


class _Sheet(NamedTuple):
    title: str
    #: The filled cells of each row, by row number and column.
    cells: dict[int, dict[int, str]]
    merges: list[workbook_xml.Merge]


def recognises(content: bytes) -> bool:
    return content.startswith((documents.ZIP, documents.OLD_OFFICE))


def from_workbook(content: bytes, name: str, names: Collection[str]) -> list[Grid]:
    """A grid for each sheet that is neither empty nor hidden. An error such as #N/A is read as that text."""
    try:
        documents.refuse(content, name)
        sheets = list(_sheets(content, name))
    except (FramesError, KeyboardInterrupt):
        raise
    except PasswordError as error:
        raise documents.encrypted(name) from error
    except BaseException as error:  # a panic in the parser is no Exception
        if "Cell limit" in str(error):
            raise limits.too_wide(name) from error
        raise FramesError(
            f"{name}, within its {len(content):,} bytes: the workbook is cut short or damaged ({error}). "
            "Save or download it again."
        ) from error
    return [_grid(sheet, name, names) for sheet in sheets if sheet.cells]


def _sheets(content: bytes, name: str) -> Iterator[_Sheet]:
    content, merges = workbook_xml.prepared(content, name)
    with load_workbook(io.BytesIO(content)) as workbook:
        for each in workbook.sheets_metadata:
            if each.visible != SheetVisibleEnum.Visible:
                logger.warning("Passed over %s, sheet %r: it is hidden.", name, each.name)
            elif each.typ == SheetTypeEnum.WorkSheet:
                sheet = workbook.get_sheet_by_name(each.name, load_merged_cells=not merges)
                own = merges.get(each.name, []) if merges else sheet.merged_cell_ranges
                yield _Sheet(each.name, _cells(sheet), own)


def _cells(sheet: CalamineSheet) -> dict[int, dict[int, str]]:
    rows = {}
    table: Sequence[Sequence[object]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    for number, values in enumerate(table, 1):
        if filled := {at: text for at, value in enumerate(values) if value != "" and (text := _text(value))}:
            rows[number] = filled
    return rows


def _text(value: object) -> str:
    """A workbook stores every number as a fraction."""
    if isinstance(value, CellError):
        return value.value
    return cell(int(value) if isinstance(value, float) and value.is_integer() else value)


def _grid(sheet: _Sheet, name: str, names: Collection[str]) -> Grid:
    """Only the columns that hold something, so that a stray cell far to the right costs one column."""
    unit, cells = f"{name}, sheet {sheet.title!r}, row", sheet.cells
    used = sorted(set().union(*cells.values()))
    limits.check_table(len(cells) - 1, len(used), f"{unit} {max(cells)}")
    rows = list(under_header(((n, [row.get(at, "") for at in used]) for n, row in cells.items()), names))
    is_headless = len(used) == 1 and not heads_one_column(rows[0][1][0], names, in_text_file=False)
    grid = headless(unit, rows) if is_headless else from_rows(unit, rows)
    merged = {
        (number, used.index(at)): value
        for (top, at), (bottom, _) in sheet.merges
        if top >= grid.header_number and (value := cells.get(top + 1, {}).get(at))
        for number in range(top + 2, min(bottom + 1, rows[-1][0]) + 1)
    }
    return replace(grid, sheet=sheet.title, merged=merged)
