"""The phrases of a map, which every format shares."""

from transformers_pt.core.argument_map import SIDES, ArgumentMap, Point
from transformers_pt.core.codes import SUBJECT
from transformers_pt.core.discussion import Comment
from transformers_pt.core.estimates import EXACT, Estimate
from transformers_pt.core.frames import NO_FRAME
from transformers_pt.core.headline import SIDE_GROUPS
from transformers_pt.core.labels import Tally
from transformers_pt.report import headline, ranges, wording
from transformers_pt.report.safety import one_line
from transformers_pt.text.non_opinions import says_none

NO_POINTS = "No point was found that two people make."
_EVIDENCE = {
    "stated": "Stances are those that the source states, followed up the tree to the claim.",
    "replies": "Stances are inferred from who answers whom, as ChangeMyView's rules allow.",
    "text": "A model read each comment to match it with a side.",
    "corrections": "Stances are those that the user gave.",
}
_INVITED = {
    "pro": "The question asks what speaks for the proposal, so all points but “None” take that side.",
    "con": "The question asks what speaks against the proposal, so all points but “None” take that side.",
    "": "The question does not ask for both sides.",
}
_AMONG = {SIDE_GROUPS["pro"]: "those for", SIDE_GROUPS["con"]: "those against"}
_STANCES = {"pro": "Pro", "con": "Con", "none": "Takes no side", "unclear": "Cannot tell"}
_MAIN = 3  # points of each side
_SIDES = {"pro": "Points for", "con": "Points against", "unclear": "Points on neither side"}


def claim(map: ArgumentMap) -> str:
    return f"Claim: {one_line(map.claim)}" if map.claim else "Main points"


def split(map: ArgumentMap) -> list[tuple[str, str, Tally]]:
    """Under a survey's headline there is none: those who answer one question are not all who took part."""
    return [] if map.headline else named_stances(map)


def named_stances(map: ArgumentMap) -> list[tuple[str, str, Tally]]:
    """Each stance to show, with its name. An empty pro or con is a finding, where there is a claim."""
    return [
        (stance, (headline.NAMES if map.headline else _STANCES)[stance], tally)
        for stance, tally in map.split.items()
        if map.claim and (tally.comments or tally.people or stance in ("pro", "con"))
    ]


def side(map: ArgumentMap, stance: str) -> str:
    return ranges.phrase(map, "stance", stance, map.split[stance])


def stances(map: ArgumentMap) -> str:
    """What the split rests on."""
    once = " A person is matched once, with the side of most of their comments." * map.knows_people
    told = [_authors(map) if map.headline else _EVIDENCE[map.evidence] + once] if map.claim else []
    if map.invited is not None:
        told += [_INVITED[map.invited]] + ["Its answers do not show how people split."] * (not map.claim)
    return " ".join(told)


def _authors(map: ArgumentMap) -> str:
    pro, con = (map.split[each].comments for each in ("pro", "con"))
    others = f", and {map.kept - pro - con:,} by others" * (map.kept > pro + con)
    sizes = f"{pro:,} by those for, {con:,} by those against{others}"
    return f"Comments on this question: {sizes}. A point's shares are of these."


def points_cover(map: ArgumentMap) -> str:
    return "The point matches" if len(map.points) == 1 else f"The {len(map.points):,} points match"


def coverage(map: ArgumentMap) -> str:
    covered = wording.part_of(map.covered, len(map.mapped))
    return f"{points_cover(map)} {covered}. {wording.several('point')}" if map.points else NO_POINTS


def point_name(text: str) -> str:
    """In a list of points, a bare "None" would say that there are none."""
    return f"The answer ‘{text.rstrip('.')}’" if says_none(text) else text


def sides(map: ArgumentMap) -> dict[str, str]:
    """The heading of each side to show; empty for the one list of a map with no sides."""
    if not map.claim and all(point.stance == "unclear" for point in map.points):
        return {"unclear": ""} if map.points else {}
    has_both = map.points and not map.invited
    return {side: _SIDES[side] for side in SIDES if map.side(side) or (has_both and side != "unclear")}


def main_points(map: ArgumentMap) -> dict[str, list[Point]]:
    """The largest of each side. Beside pro and con, one on neither side must be as large as one of theirs."""
    shown = sides(map)
    main = {side: map.side(side)[: _MAIN * (1 + (len(shown) == 1))] for side in shown}
    sided = [map.size(map.tally(point)) for side in ("pro", "con") for point in main.get(side, ())]
    if sided and "unclear" in main:
        main["unclear"] = [point for point in main["unclear"] if map.size(map.tally(point)) >= min(sided)]
    return {side: points for side, points in main.items() if points or side != "unclear"}


def below(map: ArgumentMap, side: str) -> str:
    """How many of the side's points are not among its main ones."""
    rest = len(map.side(side)) - len(main_points(map)[side])
    return f"and {wording.counted(rest, 'more point')} below" if rest else ""


def mark(point: Point) -> str:
    return {"pro": "For", "con": "Against"}.get(point.stance, "")


def frame(point: Point) -> str:
    return "" if point.frame == NO_FRAME or point.frame.kind == SUBJECT else point.frame.label


def among(point: Point, map: ArgumentMap) -> dict[str, str]:
    """By group, its share among those for and among those against."""
    shares = {x.group.name: x for x in map.figures.by_group("point", point.cluster)} if map.headline else {}
    return {group: _among(shares[group].estimate, name) for group, name in _AMONG.items() if group in shares}


def _among(each: Estimate, name: str) -> str:
    matched = f"{each.matched:,} of {each.total:,}" + " matched" * (each.basis != EXACT)
    return f"{ranges.share(each)} of {name} ({matched})" if ranges.share(each) else f"{name}: {matched}"


def credit(point: Point, map: ArgumentMap, in_outline: bool = False) -> str:
    """Under a subject, its frame would be one heading too many."""
    quoted = f"quoted from {wording.source(point.quoted.comment)}" if point.quoted else ""
    sizes = [ranges.phrase(map, "point", point.cluster), *among(point, map).values()]
    return " · ".join(filter(None, [*sizes, "" if in_outline else frame(point), quoted]))


def minority(comment: Comment, map: ArgumentMap) -> str:
    """Its side, and how many share its point."""
    stance, point = map.label_of[comment.id].stance, map.rarest_point(comment)
    made = f"a point with {wording.count(map.tally(point), map)} matched" if point else ""
    return ", ".join(filter(None, [_STANCES[stance] if stance in ("pro", "con") else "", made]))


def source(comment: Comment, minority_in: ArgumentMap | None) -> str:
    why = minority(comment, minority_in) if minority_in else ""
    return " · ".join(filter(None, [wording.source(comment), why]))


def nowhere(map: ArgumentMap) -> str:
    return "In no subject or point" if any(each.subject for each in map.outline) else "In no point"


def unplaced(map: ArgumentMap) -> str:
    by_votes = ", most voted first" if any(comment.votes for comment in map.unplaced) else ""
    unlisted = sum(comment.confidential for comment in map.unplaced)
    note = f" ({unlisted:,} {wording.CONFIDENTIAL})" if unlisted else ""
    return f"{nowhere(map)}: {wording.counted(len(map.unplaced), 'comment')}{note}{by_votes}"


def gist(map: ArgumentMap) -> list[str]:
    """For a list of several maps."""
    sided = [f"{name}: {ranges.brief(map, 'stance', x)}" for x, name, _ in split(map) if x in ("pro", "con")]
    return [*sided, wording.counted(len(map.points), "point")]
