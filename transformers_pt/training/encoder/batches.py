"""What the encoder learns from: the sentences of one debate with their points, and graded comments."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple, TypeVar

import numpy as np
import pandas as pd

from transformers_pt.datasets import forums, point_sets
from transformers_pt.datasets.point_sets import PointSet
from transformers_pt.datasets.subject_splits import TEST, is_reported_for_frames, split_of
from transformers_pt.models.bundle import Bundle
from transformers_pt.models.sentence_table import Passage
from transformers_pt.training.frame_model import graded_comments
from transformers_pt.training.points.example import some

Item = TypeVar("Item")

#: Each corpus's share of the batches.
_SHARES = {"written": 0.42, "labelled": 0.19, "perspectrum": 0.16, "argkp21": 0.14, "iam": 0.09}
_POINTS, _MEMBERS, _OTHERS, _WITH_WORDING = 10, 3, 5, 0.6
_COMMENTS = 7


class Debate(NamedTuple):
    title: str
    texts: list[str]
    #: For each pair of different texts, whether they make the same point.
    same: np.ndarray
    #: A row a text and a column a frame: 1, 0, or NaN where the text's frames are not known.
    frames: np.ndarray


class Graded(NamedTuple):
    comments: list[Passage]
    #: A row a comment and a column a frame, from 0 to 1.
    frames: np.ndarray


def debates(frames: Sequence[str], random: Random) -> Iterator[Debate]:
    """Without end."""
    rounds = {
        corpus: _rounds([each for each in sets if _is_useful(each)], random)
        for corpus, sets in point_sets.load().items()
    }
    while True:
        (corpus,) = random.choices(list(_SHARES), list(_SHARES.values()))
        if (debate := _drawn(next(rounds[corpus]), frames, random)).same.any():
            yield debate


def comments(models: Bundle) -> pd.DataFrame:
    """Those of `forums-train`, but for a quarter of its subjects: `Combine` needs some that are unseen."""
    rows = graded_comments("forums-train", models)
    sources = rows["discussion"].map(forums.index()["source"])
    return rows[(rows["query"].map(split_of) != TEST) & ~sources.map(is_reported_for_frames)]


def graded(rows: pd.DataFrame, frames: Sequence[str], random: Random) -> Iterator[Graded]:
    """Without end."""
    grades = pd.DataFrame(rows["frames"].tolist(), columns=frames).astype(np.float32).fillna(0).to_numpy() / 3
    places = _rounds(range(len(rows)), random)
    while True:
        drawn = [next(places) for _ in range(_COMMENTS)]
        yield Graded(rows["sentences"].iloc[drawn].tolist(), grades[drawn])


def _is_useful(each: PointSet) -> bool:
    repeated = sum(len(members) > 1 for members in each.members.values())
    return repeated > 1 and not is_reported_for_frames(each.title)


def _drawn(each: PointSet, frames: Sequence[str], random: Random) -> Debate:
    made = dict.fromkeys(
        some([t for t, p in each.made.items() if not p], _OTHERS, random), frozenset[object]()
    )
    for point in some(list(each.members), _POINTS, random):
        made |= {text: each.made[text] for text in some(each.members[point], _MEMBERS, random)}
        if isinstance(point, str) and random.random() < _WITH_WORDING:
            made[point] = frozenset([point])
    same = np.array([[a != b and bool(made[a] & made[b]) for b in made] for a in made])
    labels = np.full((len(made), len(frames)), np.nan, np.float32)
    for row, points in zip(labels, made.values(), strict=True):
        if known := [each.frames[point] for point in points if point in each.frames]:
            row[:] = [any(frame in own for own in known) for frame in frames]
    return Debate(each.title, list(made), same, labels)


def _rounds(items: Sequence[Item], random: Random) -> Iterator[Item]:
    while True:
        yield from some(items, len(items), random)
