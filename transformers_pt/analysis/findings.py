"""What the models found in one discussion, as plain data. No person's decision is in it."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple, Protocol

from transformers_pt.analysis.learning.vectors import Vectors
from transformers_pt.core.codes import Code
from transformers_pt.core.digests import digest
from transformers_pt.core.discussion import Comment, Discussion
from transformers_pt.core.languages import Language

if TYPE_CHECKING:
    import pandas as pd

    from transformers_pt.analysis.options import Options
    from transformers_pt.models.llm.endpoint import Endpoint

#: Offsets in a comment as written.
Span = tuple[int, int]


class Match(NamedTuple):
    """A model's answer for one comment and one code."""

    comment: str
    #: A frame's relevance, a point's probability, or a subject's fit.
    probability: float
    #: The sentence that it rests on; None if that is a quotation.
    span: Span | None
    #: What the comments of a code are ranked by.
    score: float = 0.0


class MappedSentence(NamedTuple):
    id: str
    comment: str
    span: Span
    #: The id of the frame that it fits best, if any.
    frame: str


@dataclass(frozen=True)
class MapFindings:
    """What only a map needs. Its points are among the codes."""

    #: What pro and con are toward; empty if the title makes no claim.
    claim: str
    evidence: str
    #: By comment id, its stance and its probability of being pro.
    stances: dict[str, tuple[str, float]]
    sentences: tuple[MappedSentence, ...]
    sentences_read: int
    models: dict[str, str]
    warnings: tuple[str, ...]
    #: Only in an analysis of format 1: the kept comments that the map of a very long discussion left out.
    unsampled: tuple[str, ...] = ()


@dataclass(frozen=True)
class Findings:
    discussion: Discussion
    #: `Options.fingerprint` at the time.
    made_with: str
    language: Language
    models: dict[str, str]
    warnings: tuple[str, ...]
    #: By comment id, why cleaning dropped it.
    dropped: dict[str, str]
    #: By comment id, the comment that it repeats.
    copies: dict[str, str]
    codes: tuple[Code, ...]
    #: By a code's key, the comments that have it, best first. A point has a match for each sentence.
    matches: dict[str, tuple[Match, ...]]
    #: By a code's key, the comments to show, best first: no repeats, and some near misses. A point has
    #: only near misses here.
    entries: dict[str, tuple[Match, ...]]
    map: MapFindings | None = None
    note: str = ""
    #: By comment id, the key that a comment had before its id or its text changed.
    keys: dict[str, str] = field(default_factory=dict)
    vectors: Vectors = field(default=Vectors(), repr=False)
    #: The language model that gave the codes and sides, if one did.
    llm: str = ""
    #: By comment id, why that model gave no answer.
    unanswered: dict[str, str] = field(default_factory=dict)
    #: Whether a user's bundle made them, whose errors we have not measured.
    has_own_models: bool = False

    def key(self, comment: Comment) -> str:
        """What decisions know a comment by. A row's number would change when responses come in above it."""
        return self.keys.get(comment.id) or digest((self.discussion.id, comment.id, comment.text))[:16]

    def owes(self, llm: "Endpoint | None") -> bool:
        """Whether that language model, if one is given, has yet to answer for any comment."""
        return llm is not None and (self.llm != llm.name or bool(self.unanswered))

    def of_kind(self, *kinds: str) -> list[Code]:
        return [code for code in self.codes if code.kind in kinds]


class Coder(Protocol):
    """What gives comments their codes and sides: the local models, or a user's language model."""

    def __call__(self, findings: Findings, comments: "pd.DataFrame", options: "Options") -> Findings:
        """`findings` has the frames and subjects so far. `comments` has a row each, with its `sentences`."""
