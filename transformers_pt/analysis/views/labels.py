"""The models' findings with people's decisions on top: the one way in which any code gets its comments."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import zip_longest
from typing import TYPE_CHECKING, Any

import numpy as np

from transformers_pt.analysis.decisions import STANCE
from transformers_pt.analysis.findings import Match
from transformers_pt.analysis.views.decided import Decided
from transformers_pt.analysis.views.weights import read_weights
from transformers_pt.core.codes import ABOUT, FRAME, POINT, SUBJECT, Code
from transformers_pt.core.estimates import Counted
from transformers_pt.core.evidence import Answers
from transformers_pt.core.headline import SIDE, SIDE_GROUPS
from transformers_pt.core.labels import KEPT, STANCES, Label
from transformers_pt.core.subjects import Found
from transformers_pt.text.inventories import builtin

if TYPE_CHECKING:
    from transformers_pt.analysis.learning.discussion import Learning

_MOST_NAMED = 3
_MOST_LISTED = 100


@dataclass
class Labelled(Decided):
    """One discussion. A label that has decisions is learnt from them, and any other is the models' own."""

    #: The columns that the `groups` come from, which are by comment id.
    by: str = ""
    groups: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    sheet_warnings: Sequence[str] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        self._weights = read_weights(self.findings.discussion, self.options.weight_column)
        self._members: dict[str, list[Match]] = {}

    @cached_property
    def learning(self) -> "Learning":
        from transformers_pt.analysis.learning.discussion import Learning  # only decisions need SciPy

        decided = self._answers, self.decided_stances, self._samples.drawn
        return Learning(self._unmerged, self.findings, self.kept, *decided)

    def chances(self, code: Code) -> np.ndarray:
        """The probability that each of `kept` has the code, made without any decision on that comment."""
        return self.learning.for_kept(self.learning.code(code).chances)

    def stance_chances(self, stance: str) -> np.ndarray:
        """Likewise."""
        if self.map and self.has_stated_sides:
            return np.array([self.map.stances.get(x, ("unclear",))[0] == stance for x in self.kept], float)
        return self.learning.for_kept(self.learning.sides.chances(stance))

    def near_misses(self, code: Code) -> list[Match]:
        """The undecided comments that come nearest to having the code."""
        return self._nearest(code, members=False)

    def to_teach(self, code: Code) -> list[Match]:
        """Its most doubtful members and its near misses, by turns."""
        both = zip_longest(self._nearest(code, members=True), self._nearest(code, members=False))
        return [each for pair in both for each in pair if each][:_MOST_LISTED]

    def _nearest(self, code: Code, members: bool) -> list[Match]:
        found = self.learning.code(code).nearest(_MOST_LISTED, members=members)
        return [each for each in found if self._may_have(code, each.comment)]

    @cached_property
    def counted(self) -> dict[Counted, Code]:
        """The codes that are shown, by the names that figures have for them."""
        codes: dict[Counted, Code] = {("point", at): code for at, code in enumerate(self.points)}
        return (
            codes | {("frame", x.id): x for x in self.frames} | {("subject", x.id): x for x in self.subjects}
        )

    def _said(self) -> dict[Counted, Answers]:
        said = {
            counted: self._samples.answers(code.key, self.answers(code), self.chances(code))
            for counted, code in self.counted.items()
            if self.answers(code)
        }
        for stance in STANCES if self.decided_stances and self.map else ():
            given = {name: own == stance for name, own in self.decided_stances.items()}
            said["stance", stance] = self._samples.answers(STANCE, given, self.stance_chances(stance))
        return said

    def members(self, code: Code) -> list[Match]:
        """The kept comments that have the code: the model's, those that people added, and the learnt ones."""
        if not self.decided:
            return list(self.findings.matches.get(code.key, ()))
        if code.key not in self._members:
            self._members[code.key] = self._decided_members(code)
        return list(self._members[code.key])

    def _decided_members(self, code: Code) -> list[Match]:
        answers, found = self.answers(code), self.findings.matches.get(code.key, ())
        matched = {each.comment for each in found}
        added = [Match(name, 1.0, None) for name, has in answers.items() if has and name not in matched]
        added.sort(key=lambda each: each.comment in self.findings.dropped)
        removed = self.learning.code(code).removed() if answers else set()
        return [
            each
            for each in (*found, *added, *(self.learning.code(code).added() if answers else ()))
            if answers.get(each.comment, each.comment not in removed) and self._may_have(code, each.comment)
        ]

    def _may_have(self, code: Code, name: str) -> bool:
        return self.status(name) == KEPT and not (code.kind == POINT and name in self.unsampled)

    @cached_property
    def labels(self) -> tuple[Label, ...]:
        frames, points = _by_comment(self, self.frames), _by_comment(self, self.points)
        labels = [
            Label(
                comment,
                status := self.status(name),
                tuple(self.frames[at].id for at in frames.get(name, ())),
                self._stance(name) if status == KEPT else None,
                tuple(points.get(name, ())),
                is_copy=status == KEPT and name in self.findings.copies,
                groups=(*self.groups.get(name, ()), *self._side_group(name)),
                stamp=self.stamp(name),
                weight=self._weights.get(comment.row, 1.0),
                is_starred=self.is_starred(name),
                is_unanswered=name in self.findings.unanswered,
            )
            for name, comment in self.comments.items()
        ]
        if not self.decided:
            return tuple(labels)
        found = self.undecided.labels
        return _with_originals(map(self._compared, labels, found), self.findings.copies)

    @cached_property
    def undecided(self) -> "Labelled":
        return replace(self, findings=self._unmerged, log=())

    def _stance(self, name: str) -> str | None:
        if not (self.map and self.claim) or name in self.unsampled:
            return None
        decided = self.decided.get(name, {}).get(STANCE)
        if not decided and self.decided_stances and not self.has_stated_sides:
            return self.learning.sides.stances.get(name, "unclear")
        return decided.value if decided else self.map.stances.get(name, ("unclear",))[0]

    def _side_group(self, name: str) -> list[str]:
        stance = self._stance(name) if self.sides.headline else None
        return [SIDE_GROUPS[stance]] if stance in SIDE_GROUPS else []

    def _compared(self, label: Label, found: Label) -> Label:
        """With what a person changed. What was learnt is no correction, or a sheet would decide it."""
        if (name := label.comment.id) not in self.decided:
            return label
        if label.status == found.status:

            def had(code: Code, now: bool, unchecked: bool) -> bool:
                if name not in self.answers(code):
                    return now
                return not now if (name, code.key) in self._overruled else unchecked

            frames = [x.id for x in self.frames if had(x, x.id in label.frames, x.id in found.frames)]
            points = [n for n, x in enumerate(self.points) if had(x, n in label.points, n in found.points)]
            stance = found.stance if name in self.decided_stances else label.stance
            if stance and stance == label.stance and (name, STANCE) in self._overruled:
                stance = "unclear"
            found = replace(label, stance=stance, frames=tuple(frames), points=tuple(points))
        return label if label == found else replace(label, found=found)

    @cached_property
    def _overruled(self) -> set[tuple[str, str]]:
        """The ids and labels that a sheet decided once. It decides only what differs from what it showed."""
        names = {key: name for name, key in self.keys.items()}
        made = Counter((names[x.comment], self._label(x)) for x in self._log if not x.meaning)
        checked = {(names[x.comment], self._label(x)) for x in self._log if x.meaning} if made else set()
        return {
            pair for pair, n in made.items() if n == 1 and len(self._answers.get(pair[1], ())) > 1
        } - checked

    def warnings(self, verb: str, *own: str | None) -> tuple[str, ...]:
        """With the view's `own`, unless there is nothing to `verb`."""
        if len(self.findings.dropped) == len(self.comments):
            told = [f"There is nothing to {verb}: the discussion has no comments with text of their own."]
        else:
            told = [*self.findings.warnings, *filter(None, own)]
        if unanswered := {x: why for x, why in self.findings.unanswered.items() if self.status(x) == KEPT}:
            told.append(_unanswered(unanswered))
        if self._strange:
            told.append(f"Not counted until it is in the codebook: {self.named(self._strange.values())}.")
        return (*told, *self.sheet_warnings)

    @cached_property
    def common(self) -> dict[str, Any]:
        """The fields that a summary and a map share."""
        highlights = {code.id: {x.comment: x.span for x in self.members(code)} for code in self.frames}
        sizes = {code: len(highlights[code.id]) for code in self.frames}
        subjects = [
            Found(code, {each.comment: each.span for each in self.members(code)}) for code in self.subjects
        ]
        return {
            "discussion": self.findings.discussion,
            "labels": self.labels,
            "frames": tuple(sorted(sizes, key=lambda x: (not sizes[x], not x.is_subject, -sizes[x]))),
            "own_frames": frozenset(x.id for x in self.frames if x.id not in builtin()),
            "subjects": tuple(sorted((x for x in subjects if x.members), key=lambda x: -len(x.members))),
            "highlights": highlights,
            "codes": (*self._unmerged.of_kind(FRAME, ABOUT, SUBJECT), *self.points),
            "answers": self._said(),
            "models": self.findings.models,
            "is_measured": not (self.findings.llm or self.findings.has_own_models),
            "by": self.by or SIDE * bool(self.map and self.sides.headline),
            "headline": self.sides.headline,
            "note": self.findings.note,
            "language": self.findings.language,
        }


