"""The phrases that every format shares."""

from collections.abc import Iterable, Sequence

from transformers_pt.core import votes
from transformers_pt.core.argument_map import SIDES
from transformers_pt.core.discussion import Comment, Discussion
from transformers_pt.core.estimates import UNMEASURED
from transformers_pt.core.labels import Tally
from transformers_pt.core.summary import Argument, Result, Section, Summary, map_of
from transformers_pt.report.safety import one_line

NO_DISCUSSIONS = "There is no discussion to show."
CONFIDENTIAL = "not for publication"
ALL_CONFIDENTIAL = f"The comments that count here are {CONFIDENTIAL}."
UNCOUNTED = "Not counted: it may only touch on this frame"
ORPHAN = "In reply to a comment that the source does not hold"

_VOTED = 5  # comments in each list


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if abs(number) == 1 else 's'}"


def people(number: int) -> str:
    return f"{number:,} {'person' if number == 1 else 'people'}"


def title(discussion: Discussion) -> str:
    names = dict.fromkeys(filter(None, map(one_line, (discussion.title, discussion.part))))
    return " · ".join(names) or f"Untitled discussion ({one_line(discussion.id)})"


def share(count: int, result: Result) -> float:
    """As a part of the kept comments."""
    return count / result.kept if result.kept else 0.0


def percent(part: float) -> str:
    return "<1%" if 0 < part < 0.01 else ">99%" if 0.99 < part < 1 else f"{part:.0%}"


def count(tally: Tally, result: Result) -> str:
    phrase = counted(tally.comments, "comment")
    if result.knows_people:
        phrase = f"{people(tally.people)}, {phrase}"
    return f"{phrase} ({tally.comments - tally.copies:,} without copies)" if tally.copies else phrase


def turnout(result: Result) -> str:
    comments = counted(result.kept, "comment")
    return f"{people(result.total.people)} wrote {comments}" if result.knows_people else comments


def copies(result: Result) -> str:
    number = result.total.copies
    return f"{number:,} {'is a copy' if number == 1 else 'are copies'} of a form letter" if number else ""


def headcount(result: Result) -> str:
    """How many took part, for the first line of a report."""
    rest = f"{copies(result)}, which leaves {result.kept - result.total.copies:,} without copies."
    return f"{turnout(result)}. {rest}" if copies(result) else f"{turnout(result)}."


def part_of(tally: Tally, total: int) -> str:
    return f"{tally.comments:,} of {counted(total, 'comment')}"


def kind(result: Result) -> str:
    return "subject" if all(frame.is_subject for frame in result.frames) else "frame"


def framing(result: Result) -> str:
    if not result.present and not result.language.is_known:
        return f"The models cannot read this discussion well enough to tell its {kind(result)}s."
    if not result.frames:
        return "No subject was found: too few comments are about the same thing."
    if not result.present:
        return f"None of the {kind(result)}s was found in this discussion."
    return f"{frames_cover(result)} {part_of(result.framed, result.kept)}. {several(kind(result))}"


def frames_cover(result: Result) -> str:
    return f"This {kind(result)} matches" if len(result.present) == 1 else f"These {kind(result)}s match"


def several(kind: str = "frame") -> str:
    return f"A comment can count for several {kind}s."


def absent(result: Result) -> str:
    present = [frame for frame, _ in result.present]
    frames = [frame for frame in result.frames if frame not in present]
    if not frames or not result.language.is_known:
        return ""
    figures = [result.figures.of("frame", frame.id) for frame in frames]
    most = round(max((each.high for each in figures if each.basis != UNMEASURED), default=0))
    doubt = f" {'Each' if frames[1:] else 'It'} may still be in up to {counted(most, 'comment')}." * bool(
        most
    )
    return f"Few or none found: {'; '.join(frame.label for frame in frames)}.{doubt}"


def standing(comment: Comment) -> str:
    """Its votes, as far as they are known."""
    if comment.agrees is not None and comment.disagrees is not None:
        return f"{comment.agrees:,} agree, {comment.disagrees:,} disagree"
    return "" if comment.votes is None else counted(comment.votes, "vote")


def stated(comment: Comment) -> str:
    """The stance that the source gives it, which is toward its parent."""
    target = f"comment {one_line(comment.parent)}" if comment.parent else "the thesis"
    return f"stated as {comment.stance} to {target}" if comment.stance else ""


def author(comment: Comment) -> str:
    """A bare number would read as a count."""
    name = one_line(comment.author or "")
    return name if not name or any(map(str.isalpha, name)) else f"author {name}"


