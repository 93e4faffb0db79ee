"""The groups of respondents, and a label's share in each."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from transformers_pt.core.estimates import Difference, Estimate
from transformers_pt.core.labels import Label, Tally

#: The group of respondents who left the column empty.
BLANK = "(blank)"
#: A group with fewer voices is marked as small.
SMALL = 30


class Group(NamedTuple):
    name: str
    tally: Tally
    is_small: bool


class Share(NamedTuple):
    group: Group
    #: The group's comments that are matched.
    tally: Tally
    estimate: Estimate
    #: None if the group has no copies.
    without_copies: Estimate | None
    #: From everyone else. None if there is nobody else, or no range.
    difference: Difference | None


def groups(labels: Iterable[Label]) -> list[Group]:
    """In the order of their names and never of their shares."""
    members = sorted(by_group(labels).items(), key=lambda item: _natural(item[0]))
    return [Group(name, Tally.of(own), _voices(own) < SMALL) for name, own in members]


def by_group(labels: Iterable[Label]) -> dict[str, list[Label]]:
    found = defaultdict(list)
    for label in labels:
        for group in label.groups:
            found[group].append(label)
    return found


def _voices(labels: list[Label]) -> int:
    """One person's comments are one voice, and a copy of a form letter is none."""
    return len({label.comment.person or (label.comment.id,) for label in labels if not label.is_copy})


def _natural(group: str) -> str:
    """5-17 comes before 18-24, and a column's blanks come last."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), group.casefold().replace(BLANK, "\U0010ffff"))
