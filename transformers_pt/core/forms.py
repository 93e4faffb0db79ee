"""Everyone who filled in a form, with all their answers, whether or not they wrote a comment."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple


class Response(NamedTuple):
    #: As `Comment.row`.
    row: int
    #: The same in all the rows of one respondent; None if nothing tells.
    person: str | None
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

    def only(self, columns: list[int]) -> "Form":
        header, questions = (tuple(names[at] for at in columns) for names in (self.header, self.questions))
        responses = (x._replace(cells=tuple(x.cells[at] for at in columns)) for x in self.responses)
        return replace(self, header=header, questions=questions, responses=tuple(responses))
