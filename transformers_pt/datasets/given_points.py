"""A user's own list of points, for `--points`."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from transformers_pt.core.sheet import folded
from transformers_pt.datasets.user_table import read_table, refuse, refuse_errors
from transformers_pt.text.printable import one_line

MOST = 200

_OPTIONAL = ("stance|stances|side|sides", "wording|wordings", "discussion|discussions")
_OUR_APOSTROPHE = re.compile(r"^'(?=[-=+@])")  # it keeps a cell of CSV from being a formula
_STANCES = {
    "pro": "pro",
    "for": "pro",
    "con": "con",
    "against": "con",
    "": None,
    "none": None,
    "unclear": None,
}


class Listed(NamedTuple):
    #: The wordings to look for, each with its side where the table states one.
    sides: dict[str, str | None]
    #: The point that each wording counts for.
    names: dict[str, str]


def read_points(source: str | Path | pd.DataFrame, discussions: Sequence[str]) -> dict[str, Listed]:
    """For each of the `discussions` that has any. A row that names no discussion is for all of them."""
    given = source if isinstance(source, pd.DataFrame) else Path(source)
    table = read_table(given, ["point|points|key point"], _OPTIONAL)
    table = table.reindex(columns=["point", "stance", "wording", "discussion"], fill_value="")
    table = table.map(lambda cell: _OUR_APOSTROPHE.sub("", one_line(cell)))
    refuse_errors(table)
    table["wording"] = table["wording"].where(table["wording"] != "", table["point"])
    table["point"] = table.groupby(table["point"].map(folded))["point"].transform("first")
    refuse(~table["stance"].str.lower().isin(_STANCES), "the stance should be pro, con or empty.")
    unknown = ~table["discussion"].isin(["", *discussions])
    refuse(unknown, f"there is no such discussion. The input holds: {', '.join(discussions[:10])}.")
    lists = {}
    for name in discussions:
        own = table[table["discussion"].isin(["", name])]
        refuse(own["wording"].str.casefold().duplicated(), "this point is listed twice.")
        refuse((own["point"] != "").cumsum() > MOST, f"past the limit of {MOST} points.")
        if len(own):
            sides = {row.wording: _STANCES[row.stance.lower()] for row in own.itertuples()}
            lists[name] = Listed(sides, dict(zip(own["wording"], own["point"], strict=True)))
    return lists
