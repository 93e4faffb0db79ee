"""How all of a survey's respondents answered the closed question that gives them their sides."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

#: What groups are by, where no column of the user's gives any.
SIDE = "side"
#: By stance, the group of the respondents who gave it.
SIDE_GROUPS = {"pro": "Side: pro", "con": "Side: con"}


class Side(NamedTuple):
    people: int
    #: Of all the respondents; weighted, if they have weights.
    share: float
    #: What they ticked, the commonest first.
    answers: tuple[str, ...]


@dataclass(frozen=True)
class Headline:
    """Each person counts once, whether or not they wrote a comment. A survey's questions have equal ones."""

    #: What pro and con are toward.
    claim: str
    column: str
    question: str
    #: Whether the user named the column.
    is_named: bool
    is_weighted: bool
    #: By stance. "unclear" has those who gave no answer, or both.
    sides: dict[str, Side]
    #: The row of the first response, which tells one survey from another.
    start: int
    #: The stance in each row of the input.
    by_row: Mapping[int | None, str] = field(default_factory=dict, compare=False, repr=False)

    @property
    def people(self) -> int:
        return sum(each.people for each in self.sides.values())
