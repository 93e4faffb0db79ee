"""Which row is the header: the first one, unless that is a title or a note above the table."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, islice

from transformers_pt.readers.tables.contents import is_choice, is_value, is_wordy
from transformers_pt.readers.tables.grids import Row
from transformers_pt.readers.tables.questions import is_statement, names_answers
from transformers_pt.readers.tables.roles import TEXT_KEYS, key, known_names

_ROWS_ABOVE_HEADER = 30
_INSTRUCTION = re.compile(
    r"^(?:(?:please )?(?:tell us|describe|explain)|please list)\b|\? please ", re.IGNORECASE
)


def under_header(rows: Iterable[Row], names: Collection[str]) -> Iterator[Row]:
    """The header and the rows below it that are not empty. `names` are those that the user gave."""
    filled = (row for row in rows if any(map(str.strip, row[1])))
    top = list(islice(filled, _ROWS_ABOVE_HEADER))
    start = 0
    for at in range(1, len(top)):
        if _displaces(top[at:], top[start:at], names):
            start = at
    return chain(top[start:], filled)


def _displaces(below: Sequence[Row], above: Sequence[Row], given: Collection[str]) -> bool:
    """Whether the first row `below` is the header rather than the first one `above`.

    A usual name in a row is not enough, since "Comment" and "user" are values too.
    """
    row, header = _filled(below[0]), _filled(above[0])
    names, header_names = known_names(row, given), known_names(header, given)
    is_data = any(is_value(cell) and not known_names([cell], given) and key(cell)[:1] != "q" for cell in row)
    if "openendedresponse" in map(key, row) or (key(header[0]) == "respondentid" and not below[0][1][0]):
        return False  # SurveyMonkey's second header row
    if not names and set(map(key, header)) <= set(map(key, given)):
        return False  # the columns that were asked for, above cells that hold a separator
    if len(row) > max(len(_filled(each)) for each in above):
        if names > max(header_names, 1) or (names > header_names and not is_data and _is_tight(below[0])):
            return len(header) <= 2 or not header_names or names > 2
        is_note = len(header) <= 2 or 2 * len(header) <= len(row)
        is_whole = len(header) > 1 and any(key(cell) in TEXT_KEYS for cell in header)
        return is_note and not is_whole and not is_data and _heads_columns(below)
    if is_data or names <= header_names or len(above) > 4 or len(row) < len(header):
        return False
    is_note = any(is_value(cell) or cell.endswith(":") for cell in header) or below[0][0] > above[-1][0] + 1
    if is_note and not header_names and 2 * names >= len(row):
        return True
    has_text = any(key(cell) in TEXT_KEYS for cell in header)
    return names == len(row) and not has_text and (len(above) == 1 or _heads_numbers(below))


def _heads_numbers(rows: Sequence[Row]) -> bool:
    columns = zip(*(cells for _, cells in rows[1:]), strict=False)
    return any(all(cell.strip().isdigit() for cell in column) for column in columns)


def _filled(row: Row) -> list[str]:
    return [cell.strip() for cell in row[1] if cell.strip()]


def _is_tight(row: Row) -> bool:
    """A comma in a sentence has a space after it, and one between cells seldom has."""
    return not all(cell.startswith(" ") for cell in row[1][1:] if cell.strip())


def _heads_columns(rows: Sequence[Row]) -> bool:
    is_data = any(is_wordy(cell) and is_statement(cell) for cell in _filled(rows[0]))
    fitting = [row for row in rows[1:] if len(row[1]) == len(rows[0][1]) and len(_filled(row)) > 1]
    return _is_tight(rows[0]) and not is_data and 2 * len(fitting) >= len(rows) > 1


def heads_one_column(first: str, names: Collection[str], *, in_text_file: bool) -> bool:
    """Whether the first of some lines names them, or is a comment like the rest."""
    if known_names([first], names):
        return True
    is_name = len(first.split()) == 1 and not is_choice(first) and not is_wordy(first)
    is_label = first[-1] not in ".!。" and (is_name or names_answers(first))
    is_prompt = first[-1] in "?？:" or _INSTRUCTION.search(first) is not None
    return not in_text_file and (is_label or is_prompt)
