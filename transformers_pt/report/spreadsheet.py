"""A table as a CSV or xlsx file, in which nothing that a user wrote is a formula."""

import csv
import io
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from transformers_pt.core.errors import FramesError
from transformers_pt.core.sheet import CREATOR, LABELS, WRITTEN
from transformers_pt.report.csv import cell, fitted
from transformers_pt.report.sheet import Table
from transformers_pt.system import own_files

_SUFFIXES = (".csv", ".xlsx")
#: Those that read the same after a spreadsheet has made numbers of them.
_NUMBER = re.compile(r"0|-?[1-9]\d{0,10}|-?(?:0|[1-9]\d{0,8})\.\d{0,5}[1-9]")
_MOST_ROWS, _MOST_COLUMNS = 2**20 - 1, 2**14
_WIDTHS = 10, 60  # characters


def is_table(path: Path) -> bool:
    return path.suffix.lower() in _SUFFIXES


def check_name(path: Path) -> None:
    if not is_table(path):
        raise FramesError(f"{path}: the name does not say which format to write. End it in .csv or .xlsx.")


def check_size(path: Path, rows: int, columns: int) -> None:
    for size, most, unit in ((rows, _MOST_ROWS, "rows"), (columns, _MOST_COLUMNS, "columns")):
        if size > most and _is_workbook(path):
            raise FramesError(
                f"{path}: a worksheet holds at most {most:,} {unit}, and this needs {size:,}. "
                "End the name in .csv."
            )


def save(table: Table, path: Path) -> None:
    check_size(path, len(table.rows), len(table.header))
    if _is_workbook(path):
        save_tabs({"labels" if "status" in table.header else "codes": table}, path)
        return
    text = io.StringIO()
    csv.writer(text).writerows(
        [each if _NUMBER.fullmatch(each) else cell(each) for each in row]
        for row in (table.header, *table.rows)
    )
    own_files.write_text(path, "\ufeff" + text.getvalue())  # without the mark, Excel reads a legacy encoding


def _is_workbook(path: Path) -> bool:
    return path.suffix.lower() == ".xlsx"


def save_tabs(tables: Mapping[str, Table], path: Path) -> None:
    with own_files.OwnFiles(path.parent).replacing(path.name) as scratch:
        scratch.write_bytes(workbook(tables))


def workbook(tables: Mapping[str, Table]) -> bytes:
    """A tab for each. It is made in memory, so that no temporary file holds the responses."""
    from xlsxwriter import Workbook

    content = io.BytesIO()
    with Workbook(content, {"in_memory": True}) as book:
        book.set_properties({"author": CREATOR})
        for name, table in tables.items():
            _fill(book.add_worksheet(name), table, book)
    return content.getvalue()


def _fill(page: Any, table: Table, book: Any) -> None:
    page.freeze_panes(1, 0)
    page.autofilter(0, 0, len(table.rows), len(table.header) - 1)
    look = {"text_wrap": True, "valign": "top"} if table.is_wrapped else {}
    plain, typed = book.add_format(look), book.add_format(look | {"num_format": "@"})
    quoted = book.add_format(look | {"quote_prefix": True})  # so it stays text when the user edits the cell
    theirs, ours = (book.add_format({"bold": True, "bg_color": x}) for x in ("#EEEEEE", "#FBEDB7"))
    for at, name in enumerate(table.header):
        longest = max([len(name) + 3, *(len(row[at]) for row in table.rows[:200])])
        width = min(max(longest + 1, _WIDTHS[0]), _WIDTHS[1])
        # In a column of text, Excel makes no decimal of "1,10" and no date of "3/4".
        page.set_column(at, at, width, typed if name in table.hints else None, {"hidden": name == WRITTEN})
        page.write_string(0, at, _text(name), ours if name in (*LABELS, *table.hints) else theirs)
        if name in table.hints:
            page.data_validation(
                1, at, len(table.rows), at, {"validate": "any", "input_message": table.hints[name]}
            )
        for number, value in enumerate((row[at] for row in table.rows), 1):
            if name not in table.texts and _NUMBER.fullmatch(value):
                page.write_number(number, at, float(value), plain)
            elif value:
                style = quoted if value[0] in "=+-@" else None if name == WRITTEN else plain
                page.write_string(number, at, _text(value), style)


def _text(value: str) -> str:
    """XlsxWriter would take a text from <r> to </r> for XML of its own, and write it unescaped."""
    text = fitted(value)
    return f"{text} " if text.startswith("<r>") else text
