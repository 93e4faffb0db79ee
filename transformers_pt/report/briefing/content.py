"""What a briefing says, as plain data."""

import math
import textwrap
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from transformers_pt.core.argument_map import ArgumentMap
from transformers_pt.core.estimates import CHECKED, EXACT, Counted
from transformers_pt.core.headline import SIDE_GROUPS, Headline
from transformers_pt.core.summary import Result, map_of
from transformers_pt.report import comparison, headline, map_wording, ranges, wording
from transformers_pt.report.briefing.quotes import Quote, name_of, quotes, side_of
from transformers_pt.report.publishing import published
from transformers_pt.report.safety import one_line

#: For all the questions together, to fill two pages. Each question gets a few in any case.
_ROWS, _QUOTES, _DIFFERENCES = 20, 6, 6
_LEAST_ROWS = 3
_MOVED = 0.02  # of the comments; a share that copies move by less is given once
_SIDES = {"pro": "For", "con": "Against"}


class Row(NamedTuple):
    name: str
    #: "pro", "con" or anything else.
    side: str
    #: The low end, the estimate and the high end, as parts of the bar.
    ends: tuple[float, float, float]
    #: The share, and the numbers behind it.
    figure: str
    detail: str


class Chart(NamedTuple):
    heading: str
    rows: list[Row]
    note: str = ""


class Part(NamedTuple):
    """One discussion, or one question of a survey."""

    #: Empty if it is the only one.
    heading: str
    turnout: str
    charts: list[Chart]
    differences: list[str]
    quotes: list[Quote]


class Briefing(NamedTuple):
    title: str
    #: Of all a survey's respondents.
    split: Chart | None
    parts: list[Part]
    method: str


def briefing(results: Sequence[Result]) -> Briefing:
    results = published(results)
    top, size = headline.shared(results), max(1, len(results))
    # One closed question would give a slightly different figure for each open one, so the fullest tells it.
    fullest = max(results, key=lambda each: each.kept) if top else None
    parts = [
        _part(each, own, size, not top or each is fullest)
        for each, own in zip(results, headline.own(results), strict=True)
    ]
    title = wording.title(results[0].discussion) if len(results) == 1 else headline.title(results)
    return Briefing(title, _respondents(top) if top else None, parts, _method(results))


def _respondents(top: Headline) -> Chart:
    rows = [
        Row(
            _SIDES.get(x.stance, x.name),
            x.stance,
            (x.share, x.share, x.share),
            wording.percent(x.share),
            x.detail,
        )
        for x in headline.rows(top)
    ]
    return Chart(headline.opening(top), rows, "The shares are weighted." * top.is_weighted)


