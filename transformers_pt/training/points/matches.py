"""Examples of whether a sentence makes the same point as a headline.

The wrong answers are drawn from the headline's neighbours, since those are all that the model is asked about.
"""

from collections.abc import Iterator, Mapping, Sequence
from random import Random

import numpy as np

from transformers_pt.datasets import argkp21, perspectrum
from transformers_pt.datasets.key_points import Labelled
from transformers_pt.datasets.subject_splits import TRAIN, is_reported
from transformers_pt.models.encoders.sentence import Encoder
from transformers_pt.models.points_model import match_pair
from transformers_pt.models.vectors import unit
from transformers_pt.training.points.example import Example, some

#: By text, the points that it makes.
Made = Mapping[str, frozenset[object]]

NEIGHBOURS = 20


def examples(labelled: Sequence[Labelled], encoder: Encoder, random: Random) -> Iterator[Example]:
    for each in labelled:
        made, headlines = each.sentences(), dict[str, frozenset[object]]()
        for point in each.points:
            headlines[point.text] = frozenset([point.text])
            stated = [member for member in point.members if member.headline] or point.members[:1]
            headlines |= {text: made[text] for text in map(each.text_of, some(stated, 2, random))}
        yield from pairs(made, headlines, encoder, random, right=2, wrong=4)
    for query, rows in argkp21.key_points().query(f"split == {TRAIN!r}").groupby("query"):
        if not is_reported(query):
            made = dict(zip(rows["argument"], rows["points"], strict=True))
            headlines = {text: made[text] for text in some([text for text in made if made[text]], 55, random)}
            headlines |= {p: frozenset([p]) for p in sorted(map(str, frozenset().union(*made.values())))}
            # An argument with no key point may still say what another one says.
            yield from pairs(
                {t: p for t, p in made.items() if p}, headlines, encoder, random, right=2, wrong=3
            )
    for claim, rows in perspectrum.statements().groupby("claim"):
        if not is_reported(claim):
            made = {row.text: frozenset([row.group]) for row in rows.itertuples()}
            first = random.choice(list(made))
            yield from pairs(made, {first: made[first]}, encoder, random, right=1, wrong=2)


def pairs(
    made: Made,
    headlines: Made,
    encoder: Encoder,
    random: Random,
    *,
    right: int,
    wrong: int,
    among: int = NEIGHBOURS,
) -> Iterator[Example]:
    texts = list(made)
    vectors = encoder.encode([*texts, *headlines])
    vectors = unit(vectors - 0.8 * vectors.mean(axis=0))
    for (headline, points), vector in zip(headlines.items(), vectors[len(texts) :], strict=True):
        nearest = [texts[at] for at in np.argsort(-vectors[: len(texts)] @ vector) if texts[at] != headline]
        same = [text for text in nearest if made[text] & points]
        others = [text for text in nearest if not made[text] & points][:among]
        yield from (Example(match_pair(text, headline), "match") for text in some(same, right, random))
        yield from (
            Example(match_pair(text, headline), "match", False) for text in some(others, wrong, random)
        )
