"""What a user adds to a run, read and divided among the discussions."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TypeAlias

import pandas as pd

from transformers_pt.core.discussion import Discussion
from transformers_pt.core.frames import Frame
from transformers_pt.core.guidance import Guidance
from transformers_pt.datasets.corrections import read_corrections
from transformers_pt.datasets.given_points import read_points
from transformers_pt.datasets.groups import read_groups

Table: TypeAlias = str | Path | pd.DataFrame | None


def read_guidance(
    read: Sequence[Discussion],
    chosen: Sequence[Discussion],
    frames: Iterable[Frame],
    by: str | Sequence[str] | None,
    corrections: Table,
    points: Table,
) -> list[Guidance]:
    """One for each of the `chosen`. The tables may speak of all the discussions that were `read`."""
    columns = [by] if isinstance(by, str) else by
    column, groups = read_groups(chosen, columns) if columns else ("", {})
    rows, warnings = ({}, ()) if corrections is None else read_corrections(corrections, read, frames)
    lists = {} if points is None else read_points(points, [each.id for each in read])

    def of(name: str) -> Guidance:
        sides, names = lists.get(name, (None, {}))
        return Guidance(column, groups.get(name, {}), rows.get(name, {}), sides, names, warnings)

    return [of(each.id) for each in chosen]
