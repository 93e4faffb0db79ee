"""Every figure of a discussion, as the rows of one table."""

from collections.abc import Iterator
from typing import Any

from transformers_pt.analysis.checks import kind_of, name_of
from transformers_pt.analysis.views.argument_map import argument_map
from transformers_pt.analysis.views.labels import Labelled
from transformers_pt.core.counts import Counts

COUNT_COLUMNS = ["discussion", "kind", "name", "group", "matched", "estimate", "low", "high", "checked"]


def counted(labelled: Labelled) -> Counts:
    return argument_map(labelled) if labelled.map else Counts(**labelled.common)


def count_rows(counts: Counts, labelled: Labelled) -> Iterator[list[Any]]:
    for (kind, key), overall in counts.figures.all().items():
        code = labelled.counted.get((kind, key))
        named = [kind_of(code), name_of(code, labelled)] if code else [kind, key]
        groups = [(each.group.name, each.estimate) for each in counts.figures.by_group(kind, key)]
        for group, each in ((None, overall), *groups):
            yield [counts.discussion.id, *named, group, each.matched, *each.figures().values()]
