"""An analysis: the one value that every summary, map and sheet is a view of."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from transformers_pt.analysis.decisions import Decision, by_comment
from transformers_pt.analysis.findings import Findings
from transformers_pt.analysis.options import Options
from transformers_pt.analysis.views.groups import read_groups
from transformers_pt.analysis.views.labels import Labelled


@dataclass(frozen=True)
class Analysis:
    options: Options
    #: One for each discussion.
    findings: tuple[Findings, ...]
    decisions: tuple[Decision, ...] = ()
    #: By discussion id, what the last sheet of corrections left in doubt.
    doubts: dict[str, tuple[str, ...]] = field(default_factory=dict)

    def only(self, ids: Sequence[str]) -> "Analysis":
        by_id = {each.discussion.id: each for each in self.findings}
        return replace(self, findings=tuple(by_id[each] for each in ids))

    def labelled(self) -> list[Labelled]:
        by, groups = read_groups([each.discussion for each in self.findings], self.options.by)
        decided = by_comment(self.decisions)
        return [
            Labelled(each, self.options, decided, by, groups.get(name, {}), self.doubts.get(name, ()))
            for each, name in ((each, each.discussion.id) for each in self.findings)
        ]