def _part(result: Result, own: Headline | None, parts: int, compares_sides: bool) -> Part:
    found, room = map_of(result), max(_LEAST_ROWS, _ROWS // parts)
    split = [_respondents(own)] if own else _split(found) if found else []
    lists = _points(found, room) if found and found.points else _themes(result, room)
    shown = [counted for own_rows in lists.values() for counted in own_rows]
    full = math.ceil(4 * max([0.01, *(result.figures.of(*x).shares[2] for x in shown)])) / 4
    charts = [Chart(name, [_row(result, x, full * result.kept) for x in own]) for name, own in lists.items()]
    charts[-1:] = [each._replace(note=f"A full bar is {full:.0%} here." * (full < 1)) for each in charts[-1:]]
    sides: list[Counted] = [("stance", "pro")] if found and found.claim and compares_sides else []
    return Part(
        (one_line(result.discussion.part) or wording.title(result.discussion)) * (parts > 1),
        wording.headcount(result),
        [*split, *charts],
        list(_differences(result, [*sides, *shown]))[: max(1, _DIFFERENCES // parts)],
        quotes(result, shown, max(1, _QUOTES // parts)),
    )


def _split(found: ArgumentMap) -> list[Chart]:
    stances = [(x, name) for x, name, _ in map_wording.split(found) if ranges.has_range(found, "stance", x)]
    rows = [_row(found, ("stance", x), None)._replace(name=_SIDES.get(x, name)) for x, name in stances]
    return [Chart(f"For and against “{one_line(found.claim)}”", rows)] if rows else []


def _points(found: ArgumentMap, room: int) -> dict[str, list[Counted]]:
    """Each side has the same room, unless it lacks the points to fill it."""
    claim = f" “{textwrap.shorten(found.claim, 80, placeholder='…')}”" * bool(found.claim)
    headings = {
        side: heading + claim * (side in _SIDES) or "Main points"
        for side, heading in map_wording.sides(found).items()
    }
    queues = {side: _largest(found, [("point", x.cluster) for x in found.side(side)]) for side in headings}
    places = sorted(
        (rank * (2 if side == "unclear" else 1), -found.figures.of(*counted).estimate, side, counted)
        for side, queue in queues.items()
        for rank, counted in enumerate(queue)
    )[:room]
    chosen = {heading: [x[-1] for x in places if x[-2] == side] for side, heading in headings.items()}
    return {heading: own for heading, own in chosen.items() if own}


def _themes(result: Result, room: int) -> dict[str, list[Counted]]:
    subjects = _largest(result, [("subject", each.subject.id) for each in result.subjects])[: -(-room // 2)]
    frames = _largest(result, [("frame", frame.id) for frame, _ in result.present])[: room - len(subjects)]
    lists = {"What it is about": subjects, f"Main {wording.kind(result)}s": frames}
    return {heading: own for heading, own in lists.items() if own}


def _largest(result: Result, every: list[Counted]) -> list[Counted]:
    matched = (each for each in every if result.figures.of(*each).matched)
    return sorted(matched, key=lambda each: -result.figures.of(*each).estimate)


def _row(result: Result, counted: Counted, most: float | None) -> Row:
    each, side = result.figures.of(*counted), side_of(result, counted)
    size = wording.counted(each.matched, "comment") if each.basis == EXACT else f"{each.matched:,} matched"
    span = ranges.comments(each) and f"{ranges.comments(each)} comments"
    detail = "; ".join(filter(None, [span, size, _without_copies(result, counted)]))
    return Row(name_of(result, counted), side, ranges.ends(each, most), ranges.share(each), detail)


def _without_copies(result: Result, counted: Counted) -> str:
    if not result.total.copies:
        return ""
    whole, own = result.figures.of(*counted), result.figures.without_copies(*counted)
    moved = max(abs(one - other) for one, other in zip(whole.shares, own.shares, strict=True))
    return f"{ranges.share(own) or f'{own.matched:,}'} without copies" * (moved >= _MOVED)


def _differences(result: Result, shown: Sequence[Counted]) -> Iterator[str]:
    """The clearest first. The models may err more in one group, so an unchecked difference is not told."""
    found = []
    for counted in shown if result.by else ():
        shares = [
            (each.difference.low, each, each.difference)
            for each in result.figures.by_group(*counted)
            if each.difference and each.difference.low >= 0.01 and each.estimate.basis in (CHECKED, EXACT)
            if not each.group.is_small and each.group.name not in SIDE_GROUPS.values()
        ]
        found += [(*max(shares, key=lambda x: x[0]), counted)] if shares else []
    for _, share, difference, counted in sorted(found, key=lambda x: -x[0]):
        in_favour = "Among those who answered this, being in favour" if result.headline else "Being in favour"
        what = in_favour if counted[0] == "stance" else f"“{name_of(result, counted)}”"
        yield (
            f"{what} is more common in the group “{share.group.name}” ({ranges.share(share.estimate)}) than "
            f"among the others, by {comparison.points(difference).replace('+', '')}."
        )


def _method(results: Sequence[Result]) -> str:
    read, kept = sum(each.read for each in results), sum(each.kept for each in results)
    told = [
        f"This briefing rests on {wording.counted(kept, 'comment')}.",
        f"Another {read - kept:,} were set aside, such as “N/A” or deleted ones." * (read > kept),
        "A program (pt-frames) matched each with the themes above, and one comment can have several.",
        "Shares are of a question's own comments, and say nothing of people who did not respond.",
        ranges.basis(*results),
        "A bar is solid up to the low end of its range, and pale up to the high end.",
    ]
    if any(each.total.copies for each in results):
        told.append(
            "Copies of a form letter count. A share is also given without them if that moves it by "
            f"{100 * _MOVED:.0f} points or more."
        )
    if any(each.figures.groups for each in results):
        told.append(
            "A difference between groups is told only if it was checked or is exact, its range excludes "
            "zero, and the group is not small. Even so, one comparison in twenty may seem real by chance."
        )
    told.append("Quotations are in their authors' words, and illustrate a view without measuring it.")
    return " ".join(filter(None, [*told, *dict.fromkeys(each.note for each in results)]))
