"""The groups of each comment, from columns of its row."""

from collections import Counter
from collections.abc import Mapping, Sequence

from transformers_pt.analysis.views.choices import options
from transformers_pt.analysis.views.columns import MissingColumnError
from transformers_pt.core.discussion import Discussion
from transformers_pt.core.errors import FramesError
from transformers_pt.core.shares import BLANK
from transformers_pt.core.sheet import own_cells
from transformers_pt.readers import fields
from transformers_pt.readers.tables.roles import listed, matching, spelled
from transformers_pt.text.printable import one_line

MOST = 100

_SHOWN = 40  # characters of a column's name, before each of its groups


def read_groups(
    discussions: Sequence[Discussion], columns: Sequence[str], merged: Mapping[str, Mapping[str, str]]
) -> tuple[str, dict[str, dict[str, tuple[str, ...]]]]:
    """The columns' own names, and the groups by discussion and comment. See `Options.merged_values`."""
    if not columns:
        return "", {}
    read = dict(_column(discussions, column, merged) for column in columns)
    short = {name: name if len(name) <= _SHOWN else f"{name[:_SHOWN]}…" for name in read}
    if len(set(short.values())) < len(read):
        short = {name: name for name in read}
    rows = (
        tuple(
            f"{short[name]}: {group}" if len(read) > 1 else group
            for name, own in zip(read, row, strict=True)
            for group in own
        )
        for row in zip(*read.values(), strict=True)
    )
    return " and ".join(read), {each.id: {c.id: next(rows) for c in each.comments} for each in discussions}


def _column(
    discussions: Sequence[Discussion], column: str, merged: Mapping[str, Mapping[str, str]]
) -> tuple[str, list[list[str]]]:
    """Its name, and each comment's groups."""
    positions: dict[tuple[str, ...], int] = {}
    cells = []
    for discussion in discussions:
        for comment in discussion.comments:
            header, row = zip(*(comment.columns or own_cells(comment).items()), strict=True)
            if header not in positions:
                positions[header] = position(header, column, discussion)
            cells.append(_cell(header, row, positions[header]))
    name = next((one_line(header[at]) for header, at in positions.items()), "") or column
    groups = values(cells, name, merged.get(name) or merged.get(column, {}))
    if len(usual := {group for own in groups for group in own}) > MOST:
        raise FramesError(
            f"--by {column!r}: the column has {len(usual):,} different values, past the limit of {MOST} "
            "groups. Merge some on the review page, or add a column that sorts them into fewer."
        )
    return name, groups


def values(cells: Sequence[str], question: str, merged: Mapping[str, str]) -> list[list[str]]:
    """Each cell's groups. Case and spacing make no group."""
    into = {value.casefold(): group for value, group in merged.items()}
    found = (
        [one_line(fields.identifier(x) or BLANK) for x in own or [""]] for own in options(cells, question)
    )
    groups = [[into.get(each.casefold(), each) for each in own] for own in found]
    spellings = Counter(group for own in groups for group in own)
    usual = {each.casefold(): each for each in sorted(spellings, key=lambda x: (spellings[x], x.swapcase()))}
    return [list(dict.fromkeys(usual[each.casefold()] for each in own)) for own in groups]


def _cell(header: Sequence[str], row: Sequence[str], at: int) -> str:
    """KoboToolbox puts only spaces between the options, but follows the column with a 0 or 1 for each."""
    ticked, start = [], f"{header[at]}/"
    for name, cell in zip(header[at + 1 :], row[at + 1 :], strict=True):
        if not name.startswith(start):
            break
        ticked += [name.removeprefix(start)] * (fields.identifier(cell) in ("1", "True"))
    return "\n".join(ticked) or row[at]


def position(header: Sequence[str], column: str, discussion: Discussion) -> int:
    found = matching(header, column)
    if not found:
        columns = listed(header, range(len(header)))
        raise MissingColumnError(f"{discussion.id}: no column {column!r} (--by). The columns are {columns}.")
    if len(found) > 1:
        choices = " or ".join(spelled(header, at) for at in found[:10])
        raise FramesError(f"{discussion.id}: several columns are named {column!r}. Give --by {choices}.")
    return found[0]
