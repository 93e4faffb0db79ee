"""A code is anything that a comment can be said to have: a frame, a subject or a point."""

import hashlib
from dataclasses import KW_ONLY, dataclass, field

from transformers_pt.core.sheet import folded

#: The kinds differ only in how a model matches comments with them. `ABOUT` is a subject named in a few words.
FRAME, SUBJECT, ABOUT, POINT = KINDS = ("frame", "subject", "about", "point")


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

    @property
    def key(self) -> str:
        """Unique within a discussion."""
        return f"{self.kind}:{self.id}"

    @property
    def is_subject(self) -> bool:
        return self.kind in (SUBJECT, ABOUT)


def point_id(wording: str) -> str:
    """The same for the same words, in any run."""
    return "p" + hashlib.sha256(folded(wording).encode(errors="replace")).hexdigest()[:8]
