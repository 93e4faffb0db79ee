"""A summary as plain data: what every output format is made from."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from transformers_pt.core.argument_map import ArgumentMap
from transformers_pt.core.counts import Counts
from transformers_pt.core.discussion import Comment, Discussion
from transformers_pt.core.frames import Frame
from transformers_pt.core.labels import Label
from transformers_pt.core.languages import Language
from transformers_pt.core.subjects import Found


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
    #: The estimated number of kept comments that discuss it. A comment can count for several frames.
    comments: int
    #: The top k, of each side if there are sides. The best is first, unless that one leads another frame.
    arguments: tuple[Argument, ...] = field(repr=False)
    #: The next best, for a reader who raises k in the report.
    more: tuple[Argument, ...] = field(default=(), repr=False)
    #: The highlight of every comment that counts, by id, best first.
    members: Mapping[str, tuple[int, int] | None] = field(default_factory=dict, repr=False)


@dataclass(frozen=True)
class Summary(Counts):
    discussion: Discussion = field(repr=False)
    pipeline: str
    k: int
    #: The frames that hold most of the thread come first.
    sections: tuple[Section, ...] = field(repr=False)
    #: Frames that were asked for and that no comment counts for. A few may still discuss them.
    absent: tuple[Frame, ...] = field(repr=False)
    #: Comments left after cleaning.
    kept: int
    #: The other comments in the input, by reason.
    dropped: Mapping[str, int]
    #: The models and variants that made it, by role.
    models: Mapping[str, str] = field(repr=False)
    #: What the reader should know, such as that the models do not know the text's language.
    warnings: tuple[str, ...] = ()
    #: With a map, each frame's comments are shown by stance.
    map: ArgumentMap | None = field(default=None, repr=False)
    #: Where the thread comes from, if a reader could mistake it.
    note: str = ""
    #: One for every comment read. The frames' counts are counts of these.
    labels: tuple[Label, ...] = field(default=(), repr=False)
    #: The columns that the labels' groups come from.
    by: str = ""
    subjects: tuple[Found, ...] = field(default=(), repr=False)
    #: Whether the user asked for only some frames, or for subjects of their own.
    is_narrowed: bool = field(default=False, repr=False)
    language: Language = field(default=Language(), repr=False)
    #: Takes the place of `absent` where the models do not know the language.
    undecided: tuple[Frame, ...] = field(default=(), repr=False)

    def __post_init__(self) -> None:
        shown = (section.frame for section in self.sections)
        object.__setattr__(self, "frames", (*shown, *self.absent, *self.undecided))


#: What a report holds for one discussion.
Result = Summary | ArgumentMap


def map_of(result: Result) -> ArgumentMap | None:
    return result.map if isinstance(result, Summary) else result
