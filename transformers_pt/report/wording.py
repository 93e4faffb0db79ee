"""The phrases that every format shares."""

from transformers_pt.discussion import Comment, Discussion
from transformers_pt.report.safety import one_line
from transformers_pt.summary import Section, Summary

ESTIMATES = "Counts are estimates, and a comment can count for several frames."
NO_FRAMES = "None of the frames was found in this discussion."
NO_DISCUSSIONS = "There is no discussion to show."


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if abs(number) == 1 else 's'}"


def title(discussion: Discussion) -> str:
    return one_line(discussion.title) or f"Untitled discussion ({one_line(discussion.id)})"


def share(section: Section, summary: Summary) -> float:
    """The part of the kept comments that discuss the section's frame."""
    return section.comments / summary.kept if summary.kept else 0.0


def extent(section: Section, summary: Summary) -> str:
    part = share(section, summary)
    percent = "<1%" if part < 0.01 else f"{part:.0%}"
    return f"about {counted(section.comments, 'comment')} ({percent})"


def byline(comment: Comment) -> str:
    """Author and votes, as far as they are known."""
    votes = "" if comment.votes is None else counted(comment.votes, "vote")
    return " · ".join(filter(None, [one_line(comment.author or ""), votes]))


def coverage(summary: Summary) -> str:
    """How many comments were read, kept, dropped and why, and never supplied."""
    phrase = f"{counted(summary.read, 'comment')} read, {summary.kept:,} kept"
    if reasons := [f"{reason}: {number:,}" for reason, number in summary.dropped.items() if number]:
        phrase += f", {summary.read - summary.kept:,} dropped ({', '.join(reasons)})"
    if left_out := summary.discussion.left_out:
        phrase += f". The source left out {left_out:,} more"
    return f"{phrase}."


def absent(summary: Summary) -> str:
    return f"Not discussed: {'; '.join(frame.label for frame in summary.absent)}."


def provenance(summary: Summary) -> str:
    models = "; ".join(f"{role}: {name}" for role, name in summary.models.items())
    return f"Ranked by the {summary.pipeline} pipeline{f' ({models})' if models else ''}."
