"""Which columns of an edited sheet hold the labels. A user may have retyped a header, or added a column."""

import re
from collections.abc import Collection, Mapping, Sequence
from difflib import get_close_matches

import pandas as pd

from transformers_pt.core.discussion import Discussion
from transformers_pt.core.errors import FramesError
from transformers_pt.core.labels import KEPT
from transformers_pt.core.sheet import (
    LABELS,
    NUMBER,
    SUBJECT,
    WRITTEN,
    column_of,
    folded,
    own_cells,
    says_kept,
)
from transformers_pt.datasets.user_table import as_table
from transformers_pt.readers.tables.grids import Grid

_NAMES = {
    "status": ("status", "statuses"),
    "stance": ("stance", "stances", "side", "sides"),
    "frames": ("frames", "frame"),
    "points": ("points", "point"),
}


def labelled(
    grid: Grid, discussions: Sequence[Discussion], values: Mapping[str, Collection[str]]
) -> tuple[pd.DataFrame, list[str]]:
    """The sheet under the names that we wrote, and warnings. `values` are those that a label can have."""
    written = [
        SUBJECT,
        NUMBER,
        WRITTEN,
        *(x for each in discussions for c in each.comments[:1] for x in own_cells(c)),
    ]
    names, free = dict[int, str](), dict(enumerate(grid.header))
    for spelt in (str, folded):  # the exact spellings are paired first
        for name in dict.fromkeys(written):
            alike = [at for at, each in free.items() if spelt(each) == spelt(name)]
            if alike and name not in names.values():
                names[alike[0]] = name
                del free[alike[0]]
    ids = {column_of("id", each) or "" for each in discussions}
    for at in [at for at, name in free.items() if folded(name) == "id"][:1]:
        if len(ids) == 1 and not ids & {"", *names.values()}:  # typed for a column such as Respondent
            names[at] = ids.pop()
            del free[at]
    if not names:  # notes, say, or a pivot table
        return pd.DataFrame(), []
    warnings = []
    for label in LABELS:
        alike = [at for at, name in free.items() if folded(name) in _NAMES[label]]
        if label == "status":
            alike = [at for at in alike if not _is_from_input(grid, at, discussions)]
        if alike:
            names[ours := _ours(grid, alike, label)] = label
            told = f"the labels are read from {free[ours]!r}, and not from"
            warnings += [f"{grid.place()}: {told} {free[at]!r}." for at in alike if at != ours]
        free = {at: name for at, name in free.items() if folded(name) not in _NAMES[label]}
    if missing := [label for label in LABELS if label not in names.values()]:
        _refuse_renamed(grid, free, missing, values)
        if free and len(missing) == 1:
            others = ", ".join(map(repr, list(free.values())[:3]))
            warnings.append(f"{grid.place()}: no column is named {missing[0]!r}, and {others} is not read.")
    return as_table(grid, dict(sorted(names.items()))), warnings


def _is_from_input(grid: Grid, at: int, discussions: Sequence[Discussion]) -> bool:
    """As where labels were added to the input itself, whose own Status says "Complete"."""
    comments = (c for each in discussions for c in (*each.comments, *each.other_rows))
    given = {folded(cell) for c in comments for name, cell in c.columns if name == grid.header[at]}
    return bool(given) and KEPT not in given and set(map(folded, grid.column(at))) <= given


def _ours(grid: Grid, alike: Sequence[int], label: str) -> int:
    """Any word under `status` drops a comment, so a column spelt otherwise must show that it is ours."""
    exact = [at for at in alike if grid.header[at] == label]
    likely = [at for at in alike if label != "status" or any(map(says_kept, grid.column(at)))]
    for chosen in (likely, exact):
        if len(chosen) == 1:
            return chosen[0]
    if len(alike) == 1:
        raise FramesError(
            f"{grid.place()}: the column {grid.header[alike[0]]!r} would drop every comment that it names. "
            "If that is meant, name it 'status'. If the column is your own, give it another name."
        )
    named = " and ".join(repr(grid.header[at]) for at in alike[:5])
    raise FramesError(f"{grid.place()}: {named} could each hold the {label}. Rename all but one.")


def _refuse_renamed(
    grid: Grid, free: Mapping[int, str], missing: Sequence[str], values: Mapping[str, Collection[str]]
) -> None:
    """A column that is named nearly as a missing label is, or that holds its values."""
    for at, name in free.items():
        words = re.findall(r"[^\W_]+", name.casefold())
        cells = [folded(re.split(r"[;|\n]", cell)[0]) for cell in grid.column(at) if cell]
        for label in missing:
            is_named_so = any(get_close_matches(word, _NAMES[label][:2], cutoff=0.8) for word in words)
            held = sum(cell in values.get(label, ()) for cell in cells if cell)
            if cells and (is_named_so or 2 * held > len(cells)):
                raise FramesError(
                    f"{grid.place()}: no column is named {label!r}, but {name!r} looks like it. "
                    f"Name it {label!r}, or delete it if it holds no corrections."
                )
