"""An analysis: the one value that every summary, map and sheet is a view of."""

import copy
from collections.abc import Callable, Iterable, Sequence
from numbers import Integral
from pathlib import Path
from sqlite3 import Connection
from typing import TYPE_CHECKING, Any, Self

from transformers_pt.analysis import checks, store
from transformers_pt.analysis.decisions import NO_COMMENT, Decision
from transformers_pt.analysis.findings import Findings
from transformers_pt.analysis.options import Options
from transformers_pt.analysis.views.counts import COUNT_COLUMNS, count_rows, counted
from transformers_pt.analysis.views.groups import read_groups
from transformers_pt.analysis.views.labels import Labelled
from transformers_pt.core.discussion import Comment, Discussion
from transformers_pt.core.errors import FramesError

if TYPE_CHECKING:
    import pandas as pd

_Choice = Callable[[Sequence[Labelled], int], list[tuple[Labelled, Comment]]]


class Analysis:
    """What the models found and what people decided, from a file that `-o NAME.frames` wrote.

    Give it to `summarize` or `map_arguments` for a report. To make its counts tight, answer for the comments
    that `to_check` gives, `record` the answers, and read `counts`.
    """

    #: Its file, if it was opened from one.
    path: Path | None = None
    #: `store.revision` of that file when it was last read.
    revision = ""

    options: Options
    #: One for each discussion.
    findings: tuple[Findings, ...]
    log: tuple[Decision, ...]
    #: By discussion id, what the last sheet of corrections left in doubt.
    sheet_warnings: dict[str, tuple[str, ...]]

    def __init__(self, path: str | Path) -> None:
        with store.opened(path := Path(path).expanduser()) as database:
            self._read(database, path)
        self.path = path.absolute()

    def _read(self, database: Connection, path: Path) -> None:
        self.options, self.findings, self.log, self.sheet_warnings = store.read(database, path)
        self.revision = store.revision(database)

    @classmethod
    def of(cls, options: Options, findings: Sequence[Findings], log: Sequence[Decision] = ()) -> Self:
        return cls.__new__(cls).changed(
            options=options, findings=tuple(findings), log=tuple(log), sheet_warnings={}
        )

    def changed(self, **parts: Any) -> Self:
        vars(other := copy.copy(self)).update(parts)
        return other

    @property
    def discussions(self) -> list[Discussion]:
        return [each.discussion for each in self.findings]

    def only(self, ids: Sequence[str]) -> Self:
        by_id = {each.discussion.id: each for each in self.findings}
        return self.changed(findings=tuple(by_id[each] for each in ids))

    def labelled(self) -> list[Labelled]:
        by, groups = read_groups(self.discussions, self.options.by, self.options.merged_values)
        return [
            Labelled(
                each, self.options, self.log, by, groups.get(name, {}), self.sheet_warnings.get(name, ())
            )
            for each, name in ((each, each.discussion.id) for each in self.findings)
        ]

    def to_check(self, n: int = 100, discussion: str | None = None) -> "pd.DataFrame":
        """The next `n` comments of the random order that lack an answer: `discussion`, `comment` and `text`.

        They are of all the discussions together, unless you name one.
        """
        return self._offered(checks.upcoming, n, discussion)

    def to_teach(self, n: int = 20, discussion: str | None = None) -> "pd.DataFrame":
        """The `n` comments whose answers would most improve the other comments' labels, as in `to_check`.

        They are no random sample, so they do little for the ranges. Ask again after each `record`.
        """
        return self._offered(checks.most_telling, n, discussion)

    def _offered(self, choose: _Choice, n: int, discussion: str | None) -> "pd.DataFrame":
        import pandas as pd

        if not isinstance(n, Integral) or n < 0:
            raise FramesError(f"n is the number of comments to check, and must be 0 or more, not {n!r}.")
        every = [each for each in self.labelled() if discussion in (None, each.findings.discussion.id)]
        if not every:
            raise FramesError(f"There is no discussion {discussion!r} in {self!r}.")
        rows = [(each.findings.discussion.id, c.id, c.text) for each, c in choose(every, n)]
        return pd.DataFrame(rows, columns=["discussion", "comment", "text"])

    def record(self, rows: "pd.DataFrame | Iterable[dict[str, Any]] | str | Path", by: str = "") -> None:
        """Save answers: the rows of `to_check`, with any of `stance`, `points`, `frames` and `subjects`.

        A stance is a word, and the others are lists of all the names that apply. An empty list says that none
        does, and a missing value is no answer. Rows that are not next in the random order count as picked.
        A filled sheet of checks will do too. `by` names who answered.
        """
        from transformers_pt.analysis.sheets.checked import decisions_in

        self.add(decisions_in(rows, self.labelled(), by))

    def add(self, decisions: Iterable[Decision]) -> None:
        """To the log and its file. What others have saved there meanwhile is taken in too."""
        if self.path is None:
            self.log = (*self.log, *decisions)
            return
        with store.opened(self.path, "BEGIN IMMEDIATE") as database:
            store.append(database, decisions, self.path)
            if store.revision(database) == self.revision:
                self.log = store.read_log(database, self.path)
            else:
                self._read(database, self.path)

    def counts(self) -> "pd.DataFrame":
        """A row for each side and code, for everyone (`group` is missing) and for each group.

        `matched` is the number of comments that have it now. `estimate`, `low` and `high` are for the number
        that a careful reader would find, and `checked` is the size of the random sample that they rest on.
        """
        import pandas as pd

        rows = [row for each in self.labelled() for row in count_rows(counted(each), each)]
        return pd.DataFrame(rows, columns=COUNT_COLUMNS)

    def checks_needed(self, margin: float = 5) -> int:
        """About how many more checks bring every range for everyone within `margin` percentage points."""
        return sum(checks.needed(each, counted(each), margin) for each in self.labelled())

    def decisions(self) -> "pd.DataFrame":
        """The log, oldest first. `discussion` and `comment` are missing for a response that has gone."""
        import pandas as pd

        ids = {x.key(c): (x.discussion.id, c.id) for x in self.findings for c in x.discussion.comments}
        rows = [
            (*ids.get(x.comment, (None, None)), x.label.partition(":")[0], x.name, x.value, x.source, x.time)
            for x in self.log
            if x.comment != NO_COMMENT
        ]
        return pd.DataFrame(
            rows, columns=["discussion", "comment", "kind", "name", "value", "source", "time"]
        )

    def __repr__(self) -> str:
        return f"<Analysis of {', '.join(each.discussion.id for each in self.findings)}>"
