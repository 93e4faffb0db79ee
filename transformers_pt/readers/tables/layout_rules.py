"""How a layout says where a tool keeps what, and how its rules are applied to a grid."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import TypeAlias

from transformers_pt.readers.tables.grids import Grid
from transformers_pt.readers.tables.roles import key

#: Gives a row's cell by name. Of `a|b`, the first that is filled; `^a` is a field of the object around it;
#: `a.*` is `a` in any language, such as `a/en`.
Cells: TypeAlias = Callable[[str], str]
#: Such a name, or a function of the row.
Rule: TypeAlias = str | Callable[[Cells], str]


@dataclass(frozen=True)
class Layout:
    """Besides the usual roles, a rule may give:

    `withdrawn`, a reason; `private`, why the site does not show a row to everyone; `post_url` and
    `post_author`; `account`, the author's id, which is 0 for a guest; `stated`, the number of comments in the
    whole discussion, and `replies`, the number under a row; and `number`, by which replies name a row if not
    by its id. A row whose `kind` is "post" is the post, and one whose `kind` is "other" is no comment either.
    An empty rule says that the table lacks the role, whatever its columns are called.
    """

    name: str
    #: The columns that tell it, apart by spaces.
    marks: str
    rules: Mapping[str, Rule]
    markdown: bool = False
    html: bool = False
    #: Its rows are people's answers to a form, and no public posts.
    survey: bool = False
    community: str = ""
    #: It applies only to a file of one record.
    single: bool = False
    #: An id names one comment on the whole site, so replies find their parents in other files.
    unique_ids: bool = False
    #: The opening post is the title, and `stated` and `replies` count only direct replies.
    microblog: bool = False


class Columns:
    """A grid's columns by the names that rules use."""

    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        # `+1` and `-1` differ only in punctuation.
        self._positions = {key(name): at for at, name in enumerate(grid.header)}
        self._positions |= {name: at for at, name in enumerate(grid.header) if not name.isalnum()}

    def layout(self, known: Iterable[Layout]) -> Layout:
        fitting = (each for each in known if not each.single or len(self._grid.rows) == 1)
        return next((each for each in fitting if all(map(self._has, each.marks.split()))), Layout("", "", {}))

    def _has(self, names: str) -> bool:
        around = self._grid.nests[0].around if self._grid.nests else {}
        return bool(self.positions(names)) or any(
            name[1:] in around for name in names.split("|") if name[0] == "^"
        )

    def positions(self, names: str) -> list[int]:
        found: list[int] = []
        for name in names.split("|"):
            if name.endswith(".*"):
                translated = re.compile(rf"{name[:-2]}[./][a-z]{{2}}(?:-\w+)?", re.IGNORECASE)
                found += [at for at, each in enumerate(self._grid.header) if translated.fullmatch(each)]
            elif (
                name
                and name[0] != "^"
                and (at := self._positions.get(name, self._positions.get(key(name)))) is not None
            ):
                found.append(at)
        return found

    def apply(self, rule: Rule) -> list[str]:
        places: dict[str, list[int | str]] = {}

        def cell(names: str) -> str:
            if names not in places:
                places[names] = [
                    place
                    for n in names.split("|")
                    for place in ([n[1:]] if n[:1] == "^" else self.positions(n))
                ]
            values = (row[at] if isinstance(at, int) else around.get(at, "") for at in places[names])
            return next(filter(None, values), "")

        cells = []
        for index, row in enumerate(self._grid.rows):  # noqa: B007 (`cell` reads it)
            around = self._grid.nests[index].around if self._grid.nests else {}
            cells.append(cell(rule) if isinstance(rule, str) else rule(cell))
        return cells
