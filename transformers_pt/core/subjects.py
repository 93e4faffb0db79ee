"""A discussion's own subjects, as plain data."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from transformers_pt.core.codes import SUBJECT, Code
from transformers_pt.core.frames import Inventory

#: The name of an inventory of found subjects, and how `--variants` asks for one.
FOUND = "found"


class Mention(NamedTuple):
    """That a comment is about a subject."""

    #: The subject's id.
    subject: str
    #: The offsets, in the comment as written, of the sentence that fits the subject best.
    span: tuple[int, int]
    #: That sentence's cosine to the subject.
    fit: float


@dataclass(frozen=True)
class Found:
    """A subject that a report shows beside the frames."""

    subject: Code
    #: By comment id, best first, the offsets of the sentence that counts; None if that is a quotation.
    members: Mapping[str, tuple[int, int] | None] = field(repr=False)


def are_subjects(inventory: Inventory) -> bool:
    """An empty one stands for each discussion's own."""
    return not inventory or any(each.kind == SUBJECT for each in inventory.values())


def as_subject(frame: Code) -> Code:
    """A frame that has no words goes by its label."""
    return replace(frame, kind=SUBJECT, words=frame.words or (frame.label,))
