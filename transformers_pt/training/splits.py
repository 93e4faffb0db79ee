"""Holding out whole groups (topics, articles, discussions), never single rows."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from sklearn.model_selection import GroupKFold, GroupShuffleSplit

from transformers_pt.core.errors import FramesError


def hold_out(table: pd.DataFrame, by: str, share: float, seed: int = 0) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The rest, and the rows of about that share of the groups."""
    if table[by].nunique() < 2:
        raise FramesError(f"The training data needs more values of {by!r}, so that some can be held out.")
    splitter = GroupShuffleSplit(1, test_size=share, random_state=seed)
    rest, held = next(splitter.split(np.arange(len(table)), groups=table[by].astype(str)))
    return table.iloc[rest], table.iloc[held]


def topic_folds(rows: pd.DataFrame, count: int | None) -> Iterator[tuple[pd.DataFrame, pd.DataFrame]]:
    """The training and the test rows of each fold. None, or too many folds, leaves one query out."""
    if count == 1:
        raise FramesError("One fold leaves nothing to train on. Ask for two or more.")
    topics = rows["query"].nunique()
    for training, test in GroupKFold(min(count or topics, topics)).split(rows, groups=rows["query"]):
        yield rows.iloc[training], rows.iloc[test]
