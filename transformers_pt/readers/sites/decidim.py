"""Decidim's export of a survey, which numbers a question by its place among those that a respondent saw."""

import re
from dataclasses import replace

from transformers_pt.readers.tables.grids import Grid
from transformers_pt.readers.tables.roles import key

_NUMBERED = re.compile(r"(\d{1,3})\. (.+)", re.DOTALL)


def with_questions_joined(grid: Grid) -> Grid:
    """The answers to one question all stand in its first column. Any other grid stays as it is."""
    numbered = {at: found for at, name in enumerate(grid.header) if (found := _NUMBERED.fullmatch(name))}
    # In a table that gives each number once, two boxes called "Please explain" are two questions.
    is_shifted = len({found[1] for found in numbered.values()}) < len(numbered)
    is_export = "iphash" in map(key, grid.header)
    asked = {
        at: found[2]
        for at, found in numbered.items()
        if is_shifted or (is_export and found[2].count(" ") > 3)
    }
    if len(set(asked.values())) == len(asked):
        return grid
    rows = [list(row) for row in grid.rows]
    for at, wording in asked.items():
        earlier = (other for other in asked if other < at and asked[other] == wording)
        first = next((other for other in earlier if not any(row[at] and row[other] for row in rows)), at)
        for row in rows:
            if row[at]:
                row[at], row[first] = "", row[at]
    return replace(grid, rows=rows)
