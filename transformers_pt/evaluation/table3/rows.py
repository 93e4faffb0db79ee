"""The groups that the rows of Table 3 fall into."""

from collections.abc import Iterable

from transformers_pt.analysis.shown import SHOWN
from transformers_pt.evaluation.table3.published import IRFRAME, SUPERFRAME
from transformers_pt.pipelines import BASELINES

_MEMBERS = {
    "IRFrame": IRFRAME,
    "SuperFrame": SUPERFRAME,
    "Default pipeline": ("default", SHOWN),
    "Baselines": BASELINES,
}
OTHERS = "Other systems"


def group_of(name: str) -> str:
    return next((group for group, members in _MEMBERS.items() if name in members), OTHERS)


def grouped(names: Iterable[str]) -> dict[str, list[str]]:
    """In the order of each group's first row."""
    groups: dict[str, list[str]] = {}
    for name in names:
        groups.setdefault(group_of(name), []).append(name)
    return groups
