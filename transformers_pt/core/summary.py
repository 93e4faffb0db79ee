"""A summary as plain data: what every output format is made from."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from transformers_pt.core.argument_map import ArgumentMap
from transformers_pt.core.counts import Counts
from transformers_pt.core.discussion import Comment
from transformers_pt.core.estimates import Counted
from transformers_pt.core.frames import Frame
from transformers_pt.core.labels import Label


@dataclass(frozen=True)
class Argument:
    """A comment, verbatim, that earned a place in a frame."""

    comment: Comment
    #: The pipeline's score for this comment in this frame. It means nothing across frames.
    score: float
    #: Offsets in `comment.text` of the sentence that fits the frame best, if any is the author's own.
    highlight: tuple[int, int] | None
    #: The comment that it answers, if it answers one that the source holds.
    parent: Comment | None
    #: Whether it is among the comments that count for the frame.
    counted: bool = True


@dataclass(frozen=True)
class Section:
    """A frame that the thread discusses."""

    frame: Frame
    #: The number of kept comments that are matched with it. A comment can count for several frames.
    comments: int
    #: The top k, of each side if there are sides. The best is first, unless that one leads another frame.
    arguments: tuple[Argument, ...] = field(repr=False)
    #: The next best, for a reader who raises k in the report.
    more: tuple[Argument, ...] = field(default=(), repr=False)


@dataclass(frozen=True, kw_only=True)
class Summary(Counts):
    pipeline: str
    k: int
    #: One for each of `frames` that some comment counts for.
    sections: tuple[Section, ...] = field(repr=False)
    #: With a map, each frame's comments are shown by stance.
    map: ArgumentMap | None = field(default=None, repr=False)
    #: Whether the user asked for only some frames, or for subjects of their own.
    is_narrowed: bool = field(default=False, repr=False)

    def counted(self) -> Iterator[tuple[Counted, Sequence[Label], str]]:
        yield from (x for x in (self.map.counted() if self.map else ()) if x[0][0] in ("stance", "point"))
        yield from super().counted()

    @property
    def unsampled(self) -> frozenset[str]:
        return self.map.unsampled if self.map else frozenset()

    @property
    def absent(self) -> tuple[Frame, ...]:
        """Frames that no comment counts for; none if the models do not know the language."""
        return self.frames[len(self.sections) :] if self.language.is_known else ()


#: What a report holds for one discussion.
Result = Summary | ArgumentMap


def map_of(result: Result) -> ArgumentMap | None:
    return result.map if isinstance(result, Summary) else result
