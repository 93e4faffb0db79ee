"""Model-written debates, for training only: terse survey answers and forum remarks, grouped into points."""

import json
from typing import NamedTuple

from transformers_pt.system import files, locations


class WrittenPoint(NamedTuple):
    text: str
    #: Toward the title: pro, con or none.
    stance: str
    frames: list[str]
    #: The texts that make the point and stand alone, and the others that make it.
    headlines: list[str]
    members: list[str]


class Written(NamedTuple):
    title: str
    points: list[WrittenPoint]
    #: Texts that make none of the points, each with its stance.
    others: dict[str, str]
    #: Longer texts, of which only the stance is known.
    posts: dict[str, str]

    @property
    def has_sides(self) -> bool:
        """An open question has none."""
        return any(point.stance != "none" for point in self.points)


def load(*, english: bool = True) -> list[Written]:
    """The others are in German, French, Italian, Spanish and Chinese."""
    name = "written.jsonl" if english else "written-other-languages.jsonl"
    lines = files.read_text(locations.BUNDLED / "qrels" / "points" / name).splitlines()
    return [
        Written(**record | {"points": [WrittenPoint(**point) for point in record["points"]]})
        for record in map(json.loads, lines)
    ]
