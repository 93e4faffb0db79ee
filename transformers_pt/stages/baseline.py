import hashlib
import logging
from dataclasses import KW_ONLY, dataclass
from typing import Literal

import numpy as np
import pandas as pd

from transformers_pt.stages.base import Stage, rank_by
from transformers_pt.text.words import words

logger = logging.getLogger(__name__)

_NEEDS: dict[str, list[str]] = {"random": [], "votes": ["votes"], "length": ["text"]}


@dataclass(eq=False, repr=False)
class Baseline(Stage):
    """An order that ignores frame and topic: seeded "random", most "votes" first, or greatest "length"."""

    order: Literal["random", "votes", "length"]
    _: KW_ONLY
    seed: int = 0

    def transform(self, inp: pd.DataFrame) -> pd.DataFrame:
        self.require(inp, _NEEDS[self.order])
        if self.order == "votes":
            _warn_of_no_votes(inp)
        return rank_by(inp, self._score)

    def _score(self, rows: pd.DataFrame) -> np.ndarray:
        if self.order == "votes":
            return rows["votes"].astype(float).fillna(0).to_numpy()
        if self.order == "length":
            return np.array([len(words(text)) for text in rows["text"]])
        # A hash gives a comment the same draw whatever else is in the input.
        keys = (f"{self.seed} {qid} {docno}" for qid, docno in zip(rows["qid"], rows["docno"], strict=True))
        return np.array([int.from_bytes(hashlib.sha256(key.encode()).digest()[:3]) / 2**24 for key in keys])


def _warn_of_no_votes(inp: pd.DataFrame) -> None:
    """Some exports fill the column with 0 or 1 where they have no votes, which orders nothing either."""
    by_topic = inp["votes"].astype(float).fillna(0).groupby(inp["qid"].to_numpy())
    tied = inp[((by_topic.transform("nunique") == 1) & (by_topic.transform("size") > 1)).to_numpy()]
    if names := [*map(str, tied.get("discussion", tied["qid"]).unique())]:
        more = f" and {len(names) - 5} more" if len(names) > 5 else ""
        message = "No votes tell the comments of %s%s apart, so the order of most_voted is arbitrary there."
        logger.warning(message, ", ".join(names[:5]), more)
