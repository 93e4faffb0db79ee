"""A codebook as a table: a row for each frame, subject or point. A list of points is one too."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

import pandas as pd

from transformers_pt.core.codes import FORMAT, FRAME, KINDS, POINT, SUBJECT, VERSION, Code, point_id
from transformers_pt.core.errors import FramesError
from transformers_pt.core.sheet import folded
from transformers_pt.datasets.user_table import read_table, refuse, refuse_errors
from transformers_pt.text.printable import one_line
from transformers_pt.text.words import has_words, identifier

MOST = 200  # wordings of points, in one discussion
SUFFIXES = (".csv", ".tsv", ".xlsx", ".xls", ".ods")

_NAME = "point|points|key point|name|label|code|theme|subject|frame"
_OTHERS = (
    *("stance|stances|side|sides", "wording|wordings|sentences", "discussion|discussions"),
    *("kind|kinds", "words|word", "description", "id"),
    *("examples|example", "must have", "must not have", "strictness", FORMAT),
)
_OUR_APOSTROPHE = re.compile(r"^'(?=[-=+@])")  # it keeps a cell of CSV from being a formula
_SIDES = {"pro": "pro", "for": "pro", "con": "con", "against": "con", "": "", "none": "", "unclear": ""}


def read_codebook(source: str | Path | pd.DataFrame, kinds: Sequence[str] = KINDS) -> list[Code]:
    """Those of the `kinds`. Rows with one name are one code, unless they are frames or subjects with ids."""
    name = str(source) if isinstance(source, str | Path) else "the DataFrame"
    table = read_table(Path(source) if isinstance(source, str | Path) else source, [_NAME], _OTHERS)
    table = table.reindex(columns=[each.split("|")[0] for each in (_NAME, *_OTHERS)], fill_value="")
    refuse_errors(table := table.rename(columns={"point": "name"}))
    table = table.map(lambda cell: _OUR_APOSTROPHE.sub("", cell.strip()))
    known = ["", *map(str, range(1, VERSION + 1))]
    refuse(
        ~table[FORMAT].str.removesuffix(".0").isin(known),
        "a newer pt-frames wrote this table. Upgrade to read it.",
    )
    table["kind"] = _kinds(table, kinds)
    table = table[table["kind"].isin(kinds)]
    if table.empty:
        raise FramesError(f"{name}: no row is of the kind {' or '.join(kinds)}.")
    refuse(~table["stance"].str.lower().isin(_SIDES), "the stance should be pro, con or empty.")
    refuse((table["kind"] == FRAME) & (table["discussion"] != ""), "a frame is for all discussions.")
    own_ids = table["id"].where(table["kind"] != POINT, "")
    rows = table.groupby([table["discussion"], table["kind"], table["name"].map(folded), own_ids], sort=False)
    codes = {own.index[0]: _code(own) for _, own in rows}
    for discussion in set(table["discussion"]):
        _refuse_repeats(table[table["discussion"].isin(["", discussion])], codes)
    return list(codes.values())


def _kinds(table: pd.DataFrame, wanted: Sequence[str]) -> pd.Series:
    """Where a row names none, the option that the table was given to tells."""
    kinds = table["kind"].str.lower().str.removesuffix("s")
    if list(wanted) == [POINT]:  # in a list of points, such a column may be the user's own
        return kinds.where(kinds.isin(KINDS), POINT)
    if POINT not in wanted:
        kinds = kinds.where(kinds != "", SUBJECT if table["words"].any() else FRAME)
    refuse(~kinds.isin(KINDS), f"the kind should be one of: {', '.join(KINDS)}.")
    return kinds


def _code(rows: pd.DataFrame) -> Code:
    first, name = rows.iloc[0], one_line(rows["name"].iloc[0])
    words = _parts(rows["words"])
    kind, description = first["kind"], one_line(first["description"])
    otherwise = (kind == SUBJECT and words) or (kind == FRAME and description and [description]) or [name]
    cells = ([x for x in map(one_line, cell.splitlines()) if x] for cell in rows["wording"])
    wordings = tuple(each for own in cells for each in own or otherwise)
    sides = {_SIDES[cell.lower()] for cell in rows["stance"]} - {""}
    own_id = "_".join(re.split(r"[\s,|;]+", first["id"])) if first["id"] else identifier(name)
    if not own_id and kind != POINT:
        raise FramesError(f"{rows.index[0]}: the name {name!r} has no word in it.")
    if kind == POINT and not re.fullmatch(r"p[0-9a-f]{8}", own_id):  # a user's own numbering is not ours
        own_id = point_id(wordings[0])
    return Code(
        own_id,
        name,
        "" if kind == POINT else description or wordings[0],
        wordings,
        kind=kind,
        words=words or (name,) if kind == SUBJECT else (),
        side=sides.pop() if len(sides) == 1 and kind == POINT else "",
        discussion=first["discussion"],
        examples=tuple(dict.fromkeys(_parts(rows["examples"], r"\n"))),
        must_have=_whole_words(rows["must have"]),
        must_not_have=_whole_words(rows["must not have"]),
        strictness=_strictness(rows["strictness"]),
    )


def _parts(cells: pd.Series, separator: str = r"[;,\n]") -> tuple[str, ...]:
    return tuple(x for cell in cells for x in map(one_line, re.split(separator, cell)) if x)


def _whole_words(cells: pd.Series) -> tuple[str, ...]:
    for place in cells.index:
        if wordless := [x for x in _parts(cells[[place]]) if not has_words(x)]:
            raise FramesError(f"{place}: {wordless[0]!r}, under {cells.name!r}, has no word in it.")
    return tuple(dict.fromkeys(_parts(cells)))


def _strictness(cells: pd.Series) -> float:
    numbers = pd.to_numeric(cells[cells != ""].str.replace(",", "."), errors="coerce")
    refuse(~numbers.between(-1, 1), "the strictness should be a number from -1 to 1, or empty.")
    refuse(numbers.diff().fillna(0) != 0, "an earlier row with this name has another strictness.")
    return float(numbers.iloc[0]) if len(numbers) else 0.0


def _refuse_repeats(rows: pd.DataFrame, codes: Mapping[str, Code]) -> None:
    """Within one discussion's rows. `codes` are by the places of their first rows."""
    points = rows[rows["kind"] == POINT]
    wordings = points["wording"].where(points["wording"] != "", points["name"]).map(str.splitlines).explode()
    refuse(wordings.map(str.casefold).duplicated(), "this point is listed twice.")
    refuse((wordings != "").cumsum() > MOST, f"past the limit of {MOST} points.")
    own = {place: codes[place] for place in rows.index if place in codes}
    ids = pd.Series({place: f"{x.kind == POINT} {x.kind == SUBJECT} {x.id}" for place, x in own.items()})
    refuse(ids.duplicated(), "an earlier row has this id. Empty the cell, or change it.")
