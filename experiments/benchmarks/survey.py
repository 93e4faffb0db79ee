"""A cold `map` of 600 real survey answers, beside that of an earlier commit."""

import subprocess
import tarfile
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from benchmarks.timing import COMMAND, HERE, Row, run
from transformers_pt.system import downloads

_EARLIER = "08ff5b8"
_CLAIM = "Universities were right to stop the campus protests"
_QUESTION = "What are your impressions of the campus protests?"
_POINTS = (
    "Students have a right to protest peacefully.",
    "The protests turned violent.",
    "The protests disrupted other students' education.",
    "The protesters do not understand the conflict.",
    "The protests were antisemitic.",
    "Calling in the police went too far.",
    "Administrators were too slow to act.",
    "Administrators handled it well.",
    "Administrators should listen to the students.",
    "I have not followed the protests.",
)


def claim(scratch: Path) -> Iterator[Row]:
    yield _both("map, 600 answers on a claim", scratch, "--title", _CLAIM)


def question(scratch: Path) -> Iterator[Row]:
    yield _both("map, 600 answers to an open question", scratch, "--title", _QUESTION)


def points(scratch: Path) -> Iterator[Row]:
    pd.DataFrame({"point": _POINTS}).to_csv(listed := scratch / "points.csv", index=False)
    yield _both("map --points, 600 answers and 10 points", scratch, "--title", _QUESTION, "--points", listed)


def _both(work: str, scratch: Path, *options: object) -> Row:
    table = pd.read_csv(downloads.fetch("unjudged/remesh/campus_protests_verbatim_map.csv"), skiprows=8)
    answers = table.loc[table["Question Text"].str.contains("impressions"), "Thought Text"]
    answers = answers.dropna().drop_duplicates().rename("text")
    runs = []
    for side, code in enumerate((None, _checkout(scratch))):
        for size in (2, 600):  # the first run downloads, prepares and compiles
            answers[:size].to_csv(source := scratch / "answers.csv", index=False)
            command = [*COMMAND, "map", source, *options, "-o", scratch / f"{side}.html"]
            timed = run(scratch / f"cache-{side}-{size}", *command, code=code)
        runs.append(timed)
    return Row(work, runs[0], f"commit {_EARLIER}", runs[1])


def _checkout(scratch: Path) -> Path:
    archive = scratch / "earlier.tar"
    subprocess.run(["git", "archive", "-o", archive, _EARLIER], cwd=HERE.parents[1], check=True)
    with tarfile.open(archive) as packed:
        packed.extractall(scratch / "earlier", filter="data")
    return scratch / "earlier"
