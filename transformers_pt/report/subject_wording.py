"""What every format says of the subjects that are shown beside the frames."""

from typing import NamedTuple

from transformers_pt.core.codes import Code
from transformers_pt.core.discussion import Comment
from transformers_pt.core.labels import Tally
from transformers_pt.core.subjects import Found
from transformers_pt.core.summary import Result, Summary
from transformers_pt.report import excerpts, prose, wording

HEADING = "Subjects found in the discussion"

_LITTLE = 0.75  # of the comments


class Entry(NamedTuple):
    subject: Code
    tally: Tally
    #: The best comment that may be published, and the offsets of its sentence on the subject.
    lead: Comment | None
    span: tuple[int, int] | None

    @property
    def quote(self) -> str:
        return excerpts.lead(prose.of_comment(self.lead, self.span)) if self.lead else ""


def entries(result: Result) -> list[Entry]:
    return [_entry(each, result) for each in result.subjects]


def _entry(found: Found, result: Result) -> Entry:
    members = result.in_subject(found)
    lead = next((label.comment for label in members if not label.comment.confidential), None)
    return Entry(found.subject, Tally.of(members), lead, found.members[lead.id] if lead else None)


def come_first(result: Result) -> bool:
    """Before the frames, if those cover little and the user did not pick them."""
    is_narrowed = isinstance(result, Summary) and result.is_narrowed
    return not is_narrowed and result.framed.comments < min(
        _LITTLE * result.kept, result.with_subject.comments
    )


def cover(result: Result) -> str:
    return (
        "This subject matches"
        if len(result.subjects) == 1
        else f"These {len(result.subjects)} subjects match"
    )


def coverage(result: Result) -> str:
    part = wording.part_of(result.with_subject, result.kept)
    return f"{cover(result)} {part}. {wording.several('subject')}"
