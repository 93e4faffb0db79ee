"""Which of a map's points a cell of the corrected sheet means."""

import re
from collections.abc import Iterable, Sequence

from transformers_pt.core.argument_map import Point
from transformers_pt.core.errors import FramesError
from transformers_pt.core.guidance import Correction, Guidance
from transformers_pt.core.sheet import folded
from transformers_pt.text.contact_details import masked

_SHORTEST_START = 8  # letters
_MOST_NAMED = 3


class PointNames:
    """A point goes by its wording, the start of that, one of its sentences, or its cluster's number.

    Any other wording is a new point, unless the points were given: then the list says which there are.
    """

    def __init__(self, points: Sequence[Point], guidance: Guidance, first_free: int) -> None:
        self._headlines = {folded(point.text): point.cluster for point in reversed(points)}
        sentences = {folded(each.text): point.cluster for point in points for each in point.sentences}
        renamed = {folded(old): self._headlines[folded(new)] for old, new in guidance.names.items()}
        numbers = {str(point.cluster): point.cluster for point in points}
        self._known = numbers | ({} if guidance.points else sentences) | renamed | self._headlines
        self._is_given, self._first_free = bool(guidance.points), first_free
        #: The wordings of the new points, by cluster.
        self.added: dict[int, str] = {}
        self._strange: dict[str, str] = {}
        rows = [row for row in guidance.corrections.values() if row.points is not None]
        named = {cluster for row in rows for cluster in self._clusters(row)}
        # A given point that the sheet never names was put on the list after the sheet was written.
        self._unnamed = {p.cluster: p.text for p in points if p.given and p.cluster not in named and rows}

    def of(self, row: Correction, found: tuple[int, ...]) -> tuple[int, ...]:
        """The comment's points, where the model `found` those."""
        if row.points is None:
            return found
        return tuple(sorted({*self._clusters(row), *(self._unnamed.keys() & found)}))

    @property
    def warnings(self) -> list[str]:
        told = []
        if self._strange:
            fate = "Not in the list of points, so not counted" if self._is_given else "Added to the points"
            told.append(
                f"{fate}: {_some(f'“{masked(text)[:80]}” ({at})' for text, at in self._strange.items())}."
            )
        if self._unnamed:
            unnamed = _some(f"“{masked(text)[:80]}”" for text in self._unnamed.values())
            told.append(f"The corrections never name {unnamed}, so the model's matches stand there.")
        return told

    def _clusters(self, row: Correction) -> list[int]:
        clusters = []
        for typed in row.points or ():
            listed = [self._find(part) for part in re.split("[;,]", typed) if part.strip()]
            if (whole := self._find(typed)) is not None and not re.fullmatch(r"\d+[;, ]+[\d;, ]+", typed):
                clusters.append(whole)
            elif None not in listed:
                clusters += [cluster for cluster in listed if cluster is not None]
            else:
                clusters += self._new(typed, row.place)
        return clusters

    def _find(self, typed: str) -> int | None:
        if (key := folded(typed)) in self._known:
            return self._known[key]
        started = [cluster for whole, cluster in self._headlines.items() if whole.startswith(key)]
        return started[0] if len(started) == 1 and len(key) >= _SHORTEST_START else None

    def _new(self, typed: str, place: str) -> list[int]:
        if not re.search(r"[^\W\d]", typed):
            raise FramesError(f"{place}: there is no point {typed!r}. Give a point's wording.")
        self._strange.setdefault(typed, place)
        if self._is_given:
            return []
        cluster = self._known[folded(typed)] = self._first_free + len(self.added)
        self.added[cluster] = typed
        return [cluster]


def _some(names: Iterable[str]) -> str:
    names = list(names)
    more = f" and {len(names) - _MOST_NAMED:,} more" if len(names) > _MOST_NAMED else ""
    return ", ".join(names[:_MOST_NAMED]) + more
