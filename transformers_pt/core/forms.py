"""Everyone who filled in a form, with all their answers, whether or not they wrote a comment."""

from dataclasses import dataclass, field
from typing import NamedTuple


class Response(NamedTuple):
    #: As `Comment.row`.
    row: int
    #: The first row of the same respondent.
    person: int
    cells: tuple[str, ...]
    #: Its line or row in the file.
    line: int


@dataclass(frozen=True, slots=True)
class Form:
    """The rows of one table, without posts, tests and spam. A survey's questions all have the same one."""

    #: With a line after it, a place for messages: "survey.csv, line".
    unit: str
    header: tuple[str, ...]
    #: What was asked in each column, where the header may have only a code.
    questions: tuple[str, ...]
    responses: tuple[Response, ...] = field(repr=False)

    def column(self, at: int) -> list[str]:
        return [each.cells[at] for each in self.responses]
