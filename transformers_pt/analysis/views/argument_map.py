"""A map: the points with their sentences, sides, frames and subjects, as the comments' labels have them."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from transformers_pt.analysis.findings import MapFindings, Span
from transformers_pt.analysis.views.labels import Labelled
from transformers_pt.analysis.views.outline import placed
from transformers_pt.core.argument_map import UNQUOTED, ArgumentMap, Point, Sentence
from transformers_pt.core.frames import NO_FRAME
from transformers_pt.core.labels import KEPT, Label
from transformers_pt.text.words import stems

_NO_CLAIM = (
    "{} no claim, so the points have no sides. "
    "For pro and con, give a claim or a yes-or-no question with --title."
)
_UNDECIDED = "Most stances are unclear, so the counts of pro and con do not show which side prevails."
_SAMPLED = "The map is of a random sample of {:,} of the {:,} comments. Its counts are the sample's."

#: By comment id and offsets.
_Sentences = dict[str, dict[Span, Sentence]]


def argument_map(labelled: Labelled) -> ArgumentMap:
    found = labelled.map
    assert found
    restored = [name for name in labelled.findings.dropped if labelled.status(name) == KEPT]
    bare = ArgumentMap(
        **labelled.common,
        claim=labelled.claim,
        evidence=found.evidence if labelled.claim == found.claim else "corrections",
        points=(),
        unmatched=(),
        sentences=found.sentences_read + len(restored),
        invited=labelled.sides.invited,
        unsampled=labelled.unsampled,
    )
    sentences = _sentences(found, bare)
    points = sorted(_points(labelled, bare, sentences), key=lambda point: _size(point, bare))
    used = {(each.comment.id, each.span) for point in points for each in point.sentences}
    alone = [x for name, own in sentences.items() for span, x in own.items() if (name, span) not in used]
    unmatched = [
        Point(cluster, bare.stance_of(each.comment), NO_FRAME, (each,))
        for cluster, each in enumerate(alone, len(labelled.points))
    ]
    framing = _Framing(found, bare, [*points, *unmatched])
    return replace(
        bare,
        points=tuple(placed([*map(framing.framed, points)], labelled, bare)),
        unmatched=tuple(map(framing.framed, unmatched)),
        models=labelled.findings.models | found.models,
        warnings=labelled.warnings("map", *found.warnings, *labelled.sides.warnings, *_warnings(bare)),
    )


def _sentences(found: MapFindings, bare: ArgumentMap) -> _Sentences:
    """Those of the kept comments. One that a person restored is a single sentence."""
    sentences: _Sentences = {}
    for each in found.sentences:
        if label := bare.mapped.get(each.comment):
            sentences.setdefault(each.comment, {})[each.span] = Sentence(each.id, label.comment, each.span)
    for name, label in bare.mapped.items():
        whole = (0, len(label.comment.text))
        sentences.setdefault(name, {whole: Sentence(f"{name}#1", label.comment, whole)})
    return sentences


def _points(labelled: Labelled, bare: ArgumentMap, sentences: _Sentences) -> Iterator[Point]:
    """A point of the user's list is shown even if nobody makes it."""
    uses = Counter[str]()
    for cluster, code in enumerate(labelled.points):
        wanted, members, own = set(stems(code.label)), labelled.members(code), []
        for match in members:
            choice = sentences[match.comment]
            each = choice.get(match.span) if match.span else None
            each = each or max(choice.values(), key=lambda x: len(wanted.intersection(stems(x.text))))
            uses[each.id] += 1  # a sentence that makes several points has an id in each
            own.append(each if uses[each.id] == 1 else replace(each, id=f"{each.id}/{uses[each.id]}"))
        if own or (code.variants and labelled.has_list):
            labels = [bare.label_of[name] for name in {each.comment for each in members}]
            side = (code.side or bare.invited) if bare.invited else _side(code.side, labels)
            # A found point keeps its words for comments that people added, unless their source is dropped.
            source = [each.comment for each in labelled.findings.matches.get(code.key, ())[:1]]
            is_kept = all(name in bare.mapped for name in source) and not any(each.span for each in members)
            given = code.label if code.variants or is_kept else ""
            given = UNQUOTED.format(cluster) if given in labelled.secrets else given
            yield Point(cluster, side, NO_FRAME, tuple(own), given)


def _side(found: str, members: Sequence[Label]) -> str:
    """The model's, until people's decisions give the point a majority on one side."""
    sides = Counter(label.stance for label in members)
    if any(label.found and (label.stance != label.found.stance or not found) for label in members):
        found = next((side for side in ("pro", "con") if 2 * sides[side] > len(members)), found)
    return found or "unclear"


def _size(point: Point, bare: ArgumentMap) -> tuple[int, int, int]:
    tally = bare.tally(point)
    return -bare.size(tally), -tally.comments, point.cluster


class _Framing:
    """Each cluster gets a frame that its comments count for, or none. So a map names no absent frame."""

    def __init__(self, found: MapFindings, bare: ArgumentMap, clusters: Sequence[Point]) -> None:
        self._map, self._frames = bare, {frame.id: frame for frame in bare.frames}
        self._of_sentences: Mapping = {(each.comment, each.span): each.frame for each in found.sentences}
        self._lengths = Counter(each.comment.id for point in clusters for each in point.sentences)

    def framed(self, point: Point) -> Point:
        """That of its sentences if a third of the comments count for it, else the commonest such frame."""
        members = self._map.members(point)
        sizes = Counter(frame for label in members for frame in label.frames)
        own = Counter(self._of_sentences.get((each.comment.id, each.span), "") for each in point.sentences)
        candidates = [name for name, _ in own.most_common(1)]
        # A long comment's frames say little about one of its sentences.
        if len(members) != 1 or self._lengths[members[0].comment.id] == 1:
            candidates += sorted(sizes, key=lambda frame: (-sizes[frame], frame))[:1]
        chosen = next((name for name in candidates if 3 * sizes[name] >= len(members)), "")
        return replace(point, frame=self._frames[chosen]) if chosen else point


def _warnings(found: ArgumentMap) -> list[str]:
    warnings = [_SAMPLED.format(len(found.mapped), found.kept)] if len(found.mapped) < found.kept else []
    if found.headline or found.invited is not None:
        return warnings
    if not found.claim:
        warnings.append(
            _NO_CLAIM.format("The title makes" if found.discussion.title else "There is no title and so")
        )
    elif found.split["unclear"].comments > len(found.mapped) / 2:
        warnings.append(_UNDECIDED)
    return warnings
