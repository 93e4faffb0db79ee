"""What every format says of the outline: the subjects, and in a map the points under them."""

from typing import NamedTuple

from transformers_pt.core.argument_map import ArgumentMap, Point
from transformers_pt.core.codes import SUBJECT, Code
from transformers_pt.core.discussion import Comment
from transformers_pt.core.labels import Tally
from transformers_pt.core.subjects import Found
from transformers_pt.core.summary import Result, Summary, map_of
from transformers_pt.report import excerpts, map_wording, prose, wording

HEADING = "Subjects found in the discussion"
OTHERS = "Other points"
#: How many subjects a reader sees at first, and how many points of each.
FIRST_SUBJECTS, FIRST_POINTS = 12, 3

_LITTLE = 0.75  # of the comments


class Entry(NamedTuple):
    subject: Code
    tally: Tally
    #: The best comment that may be published, and the offsets of its sentence on the subject. Subjects in
    #: the place of the frames have none.
    lead: Comment | None
    span: tuple[int, int] | None
    points: tuple[Point, ...]

    @property
    def quote(self) -> str:
        return excerpts.lead(prose.of_comment(self.lead, self.span)) if self.lead else ""


def kind(result: Result) -> str:
    """What the figures know the subjects as. Those that stand in the place of the frames count as frames."""
    return "subject" if result.subjects else "frame"


def entries(result: Result) -> list[Entry]:
    """The largest first."""
    found = map_of(result)
    points = {each.subject.id: each.points for each in found.outline if each.subject} if found else {}
    if result.subjects:
        return [_entry(each, result, points.get(each.subject.id, ())) for each in result.subjects]
    in_place = [(code, tally) for code, tally in result.present if code.id in points]
    return [Entry(code, tally, None, None, points[code.id]) for code, tally in in_place]


def _entry(found: Found, result: Result, points: tuple[Point, ...]) -> Entry:
    members = result.in_subject(found)
    lead = next((label.comment for label in members if not label.comment.confidential), None)
    return Entry(found.subject, Tally.of(members), lead, found.members[lead.id] if lead else None, points)


def others(result: Result) -> list[Point]:
    """The points that stand under no subject, and are not among the main ones that are shown above."""
    if not (found := map_of(result)):
        return []
    main = {point.cluster for points in map_wording.main_points(found).values() for point in points}
    return [point for point in found.points if not point.subject and point.cluster not in main]


def heading(result: Result) -> str:
    found = map_of(result)
    return "Subjects and their points" if found and any(x.subject for x in found.points) else HEADING


def come_first(result: Result) -> bool:
    """Before the frames: in a map, or if those cover little and the user did not pick them."""
    is_narrowed = isinstance(result, Summary) and result.is_narrowed
    covers_more = result.framed.comments < min(_LITTLE * result.kept, result.with_subject.comments)
    return bool(map_of(result)) or (covers_more and not is_narrowed)


def replace_frames(result: Result) -> bool:
    """Whether a list of the frames would only repeat the outline."""
    listed = [frame for frame, _ in result.present if frame.kind == SUBJECT]
    return isinstance(result, ArgumentMap) and 0 < len(listed) == len(result.frames)


def cover(result: Result) -> tuple[str, str]:
    """A sentence's start, and the comments that it ends with."""
    number = len(result.subjects or result.present)
    start = "This subject matches" if number == 1 else f"These {number} subjects match"
    return start, wording.part_of(result.with_subject if result.subjects else result.framed, result.kept)


def coverage(result: Result) -> str:
    return f"{' '.join(cover(result))}. {note(result)}"


def note(result: Result) -> str:
    return f"{wording.several('subject')} {wording.absent(result) * replace_frames(result)}".rstrip()


def smaller(rest: list[Entry]) -> str:
    """What stands for the subjects that are not shown at first."""
    points = sum(len(each.points) for each in rest)
    return wording.counted(len(rest), "more subject") + f", with {wording.counted(points, 'point')}" * bool(
        points
    )
