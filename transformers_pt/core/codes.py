"""A code is anything that a comment can be said to have: a frame, a subject or a point."""

import hashlib
from dataclasses import KW_ONLY, dataclass, field

from transformers_pt.core.sheet import folded

#: The kinds differ only in how a model matches comments with them. `ABOUT` is a subject named in a few words.
FRAME, SUBJECT, ABOUT, POINT = KINDS = ("frame", "subject", "about", "point")
#: The version of a codebook's table, and the column that holds it. A table without that column has the first.
VERSION, FORMAT = 2, "codebook format"
#: It ends a name that a language model wrote, so it goes wherever the name goes, until a person renames it.
MODEL_WRITTEN = " (model-written)"


@dataclass(frozen=True)
class Code:
    """A frame, unless `kind` says otherwise. Its `variants` are things that someone who has it would say."""

    #: Unique within its kind and discussion. It stays when the code is renamed.
    id: str
    label: str
    description: str
    #: A point that a model found has none: it is headed by its best match.
    variants: tuple[str, ...]
    _: KW_ONLY
    kind: str = field(default=FRAME, repr=False)
    #: The words and phrases that name a subject.
    words: tuple[str, ...] = field(default=(), repr=False)
    #: A point's side, "pro" or "con", if it has one.
    side: str = field(default="", repr=False)
    #: In a codebook, the one discussion that it is for; empty for all.
    discussion: str = field(default="", repr=False)
    #: Answers that have it. They show a model how else it is put, and unlike `variants` need not be complete.
    examples: tuple[str, ...] = field(default=(), repr=False)
    #: Words or phrases. A comment needs one of the first, if there are any, and none of the second.
    must_have: tuple[str, ...] = field(default=(), repr=False)
    must_not_have: tuple[str, ...] = field(default=(), repr=False)
    #: From -1 to 1. At 0.2 the weakest fifth of its comments go, at -0.2 a fifth of its near misses join.
    strictness: float = field(default=0.0, repr=False)
    #: A found point that was renamed or merged has `variants`, but still the matches that it was found with.
    is_found: bool = field(default=False, repr=False)
    #: The id of the subject that a person put this point under.
    subject: str = field(default="", repr=False)

    @property
    def key(self) -> str:
        """Unique within a discussion."""
        return f"{self.kind}:{self.id}"

    @property
    def refinements(self) -> tuple[object, ...]:
        """What a person added to steer its matches; empty if nothing."""
        own = self.examples, self.must_have, self.must_not_have, float(self.strictness)
        return own if any(own) else ()

    @property
    def is_subject(self) -> bool:
        return self.kind in (SUBJECT, ABOUT)


def point_id(wording: str) -> str:
    """The same for the same words, in any run."""
    return "p" + hashlib.sha256(folded(wording).encode(errors="replace")).hexdigest()[:8]
