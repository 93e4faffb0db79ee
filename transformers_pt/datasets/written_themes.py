"""Model-written answers to open questions, coded with an analyst's themes. They are for training only."""

import json
from typing import NamedTuple

from transformers_pt.datasets.point_sets import PointSet
from transformers_pt.system import files, locations


class Theme(NamedTuple):
    #: As a codebook has it, such as "Waiting times".
    name: str
    #: What all its answers assert. A theme that holds both praise and complaint has none.
    statement: str


class Coded(NamedTuple):
    title: str
    themes: list[Theme]
    #: By text, the positions of all its themes. There may be none.
    answers: dict[str, list[int]]

    def as_points(self) -> PointSet:
        made = {
            text: frozenset[object](wording for at in own for wording in self.themes[at] if wording)
            for text, own in self.answers.items()
        }
        return PointSet(self.title, made)


def load() -> list[Coded]:
    lines = files.read_text(locations.BUNDLED / "qrels" / "points" / "written-themes.jsonl").splitlines()
    return [
        Coded(record["title"], [Theme(*each) for each in record["themes"]], record["answers"])
        for record in map(json.loads, lines)
    ]
