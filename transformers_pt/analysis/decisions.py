"""What people decided, as a log that is only added to. The latest decision on a label holds."""

from collections.abc import Iterable
from typing import NamedTuple

STATUS, STANCE = "status", "stance"
YES, NO = "yes", "no"


class Decision(NamedTuple):
    #: As `Findings.key` gives it.
    comment: str
    #: `STATUS`, `STANCE` or a code's key.
    label: str
    #: A status, a stance or, for a code, `YES` or `NO`.
    value: str
    #: The code's name at the time. A point that no model found is known by this alone.
    name: str
    #: Where it was made, such as "labels.xlsx, row 3".
    source: str
    #: In UTC, as ISO 8601.
    time: str


def by_comment(log: Iterable[Decision]) -> dict[str, dict[str, Decision]]:
    """Each comment's decisions that hold, by label, the oldest first."""
    latest: dict[str, dict[str, Decision]] = {}
    for each in log:
        own = latest.setdefault(each.comment, {})
        own.pop(each.label, None)
        own[each.label] = each
    return latest
