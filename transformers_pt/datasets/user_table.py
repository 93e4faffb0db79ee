"""Labelled tables that users bring, read as leniently as their discussions are."""

import logging
import re
from collections.abc import Collection, Sequence
from pathlib import Path

import pandas as pd

from transformers_pt.core.errors import FramesError
from transformers_pt.readers.sources import Source
from transformers_pt.readers.tables import delimited, grids, workbooks
from transformers_pt.readers.tables.grids import Grid
from transformers_pt.readers.tables.roles import key

logger = logging.getLogger(__name__)

#: What a failed formula leaves, in a spreadsheet of any language.
_ERROR = re.compile(
    r"'?(?:#[¡¿]?[^\W\d_][\w/. ]{1,15}[!?]|#[NН][/.]?[A-ZД]\.?|#GETTING_DATA|#UNCALCULATED!.*|Err:\d{3})"
)


def read_table(
    path: Path | pd.DataFrame, required: Sequence[str], optional: Sequence[str] = ()
) -> pd.DataFrame:
    """A CSV, workbook or DataFrame as text, indexed by each row's place for messages ("x.csv, line 3").

    A column is asked for as "name" or "name|other name", and comes back under the first name.
    Required columns must have no empty cell. A workbook's sheets follow one another.
    """
    choices = [wanted.split("|") for wanted in (*required, *optional)]
    tables, refusals = [], []
    for grid in read_grids(path, {name for names in choices for name in names}):
        found = {at: names[0] for names in choices if (at := _position(grid, names)) is not None}
        if lacking := [names for names in choices[: len(required)] if names[0] not in found.values()]:
            wanted = " or ".join(map(repr, lacking[0]))
            refusals.append(f"{grid.place()}: no column is named {wanted}. Found: {', '.join(grid.header)}.")
        elif not grid.rows:
            refusals.append(f"{grid.place()}: the table has no rows under its header.")
        else:
            others = {at: x for at, x in enumerate(grid.header) if x not in found.values()}
            tables.append(as_table(grid, dict(sorted((others | found).items()))))
    if not tables:
        raise FramesError(refusals[0])
    for each in refusals:
        logger.warning("Passed over %s", each)
    table = pd.concat(tables).fillna("")
    for names in choices[: len(required)]:
        refuse(table[names[0]] == "", f"the {names[0]} is empty.")
    return table


def read_grids(path: Path | pd.DataFrame, known: Collection[str]) -> list[Grid]:
    """One, or one for each sheet of a workbook. `known` are names that mark a header."""
    if isinstance(path, pd.DataFrame):
        return [grids.from_frame(path)]
    source = Source.at(path)
    content = source.content()
    if workbooks.recognises(content) and (sheets := workbooks.from_workbook(content, source.name, known)):
        return sheets
    with source.decoded(content) as text:
        return [delimited.from_text(text, source, known)]


def as_table(grid: Grid, names: dict[int, str]) -> pd.DataFrame:
    """The columns at those positions, under those names. Of two with one name, the first stays."""
    places = [grid.place(row) for row in range(len(grid.rows))]
    table = pd.DataFrame(grid.rows, places, range(len(grid.header)), dtype=object)
    table = table[list(names)].rename(columns=names)
    return table.loc[:, ~table.columns.duplicated()]


def _position(grid: Grid, names: Sequence[str]) -> int | None:
    for name in names:
        alike = [at for at, each in enumerate(grid.header) if key(each) == key(name)]
        if len({tuple(grid.column(at)) for at in alike}) > 1:
            raise FramesError(f"{grid.place()}: several columns are named {name!r}. Rename all but one.")
        if alike:
            return alike[0]
    return None


def refuse(bad: pd.Series, cause: str) -> None:
    """Fail at the first row of a `read_table` table that is marked bad."""
    if bad.any():
        raise FramesError(f"{bad.idxmax()}: {cause}")


def refuse_errors(table: pd.DataFrame) -> None:
    for name, cells in table.items():
        if len(errors := cells[cells.map(_ERROR.fullmatch).astype(bool)]):
            raise FramesError(
                f"{errors.index[0]}: the cell under {name!r} holds {errors.iloc[0]}, which a formula "
                "with no result leaves. Type its value."
            )
