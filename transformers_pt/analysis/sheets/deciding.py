"""The decisions in the rows of an edited sheet. A cell that nobody changed is no decision."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime

from transformers_pt.analysis.analysis import Analysis
from transformers_pt.analysis.decisions import NO, STANCE, STATUS, YES, Decision
from transformers_pt.analysis.sheets.names import FrameNames, PointNames
from transformers_pt.analysis.sheets.reading import Row, Sheet
from transformers_pt.analysis.views.argument_map import argument_map
from transformers_pt.analysis.views.labels import Labelled, is_withdrawn, named
from transformers_pt.core.codes import ABOUT
from transformers_pt.core.errors import FramesError
from transformers_pt.core.labels import KEPT
from transformers_pt.core.sheet import folded
from transformers_pt.core.written import Written

_WITHDRAWN = "its source has withdrawn this comment, so it stays dropped"
_DROPPED = "the comment is dropped, so its labels do not count; to count them, set its status to kept"
_NO_MAP = "stances and points count only in a map, or with --stance"
_UNSAMPLED = "the comment is outside the map's sample, so its stance and points do not count"
_STANDS = "this is as the sheet was written, so the earlier correction stands; to undo that, edit a new sheet"

#: A label, its value and, for a code, its name.
_Change = tuple[str, str, str]


def corrected(analysis: Analysis, sheet: Sheet, unlisted: Analysis | None = None) -> Analysis:
    """`unlisted` is the same run with no list of points, which a sheet of version 1 may have come from."""
    time, decisions, doubts = datetime.now(UTC).isoformat(timespec="seconds"), list(analysis.log), {}
    others = {each.findings.discussion.id: each for each in unlisted.labelled()} if unlisted else {}
    for labelled in analysis.labelled():
        name = labelled.findings.discussion.id
        own = _Discussion(labelled, sheet.rows.get(name, []), others.get(name), time)
        decisions += own.decisions
        doubts[name] = (*sheet.warnings, *own.warnings())
    return analysis.changed(log=tuple(decisions), doubts=doubts)


class _Discussion:
    def __init__(self, labelled: Labelled, rows: Sequence[Row], unlisted: Labelled | None, time: str) -> None:
        self._labelled, self._points = labelled, PointNames(labelled)
        self._frames = FrameNames([*labelled.findings.of_kind(ABOUT), *labelled.offered])
        self._places: dict[str, list[str]] = defaultdict(list)
        assumed = self._assumed([row for row in rows if row.written is None], unlisted)
        made: dict[tuple[str, str], Decision] = {}
        carried: dict[tuple[str, str], Decision] = {}
        for row in rows:
            key, held = (
                labelled.findings.key(labelled.comments[row.comment]),
                labelled.decided.get(row.comment, {}),
            )
            typed = {x[0]: x for x in self._typed(row, row.written or assumed[row.comment])}
            for label, value, name in typed.values():
                first = made.setdefault((key, label), Decision(key, label, value, name, row.place, time))
                _refuse_other(first, value, row.place)
                if label in held and held[label].value == value:
                    del made[key, label]
            for label, value, name in self._carried(row):
                if label not in held:
                    carried[key, label] = Decision(key, label, value, name, row.place, time)
            if row.written and any(x.label not in typed and x.source == row.place for x in held.values()):
                self._places[_STANDS] += [row.place] * (row.found is None)
        self.decisions = list((carried | made).values())
        # As happens to a sheet of version 1 that was written under --frames.
        removed = Counter(each.label for each in made.values() if each.value == NO and assumed)
        sizes = {code: len(labelled.members(code)) for code in labelled.frames}
        if lost := [f"{code.id} ({size:,})" for code, size in sizes.items() if 0 < size == removed[code.key]]:
            self._places[f"every comment is taken out of {', '.join(lost)}"] = ["In the corrections"]

    def warnings(self) -> Iterator[str]:
        for cause, places in self._places.items():
            if places:
                yield f"{places[0]}{f' and {len(places) - 1:,} more' if len(places) > 1 else ''}: {cause}."
        new = {x.label: x for x in reversed(self.decisions) if x.value == YES and self._points.is_new(x)}
        if new and self._labelled.map and not self._labelled.has_list:
            yield f"Added to the points: {named(reversed(new.values()))}."

    def _typed(self, row: Row, written: Written) -> Iterator[_Change]:
        """How the row differs from what was written in it."""
        labelled, status = self._labelled, row.status or written.status
        if folded(status) != folded(written.status):
            if status == KEPT and is_withdrawn(labelled.comments[row.comment]):
                self._places[_WITHDRAWN].append(row.place)
                return
            yield STATUS, status, ""
        sided = [(STANCE, row.stance, "")] if row.stance and row.stance != written.stance else []
        if row.points is not None:
            sided += _changes(self._points.written(written), self._points.typed(row, written))
        frames = [] if row.frames is None else self._frame_changes(row, written)
        if status != KEPT:
            self._places[_DROPPED] += [row.place] * bool(written.status != KEPT and (sided or frames))
            return
        if sided and (not labelled.map or row.comment in labelled.unsampled):
            self._places[_UNSAMPLED if labelled.map else _NO_MAP].append(row.place)
        yield from (*sided, *frames)

    def _frame_changes(self, row: Row, written: Written) -> list[_Change]:
        typed = self._frames.typed(row.frames or "", row.place, written.frames)
        return _changes(self._frames.keys(written.frames), self._frames.keys(typed))

    def _carried(self, row: Row) -> Iterator[_Change]:
        """The corrections that the sheet already showed when it was written."""
        if not (row.written and row.found):
            return
        if row.written.status != row.found.status:
            yield STATUS, row.written.status, ""
        if row.written.status == KEPT:
            if row.written.stance and row.written.stance != row.found.stance:
                yield STANCE, row.written.stance, ""
            yield from _changes(*(self._frames.keys(each.frames) for each in (row.found, row.written)))
            shown = self._points.written(row.written, row.points or ())
            yield from _changes(self._points.written(row.found), shown)

    def _assumed(self, rows: Sequence[Row], unlisted: Labelled | None) -> dict[str, Written]:
        """For rows that do not say what was written in them: the labels that they agree with most."""
        if not rows:
            return {}
        choices = [_labels(each) for each in (self._labelled, unlisted) if each]
        labels = max(choices, key=lambda x: sum(self._points.agree(row, x[row.comment]) for row in rows))
        frames = Counter(x for row in rows for x in self._frames.typed(row.frames or "", row.place, ()))
        points = {x for row in rows for x in self._points.typed(row, labels[row.comment])}
        kept = [row for row in rows if row.status in (KEPT, None)]
        # A summary's sheet has no stances or points. There, an empty cell takes no point away.
        has_points = bool(points) or 2 * sum(bool(row.stance) for row in kept) >= len(kept)
        # What the user asked for and the sheet never names was asked for after it was written.
        later = {x.id for x in self._labelled.findings.of_kind(ABOUT) if frames and x.id not in frames}
        later |= {
            x.id for x in self._labelled.points if not has_points or (x.variants and x.key not in points)
        }
        return {
            name: each._replace(
                frames=tuple(x for x in each.frames if x not in later),
                points={wording: x for wording, x in each.points.items() if x not in later},
            )
            for name, each in labels.items()
        }


def _labels(labelled: Labelled) -> dict[str, Written]:
    shown = argument_map(labelled).points if labelled.map else ()
    points = {x.cluster: (x.text, labelled.points[x.cluster].id) for x in shown}
    return {label.comment.id: Written.of(label, points) for label in labelled.labels}


def _changes(before: Mapping[str, str], after: Mapping[str, str]) -> list[_Change]:
    """Both give codes' names by their keys."""
    removed = [(key, NO, name) for key, name in before.items() if key not in after]
    return [*removed, *((key, YES, name) for key, name in after.items() if key not in before)]


def _refuse_other(first: Decision, value: str, place: str) -> None:
    """A comment may be on two tabs."""
    if first.value != value:
        raise FramesError(
            f"{first.source} and {place} are the same comment, but differ in {first.label!r}. "
            "Make them agree, or delete the sheet that is out of date."
        )
