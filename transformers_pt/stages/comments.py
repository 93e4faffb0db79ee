import logging
import reprlib
from collections import Counter
from collections.abc import Iterable, Mapping

import pandas as pd
import pyterrier as pt

from transformers_pt.core.discussion import Discussion
from transformers_pt.core.errors import FramesError
from transformers_pt.core.ranking import with_parts
from transformers_pt.stages.base import Stage
from transformers_pt.text.queries import with_queries

logger = logging.getLogger(__name__)

_OF_COMMENT = [
    *("docno", "text", "author", "votes", "url", "parent", "replies"),
    *("withdrawn", "plain", "confidential"),
]
_TYPES = {"votes": float, "replies": int, "plain": bool, "confidential": bool}


class Comments(Stage):
    """Each topic's discussion, a row a comment, as written and in thread order.

    A topic has the columns `discussion` and `frame`, or else the qid `<discussion>||<frame>`. Unless it
    brings its own `query`, that is the discussion's title and, from the second line, its post. `replies`
    counts direct replies, deleted ones too. A row that is `confidential` may be counted, but not shown.
    """

    def __init__(self, discussions: Iterable[Discussion] | Mapping[str, Discussion]) -> None:
        self.discussions = discussions

    @property
    def discussions(self) -> dict[str, Discussion]:
        """By id. PyTerrier hands this back to the constructor when it copies the stage."""
        return self._discussions

    @discussions.setter
    def discussions(self, given: Iterable[Discussion] | Mapping[str, Discussion]) -> None:
        values = given.values() if isinstance(given, Mapping) else given
        each = list(values) if isinstance(values, Iterable) else [values]
        if not isinstance(values, Iterable) or not all(isinstance(one, Discussion) for one in each):
            raise FramesError(
                f"discussions must be a list of them, as from `read` or a collection's `discussions`, "
                f"not {reprlib.repr(given)}."
            )
        self._discussions = {discussion.id: discussion for discussion in each}

    def transform(self, inp: pd.DataFrame) -> pd.DataFrame:
        pt.validate.query_frame(inp, context=self)
        topics = with_parts(inp.reset_index(drop=True).drop(columns=_OF_COMMENT, errors="ignore"))
        threads = {d: self._find(d, qid) for qid, d in zip(topics["qid"], topics["discussion"], strict=True)}
        topics = with_queries(topics, threads.values())
        rows = [row for thread in threads.values() for row in _rows(thread)]
        comments = pd.DataFrame(rows, columns=["discussion", *_OF_COMMENT], dtype=object)
        return topics.merge(comments.astype(_TYPES), on="discussion")

    def _find(self, discussion: str, qid: str) -> Discussion:
        if discussion not in self.discussions:
            raise FramesError(
                f"Topic {qid} has no texts: no discussion with the id {discussion!r} was given."
            )
        return self.discussions[discussion]

    def schematic(self, *, input_columns: list[str] | None = None) -> dict[str, object]:
        """By default, a drawing would hold every post's text."""
        return {"settings": {"discussions": list(self.discussions)}}

    def __repr__(self) -> str:
        return f"Comments({list(self.discussions)!r})"


def _rows(discussion: Discussion) -> list[tuple[object, ...]]:
    if not discussion.comments:
        logger.warning("Discussion %s has no comments, so its topics get no results.", discussion.id)
    replies = Counter(comment.parent for comment in discussion.comments)
    return [
        (
            *(discussion.id, c.id, c.text, c.author, c.votes, c.url, c.parent, replies[c.id]),
            *(c.withdrawn, c.plain, c.confidential),
        )
        for c in discussion.comments
    ]
