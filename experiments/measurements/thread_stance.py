"""How often `map` gives a comment in a thread a stance, and how often it is the labelled one."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from typing import Any

import pandas as pd

from measurements.measures.points import stance_scores
from transformers_pt.analysis.finding.points import claim_of
from transformers_pt.core.discussion import Discussion
from transformers_pt.core.errors import FramesError
from transformers_pt.core.ranking import make_topics
from transformers_pt.datasets.collection import Collection
from transformers_pt.datasets.grades import labels
from transformers_pt.evaluation.layout import Page
from transformers_pt.models.reply_tree import ChangeMyView
from transformers_pt.pipelines import thread_of
from transformers_pt.stages.maps.comment_stance import CommentStance

_GRID = [ChangeMyView(reply=r, author=a) for r, a in product((0.75, 0.8, 0.85, 0.9), (0.6, 0.7, 0.8, 0.9))]
_LEAST_COVERAGE = 0.75  # what the search asks of a setting, on the discussions that it sees
_NOTES = (
    "Of the comments labelled pro or con, 'coverage' is the share that gets a side and 'accuracy' the "
    "share of those that gets the labelled one. 'share error' is the mean error in a thread's share of pro.",
    "'no side' is the share of the other comments that gets a side all the same.",
    "'left out' chooses the reply tree's two probabilities again for each discussion, on the others alone.",
)


def thread_stance(collection: Collection, *, text: bool = True) -> Page:
    """`text` adds the row with no reply tree, which needs the points model."""
    discussions, truth = collection.discussions, labels(collection.name)
    if not truth["stance"].isin(["pro", "con"]).any():
        raise FramesError(f"{collection.name}: no comment in labels.tsv has the stance pro or con.")
    runs = {"map": stances_given(truth, discussions)}
    if len(discussions) > 1:
        runs["map, left out"] = _left_out([stances_given(truth, discussions, tree=tree) for tree in _GRID])
    runs["authors withheld"] = stances_given(truth, list(map(_anonymous, discussions)))
    if text:
        runs["rule withheld"] = stances_given(truth, discussions, tree=None)
    runs |= {f"map: {name}": rows for name, rows in runs["map"].groupby("discussion", sort=False)}
    cells = pd.DataFrame([stance_scores(rows) for rows in runs.values()], index=list(runs))
    heading = {"Collection": collection.name, "Labels": collection.labelled_by}
    return Page("Stance of comments in threads", cells, heading, _NOTES)


def stances_given(truth: pd.DataFrame, discussions: Sequence[Discussion], **options: Any) -> pd.DataFrame:
    """`truth`, which has `discussion` and `docno`, with the stance that a map's first stage has `given`."""
    topics = make_topics([each.id for each in discussions], ["map"]).assign(
        query=list(map(claim_of, discussions))
    )
    rows = (thread_of(discussions) >> CommentStance(discussions, **options))(topics)
    given = rows[["discussion", "docno", "stance"]].rename(columns={"stance": "given"})
    return truth.merge(given, how="left", on=["discussion", "docno"]).fillna({"given": "unclear"})


def _left_out(runs: Sequence[pd.DataFrame]) -> pd.DataFrame:
    """Each discussion's rows from the run that does best on the other discussions."""

    def merit(run: pd.DataFrame, without: str) -> tuple[float, float]:
        found = stance_scores(run[run["discussion"] != without])
        return min(found["coverage"], _LEAST_COVERAGE), found["accuracy"]

    best = {name: max(runs, key=lambda run: merit(run, name)) for name in runs[0]["discussion"].unique()}
    return pd.concat(run[run["discussion"] == name] for name, run in best.items())


def _anonymous(discussion: Discussion) -> Discussion:
    return replace(discussion, comments=tuple(replace(c, author=None) for c in discussion.comments))
