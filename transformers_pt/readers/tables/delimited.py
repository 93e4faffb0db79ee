"""Text as a table: cells between separators, or one comment a line."""

import csv
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice, pairwise
from typing import Any

from transformers_pt.core.errors import FramesError
from transformers_pt.readers import limits
from transformers_pt.readers.sources import Source, UnrecognisedError
from transformers_pt.readers.tables.broken_rows import whole_rows
from transformers_pt.readers.tables.grids import Grid, Row, from_rows
from transformers_pt.readers.tables.header import heads_one_column, under_header
from transformers_pt.readers.tables.questions import is_statement
from transformers_pt.readers.tables.roles import known_names

_SEPARATORS = ",\t;|"
_LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n)|[^\r\n]++")
_CONTROL = re.compile(r"[\0-\x08\x0e-\x19]")
_START = 2**18  # characters that show what kind of table it is


class _QuoteError(FramesError):
    pass


def from_text(text: str, source: Source, names: Collection[str]) -> Grid:
    unit, separator = f"{source.name}, line", separator_of(text, names)
    top = _top(text, separator, names)
    header = top[0][1] if top else []
    named = known_names(header, names)
    if is_binary("".join(header) if named else text):  # under a proper header, zeros are only dirt
        raise UnrecognisedError(
            f"{unit} 1: binary data, or text in an unusual encoding. "
            "Save the discussion as UTF-8 JSON or CSV, or as xlsx."
        )
    if top and not _has_columns(top, names):
        return _one_column(text, separator, top[0], source, names)
    try:
        rows = _rows(text, separator, source.name, names)
    except _QuoteError as error:
        raise error if named else UnrecognisedError(str(error)) from error
    width = len(header)
    cut = rows and len(rows[-1][1]) < width and text[-1] not in "\r\n"
    if cut and all(len(cells) >= width for _, cells in rows[:-1]):
        raise FramesError(
            f"{unit} {rows[-1][0]}: the last row is cut short. Save or download the file again."
        )
    return from_rows(unit, whole_rows(rows, unit))


def is_binary(text: str) -> bool:
    return len(_CONTROL.findall(text, 0, 2000)) > max(2, min(len(text), 2000) / 50)


def is_table(text: str) -> bool:
    """Whether a text has several columns all the way down, unlike a letter that opens with an address."""
    top = _top(text, separator_of(text, ()), ())
    if len(top) < 2 or not _has_columns(top, ()) or len(top[1][1]) < 2:
        return False
    return known_names(top[0][1], ()) > 0 or (len(top) > 2 and _is_even(top) and _is_tight(top))


def delimited(
    text: str, separator: str, *, name: str = "", strict: bool = False, quoting: Any = csv.QUOTE_MINIMAL
) -> Iterator[Row]:
    """The rows of the text in the file `name`. If `strict`, a stray quotation mark is an error."""
    csv.field_size_limit(max(csv.field_size_limit(), limits.MAX_BYTES))
    spaced = re.search(rf'{re.escape(separator)} "', text[: 2**16]) and f'{separator}"' not in text
    lines = (line[0] for line in _LINE.finditer(text))  # a StringIO would take four bytes a character
    reader = csv.reader(
        lines, delimiter=separator, quoting=quoting, strict=strict, skipinitialspace=bool(spaced)
    )
    number = 1
    try:
        for cells in reader:
            yield number, cells
            number = reader.line_num + 1
    except csv.Error as error:
        raise _QuoteError(
            f"{name}, line {number}: a quoted cell is not closed properly. "
            "The file is cut short, or a quotation mark inside a cell needs doubling."
        ) from error


def separator_of(text: str, names: Collection[str]) -> str:
    def fit(separator: str) -> tuple[int, bool, int]:
        """How well it splits the header: into known names, or like the rows below it."""
        if not (top := _top(text, separator, names)):
            return 0, False, 0
        header = top[0][1]
        several = _has_columns(top, names)
        return known_names(header, names) + several, several and _is_even(top), len(header) * several

    return max(_SEPARATORS, key=fit)


def _top(text: str, separator: str, names: Collection[str]) -> list[Row]:
    return list(islice(under_header(delimited(text[:_START], separator), names), 50))


def _is_even(top: list[Row]) -> bool:
    return 5 * sum(len(cells) == len(top[0][1]) for _, cells in top) >= 4 * len(top)


