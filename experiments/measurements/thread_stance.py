"""How often `map` gives a comment in a thread a stance, and how often it is the labelled one."""

from collections.abc import Sequence
from dataclasses import replace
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
from transformers_pt.pipelines import thread_of
from transformers_pt.stages.maps.comment_stance import CommentStance

#: The threads of `cmv` on the death penalty, on which it was chosen how the text is weighed.
DEVELOPMENT = ("2hsd0n", "3173dl", "3s19v4", "4u5b66")
_NOTES = (
    "Of the comments labelled pro or con, 'coverage' is the share that gets a side and 'accuracy' the "
    "share of those that gets the labelled one. 'share error' is the mean error in a thread's share of pro.",
    "'no side' is the share of the other comments that gets a side all the same.",
)


def thread_stance(collection: Collection, *, text: bool = True) -> Page:
    """`text` adds the row with no reply tree."""
    discussions, truth = collection.discussions, labels(collection.name)
    if not truth["stance"].isin(["pro", "con"]).any():
        raise FramesError(f"{collection.name}: no comment in labels.tsv has the stance pro or con.")
    runs = {"map": stances_given(truth, discussions)}
    if (is_seen := runs["map"]["discussion"].isin(DEVELOPMENT)).any():
        runs |= {"map, development": runs["map"][is_seen], "map, test": runs["map"][~is_seen]}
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


def _anonymous(discussion: Discussion) -> Discussion:
    return replace(discussion, comments=tuple(replace(c, author=None) for c in discussion.comments))
