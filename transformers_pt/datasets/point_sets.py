"""Every corpus that groups sentences into points, in one shape, and only its training subjects."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import pandas as pd

from transformers_pt.datasets import argkp21, key_points, perspectrum, written_debates
from transformers_pt.datasets.subject_splits import TRAIN, is_reported
from transformers_pt.datasets.training_texts import iam
from transformers_pt.system import files, locations

_FOLDER = locations.BUNDLED / "qrels" / "points"


@dataclass(frozen=True)
class PointSet:
    """The sentences under one title."""

    title: str
    #: By text, the points that it makes. A point is its wording or, if it has none, a number.
    made: Mapping[str, frozenset[object]]
    #: By point, where they are known.
    frames: Mapping[object, Sequence[str]] = field(default_factory=dict)
    #: The texts that stand alone, where that is known.
    headlines: frozenset[str] = frozenset()

    @cached_property
    def members(self) -> dict[object, list[str]]:
        found: dict[object, list[str]] = {}
        for text, points in self.made.items():
            for point in sorted(points, key=str):
                found.setdefault(point, []).append(text)
        return found


def load() -> dict[str, list[PointSet]]:
    """By corpus."""
    corpora = {
        "written": map(of_written, written_debates.load()),
        "labelled": _labelled(),
        "argkp21": _argkp21(),
        "perspectrum": _perspectrum(),
        "iam": _iam(),
    }
    return {name: [each for each in sets if not is_reported(each.title)] for name, sets in corpora.items()}


def of_written(debate: written_debates.Written) -> PointSet:
    made = {text: frozenset[object]([p.text]) for p in debate.points for text in p.headlines + p.members}
    return PointSet(
        debate.title,
        dict.fromkeys(debate.others, frozenset[object]()) | made,
        {point.text: point.frames for point in debate.points},
        frozenset(text for point in debate.points for text in point.headlines),
    )


def _labelled() -> Iterator[PointSet]:
    for each in key_points.load():
        if each.split == TRAIN:
            heads = (each.text_of(m) for point in each.points for m in point.members if m.headline)
            yield PointSet(each.discussion.title, each.sentences(), headlines=frozenset(heads))


def _argkp21() -> Iterator[PointSet]:
    """An argument with no key point is left out: it may still say what another one says."""
    for query, rows in argkp21.key_points().query(f"split == {TRAIN!r}").groupby("query"):
        made = {text: points for text, points in rows[["argument", "points"]].to_numpy() if points}
        yield PointSet(str(query), made)


def _perspectrum() -> Iterator[PointSet]:
    table = pd.read_csv(_FOLDER / "perspectrum.tsv", sep="\t", index_col="group", na_filter=False)
    frames = {group: names.split() for group, names in table["frames"].items()}
    for claim, rows in perspectrum.statements().groupby("claim"):
        made = {row.text: frozenset([row.group]) for row in rows.itertuples()}
        yield PointSet(str(claim), made, {group: frames[group] for group in rows["group"] if group in frames})


def _iam() -> Iterator[PointSet]:
    """Our labels name sentences by their row."""
    texts = iam("stance_train")["sentence"]
    for record in map(json.loads, files.read_text(_FOLDER / "iam.jsonl").splitlines()):
        points = record["points"]
        yield PointSet(
            record["title"],
            {texts[row]: frozenset([p["text"]]) for p in points for row in p["headlines"] + p["members"]},
            {point["text"]: point["frames"] for point in points},
            frozenset(texts[row] for point in points for row in point["headlines"]),
        )
