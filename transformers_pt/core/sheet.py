"""The layout of the sheet of labels, which its writer and its reader share."""

import re
import unicodedata
from collections import Counter
from functools import lru_cache

from transformers_pt.core.discussion import Comment, Discussion
from transformers_pt.core.labels import KEPT

LABELS = ("status", "stance", "frames", "points")
#: Stands before the labels where a row's own columns do not say which discussion it belongs to.
SUBJECT = "comment on"
#: Stands beside it where the rows have no ids, since they can then not be counted off.
NUMBER = "comment number"
#: Since version 2: what was written in the row, so that only the cells that a user changes are corrections.
WRITTEN = "as written"
OUR_COLUMNS = (NUMBER, SUBJECT, WRITTEN, *LABELS)
#: The status shown for a kept comment that a language model gave no answer for. It reads back as `KEPT`.
UNANSWERED = f"{KEPT} (unanswered)"
#: In a workbook's properties, by which a later run knows it for no input.
CREATOR = "pt-frames"
#: Between two frames, and between two points, whose wordings hold semicolons.
FRAME_SEPARATOR, POINT_SEPARATOR = "; ", " | "


def own_cells(comment: Comment) -> dict[str, str]:
    """The comment's row of a table or, for another source, what is known of it."""
    if comment.columns:
        names, cells = zip(*comment.columns, strict=True)
        return dict(zip(_distinct(names), cells, strict=True))
    known = {"id": comment.id, "parent": comment.parent, "author": comment.author, "votes": comment.votes}
    # An archive may still hold what its author has deleted.
    known |= {"url": comment.url, "text": "" if comment.withdrawn in ("deleted", "removed") else comment.text}
    return {name: "" if value is None else str(value) for name, value in known.items()}


def column_of(role: str, discussion: Discussion) -> str | None:
    """The name in the sheet of the column that holds the "text" or the "id"."""
    first = next(iter(discussion.comments), None)
    if first is None or not first.columns:
        return role
    names = _distinct(tuple(name for name, _ in first.columns))
    return names[discussion.roles[role]] if role in discussion.roles else None


def is_part(discussion: Discussion) -> bool:
    """Whether it is one of a survey's several questions, which share their rows."""
    return "question" in discussion.roles


def subject(discussion: Discussion) -> str:
    """Its cell under `SUBJECT`."""
    return (is_part(discussion) and column_of("text", discussion)) or discussion.id


def folded(text: str) -> str:
    """What is left of a cell whatever a spreadsheet does to it: its first letters and digits."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", text[:15_000]).casefold())[:3_000]


def says_kept(cell: str) -> bool:
    return folded(cell) in (KEPT, folded(UNANSWERED))


@lru_cache(maxsize=64)
def _distinct(header: tuple[str, ...]) -> tuple[str, ...]:
    """No two alike, and none like a label's."""
    names, seen = [], Counter[str]()
    for at, name in enumerate(header, 1):
        name = f"{name} (input)" if folded(name) in LABELS or name in OUR_COLUMNS else name or f"column {at}"
        seen[name] += 1
        names.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return tuple(names)
