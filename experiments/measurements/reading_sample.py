"""The largest points of six real discussions, with members drawn at random, for a reader to judge."""

from collections.abc import Iterator
from random import Random

import pandas as pd

from measurements.measures.points import LARGEST
from transformers_pt import readers
from transformers_pt.api import map_arguments
from transformers_pt.core.discussion import Discussion
from transformers_pt.core.errors import FramesError
from transformers_pt.datasets import key_points
from transformers_pt.datasets.subject_splits import TEST
from transformers_pt.evaluation.layout import Page
from transformers_pt.models.bundle import Models
from transformers_pt.system import locations

_FILES = ("formats/polis", "formats/winning-arguments.json")
_LABELLED = (
    "polis/football-concussions",
    "remesh/foreign_intervention/674efee4-10ed-46ff-a032-5a7a44854778",
    "room-for-debate/do-home-schoolers-deserve-a-tax-break",
    "room-for-debate/is-marijuana-a-gateway-drug",
)
_MEMBERS = 2


def reading_sample(split: str, models: Models = None) -> Page:
    if split != TEST:
        raise FramesError("The six discussions are for testing only. Choose settings with --only our-points.")
    rows, covered, random = [], {}, Random(0)
    for discussion in _discussions():
        found = map_arguments(discussion, models=models)[0]
        in_points = sum(bool(label.points) for label in found.labels)
        covered[discussion.title] = f"{len(found.points)} points cover {in_points} of {found.kept} comments"
        for point in found.points[:LARGEST]:
            others = sorted({each.text for each in point.sentences} - {point.text})
            drawn = random.sample(others, min(_MEMBERS, len(others)))
            rows.append((point.text, found.tally(point).comments, " // ".join(drawn)))
    cells = pd.DataFrame(rows, columns=["headline", "comments", "members"]).set_index("headline")
    return Page("Points to read", cells, covered)


def _discussions() -> Iterator[Discussion]:
    for name in _FILES:
        if not (path := locations.in_data_dir(name)):
            raise FramesError(f"{name} is not under PT_FRAMES_DATA.")
        yield from readers.read(path)
    yield from (each.discussion for each in key_points.load() if each.discussion.id in _LABELLED)
