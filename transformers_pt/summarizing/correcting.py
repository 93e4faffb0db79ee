"""A user's labels in place of the models'. The models never see them, so one changes no other comment."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from transformers_pt.core.guidance import Correction, Guidance
from transformers_pt.core.labels import KEPT, Label
from transformers_pt.core.sheet import folded
from transformers_pt.summarizing.point_names import PointNames
from transformers_pt.text.cleaning import gone
from transformers_pt.text.non_opinions import NON_ANSWER

_WITHDRAWN = "its source has withdrawn this comment, so it stays dropped"
_DROPPED = "the comment is dropped, so its labels do not count; to count them, set its status to kept"
_NO_MAP = "stances and points count only in a map, or with --stance"
_UNSAMPLED = "the comment is outside the map's sample, so its stance and points do not count"


@dataclass
class Corrector:
    guidance: Guidance
    #: The ids of the frames and subjects of this run.
    frames: Sequence[str]
    subjects: Collection[str]
    #: None where nothing is mapped.
    points: PointNames | None = None
    unsampled: Collection[str] = ()
    _places: dict[str, list[str]] = field(default_factory=dict)

    def __call__(self, labels: Sequence[Label], copies: Mapping[str, str]) -> tuple[Label, ...]:
        """`copies` gives each copy's original."""
        rows = self.guidance.corrections
        named = {frame for row in rows.values() for frame in row.frames or ()}
        # A subject that a sheet of other frames never names was asked for after the sheet was written.
        new = set(self.subjects) - named if named else set()
        corrected = [
            self._corrected(label, rows[label.comment.id], new) if label.comment.id in rows else label
            for label in labels
        ]
        self._note_lost_frames(labels, corrected)
        return _with_originals(corrected, copies) if rows else tuple(labels)

    @property
    def warnings(self) -> list[str]:
        told = [
            f"{places[0]}{f' and {len(places) - 1:,} more' if len(places) > 1 else ''}: {cause}."
            for cause, places in self._places.items()
        ]
        return [*self.guidance.warnings, *told, *(self.points.warnings if self.points else ())]

    def _corrected(self, label: Label, row: Correction, new: Collection[str]) -> Label:
        comment, status = label.comment, row.status or label.status
        if label.status != KEPT and folded(status) == folded(label.status):
            status = label.status
        if status == KEPT != label.status and (
            comment.withdrawn not in (None, "", NON_ANSWER) or gone(comment.text)
        ):
            return self._refused(label, row, _WITHDRAWN)
        if status != KEPT:
            if label.status != KEPT and (row.frames or row.stance or row.points):
                self._refused(label, row, _DROPPED)
            mine = replace(label, status=status, frames=(), stance=None, points=(), is_copy=False)
        else:
            frames = label.frames if row.frames is None else {*row.frames, *set(label.frames) & {*new}}
            mine = replace(label, status=KEPT, frames=tuple(each for each in self.frames if each in frames))
            mine = self._mapped(mine, row)
        return replace(mine, corrected=mine != label)

    def _mapped(self, label: Label, row: Correction) -> Label:
        if self.points is None or label.comment.id in self.unsampled:
            cause = _NO_MAP if self.points is None else _UNSAMPLED
            return self._refused(label, row, cause) if row.stance or row.points else label
        return replace(label, stance=row.stance or label.stance, points=self.points.of(row, label.points))

    def _refused(self, label: Label, row: Correction, cause: str) -> Label:
        self._places.setdefault(cause, []).append(row.place)
        return label

    def _note_lost_frames(self, before: Sequence[Label], after: Sequence[Label]) -> None:
        """As happens to a sheet that was written under --frames."""
        found = Counter(frame for label in before for frame in label.frames)
        if lost := found.keys() - {frame for label in after for frame in label.frames}:
            sizes = ", ".join(f"{frame} ({found[frame]:,})" for frame in self.frames if frame in lost)
            self._places[f"every comment is taken out of {sizes}"] = ["In the corrections"]


def _with_originals(labels: Sequence[Label], copies: Mapping[str, str]) -> tuple[Label, ...]:
    """Where the original of a letter was dropped, its first copy takes its place."""
    held = {label.comment.id for label in labels if label.status == KEPT and not label.is_copy}
    heirs = {copies[label.comment.id]: label.comment.id for label in reversed(labels) if label.is_copy}
    promoted = {heir for original, heir in heirs.items() if original not in held}
    return tuple(replace(each, is_copy=False) if each.comment.id in promoted else each for each in labels)
