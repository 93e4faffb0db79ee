"""Which codes the words in a cell stand for."""

import re
from collections.abc import Collection, Iterable, Sequence

from transformers_pt.analysis.decisions import Decision
from transformers_pt.analysis.sheets.reading import NOTHING, Row
from transformers_pt.analysis.views.labels import Labelled
from transformers_pt.core.argument_map import UNQUOTED
from transformers_pt.core.codes import FRAME, POINT, Code, point_id
from transformers_pt.core.errors import FramesError
from transformers_pt.core.sheet import folded
from transformers_pt.core.written import Written

_SHORTEST_START = 8  # letters


class FrameNames:
    """A frame or a subject goes by its id, its label, or the start of one."""

    def __init__(self, codes: Sequence[Code]) -> None:
        self._codes = {each.id: each for each in codes}
        self._ids = {folded(x.label): x.id for x in codes} | {folded(x.id): x.id for x in codes}  # an id wins

    def keys(self, ids: Iterable[str]) -> dict[str, str]:
        """Their names, by their keys."""
        codes = (self._codes.get(each) or Code(each, each, "", (), kind=FRAME) for each in ids)
        return {each.key: each.label for each in codes}

    def typed(self, cell: str, place: str, written: Collection[str]) -> list[str]:
        """The ids. Some labels hold commas, so those divide only what is unknown."""
        found, known = list[str](), {folded(each): each for each in written} | self._ids
        for typed in re.split(r"[;|\n]", cell):
            key = folded(typed)
            started = {frame for name, frame in known.items() if name.startswith(key)}
            parts = re.split("," if "," in typed else " ", typed.strip())
            if key in known or (len(started) == 1 and len(key) > 3):
                found.append(known.get(key) or started.pop())
            elif len(parts) > 1 and ("," in typed or all(folded(part) in known for part in parts)):
                found += self.typed(";".join(parts), place, written)
            elif key not in NOTHING:
                raise FramesError(
                    f"{place}: there is no frame {typed.strip()[:60]!r}. If it is your own, give the same "
                    f"--about or --variants again. The frames are: {', '.join(self._codes)}."
                )
        return found


class PointNames:
    """A point goes by its wording, the start of that, one of its sentences, or its cluster's number."""

    def __init__(self, labelled: Labelled) -> None:
        self._labelled, points = labelled, labelled.points
        self._headlines = {folded(x): each for each in reversed(points) for x in (*each.variants, each.label)}
        sentences = {
            folded(labelled.comments[match.comment].text[slice(*match.span)]): each
            for each in ([] if labelled.has_list else reversed(points))
            for match in labelled.findings.matches.get(each.key, ())
            if match.span
        }
        numbers = {x: each for at, each in enumerate(points) for x in (str(at), folded(UNQUOTED.format(at)))}
        self._known = numbers | sentences | self._headlines

    def written(self, written: Written, typed: Sequence[str] = ()) -> dict[str, str]:
        """The names, by key, of the points that were written in a row. `typed` may tell what they were."""
        names = {point_id(each): each for each in typed}
        return dict(
            self._named(own_id, names.get(wording, ""), wording) for wording, own_id in written.points.items()
        )

    def typed(self, row: Row, written: Written) -> dict[str, str]:
        """The names, by key, of those that are in it now. Any other wording is a new point."""
        found: dict[str, str] = {}
        for typed in row.points or ():
            if own_id := written.points.get(point_id(typed)):
                found.update([self._named(own_id, typed, point_id(typed))])
                continue
            listed = [self._find(part) for part in re.split("[;,]", typed) if part.strip()]
            if (whole := self._find(typed)) and not re.fullmatch(r"\d+[;, ]+[\d;, ]+", typed):
                listed = [whole]
            if all(listed):
                found |= {each.key: each.label if each.variants else typed for each in listed if each}
            elif re.search(r"[^\W\d]", typed):
                found[f"{POINT}:{point_id(typed)}"] = typed
            else:
                raise FramesError(f"{row.place}: there is no point {typed!r}. Give a point's wording.")
        return found

    def agree(self, row: Row, written: Written) -> bool:
        return set(map(point_id, row.points or ())) == set(written.points)

    def is_new(self, decision: Decision) -> bool:
        return decision.label.startswith(POINT) and not self._labelled.code(decision.label, decision.name)

    def _named(self, own_id: str, name: str, wording: str) -> tuple[str, str]:
        code = self._labelled.code(f"{POINT}:{own_id}") or self._labelled.code(f"{POINT}:{wording}")
        return code.key if code else f"{POINT}:{own_id}", name

    def _find(self, typed: str) -> Code | None:
        if (key := folded(typed)) in self._known:
            return self._known[key]
        started = {code for whole, code in self._headlines.items() if whole.startswith(key)}
        return started.pop() if len(started) == 1 and len(key) >= _SHORTEST_START else None
