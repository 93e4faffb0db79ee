"""The sheet of labels, read back after a user has edited it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path

import pandas as pd

from transformers_pt.core.discussion import Discussion
from transformers_pt.core.errors import FramesError
from transformers_pt.core.frames import Frame
from transformers_pt.core.guidance import Correction
from transformers_pt.core.labels import KEPT
from transformers_pt.core.sheet import LABELS, column_of, folded
from transformers_pt.datasets.sheet_columns import labelled
from transformers_pt.datasets.sheet_rows import Cells, Source, matched
from transformers_pt.datasets.user_table import read_grids, refuse_errors
from transformers_pt.text.printable import one_line

_STANCES = {
    **dict.fromkeys(("pro", "for", "support"), "pro"),
    **dict.fromkeys(("con", "against", "oppose"), "con"),
    **dict.fromkeys(("none", "neutral", "takesnoside"), "none"),
    **dict.fromkeys(("unclear", "cannottell"), "unclear"),
    "": None,
}
_NOTHING = ("", "none", "other")
#: What a lookup leaves in a cell, or a reviewer types of a row that is right. Neither is a reason to drop it.
_NO_REASON = re.compile(
    r"\d*|n[ad]|nan|null|none|true|false|y|yes|ok|okay|fine|good|right|correct(?:ed)?|checked|done|seen"
    r"|reviewed|verified|confirmed|edited|changed|fixed|valid|complete(?:d)?|(?:includ|restor|approv)ed?"
    r"|(?:accept|count|retain)(?:ed)?|todo|tbc|tbd"
)
_MOST_NAMED = 10


def read_corrections(
    source: str | Path | pd.DataFrame, discussions: Sequence[Discussion], frames: Iterable[Frame]
) -> tuple[dict[str, dict[str, Correction]], tuple[str, ...]]:
    """The corrections by discussion and comment, and warnings that name whatever was not used."""
    frames = list(frames)
    names = {folded(x.label): x.id for x in frames} | {folded(x.id): x.id for x in frames}  # an id wins
    found: dict[str, dict[str, Correction]] = defaultdict(dict)
    warnings: list[str] = []
    for rows, sources in _sheets(source, discussions, names, warnings):
        own: dict[str, dict[str, Correction]] = defaultdict(dict)
        for place, row in rows.items():
            if place in sources and not (each := sources[place]).is_other:
                own[each.discussion][each.comment.id] = _correction(place, row, names)
        for discussion, corrections in own.items():
            for comment, correction in _as_meant(corrections).items():
                found[discussion][comment] = _both(found[discussion].get(comment, correction), correction)
        warnings += _strays([place for place in rows if place not in sources], rows, discussions)
    return found, tuple(warnings)


def _sheets(
    source: str | Path | pd.DataFrame,
    discussions: Sequence[Discussion],
    frames: Mapping[str, str],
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


def _both(one: Correction, other: Correction) -> Correction:
    """A comment that is on two sheets."""
    for name in LABELS:
        first, second = getattr(one, name), getattr(other, name)
        if first is None:
            one = replace(one, **{name: second})
        elif second is not None and first != second and (isinstance(first, str) or {*first} != {*second}):
            raise FramesError(
                f"{one.place} and {other.place} are the same comment, but differ in {name!r}. "
                "Make them agree, or delete the sheet that is out of date."
            )
    return one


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


def _correction(place: str, row: Cells, frames: Mapping[str, str]) -> Correction:
    if (stance := folded(row.get("stance", ""))) not in _STANCES:
        raise FramesError(f"{place}: the stance {row['stance'][:40]!r} should be pro, con, none or unclear.")
    points = [one_line(each).lstrip("'") for each in re.split(r"[|\n]", row.get("points", ""))]
    return Correction(
        place,
        _status(row.get("status", ""), place),
        _STANCES[stance],
        _frames(row["frames"], frames, place) if "frames" in row else None,
        tuple(each for each in points if folded(each) not in _NOTHING) if "points" in row else None,
    )


def _status(cell: str, place: str) -> str | None:
    status = one_line(cell).lstrip("'").lower()[:60]
    if (key := folded(status)) in (KEPT, "keep"):
        return KEPT
    is_mistyped = key.startswith((KEPT, "keep")) or get_close_matches(key, [KEPT, "keep"], cutoff=0.75)
    if status and (is_mistyped or _NO_REASON.fullmatch(key)):
        raise FramesError(
            f"{place}: the status {status!r} does not say whether the comment counts. "
            "Type kept, or a reason to drop it, such as spam."
        )
    return status or None


def _frames(cell: str, known: Mapping[str, str], place: str) -> tuple[str, ...]:
    """Ids or labels, or the start of one. Some labels hold commas, so those divide only what is unknown."""
    found: list[str] = []
    for typed in re.split(r"[;|\n]", cell):
        key = folded(typed)
        started = {frame for name, frame in known.items() if name.startswith(key)}
        parts = re.split("," if "," in typed else " ", typed.strip())
        if key in known or (len(started) == 1 and len(key) > 3):
            found.append(known.get(key) or started.pop())
        elif len(parts) > 1 and ("," in typed or all(folded(part) in known for part in parts)):
            found += _frames(";".join(parts), known, place)
        elif key not in _NOTHING:
            raise FramesError(
                f"{place}: there is no frame {typed.strip()[:60]!r}. If it is your own, give the same "
                f"--about or --variants again. The frames are: {', '.join(dict.fromkeys(known.values()))}."
            )
    return tuple(found)


def _as_meant(rows: dict[str, Correction]) -> dict[str, Correction]:
    """A summary's sheet has no stances or points. There, an empty cell takes no point away."""
    kept = [row for row in rows.values() if row.status in (KEPT, None)]
    if any(row.points for row in kept) or 2 * sum(bool(row.stance) for row in kept) >= len(kept):
        return rows
    return {comment: replace(row, points=None) for comment, row in rows.items()}
