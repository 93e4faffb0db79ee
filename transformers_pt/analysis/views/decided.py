"""One discussion's codes, and the decisions in the log that hold for them now."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from transformers_pt.analysis.decisions import NO, STANCE, STAR, STATUS, YES, Decision, by_comment
from transformers_pt.analysis.findings import Findings
from transformers_pt.analysis.options import Options
from transformers_pt.analysis.views.merging import merged
from transformers_pt.analysis.views.refining import refined
from transformers_pt.analysis.views.sample import Samples
from transformers_pt.analysis.views.secrets import Secrets
from transformers_pt.analysis.views.sides import sides_of
from transformers_pt.core.argument_map import STATED
from transformers_pt.core.codes import ABOUT, FRAME, POINT, SUBJECT, Code, point_id
from transformers_pt.core.digests import digest
from transformers_pt.core.discussion import Comment
from transformers_pt.core.labels import KEPT
from transformers_pt.core.sheet import folded
from transformers_pt.text.cleaning import gone
from transformers_pt.text.contact_details import masked
from transformers_pt.text.non_opinions import is_taken_down

_MOST_NAMED = 3
_WITHHELD = "a wording that is not for publication"


@dataclass
class Decided:
    findings: Findings
    options: Options
    #: It may hold other discussions' decisions too.
    log: Sequence[Decision] = ()

    def __post_init__(self) -> None:
        self._unmerged, options = self.findings, self.options
        self.sides = sides_of(self._unmerged.discussion, options)
        findings, heads = merged(self.sides.over(refined(self._unmerged), options))
        self.findings = findings
        self.secrets = Secrets(findings.discussion.comments)
        self.map = findings.map if options.stance else None
        self.unsampled = frozenset(self.map.unsampled if self.map else ())
        self.comments = {each.id: each for each in findings.discussion.comments}
        self.has_list = bool(options.of_kind(POINT, findings.discussion.id))
        self.points = findings.of_kind(POINT) if self.map else []
        self._known = {f"{POINT}:{point_id(x)}": p for p in self.points for x in (p.label, *p.variants)}
        self._known |= heads
        self._strange: dict[str, Decision] = {}
        names = {key: name for name, key in self.keys.items()} if self.log else {}
        own = [each for each in self.log if each.comment in names and each.label != STAR]
        stars = {names[x.comment]: x.value for x in self.log if x.label == STAR and x.comment in names}
        self._starred = {name for name, value in stars.items() if value == YES}
        for held in by_comment(each for each in own if not each.meaning).values():
            for each in held.values():
                self._take_in(each)
        self._log = [each for each in own if each.meaning in ("", self.meanings.get(each.label))]
        self._checked = {x.label for x in own if x.is_drawn} or {x.label for x in own if x.meaning}
        latest = by_comment(self._log)
        #: By comment id and label.
        self.decided = {name: latest[key] for key, name in names.items() if key in latest}

    @cached_property
    def keys(self) -> dict[str, str]:
        """By comment id."""
        return {name: self.findings.key(each) for name, each in self.comments.items()}

    @cached_property
    def meanings(self) -> dict[str, str]:
        """By label, what a check of it answers. A code that is merged with others means them all."""
        codes = (*self.points, *self._unmerged.codes)
        parts = {each.key: [x for x in codes if self._known.get(x.key, x) is each] for each in codes}
        of_codes = {x.key: _meaning([x]) for x in codes} | {key: _meaning(x) for key, x in parts.items() if x}
        return of_codes | {STANCE: digest(folded(self.map.claim if self.map else ""))[:8]}

    def code(self, key: str, name: str = "") -> Code | None:
        """By its key or, for a point, by any of its wordings."""
        by_name = f"{POINT}:{point_id(name)}" if name and key.startswith(POINT) else ""
        return self._known.get(key) or self._known.get(by_name)

    def _take_in(self, decision: Decision) -> None:
        """A point that a person named becomes a code, unless a list says which points there are."""
        kind, _, own_id = decision.label.partition(":")
        is_known = not own_id or self.code(decision.label, decision.name)
        if is_known or decision.value == NO or (kind == POINT and not self.map):
            return
        if kind != POINT or self.has_list:
            self._strange.setdefault(decision.label, decision)
            return
        code = self._known[decision.label] = Code(own_id, decision.name, "", (decision.name,), kind=POINT)
        self.points.append(code)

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

    @cached_property
    def subjects(self) -> list[Code]:
        """Those that are shown beside the frames."""
        return self.findings.of_kind(SUBJECT) if self.findings.of_kind(FRAME) else []

    @cached_property
    def kept(self) -> list[str]:
        return [name for name in self.comments if self.status(name) == KEPT]

    def status(self, name: str) -> str:
        found = self.findings.dropped.get(name, KEPT)
        decided = self.decided.get(name, {}).get(STATUS)
        return found if decided is None or is_withdrawn(self.comments[name]) else decided.value

    def is_starred(self, name: str) -> bool:
        return name in self._starred and self.status(name) == KEPT and not self.comments[name].confidential

    def answers(self, code: Code) -> Mapping[str, bool]:
        """By comment id, whether it has the code, where that was decided."""
        return self._answers.get(code.key, {})

    @cached_property
    def _answers(self) -> dict[str, dict[str, bool]]:
        found: dict[str, dict[str, bool]] = {}
        for name, own in self.decided.items():
            for each in own.values():
                if label := self._label(each):
                    found.setdefault(label, {})[name] = each.value == YES
        return found

    def _label(self, decision: Decision) -> str:
        """The one that it counts for now. A check of one part does not answer for a merged code."""
        code = self.code(decision.label, decision.name)
        label = STANCE if decision.label == STANCE else code.key if code else ""
        return label if label == decision.label or not decision.meaning else ""

    @cached_property
    def decided_stances(self) -> dict[str, str]:
        return {name: own[STANCE].value for name, own in self.decided.items() if STANCE in own}

    @property
    def has_stated_sides(self) -> bool:
        return bool(self.map and self.map.claim and self.map.evidence == STATED)

    @cached_property
    def claim(self) -> str:
        """Stances that people gave have a claim even where the model saw none."""
        if not self.map or self.map.claim:
            return self.map.claim if self.map else ""
        return (
            (" ".join(self.findings.discussion.title.split()) or "not stated") if self.decided_stances else ""
        )

    @cached_property
    def _samples(self) -> Samples:
        return Samples(self.kept, self.keys, ((self._label(each), each) for each in self._log))

    @property
    def order(self) -> list[str]:
        """The kept comments' ids, in the random order."""
        return self._samples.order

    @cached_property
    def sample_ends(self) -> dict[str, int]:
        """By label, how far into the `order` its checks reach."""
        return {label: self._samples.end(label, own) for label, own in self._answers.items()}

    @property
    def checked_kinds(self) -> set[str]:
        """Those that the random check has ever answered for or, before it begins, that a pick has."""
        return {label.partition(":")[0] for label in self._checked}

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


def is_withdrawn(comment: Comment) -> bool:
    """Whether its source took it down, so that nobody can restore it."""
    return is_taken_down(comment.withdrawn) or bool(gone(comment.text))


def _meaning(codes: Sequence[Code]) -> str:
    """A code is what it is matched by, so one that is only renamed keeps its checks."""
    texts = {folded(text) for x in codes for text in (*(x.variants or [x.label]), *x.words, *x.examples)}
    rules = sorted((x.must_have, x.must_not_have) for x in codes if x.must_have or x.must_not_have)
    return digest((sorted(texts), rules))[:8]
