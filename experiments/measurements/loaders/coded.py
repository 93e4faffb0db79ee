"""Answers to an open question with the codes that people gave them."""

from collections import Counter
from dataclasses import dataclass

import pandas as pd

from transformers_pt.core.digests import digest
from transformers_pt.core.discussion import Comment, Discussion

_COMMON = 0.02  # of the answers


@dataclass(frozen=True)
class Coded:
    discussion: Discussion
    #: By comment id, the names of its codes. There may be none.
    codes: dict[str, frozenset[str]]

    @property
    def themes(self) -> list[str]:
        """The codes that 2% of the answers or more have, the largest first."""
        sizes = Counter(name for own in self.codes.values() for name in sorted(own))
        return [name for name, size in sizes.most_common() if size >= _COMMON * len(self.codes)]


def shuffled(answers: pd.DataFrame) -> pd.DataFrame:
    """In an order drawn by a hash of `id`, so that any first rows are a random sample."""
    return answers.sort_values("id", key=lambda ids: ids.map(digest), ignore_index=True)


def coded(name: str, question: str, answers: pd.DataFrame) -> Coded:
    """From the columns `id`, `text` and `codes`. Any others become the comments' `columns`."""
    others = answers.drop(columns=["id", "text", "codes"]).to_dict("index").values()
    comments = tuple(
        Comment(own_id, text, plain=True, columns=tuple(cells.items()))
        for own_id, text, cells in zip(answers["id"], answers["text"], others, strict=True)
    )
    codes = dict(zip(answers["id"], answers["codes"], strict=True))
    return Coded(Discussion(name, question, comments=comments), codes)