def byline(comment: Comment) -> str:
    return " · ".join(filter(None, [author(comment) and f"by {author(comment)}", standing(comment)]))


def source(comment: Comment) -> str:
    """What a reader needs to find the comment in the input."""
    return " · ".join(filter(None, [f"comment {one_line(comment.id)}", byline(comment)]))


def placed(argument: Argument) -> str:
    """With the comment that it answers."""
    parent = argument.comment.parent
    reply = parent and (f"in reply to comment {one_line(parent)}" if argument.parent else ORPHAN.lower())
    place, doubt = stated(argument.comment) or reply, "" if argument.counted else UNCOUNTED
    return " · ".join(filter(None, [source(argument.comment), place, doubt]))


def corrected(result: Result) -> str:
    return f"{counted(result.corrected, 'comment')} corrected by the user" if result.corrected else ""


def confidential(result: Result) -> str:
    number = sum(label.comment.confidential for label in result.kept_labels)
    return f"{counted(number, 'comment')} counted but {CONFIDENTIAL}" if number else ""


def quotable(comments: Iterable[Comment]) -> list[Comment]:
    return [comment for comment in comments if not comment.confidential]


def _members(section: Section, side: str, summary: Summary) -> list[Comment]:
    members = (label.comment for label in summary.in_frame(section.frame.id))
    return [each for each in members if not (side and summary.map) or summary.map.stance_of(each) == side]


def on_side(section: Section, side: str, summary: Summary) -> str:
    """Each side shows as many entries, so without this 4 against 15 would look balanced."""
    return f"{counted(len(_members(section, side, summary)), 'comment')} matched"


def no_entries(section: Section, side: str, summary: Summary) -> str:
    """Why a frame, or a side of it, shows no comment."""
    own = _members(section, side, summary)
    return ALL_CONFIDENTIAL if own and not quotable(own) else "None on this side." if side else ""


def coverage(result: Result) -> str:
    """How many comments were read, kept, dropped and why, never supplied, and corrected."""
    phrase = f"{counted(result.read, 'comment')} read, {result.kept:,} kept"
    if reasons := [f"{reason}: {number:,}" for reason, number in result.dropped.items() if number]:
        phrase += f", {result.read - result.kept:,} dropped ({', '.join(reasons)})"
    if left_out := result.discussion.left_out:
        phrase += f". The source left out at least {left_out:,} more"
    parts = filter(None, [phrase, confidential(result), corrected(result)])
    return f"{'. '.join(parts)}. {result.note}".rstrip()


def provenance(result: Result) -> str:
    made = (
        f"Ranked by the {result.pipeline} pipeline" if isinstance(result, Summary) else "Mapped by pt-frames"
    )
    found = map_of(result)
    named = {"Language": result.language.description, **result.models, **(found.models if found else {})}
    models = "; ".join(f"{role}: {name}" for role, name in named.items())
    return f"{made}{f' ({models})' if models else ''}."


def by_side(entries: Sequence[Argument], summary: Summary) -> dict[str, list[tuple[int, Argument]]]:
    """A frame's entries, ranked within each stance, or under "" if the summary has no stances."""
    if not summary.map or not summary.map.claim:
        return {"": list(enumerate(entries, 1))}
    found = {side: [x for x in entries if summary.map.stance_of(x.comment) == side] for side in SIDES}
    return {side: list(enumerate(own, 1)) for side, own in found.items() if own or side != "unclear"}


def voted(result: Result) -> dict[str, list[Comment]]:
    """The lists that votes give, by key. No comment is in two."""
    divisive = quotable(votes.most_divisive(result.kept_labels))[:_VOTED]
    agreed = quotable(each for each in votes.most_agreed(result.kept_labels) if each not in divisive)[:_VOTED]
    found = map_of(result)
    minority = [
        each for each in (votes.backed_minority(found) if found else ()) if each not in agreed + divisive
    ]
    lists = {"agreed": agreed, "divisive": divisive, "minority": quotable(minority)[:_VOTED]}
    return {key: comments for key, comments in lists.items() if comments}


VOTED = {
    "agreed": ("Most agreed", "By the share of voters who agree, allowing for how few voted."),
    "divisive": ("Most divisive", "Those whose votes split most evenly, allowing for how few voted."),
    "minority": (
        "In the minority of comments, but well supported",
        "Among the best supported quarter of the comments, those on the smaller side or with a rare point.",
    ),
}
