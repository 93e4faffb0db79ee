"""What people decided, as a log that is only added to. The latest decision on a label holds."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import NamedTuple

STATUS, STANCE = "status", "stance"
#: Whether the comment is to be quoted.
STAR = "star"
YES, NO = "yes", "no"
#: In place of a comment's key, in the rows where the review page notes each change that was made on it.
NO_COMMENT = ""
#: The value that takes a decision back.
UNDECIDED = ""


class Decision(NamedTuple):
    #: As `Findings.key` gives it.
    comment: str
    #: `STATUS`, `STANCE`, `STAR` or a code's key.
    label: str
    #: A status, a stance or, for a code or a star, `YES` or `NO`.
    value: str
    #: The code's name at the time. A point that no model found is known by this alone.
    name: str
    #: Where or by whom it was made, such as "labels.xlsx, row 3".
    source: str
    #: As `now` gives it.
    time: str
    #: What the label meant. If this is given, the decision holds only while the label still means that.
    meaning: str = ""
    #: Whether the comment came up in the random order, and was not picked.
    is_drawn: bool = False


def now() -> str:
    """To the microsecond, since two decisions that are alike in every field are one."""
    return datetime.now(UTC).isoformat(timespec="microseconds")


def by_comment(log: Iterable[Decision]) -> dict[str, dict[str, Decision]]:
    """Each comment's decisions that hold, by label, the oldest first."""
    latest: dict[str, dict[str, Decision]] = {}
    for each in log:
        own = latest.setdefault(each.comment, {})
        own.pop(each.label, None)
        if each.value != UNDECIDED:
            own[each.label] = each
    return {comment: own for comment, own in latest.items() if own}
