"""Fitting `core/model_errors.py` to the table of counts, and testing it on sources that are left out."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from measurements.ranges.cases import EVALUATION_ONLY
from transformers_pt.core.model_errors import Errors, Margin
from transformers_pt.evaluation.layout import Page

#: The share of true counts that may lie beyond each end.
_BEYOND = 0.1
#: For the multilingual models, where no labels may be fitted on.
_WIDENING = 1.5
#: No discussion shows what happens at the very edges, so these keep a range open there.
_LEAST, _LEAST_BELOW_ALL = 0.04, 0.1
_FOR_GROUPS = 0.5  # the weight of a source's groups, beside its whole discussions
_FACTORS = np.arange(1, 3, 0.1)
_BELOW, _ABOVE = -1, 1


class Fitted(NamedTuple):
    errors: Errors
    #: The rows, with `low`, `high` and `holds` from margins that were fitted without their source.
    rows: pd.DataFrame


def fit(rows: pd.DataFrame) -> Fitted:
    """From the rows of one kind.

    A few sources understate how far a new one may be from them. So the margins are widened until the English
    sources, left out in turn, are held four times in five on average.
    """
    usable = rows[~rows["source"].isin(EVALUATION_ONLY)]
    without = {source: _errors(usable[usable["source"] != source]) for source in rows["source"].unique()}
    for factor in _FACTORS:
        tested = pd.concat(_tested(own, _widened(without[x], factor)) for x, own in rows.groupby("source"))
        whole = tested.loc[usable.index].query("group == 0 and language == 'en'")
        if whole.groupby("source")["holds"].mean().mean() >= 1 - 2 * _BEYOND:
            break
    return Fitted(_widened(_errors(usable), factor), tested)


def _widened(errors: Errors, factor: float) -> Errors:
    below, above = (Margin(*(round(float(factor * x), 2) for x in margin)) for margin in errors[:2])
    return errors._replace(below=below, above=above)


def _tested(rows: pd.DataFrame, errors: Errors) -> pd.DataFrame:
    """In whole comments, as a report shows them."""
    shares = [errors.likely(x.matched, x.unclear, x.total, x.language == "en") for x in rows.itertuples()]
    low, _, high = (np.array(shares).T * rows["total"].to_numpy()).round()
    high = np.maximum(high, 1)
    return rows.assign(low=low, high=high, holds=rows["true"].between(low, high))


def _errors(rows: pd.DataFrame) -> Errors:
    """Each end is a quantile regression, in which every source weighs the same."""
    rows = _weighted(rows)
    english, others = rows[rows["language"] == "en"], rows[rows["language"] != "en"]
    below, above = _margin(english, _BELOW, _LEAST_BELOW_ALL), _margin(english, _ABOVE, _LEAST)
    widenings = _FACTORS[:, None]
    losses = _loss(others, below, _BELOW, widenings) + _loss(others, above, _ABOVE, widenings)
    widening = widenings.item(losses.argmin()) if len(others) else _WIDENING
    return Errors(below, above, _ratio(english), round(widening, 1))


def _weighted(rows: pd.DataFrame) -> pd.DataFrame:
    is_group = rows["group"] > 0
    sizes = rows.groupby(["source", is_group])["total"].transform("size")
    return rows.assign(weight=np.where(is_group, _FOR_GROUPS, 1) / sizes)


def _margin(rows: pd.DataFrame, end: int, least_at_all: float) -> Margin:
    grid = np.mgrid[_LEAST:0.4:0.01, least_at_all:0.9:0.04].reshape(2, -1, 1).round(2)
    return Margin(*grid[:, _loss(rows, Margin(*grid), end).argmin(), 0].tolist())


def _loss(rows: pd.DataFrame, margin: Margin, end: int, widening: Any = 1) -> np.ndarray:
    """The pinball loss. The margin or the widening holds a column of candidates."""
    total, unclear, matched, true, weight = (
        rows[["total", "unclear", "matched", "true", "weight"]].to_numpy().T
    )
    root = np.sqrt((matched + unclear * (end == _ABOVE)) / total)
    beyond = end * (np.sqrt(true / total) - np.clip(root + end * margin.at(root, total, widening), 0, 1))
    return (beyond.clip(0) - _BEYOND * beyond) @ weight


def _ratio(rows: pd.DataFrame) -> float:
    """With the least error in a share. It is 1 for the sides, whose estimates must add up to the total."""
    if (rows["kind"] == "stance").all():
        return 1.0
    total, matched, true, weight = rows[["total", "matched", "true", "weight"]].to_numpy().T
    ratios = np.arange(0.2, 6, 0.1)[:, None]
    errors = ratios * matched / (ratios * matched + total - matched) - true / total
    return round(ratios.item((np.abs(errors) @ weight).argmin()), 1)


def coverage(every: Iterable[Fitted]) -> Page:
    rows = pd.concat(each.rows for each in every).eval("width = 100 * (high - low) / total")
    whole, groups = (rows.query(x).groupby(["kind", "source"]) for x in ("group == 0", "group > 0"))
    cells = whole.agg(counts=("holds", "size"), holds=("holds", "mean"), width=("width", "mean"))
    cells = cells.assign(**{"holds in groups": groups["holds"].mean()})
    notes = [
        "holds: the share of the ranges that hold the true count. width: their mean, in percentage points.",
        f"Nothing is fitted on {', '.join(EVALUATION_ONLY)}. Each other source is left out in turn.",
    ]
    return Page("Unchecked ranges", cells.set_axis(cells.index.map(": ".join)), notes=notes)