def _unanswered(causes: Mapping[str, str]) -> str:
    listed = ", ".join(list(causes)[:_MOST_NAMED]) + " and others" * (len(causes) > _MOST_NAMED)
    commonest = "; ".join(cause for cause, _ in Counter(causes.values()).most_common(2))
    return (
        f"The language model gave no answer for {len(causes):,} of the comments ({listed}): {commonest}. "
        "They may have any code or side, so each list of matches may lack them. Give --llm to try again."
    )


def _by_comment(labelled: Labelled, codes: Sequence[Code]) -> dict[str, list[int]]:
    """The positions of each comment's codes."""
    found: dict[str, list[int]] = {}
    for at, code in enumerate(codes):
        for name in {each.comment for each in labelled.members(code)}:
            found.setdefault(name, []).append(at)
    return found


def _with_originals(labels: Iterable[Label], copies: Mapping[str, str]) -> tuple[Label, ...]:
    """Where the original of a letter was dropped, its first copy takes its place."""
    labels = list(labels)
    held = {label.comment.id for label in labels if label.status == KEPT and not label.is_copy}
    heirs = {copies[label.comment.id]: label.comment.id for label in reversed(labels) if label.is_copy}
    promoted = {heir for original, heir in heirs.items() if original not in held}
    return tuple(replace(each, is_copy=False) if each.comment.id in promoted else each for each in labels)