def _is_tight(top: list[Row]) -> bool:
    return any(cell[:1].strip() for _, cells in top[1:] for cell in cells[1:])


def _has_columns(top: list[Row], names: Collection[str]) -> bool:
    """Lines of prose have commas too, but unevenly and with a space after each."""
    header = top[0][1]
    others = [cell for cell in header[1:] if cell.strip()]
    if not others:
        return len(header) > 1 and _is_even(top) and _is_tight(top)
    if not all(cell.startswith(" ") for cell in others):
        is_sentence = is_statement(",".join(header).strip())  # with a number such as 1,000,000
        return (len(others) > 1 and not is_sentence) or _is_even(top) or known_names(header, names) > 0
    are_names = all(
        ("_" in cell or not cell.strip()[:1].islower()) and not is_statement(cell) for cell in header
    )
    known = known_names(header, names)
    return known > 1 or (_is_even(top) and (known > 0 or (are_names and len(top) > 1)))


def _rows(text: str, separator: str, name: str, names: Collection[str]) -> list[Row]:
    def split(**dialect: Any) -> list[Row]:
        rows = under_header(delimited(text, separator, name=name, **dialect), names)
        return list(islice(rows, limits.MAX_COMMENTS + 2))

    def unquoted() -> list[Row] | None:
        """Many tab-separated files never quote, so a cell may begin with a quotation mark."""
        rows = [] if separator in ",;" else split(quoting=csv.QUOTE_NONE)
        even = len({len(cells) for _, cells in rows}) == 1
        return rows if even and not any(cell.startswith('"') for cell in rows[0][1]) else None

    try:
        rows = split(strict=True)
    except _QuoteError:
        if plain := unquoted():
            return plain
        raise
    # Two stray quotation marks make one cell of the rows between them.
    swallowed = any("\n" in cell and separator in cell for _, cells in rows for cell in cells)
    return (swallowed and unquoted()) or rows


def _one_column(text: str, separator: str, first: Row, source: Source, names: Collection[str]) -> Grid:
    unit = f"{source.name}, line"
    if known_names(first[1][:1], names):
        rows = _rows(text, separator, source.name, names)
        return from_rows(unit, ((n, [separator.join(row) if any(row[1:]) else row[0]]) for n, row in rows))
    if source.suffix == ".json":
        raise UnrecognisedError(
            f"{unit} 1: expected JSON, but found {text.strip()[:60]!r}. Download it again."
        )
    lines = _paragraphs(_lines(text, separator)) if source.is_text_file else _lines(text, separator)
    if heads_one_column(lines[0][1][0].strip(), names, in_text_file=source.is_text_file):
        return from_rows(unit, lines)
    return headless(unit, lines)


def _lines(text: str, separator: str) -> list[Row]:
    """Cells, if a spreadsheet saved them, which quotes those with a comma or line break. Else lines."""
    with suppress(_QuoteError):
        rows = [row for row in delimited(text, separator, strict=True) if any(map(str.strip, row[1]))]
        if rows and not any(cell for _, cells in rows for cell in cells[1:]):
            return [(number, cells[:1]) for number, cells in rows]
    lines = enumerate((line[0] for line in _LINE.finditer(text)), 1)
    return [(number, [line]) for number, line in lines if line.strip()]


def _paragraphs(lines: list[Row]) -> list[Row]:
    """Comments with blank lines between them may be wrapped, so that most lines end inside a sentence."""
    filled = {number: cells[0].strip() for number, cells in lines}
    blocks: dict[int, list[str]] = {}
    for number, line in filled.items():
        if number - 1 not in filled:
            block = blocks[number] = []
        block.append(line)
    texts = blocks.values()
    breaks = [pair for block in texts for pair in pairwise(block)]
    wraps = sum(len(above) >= 30 and above[-1] not in ".!?" for above, _ in breaks)
    finished = sum(block[-1][-1] in ".!?" for block in texts)
    if len(blocks) < 2 or 2 * wraps <= len(breaks) or 2 * finished <= len(blocks):
        return lines
    return [(number, ["\n".join(block)]) for number, block in blocks.items()]


def headless(unit: str, lines: list[Row]) -> Grid:
    return replace(from_rows(unit, chain([(lines[0][0], ["text"])], lines)), headless=True)
