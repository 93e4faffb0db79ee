"""The examples of the third pass: answers beside the names and statements of a codebook's themes."""

from collections.abc import Iterator, Sequence
from random import Random

from transformers_pt.datasets import written_themes
from transformers_pt.models.encoders.sentence import Encoder
from transformers_pt.models.points_model import STANCES
from transformers_pt.training.points import matches
from transformers_pt.training.points.example import Example, again

#: How many examples of the earlier passes are read again.
_AGAIN = {STANCES: 5500, ("match",): 8000, ("headline",): 1200, ("claim",): 500}
_NAMED = 0.4  # the share of the themes with a statement that are read by their name too
_RIGHT, _WRONG, _AMONG = 3, 5, 18


def examples(earlier: Sequence[Example], encoder: Encoder, random: Random) -> Iterator[Example]:
    yield from again(earlier, _AGAIN, random)
    for each in written_themes.load():
        wordings = [theme.statement or theme.name for theme in each.themes]
        wordings += [theme.name for theme in each.themes if theme.statement and random.random() < _NAMED]
        headlines = {wording: frozenset[object]([wording]) for wording in wordings}
        yield from matches.pairs(
            each.as_points().made, headlines, encoder, random, right=_RIGHT, wrong=_WRONG, among=_AMONG
        )
