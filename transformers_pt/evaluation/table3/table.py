"""Table 3 of Syed et al. 2023, on any collection."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

from transformers_pt.datasets.collection import CRITERIA
from transformers_pt.evaluation import significance
from transformers_pt.evaluation.measures import (
    NDCG,
)
from transformers_pt.evaluation.table3.published import PUBLISHED

#: The line of the heading that says whose query variants were used.
VARIANTS = "Query variants"


@dataclass(frozen=True, repr=False)
class Table3:
    #: What was scored, and with what.
    heading: dict[str, str]
    #: A row a pipeline, indexed by name. A criterion that the collection lacks is an empty column.
    scores: pd.DataFrame
    runs: dict[str, pd.DataFrame]
    #: A row for each pipeline and topic, with the columns whose means are in `scores`.
    per_topic: pd.DataFrame
    #: The names of the measures to show.
    measures: list[str]
    #: The row that the others are tested against.
    baseline: str | None
    manifest: dict[str, Any]

    def columns(self, measure: str) -> dict[str, str]:
        """The column of `scores` for each criterion that was judged."""
        names = {criterion: column(criterion, measure) for criterion in CRITERIA}
        return {c: name for c, name in names.items() if name in self.per_topic}

    def discussions(self, name: str) -> int:
        """How many discussions lie behind that column."""
        return self.per_topic.dropna(subset=name)["discussion"].nunique()

    def stars(self, name: str) -> pd.Series:
        """Whether each row differs from the baseline in that column."""
        p = self.scores.get(f"{name}_p", pd.Series(1, self.scores.index))
        return (p < significance.ALPHA) & (self.discussions(name) >= significance.LEAST_DISCUSSIONS)


def column(criterion: str, measure: str) -> str:
    return criterion if measure == str(NDCG) else f"{criterion}_{measure}"


def best_variant(scores: pd.DataFrame, name: str) -> str:
    return scores[name][scores.index.isin(PUBLISHED)].idxmax()
