"""The models' findings with people's decisions on top: the one way in which any code gets its comments."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from transformers_pt.analysis.decisions import NO, STANCE, STATUS, YES, Decision
from transformers_pt.analysis.findings import Findings, Match
from transformers_pt.analysis.options import Options
from transformers_pt.analysis.views.merging import merged
from transformers_pt.analysis.views.refining import refined
from transformers_pt.analysis.views.secrets import Secrets
from transformers_pt.analysis.views.weights import read_weights
from transformers_pt.core.codes import ABOUT, FRAME, POINT, SUBJECT, Code, point_id
from transformers_pt.core.digests import digest
from transformers_pt.core.discussion import Comment
from transformers_pt.core.labels import KEPT, Label
from transformers_pt.core.subjects import Found
from transformers_pt.text.cleaning import gone
from transformers_pt.text.contact_details import masked
from transformers_pt.text.non_opinions import is_taken_down

_MOST_NAMED = 3
_WITHHELD = "a wording that is not for publication"


@dataclass
class Labelled:
    """One discussion. The models never see a decision, so one changes no other comment."""

    findings: Findings
    options: Options
    #: By comment key and label.
    decisions: Mapping[str, Mapping[str, Decision]] = field(default_factory=dict)
    #: The columns that the `groups` come from, which are by comment id.
    by: str = ""
    groups: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    sheet_warnings: Sequence[str] = ()

    def __post_init__(self) -> None:
        self._unmerged, options, decisions = self.findings, self.options, self.decisions
        findings, heads = merged(refined(self._unmerged))
        self.findings = findings
        self._weights = read_weights(findings.discussion, options.weight_column)
        self.secrets = Secrets(findings.discussion.comments)
        self.map = findings.map if options.stance else None
        self.unsampled = frozenset(self.map.unsampled if self.map else ())
        self.comments = {each.id: each for each in findings.discussion.comments}
        keys = {name: findings.key(each) for name, each in self.comments.items()} if decisions else {}
        #: By comment id and label.
        self.decided = {name: decisions[key] for name, key in keys.items() if key in decisions}
        self.has_list = bool(options.of_kind(POINT, findings.discussion.id))
        self.points = findings.of_kind(POINT) if self.map else []
        self._known = {f"{POINT}:{point_id(x)}": p for p in self.points for x in (p.label, *p.variants)}
        self._known |= heads
        self._answers: dict[Code, dict[str, str]] = {}
        self._strange: dict[str, Decision] = {}
        for name, own in self.decided.items():
            for each in own.values():
                if each.label not in (STATUS, STANCE) and (code := self._decided_on(each)):
                    self._answers.setdefault(code, {})[name] = each.value

    def code(self, key: str, name: str = "") -> Code | None:
        """By its key or, for a point, by any of its wordings."""
        by_name = f"{POINT}:{point_id(name)}" if name and key.startswith(POINT) else ""
        return self._known.get(key) or self._known.get(by_name)

    def _decided_on(self, decision: Decision) -> Code | None:
        """A point that a person named becomes a code, unless a list says which points there are."""
        kind, _, own_id = decision.label.partition(":")
        code = self.code(decision.label, decision.name)
        if code or decision.value == NO or (kind == POINT and not self.map):
            return code
        if kind != POINT or self.has_list:
            self._strange.setdefault(decision.label, decision)
            return None
        code = self._known[decision.label] = Code(own_id, decision.name, "", (decision.name,), kind=POINT)
        self.points.append(code)
        return code

    @cached_property
    def offered(self) -> list[Code]:
        """The frames, or the subjects in their place, whether or not they are shown."""
        return self.findings.of_kind(FRAME) or self.findings.of_kind(SUBJECT)

    @cached_property
    def frames(self) -> list[Code]:
        """Those that are shown. The user's own subjects come first."""
        kinds = {each.kind for each in self.offered}
        by_id = {each.id: self._known[each.key] for each in self._unmerged.of_kind(*kinds)}
        chosen = by_id if self.options.frames is None else self.options.frames
        return [*self.findings.of_kind(ABOUT), *dict.fromkeys(by_id[x] for x in chosen if x in by_id)]

    def status(self, name: str) -> str:
        found = self.findings.dropped.get(name, KEPT)
        decided = self.decided.get(name, {}).get(STATUS)
        return found if decided is None or is_withdrawn(self.comments[name]) else decided.value

    def answer(self, code: Code, name: str) -> str | None:
        """What was decided on a comment's having the code."""
        return self._answers.get(code, {}).get(name)

    def members(self, code: Code) -> list[Match]:
        """The kept comments that have the code: the model's, best first, and then those that people added."""
        answers, found = self._answers.get(code, {}), self.findings.matches.get(code.key, ())
        if not self.decided:
            return list(found)
        matched = {each.comment for each in found}
        added = [Match(name, 1.0, None) for name, x in answers.items() if x == YES and name not in matched]
        added.sort(key=lambda each: each.comment in self.findings.dropped)
        return [
            each
            for each in (*found, *added)
            if answers.get(each.comment) != NO
            and self.status(each.comment) == KEPT
            and not (code.kind == POINT and each.comment in self.unsampled)
        ]

    @cached_property
    def claim(self) -> str:
        """Stances that people gave have a claim even where the model saw none."""
        if not self.map or self.map.claim:
            return self.map.claim if self.map else ""
        has_stances = any(STANCE in own for own in self.decided.values())
        return (" ".join(self.findings.discussion.title.split()) or "not stated") if has_stances else ""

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
                groups=self.groups.get(name, ()),
                stamp=self.stamp(name),
                weight=self._weights.get(comment.row, 1.0),
            )
            for name, comment in self.comments.items()
        ]
        if not self.decided:
            return tuple(labels)
        found = self.undecided.labels
        return _with_originals(map(self._compared, labels, found), self.findings.copies)

    @cached_property
    def undecided(self) -> "Labelled":
        return replace(self, findings=self._unmerged, decisions={})

    def stamp(self, name: str) -> str:
        """Changes with the decisions on a comment, so a sheet can tell whether it is older than they are."""
        own = sorted((each.label, each.value) for each in self.decided.get(name, {}).values())
        return digest(own)[:6] if own else ""

    def named(self, decisions: Iterable[Decision]) -> str:
        shown = (
            (_WITHHELD if x.name in self.secrets else f"“{masked(x.name)[:80]}”", x.source) for x in decisions
        )
        names = [f"{name} ({source})" for name, source in shown]
        more = f" and {len(names) - _MOST_NAMED:,} more" if len(names) > _MOST_NAMED else ""
        return ", ".join(names[:_MOST_NAMED]) + more

    def _stance(self, name: str) -> str | None:
        if not (self.map and self.claim) or name in self.unsampled:
            return None
        decided = self.decided.get(name, {}).get(STANCE)
        return decided.value if decided else self.map.stances.get(name, ("unclear",))[0]

    def _compared(self, label: Label, found: Label) -> Label:
        return replace(label, found=found) if label != found and label.comment.id in self.decided else label

    def warnings(self, verb: str, *own: str | None) -> tuple[str, ...]:
        """With the view's `own`, unless there is nothing to `verb`."""
        if len(self.findings.dropped) == len(self.comments):
            told = [f"There is nothing to {verb}: the discussion has no comments with text of their own."]
        else:
            told = [*self.findings.warnings, *filter(None, own)]
        if self._strange:
            told.append(f"Not counted until it is in the codebook: {self.named(self._strange.values())}.")
        return (*told, *self.sheet_warnings)

    @cached_property
    def common(self) -> dict[str, Any]:
        """The fields that a summary and a map share."""
        sizes = {code: len(self.members(code)) for code in self.frames}
        beside = self.findings.of_kind(SUBJECT) if self.findings.of_kind(FRAME) else []
        subjects = [Found(code, {each.comment: each.span for each in self.members(code)}) for code in beside]
        return {
            "discussion": self.findings.discussion,
            "labels": self.labels,
            "frames": tuple(sorted(sizes, key=lambda x: (not sizes[x], not x.is_subject, -sizes[x]))),
            "subjects": tuple(sorted((x for x in subjects if x.members), key=lambda x: -len(x.members))),
            "codes": (*self._unmerged.of_kind(FRAME, ABOUT, SUBJECT), *self.points),
            "models": self.findings.models,
            "by": self.by,
            "note": self.findings.note,
            "language": self.findings.language,
        }


def is_withdrawn(comment: Comment) -> bool:
    """Whether its source took it down, so that nobody can restore it."""
    return is_taken_down(comment.withdrawn) or bool(gone(comment.text))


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
