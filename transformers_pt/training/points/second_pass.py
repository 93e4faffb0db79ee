"""The examples of the second pass: terse and oblique texts on many subjects, which the corpora lack."""

from collections.abc import Iterator, Sequence
from random import Random

from transformers_pt.datasets import point_sets, written_debates
from transformers_pt.datasets.point_sets import PointSet
from transformers_pt.models.bundle import MULTILINGUAL, bundle
from transformers_pt.models.encoders.sentence import Encoder
from transformers_pt.models.points_model import STANCES, claim_pair, headline_pair, stance_pair
from transformers_pt.training.points import matches
from transformers_pt.training.points.example import Example, again, some

#: How many of the first pass's examples are read again.
_AGAIN = {STANCES: 3500, ("match",): 6000, ("headline",): 1200, ("claim",): 400}
#: How many examples of matching each corpus adds.
_MATCHES = {"written": 17000, "iam": 3000, "argkp21": 4000, "perspectrum": 2000}
_STANCES, _HEADLINES = 13000, 2500
_OTHER_MATCHES, _OTHER_HEADLINES = 5000, 800


def examples(first: Sequence[Example], encoder: Encoder, random: Random) -> Iterator[Example]:
    yield from again(first, _AGAIN, random)
    sets, debates = point_sets.load(), written_debates.load()
    for corpus, count in _MATCHES.items():
        yield from some([e for each in sets[corpus] for e in _matches(each, encoder, random)], count, random)
    yield from _beside_matches(debates, _HEADLINES, random)


def in_other_languages(random: Random) -> Iterator[Example]:
    debates, encoder = written_debates.load(english=False), bundle(MULTILINGUAL).encoder
    pairs = [e for each in debates for e in _matches(point_sets.of_written(each), encoder, random)]
    yield from some(pairs, _OTHER_MATCHES, random)
    yield from _beside_matches(debates, _OTHER_HEADLINES, random)


def _beside_matches(
    debates: list[written_debates.Written], headlines: int, random: Random
) -> Iterator[Example]:
    sided = [each for each in debates if each.has_sides]
    yield from some([example for each in sided for example in _stances(each)], _STANCES, random)
    for each in sided:
        yield from (Example(stance_pair(text, each.title), side) for text, side in each.posts.items())
    yield from (Example(claim_pair(each.title), "claim", each.has_sides) for each in debates)
    sentences = [
        Example(headline_pair(text, each.title), "headline", text in each.headlines)
        for each in map(point_sets.of_written, debates)
        for text, points in each.made.items()
        if points
    ]
    yield from some(sentences, headlines, random)


def _matches(each: PointSet, encoder: Encoder, random: Random) -> Iterator[Example]:
    """Against each point's wording, and against members that could head it."""
    headlines: dict[str, frozenset[object]] = {}
    for point, members in each.members.items():
        stated = [text for text in members if text in each.headlines] or members
        headlines |= {text: each.made[text] for text in some(stated, 1 + len(members) // 3, random)}
        if isinstance(point, str):
            headlines[point] = frozenset([point])
    among = min(3 + len(each.made) // 6, matches.NEIGHBOURS)
    return matches.pairs(each.made, headlines, encoder, random, right=2, wrong=3, among=among)


def _stances(debate: written_debates.Written) -> Iterator[Example]:
    sides = {text: point.stance for point in debate.points for text in point.headlines + point.members}
    for text, side in (sides | debate.others).items():
        yield Example(stance_pair(text, debate.title), side)
