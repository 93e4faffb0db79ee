"""What a summary and a map share: the labels, and what is counted from them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from transformers_pt.core.codes import ABOUT, SUBJECT, Code
from transformers_pt.core.discussion import RESPONDENT, Discussion
from transformers_pt.core.estimates import UNMEASURED, Counted
from transformers_pt.core.headline import Headline
from transformers_pt.core.labels import KEPT, Label, Tally, dropped
from transformers_pt.core.languages import Language
from transformers_pt.core.subjects import Found

if TYPE_CHECKING:
    from transformers_pt.core.evidence import Answers
    from transformers_pt.core.figures import Figures

_NAMED = 0.8  # with authors for a smaller share of the comments, a count of people would mislead


@dataclass(frozen=True, kw_only=True)
class Counts:
    discussion: Discussion = field(repr=False)
    #: One for every comment read. Every count is a count of these.
    labels: tuple[Label, ...] = field(repr=False)
    #: The frames that are shown, or the subjects in their place: the user's own first, and then the largest.
    frames: tuple[Code, ...] = field(default=(), repr=False)
    #: The ids of those that are not built in, and that no model was trained on.
    own_frames: frozenset[str] = field(default=frozenset(), repr=False)
    #: The discussion's own, largest first. There are none here if they are in `frames`.
    subjects: tuple[Found, ...] = field(default=(), repr=False)
    #: By frame id and comment id, best first, the offsets of the sentence that counts; None for a quotation.
    highlights: Mapping[str, Mapping[str, tuple[int, int] | None]] = field(default_factory=dict, repr=False)
    #: The whole codebook. Its points are in the order of their clusters.
    codes: tuple[Code, ...] = field(default=(), repr=False)
    #: The models and variants that made it, by role.
    models: Mapping[str, str] = field(repr=False)
    language: Language = field(default=Language(), repr=False)
    #: What the reader should know, such as that the models do not know the text's language.
    warnings: tuple[str, ...] = ()
    #: Where the thread comes from, if a reader could mistake it.
    note: str = ""
    #: The columns that the labels' groups come from.
    by: str = ""
    #: The sides of all of a survey's respondents, if a closed question gives them.
    headline: Headline | None = field(default=None, repr=False)
    #: Whether the labels come from models whose errors we have measured, as we have not a user's own.
    is_measured: bool = field(default=True, repr=False)
    #: What people have said, for each label that has a decision.
    answers: Mapping[Counted, "Answers"] = field(default_factory=dict, repr=False, compare=False)

    @cached_property
    def figures(self) -> "Figures":
        """How many comments truly have each label. Every other number here is one of matches."""
        from transformers_pt.core.figures import Figures  # NumPy would slow --help

        counted = list(self.counted())
        members, sources = {key: own for key, own, _ in counted}, {key: x for key, _, x in counted}
        is_english = self.language.code == "en" and not self.language.is_multilingual
        return Figures(self.kept_labels, members, sources, self.answers, is_english, self.unsampled)

    def counted(self) -> Iterator[tuple[Counted, Sequence[Label], str]]:
        """Each label, with its matches and whose errors those have."""
        for frame in self.frames:
            of_frames = "given frame" if frame.id in self.own_frames else "frame"
            source = self.source({SUBJECT: "subject", ABOUT: "given subject"}.get(frame.kind, of_frames))
            yield ("frame", frame.id), self.in_frame(frame.id), source
        for each in self.subjects:
            yield ("subject", each.subject.id), self.in_subject(each), self.source("subject")
        shown = {each.subject.id for each in self.subjects}
        for kind, key in self.answers:  # a subject whose matches were all rejected may have others
            if kind == "subject" and key not in shown:
                yield (kind, key), [], self.source(kind)

    def source(self, kind: str) -> str:
        return kind if self.is_measured and self.language.is_known else UNMEASURED

    @property
    def unsampled(self) -> frozenset[str]:
        """The ids of the comments that have no stance or points, because a map left them out."""
        return frozenset()

    @property
    def kept(self) -> int:
        return len(self.kept_labels)

    @cached_property
    def dropped(self) -> dict[str, int]:
        """The other comments in the input, by reason."""
        return dropped((label.status for label in self.labels), self.discussion.skipped)

    @property
    def read(self) -> int:
        return self.kept + sum(self.dropped.values())

    @cached_property
    def kept_labels(self) -> list[Label]:
        return [label for label in self.labels if label.status == KEPT]

    @cached_property
    def label_of(self) -> dict[str, Label]:
        """By comment id."""
        return {label.comment.id: label for label in self.labels}

    @cached_property
    def knows_people(self) -> bool:
        """Respondents who each answered once may be only the rows of an anonymous survey."""
        named = [label.comment.person for label in self.kept_labels if label.comment.person]
        are_rows = len(set(named)) == len(named) and all(name.startswith(RESPONDENT) for name in named)
        return not are_rows and len(named) >= _NAMED * len(self.kept_labels)

    @cached_property
    def total(self) -> Tally:
        return Tally.of(self.kept_labels)

    @cached_property
    def present(self) -> list[tuple[Code, Tally]]:
        """The frames that some comment counts for, in the order of `frames`."""
        tallies = ((frame, Tally.of(self.in_frame(frame.id))) for frame in self.frames)
        return [(frame, tally) for frame, tally in tallies if tally.comments]

    @property
    def framed(self) -> Tally:
        """The comments that count for one frame or more."""
        return Tally.of(label for label in self.labels if label.frames)

    @cached_property
    def with_subject(self) -> Tally:
        names = {name for each in self.subjects for name in each.members}
        return Tally.of(self.label_of[name] for name in names)

    @property
    def corrected(self) -> int:
        return sum(label.corrected for label in self.labels)

    def in_subject(self, found: Found) -> list[Label]:
        return [self.label_of[name] for name in found.members]

    def in_frame(self, frame: str) -> list[Label]:
        return [label for label in self.labels if frame in label.frames]
