"""A count as a share of its group, with the uncertainty that the group's size leaves."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from transformers_pt.core.labels import Label, Tally

#: The group of respondents who left the column empty.
BLANK = "(blank)"
#: A group with fewer voices is marked as small.
SMALL = 30

_Z = 1.959964  # 95%


def wilson(count: int, total: int) -> tuple[float, float]:
    """The 95% score interval of a proportion (Wilson 1927)."""
    if not total:
        return 0.0, 1.0
    centre, spread = count + _Z**2 / 2, _Z * math.sqrt(count * (total - count) / total + _Z**2 / 4)
    return max(0.0, (centre - spread) / (total + _Z**2)), min(1.0, (centre + spread) / (total + _Z**2))


class Share(NamedTuple):
    group: str
    tally: Tally
    #: The group's comments.
    total: int
    is_small: bool
    #: Those of the group's comments that are copies.
    total_copies: int = 0

    @property
    def without_copies(self) -> "Share":
        own = Tally(self.tally.comments - self.tally.copies, self.tally.people, 0)
        return Share(self.group, own, self.total - self.total_copies, self.is_small)

    @property
    def part(self) -> float:
        return self.tally.comments / self.total

    @property
    def interval(self) -> tuple[float, float]:
        return wilson(self.tally.comments, self.total)


class Groups:
    """The groups of some comments, in the order of their names and never of their shares."""

    def __init__(self, labels: Iterable[Label]) -> None:
        self._members = dict(sorted(_by_group(labels).items(), key=lambda item: _natural(item[0])))
        self._copies = {group: Tally.of(members).copies for group, members in self._members.items()}
        self._small = {group: _voices(members) < SMALL for group, members in self._members.items()}

    def shares(self, counted: Iterable[Label]) -> list[Share]:
        found = _by_group(counted)
        return [
            Share(group, Tally.of(found[group]), len(members), self._small[group], self._copies[group])
            for group, members in self._members.items()
        ]


def _by_group(labels: Iterable[Label]) -> dict[str, list[Label]]:
    groups = defaultdict(list)
    for label in labels:
        for group in label.groups:
            groups[group].append(label)
    return groups


def _voices(labels: list[Label]) -> int:
    """One person's comments are one voice, and a copy of a form letter is none."""
    return len({label.comment.person or (label.comment.id,) for label in labels if not label.is_copy})


def _natural(group: str) -> str:
    """5-17 comes before 18-24, and a column's blanks come last."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), group.casefold().replace(BLANK, "\U0010ffff"))
