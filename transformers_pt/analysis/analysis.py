"""An analysis: the one value that every summary, map and sheet is a view of."""

import copy
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from transformers_pt.analysis import store
from transformers_pt.analysis.decisions import Decision, by_comment
from transformers_pt.analysis.findings import Findings
from transformers_pt.analysis.options import Options
from transformers_pt.analysis.views.groups import read_groups
from transformers_pt.analysis.views.labels import Labelled
from transformers_pt.core.discussion import Discussion

if TYPE_CHECKING:
    import pandas as pd


class Analysis:
    """What the models found and what people decided, from a file that `-o NAME.frames` wrote.

    Give it to `summarize` or `map_arguments` for a report.
    """

    options: Options
    #: One for each discussion.
    findings: tuple[Findings, ...]
    log: tuple[Decision, ...]
    #: By discussion id, what the last sheet of corrections left in doubt.
    sheet_warnings: dict[str, tuple[str, ...]]

    def __init__(self, path: str | Path) -> None:
        with store.opened(path := Path(path).expanduser()) as database:
            self.options, self.findings, self.log, self.sheet_warnings = store.read(database, path)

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
        by, groups = read_groups(self.discussions, self.options.by)
        decided = by_comment(self.log)
        return [
            Labelled(each, self.options, decided, by, groups.get(name, {}), self.sheet_warnings.get(name, ()))
            for each, name in ((each, each.discussion.id) for each in self.findings)
        ]

    def decisions(self) -> "pd.DataFrame":
        """The log, oldest first. `discussion` and `comment` are missing for a response that has gone."""
        import pandas as pd

        ids = {x.key(c): (x.discussion.id, c.id) for x in self.findings for c in x.discussion.comments}
        rows = [
            (*ids.get(x.comment, (None, None)), x.label.partition(":")[0], x.name, x.value, x.source, x.time)
            for x in self.log
        ]
        return pd.DataFrame(
            rows, columns=["discussion", "comment", "kind", "name", "value", "source", "time"]
        )

    def __repr__(self) -> str:
        return f"<Analysis of {', '.join(each.discussion.id for each in self.findings)}>"
