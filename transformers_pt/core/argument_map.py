"""An argument map as plain data: a discussion's points, and who made them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from transformers_pt.core.codes import POINT, SUBJECT, Code
from transformers_pt.core.counts import Counts
from transformers_pt.core.discussion import Comment
from transformers_pt.core.estimates import EXACT, UNMEASURED, Counted
from transformers_pt.core.frames import Frame
from transformers_pt.core.labels import STANCES, Label, Tally, split

#: Of a point or a sentence.
SIDES = ("pro", "con", "unclear")

#: The evidence for sides that people gave themselves. Counts of those are exact.
STATED = "stated"

UNQUOTED = "Point {}, whose wording is not for publication"


@dataclass(frozen=True)
class Sentence:
    id: str
    comment: Comment = field(repr=False)
    #: Its offsets in `comment.text`.
    span: tuple[int, int]

    @property
    def text(self) -> str:
        return self.comment.text[slice(*self.span)]


@dataclass(frozen=True)
class Point:
    """A cluster: sentences on one side that make one point, or a single sentence that makes none."""

    #: Unique within the map.
    cluster: int
    #: One of `SIDES`.
    stance: str
    frame: Frame
    #: The best match that may be published comes first.
    sentences: tuple[Sentence, ...] = field(repr=False)
    #: The wording of a point that the user gave.
    given: str = ""
    #: The id of the subject that it stands under, if any.
    subject: str = ""

    def __post_init__(self) -> None:
        if self.sentences and _is_confidential(self.sentences[0]):
            object.__setattr__(self, "sentences", tuple(sorted(self.sentences, key=_is_confidential)))

    @property
    def quoted(self) -> Sentence | None:
        """The sentence that is its headline, if one is."""
        return None if self.given or _is_confidential(self.sentences[0]) else self.sentences[0]

    @property
    def text(self) -> str:
        return self.quoted.text if self.quoted else self.given or UNQUOTED.format(self.cluster)


def _is_confidential(sentence: Sentence) -> bool:
    return sentence.comment.confidential


class Branch(NamedTuple):
    """A subject of the outline, with the points that stand under it, largest first."""

    #: None for the points that fit no subject.
    subject: Code | None
    points: tuple[Point, ...]


@dataclass(frozen=True, kw_only=True)
class ArgumentMap(Counts):
    #: What pro and con are toward; empty if the title makes no claim.
    claim: str
    #: What the stances rest on: "stated", "replies", "text", "corrections" or "none".
    evidence: str
    #: The largest comes first.
    points: tuple[Point, ...] = field(repr=False)
    #: The sentences that make none of the points, each a cluster of its own.
    unmatched: tuple[Point, ...] = field(repr=False)
    #: The authors' own sentences in the kept comments, mapped or not.
    sentences: int
    #: "pro" or "con" if the question invites that side, and "" if its answers can show none.
    invited: str | None = None
    #: The ids of the kept comments that a very long discussion's map leaves out.
    unsampled: frozenset[str] = field(default=frozenset(), repr=False)

    def counted(self) -> Iterator[tuple[Counted, Sequence[Label], str]]:
        source = {STATED: EXACT, "corrections": UNMEASURED}.get(self.evidence, self.source("stance"))
        for stance in STANCES if self.claim else ():
            yield ("stance", stance), [x for x in self.kept_labels if x.stance == stance], source
        members = {point.cluster: self.members(point) for point in self.points}
        given = {at for at, code in enumerate(self._point_codes) if code.variants and not code.is_found}
        for cluster in dict.fromkeys((*members, *range(len(self._point_codes)))):
            source = self.source("given point" if cluster in given else "point")
            yield ("point", cluster), members.get(cluster, []), source
        yield from super().counted()

    @cached_property
    def mapped(self) -> dict[str, Label]:
        """The labels of the comments that the map is made of, by id: all that are kept, or a sample."""
        return {each.comment.id: each for each in self.kept_labels if each.comment.id not in self.unsampled}

    @cached_property
    def split(self) -> dict[str, Tally]:
        return split(self.labels)

    @cached_property
    def everyone(self) -> Tally:
        return Tally.of(self.mapped.values())

    @property
    def covered(self) -> Tally:
        return Tally.of(label for label in self.labels if label.points)

    @cached_property
    def uncovered(self) -> list[Comment]:
        """The comments that make none of the points, most voted first."""
        comments = [
            label.comment for label in self.mapped.values() if not (label.points or label.is_unanswered)
        ]
        return sorted(comments, key=lambda comment: -(comment.votes or 0))

    @cached_property
    def outline(self) -> tuple[Branch, ...]:
        """Every subject, the largest first, and then any points that fit none. Each point is there once."""
        in_place = [frame for frame, _ in self.present if frame.kind == SUBJECT]
        subjects = [each.subject for each in self.subjects] or in_place
        branches = [Branch(x, tuple(p for p in self.points if p.subject == x.id)) for x in subjects]
        others = tuple(point for point in self.points if not point.subject)
        return (*branches, Branch(None, others)) if others else tuple(branches)

    @cached_property
    def unplaced(self) -> list[Comment]:
        """Those of `uncovered` that have no subject either."""
        placed = {name for each in self.subjects for name in each.members}
        if any(frame.kind == SUBJECT for frame in self.frames):
            placed |= {label.comment.id for label in self.labels if label.frames}
        return [comment for comment in self.uncovered if comment.id not in placed]

    @cached_property
    def _point_codes(self) -> list[Code]:
        return [code for code in self.codes if code.kind == POINT]

    def code_of(self, cluster: int) -> Code:
        return self._point_codes[cluster]

    def members(self, point: Point) -> list[Label]:
        """The comments that make it, the best match first."""
        return [self.label_of[name] for name in dict.fromkeys(each.comment.id for each in point.sentences)]

    def tally(self, point: Point) -> Tally:
        return Tally.of(self.members(point))

    def size(self, tally: Tally) -> int:
        """The count that leads: people, where authors are known."""
        return tally.people if self.knows_people else tally.comments

    def rarest_point(self, comment: Comment) -> Point | None:
        made = self.label_of[comment.id].points
        return next((point for point in reversed(self.points) if point.cluster in made), None)

    def side(self, stance: str) -> list[Point]:
        return [point for point in self.points if point.stance == stance]

    def stance_of(self, comment: Comment) -> str:
        """One of `SIDES`: a comment that takes no side is unclear here."""
        stance = self.mapped[comment.id].stance if comment.id in self.mapped else None
        return stance if stance in ("pro", "con") else "unclear"
