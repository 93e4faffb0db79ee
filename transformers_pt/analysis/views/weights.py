"""The weight of each response, from a column of its row."""

import math
import re
from collections.abc import Sequence

from transformers_pt.analysis.views.columns import MissingColumnError, form_column, forms_of
from transformers_pt.core.discussion import Discussion
from transformers_pt.core.errors import FramesError
from transformers_pt.core.forms import Form
from transformers_pt.readers.tables.roles import spelled

FLAG = "--weight-column"

_NUMBER = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?", re.IGNORECASE)
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:,\d{3})+")
_WITH_THOUSANDS = re.compile(
    r"[1-9]\d{0,2}([.,'’\s])\d{3}(?:\1\d{3})*(?!\1)[.,]\d+|[1-9]\d{0,2}(?:['’\s]\d{3})+"
)


def read_weights(discussion: Discussion, column: str | None) -> dict[int | None, float]:
    """By `Comment.row`. A row that was taken down has none."""
    weights: dict[int | None, float] = {}
    has_comments = not all(each.withdrawn for each in discussion.comments)
    for form in forms_of(discussion, FLAG) if column else ():
        at = form_column(form, column or "", FLAG)
        if not any(form.column(at)) and (form.responses or not weights) and has_comments:
            raise MissingColumnError(f"{discussion.id}: the column {column!r} holds no weights ({FLAG}).")
        weights |= _of_form(form, at)
    if weights and not any(weights.values()):
        raise FramesError(f"{discussion.id}: every weight in {column!r} is 0, so there is nothing to count.")
    return weights


def _of_form(form: Form, at: int) -> dict[int | None, float]:
    cells, weights = form.column(at), dict[int | None, float]()
    groups_thousands = _groups_thousands(cells)
    for response, cell in zip(form.responses, cells, strict=True):
        weight = weights[response.row] = _number(cell, groups_thousands)
        if not 0 <= weight < math.inf:
            cause = (
                f"{cell[:40]!r}, which is {'negative' if weight < 0 else 'no number'}" if cell else "blank"
            )
            raise FramesError(
                f"{form.unit} {response.line}: the weight in {spelled(form.header, at)} is {cause}. "
                "Give each response a number, or 0 if it should not count."
            )
    return weights


def _groups_thousands(cells: Sequence[str]) -> bool:
    """1,250 is one and a quarter beside 0,8 or 1, but over a thousand beside 980."""
    with_comma = [cell for cell in cells if "," in cell and "." not in cell]
    has_hundreds = any(re.fullmatch(r"(?:[1-9]\d{2}|[\d,]+,\d{3}(?=\.))(?:\.\d+)?", cell) for cell in cells)
    return has_hundreds and all(map(_THOUSANDS.fullmatch, with_comma))


def _number(cell: str, groups_thousands: bool) -> float:
    written = cell.lstrip("'").replace("−", "-")
    if grouped := _WITH_THOUSANDS.fullmatch(written):
        written = written.replace(grouped[1], "") if grouped[1] else re.sub(r"\D", "", written)
    elif groups_thousands:
        written = written.replace(",", "")
    written = written.replace(",", ".")
    return float(written) if _NUMBER.fullmatch(written) else math.nan
