"""The decisions in the rows of an edited sheet. A cell that nobody changed is no decision."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence

from transformers_pt.analysis.analysis import Analysis
from transformers_pt.analysis.decisions import NO, STANCE, STATUS, YES, Decision, now
from transformers_pt.analysis.sheets.names import FrameNames, PointNames
from transformers_pt.analysis.sheets.reading import Row, Sheet
from transformers_pt.analysis.views.argument_map import argument_map
from transformers_pt.analysis.views.decided import is_withdrawn
from transformers_pt.analysis.views.labels import Labelled
from transformers_pt.core.codes import ABOUT
from transformers_pt.core.errors import FramesError
from transformers_pt.core.labels import KEPT
from transformers_pt.core.sheet import folded
from transformers_pt.core.written import Written

_WITHDRAWN = "its source has withdrawn this comment, so it stays dropped"
_DROPPED = "the comment is dropped, so its labels do not count; to count them, set its status to kept"
_NO_MAP = "stances and points count only in a map, or with --stance"
_UNSAMPLED = "the comment is outside the map's sample, so its stance and points do not count"
_STANDS = "a saved decision that this sheet does not show still holds; to change that, edit a new sheet"

#: A label, its value and, for a code, its name.
_Change = tuple[str, str, str]


def corrected(analysis: Analysis, sheet: Sheet, unlisted: Analysis | None = None) -> Analysis:
    """`unlisted` is the same run with no list of points, which a sheet of version 1 may have come from."""
    time, decisions, sheet_warnings = now(), list(analysis.log), {}
    others = {each.findings.discussion.id: each for each in unlisted.labelled()} if unlisted else {}
    for labelled in analysis.labelled():
        name = labelled.findings.discussion.id
        own = _Changes(labelled, sheet.rows.get(name, []), others.get(name))
        made = own.decisions({each[:3] for each in analysis.log}, time)
        decisions += made
        sheet_warnings[name] = (*sheet.warnings, *own.warnings(made))
    return analysis.changed(log=tuple(decisions), sheet_warnings=sheet_warnings)


class _Changes:
    """Those in one discussion's rows."""

    def __init__(self, labelled: Labelled, rows: Sequence[Row], unlisted: Labelled | None) -> None:
        self._labelled, self._rows, self._points = labelled, rows, PointNames(labelled)
        self._frames = FrameNames([*labelled.findings.of_kind(ABOUT), *labelled.offered])
        self._places: dict[str, list[str]] = defaultdict(list)
        self._written = self._assumed([row for row in rows if row.written is None], unlisted)

    def decisions(self, logged: Collection[tuple[str, ...]], time: str) -> list[Decision]:
        """`logged` has the comment, label and value of each earlier one. An old sheet repeats none."""
        typed: dict[tuple[str, str], Decision] = {}
        made: dict[tuple[str, str], Decision] = {}
        for row in self._rows:
            key = self._labelled.findings.key(self._labelled.comments[row.comment])
            held = self._labelled.decided.get(row.comment, {})
            is_older = not row.written or row.written.stamp != self._labelled.stamp(row.comment)
            for change in (each for each in self._carried(row) if each[0] not in held):
                made.setdefault((key, change[0]), Decision(key, *change, row.place, time))
            own = [
                Decision(key, *x, row.place, time)
                for x in self._typed(row, row.written or self._written[row.comment])
            ]
            for each in own:
                _refuse_other(typed.setdefault(each[:2], each), each.value, row.place)
                is_held = each.label in held and held[each.label].value == each.value
                if is_older and not is_held and each[:3] in logged:
                    self._places[_STANDS].append(row.place)
                elif not is_held:
                    made[each[:2]] = each
            # The user may have put a cell back as it was, in the sheet that changed it.
            unseen = [x for x in held.values() if is_older and x.label not in {each.label for each in own}]
            if any(x.source == row.place or not row.written for x in unseen):
                self._places[_STANDS].append(row.place)
        return list(made.values())

    def warnings(self, made: Sequence[Decision]) -> Iterator[str]:
        labelled = self._labelled
        for cause, places in self._places.items():
            if places:
                yield f"{places[0]}{f' and {len(places) - 1:,} more' if len(places) > 1 else ''}: {cause}."
        # As happens to a sheet of version 1 that was written under --frames.
        removed = Counter(each.label for each in made if each.value == NO and self._written)
        sizes = {code: len(labelled.members(code)) for code in labelled.frames}
        if lost := [f"{code.id} ({size:,})" for code, size in sizes.items() if 0 < size == removed[code.key]]:
            yield f"In the corrections, every comment is taken out of {', '.join(lost)}."
        new = {x.label: x for x in reversed(made) if x.value == YES and self._points.is_new(x)}
        if new and labelled.map and not labelled.has_list:
            yield f"Added to the points: {labelled.named(reversed(new.values()))}."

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
        """For rows that do not say what was written in them: the models' labels that they agree with most."""
        if not rows:
            return {}
        choices = [_labels(each.undecided) for each in (self._labelled, unlisted) if each]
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
