"""The comparison of groups, as every format shows it: the same sides, points and frames for each group."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from transformers_pt.core.argument_map import ArgumentMap
from transformers_pt.core.estimates import EXACT, Difference, Estimate
from transformers_pt.core.headline import SIDE, SIDE_GROUPS
from transformers_pt.core.shares import SMALL, Group, Share
from transformers_pt.core.summary import Result, map_of
from transformers_pt.report import excerpts, map_wording, ranges, subject_wording

NOTE = (
    "Each share is of the group's own comments, and says nothing of people who did not answer. "
    "A difference is between the group and everyone else."
)
_SIDE_NAMES = frozenset(SIDE_GROUPS.values())
_OVERLAP_NOTE = "A respondent can be in several groups, so their counts do not add up."
SMALL_NOTE = (
    f"A small group has under {SMALL} people, not counting copies. Do not rank it against the others."
)


class Item(NamedTuple):
    #: "stance", "point", "frame" or "subject".
    kind: str
    #: The stance, the cluster or the id of the frame or subject.
    key: str | int
    name: str
    shares: list[Share]
    #: Of a stance or a point.
    side: str = ""


def blocks(
    result: Result, most_points: int | None = None, most_groups: int | None = None
) -> dict[str, list[Item]]:
    """By heading; empty if no groups were asked for. `most_points` is for each side."""
    if not result.by:
        return {}
    found, by_group = map_of(result), partial(result.figures.by_group, most=most_groups)
    frames = [Item("frame", f.id, f.label, by_group("frame", f.id)) for f, _ in result.present]
    every = {**(dict(_of_map(found, most_points, most_groups)) if found else {}), "Frames": frames}
    subjects = [
        Item("subject", each.subject.id, each.subject.label, by_group("subject", each.subject.id))
        for each in result.subjects[:most_points]
    ]
    every[
        subject_wording.HEADING + f" (the {len(subjects)} largest)" * (len(subjects) < len(result.subjects))
    ] = subjects
    return {heading: items for heading, items in every.items() if items}


def _of_map(
    found: ArgumentMap, most_points: int | None, most_groups: int | None
) -> Iterator[tuple[str, list[Item]]]:
    by_group = partial(found.figures.by_group, most=most_groups)
    sides = [
        (x, name) for x, name, _ in map_wording.named_stances(found) if ranges.has_range(found, "stance", x)
    ]
    apart = {x: [own for own in by_group("stance", x) if own.group.name not in _SIDE_NAMES] for x, _ in sides}
    yield "Sides", [Item("stance", x, name, apart[x], x) for x, name in sides if apart[x]]
    for side, heading in map_wording.sides(found).items():
        items = [
            Item("point", x.cluster, excerpts.headline(x).text, by_group("point", x.cluster), side)
            for x in found.side(side)[:most_points]
        ]
        more = len(found.side(side)) > len(items)
        yield (heading or "Points") + f" (the {len(items)} largest)" * more, items


def heading(result: Result) -> str:
    has_sides = result.by != SIDE and any(each.name in _SIDE_NAMES for each in result.figures.groups)
    return f"Groups by {result.by}" + f" and by {SIDE}" * has_sides


def notes(result: Result) -> str:
    overlap = any(len({*label.groups} - _SIDE_NAMES) > 1 for label in result.kept_labels)
    has_small = any(each.is_small for each in result.figures.groups)
    return " ".join([NOTE, *[_OVERLAP_NOTE] * overlap, *[SMALL_NOTE] * has_small])


def name(group: Group) -> str:
    return f"{group.name} (small)" if group.is_small else group.name


def count(share: Share) -> str:
    return f"{share.tally.comments:,} of {share.group.tally.comments:,}"


def without_copies(share: Share) -> str:
    """A group's copies can change any of its shares, even that of a frame with none."""
    if not (share.without_copies and share.tally.comments):
        return ""
    return (
        f"{_figures(share.without_copies)} without copies" if share.without_copies.total else "all are copies"
    )


def difference(share: Share) -> str:
    if not share.difference:
        return ""
    return (
        f"difference {points(share.difference)}" + ", which may be nothing" * share.difference.may_be_nothing
    )


def points(gap: Difference) -> str:
    low, high = (f"{round(100 * end):+}".replace("-", "−") for end in (gap.low, gap.high))
    return f"{low} points" if low == high else f"{low} to {high} points"


def phrase(share: Share) -> str:
    return "; ".join(filter(None, [_figures(share.estimate), without_copies(share), difference(share)]))


def _figures(each: Estimate) -> str:
    matched = f"{each.matched:,} of {each.total:,}" + " matched" * (each.basis != EXACT)
    return ", ".join(filter(None, [matched, ranges.share(each)]))
