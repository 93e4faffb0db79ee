"""The comparison of groups, as every format shows it: the same sides, points and frames for each group."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from transformers_pt.core.argument_map import ArgumentMap
from transformers_pt.core.labels import Label
from transformers_pt.core.shares import SMALL, Groups, Share
from transformers_pt.core.summary import Result, map_of
from transformers_pt.report import excerpts, map_wording, subject_wording, wording

NOTE = (
    "Each share is of the group's own comments. The range is a 95% interval: it allows for the group's size, "
    "but not for the models' errors or for who chose to answer. "
    "Where ranges overlap, a difference may be chance."
)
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


def blocks(result: Result, most_points: int | None = None) -> dict[str, list[Item]]:
    """By heading; empty if no groups were asked for. `most_points` is for each side."""
    if not result.by:
        return {}
    found, groups = map_of(result), Groups(result.kept_labels)
    frames = [Item("frame", f.id, f.label, groups.shares(result.in_frame(f.id))) for f, _ in result.present]
    every = {**(dict(_of_map(found, most_points)) if found else {}), "Frames": frames}
    subjects = [
        Item("subject", each.subject.id, each.subject.label, groups.shares(result.in_subject(each)))
        for each in result.subjects[:most_points]
    ]
    every[
        subject_wording.HEADING + f" (the {len(subjects)} largest)" * (len(subjects) < len(result.subjects))
    ] = subjects
    return {heading: items for heading, items in every.items() if items}


def _of_map(found: ArgumentMap, most_points: int | None) -> Iterator[tuple[str, list[Item]]]:
    groups = Groups(found.mapped.values())

    def on(stance: str) -> Sequence[Label]:
        return [label for label in found.labels if label.stance == stance]

    yield (
        "Sides",
        [Item("stance", x, name, groups.shares(on(x)), x) for x, name, _ in map_wording.split(found)],
    )
    for side, heading in map_wording.sides(found).items():
        items = [
            Item("point", x.cluster, excerpts.headline(x).text, groups.shares(found.members(x)), side)
            for x in found.side(side)[:most_points]
        ]
        more = len(found.side(side)) > len(items)
        yield (heading or "Points") + f" (the {len(items)} largest)" * more, items


def sizes(result: Result) -> list[Share]:
    return Groups(result.kept_labels).shares(result.kept_labels)


def heading(result: Result) -> str:
    return f"Groups by {result.by}"


def notes(result: Result) -> str:
    overlap = any(len(label.groups) > 1 for label in result.kept_labels)
    has_small = any(each.is_small for each in sizes(result))
    return " ".join([NOTE, *[_OVERLAP_NOTE] * overlap, *[SMALL_NOTE] * has_small])


def name(share: Share) -> str:
    return f"{share.group} (small)" if share.is_small else share.group


def count(share: Share) -> str:
    return f"{share.tally.comments:,} of {share.total:,}"


def interval(share: Share) -> str:
    low, high = share.interval
    return f"{100 * low:.0f}–{high:.0%}"


def without_copies(share: Share) -> str:
    """A group's copies can change any of its shares, even that of a frame with none."""
    own = share.without_copies
    if not (share.total_copies and share.tally.comments):
        return ""
    return f"{_figures(own)} without copies" if own.total else "all are copies"


def phrase(share: Share) -> str:
    return "; ".join(filter(None, [_figures(share), without_copies(share)]))


def _figures(share: Share) -> str:
    return f"{count(share)}, {wording.percent(share.part)} ({interval(share)})"
