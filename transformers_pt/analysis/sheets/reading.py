"""The sheet of labels, read back after a user has edited it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from transformers_pt.analysis.sheets.columns import labelled
from transformers_pt.analysis.sheets.rows import Cells, Source, matched
from transformers_pt.core.discussion import Comment, Discussion
from transformers_pt.core.errors import FramesError
from transformers_pt.core.frames import Frame
from transformers_pt.core.labels import KEPT
from transformers_pt.core.sheet import LABELS, WRITTEN, column_of, folded, says_kept
from transformers_pt.core.written import Written, parsed
from transformers_pt.datasets.user_table import read_grids, refuse_errors
from transformers_pt.text.printable import one_line

_STANCES = {
    **dict.fromkeys(("pro", "for", "support"), "pro"),
    **dict.fromkeys(("con", "against", "oppose"), "con"),
    **dict.fromkeys(("none", "neutral", "takesnoside"), "none"),
    **dict.fromkeys(("unclear", "cannottell"), "unclear"),
    "": None,
}
NOTHING = ("", "none", "other")
#: What a lookup leaves in a cell, or a reviewer types of a row that is right. Neither is a reason to drop it.
_NO_REASON = re.compile(
    r"\d*|n[ad]|nan|null|none|true|false|y|yes|ok|okay|fine|good|right|correct(?:ed)?|checked|done|seen"
    r"|reviewed|verified|confirmed|edited|changed|fixed|valid|complete(?:d)?|(?:includ|restor|approv)ed?"
    r"|(?:accept|count|retain)(?:ed)?|todo|tbc|tbd"
)
_MOST_NAMED = 10


class Row(NamedTuple):
    """None is a label on which the sheet says nothing."""

    #: For messages, such as "labels.csv, line 3".
    place: str
    comment: str
    status: str | None
    stance: str | None
    #: The cell as typed.
    frames: str | None
    #: Wordings or cluster numbers, as typed.
    points: tuple[str, ...] | None
    #: What was written in the row and, if that was corrected already, the models' own label.
    written: Written | None
    found: Written | None


class Sheet(NamedTuple):
    #: By discussion id.
    rows: dict[str, list[Row]]
    #: They name whatever was not used.
    warnings: list[str]


def read_sheet(
    source: str | Path | pd.DataFrame, discussions: Sequence[Discussion], frames: Iterable[Frame]
) -> Sheet:
    sheet = Sheet(defaultdict(list), [])
    names = {folded(name) for each in frames for name in (each.id, each.label)}
    for rows, sources in _tabs(source, discussions, names, sheet.warnings):
        for place, cells in rows.items():
            if place in sources and not (each := sources[place]).is_other:
                sheet.rows[each.discussion].append(_row(place, cells, each.comment))
        sheet.warnings.extend(_strays([place for place in rows if place not in sources], rows, discussions))
    return sheet


def _tabs(
    source: str | Path | pd.DataFrame,
    discussions: Sequence[Discussion],
    frames: set[str],
    warnings: list[str],
) -> list[tuple[dict[str, Cells], dict[str, Source]]]:
    """The rows of each sheet that has labels, and the comments that they stand for."""
    name = "the corrections" if isinstance(source, pd.DataFrame) else str(source)
    values = {"status": {KEPT}, "stance": set(_STANCES), "frames": set(frames)}
    sheets, refusals = [], []
    for grid in read_grids(source if isinstance(source, pd.DataFrame) else Path(source), LABELS):
        table, doubts = labelled(grid, discussions, values)
        rows: dict[str, Cells] = table.to_dict("index")
        if table.columns.empty:
            refusals.append(f"{grid.place()}: it has none of the input's columns.")
        elif not set(LABELS) & set(table):
            refusals.append(f"{grid.place()}: it has none of the columns {', '.join(LABELS)}.")
        elif not rows:
            refusals.append(f"{grid.place()}: the table has no rows under its header.")
        elif not (sources := matched(rows, discussions, name)):
            refusals.append(f"{grid.place()}: no row matches a comment.")
        else:
            refuse_errors(table.loc[list(sources)].filter(LABELS))
            sheets.append((rows, sources))
            warnings += doubts
    if not sheets:
        raise FramesError(
            f"{' '.join(refusals[:_MOST_NAMED])} Start from the sheet that --labels writes for this input, "
            "and keep its id or text column."
        )
    warnings += [f"Passed over {each}" for each in refusals]
    return sheets


def _strays(
    places: Sequence[str], rows: Mapping[str, Cells], discussions: Sequence[Discussion]
) -> Iterator[str]:
    """Without their texts, which may not be for publication: a report shows its warnings."""
    for place in places[:_MOST_NAMED]:
        own_id = one_line(rows[place].get(column_of("id", discussions[0]) or "", ""))[:40]
        named = f"{place} ({own_id!r})" if own_id else place
        yield f"{named} matches no comment, or one that another row has taken."
    if more := places[_MOST_NAMED:]:
        yield f"{len(more):,} more rows match no comment, from {more[0]} on."


def stance_in(cell: str, place: str) -> str | None:
    if folded(cell) not in _STANCES:
        raise FramesError(f"{place}: the stance {cell[:40]!r} should be pro, con, none or unclear.")
    return _STANCES[folded(cell)]


def _row(place: str, cells: Cells, comment: Comment) -> Row:
    points = [one_line(each).lstrip("'") for each in re.split(r"[|\n]", cells.get("points", ""))]
    return Row(
        place,
        comment.id,
        _status(cells.get("status", ""), place),
        stance_in(cells.get("stance", ""), place),
        cells.get("frames"),
        tuple(each for each in points if folded(each) not in NOTHING) if "points" in cells else None,
        *parsed(cells.get(WRITTEN, ""), comment),
    )


def _status(cell: str, place: str) -> str | None:
    status = one_line(cell).lstrip("'").lower()[:60]
    if (key := folded(status)) == "keep" or says_kept(status):
        return KEPT
    is_mistyped = key.startswith((KEPT, "keep")) or get_close_matches(key, [KEPT, "keep"], cutoff=0.75)
    if status and (is_mistyped or _NO_REASON.fullmatch(key)):
        raise FramesError(
            f"{place}: the status {status!r} does not say whether the comment counts. "
            "Type kept, or a reason to drop it, such as spam."
        )
    return status or None
