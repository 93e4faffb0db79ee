"""What readers' votes add to the counts of what was written."""

from collections.abc import Iterable

from transformers_pt.core.argument_map import ArgumentMap
from transformers_pt.core.discussion import Comment
from transformers_pt.core.labels import OPPOSITE, Label
from transformers_pt.core.sampling import wilson

_DIVIDED, _SURELY = 1 / 3, 0.2  # the losing side's least share, as counted and at its interval's low end
_LEAST_VOTES = 5
_WELL_SUPPORTED = 0.25  # the best part of the comments that have votes
_RARE, _OF_LARGEST = 0.05, 1 / 3  # a rare point's most comments, as a share of all and of the largest point's
_MAIN = 10  # a report leads with this many points, so none of them is rare
_SMALLER = 2 / 3  # of the other side, whose range must also lie wholly above


def support(comment: Comment) -> float:
    """The share that agrees, at the low end of its interval, so that 3 of 3 is behind 90 of 100; or votes."""
    if comment.agrees is None or comment.disagrees is None:
        return comment.votes or 0
    return wilson(comment.agrees, comment.agrees + comment.disagrees)[0]


def most_agreed(labels: Iterable[Label]) -> list[Comment]:
    return _best_first(c for c in _originals(labels) if c.disagrees is not None and _is_backed(c))


def most_divisive(labels: Iterable[Label]) -> list[Comment]:
    """By the losing side's share of the votes, at the low end of its interval."""
    division = {
        c: wilson(min(c.agrees, c.disagrees), c.agrees + c.disagrees)[0]
        for c in _originals(labels)
        if c.agrees and c.disagrees and min(c.agrees, c.disagrees) >= _DIVIDED * (c.agrees + c.disagrees)
    }
    return sorted((c for c in division if division[c] >= _SURELY), key=lambda c: (-division[c], c.id))


def backed_minority(found: ArgumentMap) -> list[Comment]:
    """Among the best supported comments, those on the smaller side and those that make only rare points.

    Those that make a point come first. None makes the largest point, whichever side that is on.
    """
    voted = _best_first(c for c in _originals(found.mapped.values()) if c.votes is not None)
    best = [found.mapped[c.id] for c in voted[: round(_WELL_SUPPORTED * len(voted))] if _is_backed(c)]
    pro, con = (found.size(found.split[side]) for side in ("pro", "con"))
    smaller = "pro" if pro < _SMALLER * con else "con" if con < _SMALLER * pro else ""
    if (
        smaller
        and found.figures.of("stance", smaller).high >= found.figures.of("stance", OPPOSITE[smaller]).low
    ):
        smaller = ""
    sizes = {point.cluster: found.size(found.tally(point)) for point in found.points}
    largest = max(sizes.values(), default=0)
    most = min(max(2, _RARE * found.size(found.everyone)), _OF_LARGEST * largest)
    if len(sizes) > _MAIN:
        most = min(most, sorted(sizes.values())[-_MAIN] - 1)
    chosen = [
        each
        for each in best
        if (size := max(map(sizes.__getitem__, each.points), default=None)) != largest
        and (each.stance == smaller or (size and size <= most))
    ]
    firsts = {each.points or each.comment.id: each for each in reversed(chosen)}.values()  # a point once
    return [
        each.comment
        for each in sorted(firsts, key=lambda x: (not x.points, -support(x.comment), x.comment.id))
    ]


def _is_backed(comment: Comment) -> bool:
    return support(comment) >= (_LEAST_VOTES if comment.disagrees is None else 0.5)


def _originals(labels: Iterable[Label]) -> list[Comment]:
    return [label.comment for label in labels if not label.is_copy]


def _best_first(comments: Iterable[Comment]) -> list[Comment]:
    return sorted(comments, key=lambda comment: (-support(comment), comment.id))
