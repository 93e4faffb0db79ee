"""The `query` of a topic."""

from collections.abc import Iterable

import pandas as pd

from transformers_pt.core.discussion import Discussion
from transformers_pt.text.own_words import subject


def with_queries(topics: pd.DataFrame, discussions: Iterable[Discussion]) -> pd.DataFrame:
    """The topics, in which one with no query of its own has the title and post of its discussion."""
    subjects = {discussion.id: subject(discussion) for discussion in discussions}
    pairs = zip(topics.reindex(columns=["query"])["query"], topics["discussion"], strict=True)
    queries = [subjects.get(name) if pd.isna(own) else own for own, name in pairs]
    # A column of objects shares one copy of a text among all the rows that hold it.
    return topics.assign(query=pd.Series(queries, topics.index, object))
