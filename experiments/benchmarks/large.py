"""The cases on large inputs, all made from one real table of comments."""

import json
import shutil
import sys
from collections.abc import Callable, Iterator
from functools import wraps
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

import transformers_pt as tp
from benchmarks import generated
from benchmarks.timing import COMMAND, HERE, Row, Run, run, warm_up
from transformers_pt.system import locations

TABLE = "formats/flat-9582.csv"

_DECOMPRESS = """
import sys, zstandard
stream = zstandard.ZstdDecompressor().stream_reader(open(sys.argv[1], "rb"), read_across_frames=True)
print(sum(map(len, iter(lambda: stream.read(2**17), b""))))
"""

Case = Callable[[Path], Iterator[Row]]


def _needs(*packages: str) -> Callable[[Callable[[Path, Path], Iterator[Row]]], Case]:
    """The case is also given the table. It is skipped if that or one of the packages is missing."""

    def decorate(case: Callable[[Path, Path], Iterator[Row]]) -> Case:
        @wraps(case)
        def checked(scratch: Path) -> Iterator[Row]:
            if not (table := locations.in_data_dir(TABLE)):
                print(f"Skipped: {case.__name__} needs $PT_FRAMES_DATA/{TABLE}", file=sys.stderr)
            elif not all(map(find_spec, packages)):
                print(f"Skipped: {case.__name__} needs `pip install {' '.join(packages)}`", file=sys.stderr)
            else:
                warm_up(scratch)
                yield from case(scratch, table)

        return checked

    return decorate


@_needs()
def flat(scratch: Path, table: Path) -> Iterator[Row]:
    yield Row("summarize, 9,582 comments, cold", _summary(scratch, "ours", table))


@_needs("bertopic")
def bertopic(scratch: Path, table: Path) -> Iterator[Row]:
    """The table has fewer than 10,000 different comments, so reworded ones make up the rest."""
    texts = list(dict.fromkeys([*_texts(table), *generated.different(_texts(table), 10_000)]))
    for size in (200, 1000, 10_000):
        (scratch / "texts").write_text(json.dumps(texts[:size]))
        generated.write_table(some := scratch / "table.csv", texts[:size])
        theirs = run(scratch / "theirs", HERE / "stock_bertopic.py", scratch / "texts")
        runs = {
            "summarize --variants found": _summary(scratch, f"summary{size}", some, "--variants", "found"),
            "map": run(scratch / f"map{size}", *COMMAND, "map", some, "-o", scratch / "report.html"),
        }
        for work, ours in runs.items() if size > 200 else ():  # the first runs fetch, prepare and compile
            yield Row(f"{work}, {size:,} comments, cold", ours, f"BERTopic {version('bertopic')}", theirs)


@_needs()
def scaling(scratch: Path, table: Path) -> Iterator[Row]:
    texts, runs = generated.different(_texts(table), 100_000), []
    for step in (10, 1):
        generated.write_table(scratch / "table.csv", texts[::step])
        runs.append(_summary(scratch, f"every{step}", scratch / "table.csv"))
    yield Row("summarize, a tenth of 100,000 different comments, cold", runs[0], "all of them", runs[1])


@_needs()
def dump(scratch: Path, table: Path) -> Iterator[Row]:
    """No thread is long enough to be summarized, so this is the time to find and group them."""
    part, whole = scratch / "part.zst", scratch / "whole.zst"
    generated.write_dump(part, _texts(table), 500_000)
    with whole.open("wb") as out:
        for _ in range(20):
            with part.open("rb") as frame:
                shutil.copyfileobj(frame, out)
    batch = [*COMMAND, "batch", "-o", scratch / "out", "--min-comments", 100]
    ours = run(scratch / "cache", *batch, whole, "--subreddit", "changemyview")
    theirs = run(scratch / "cache", "-c", _DECOMPRESS, whole)
    note = f"{ours.seconds / theirs.seconds:.1f} times as long; {int(theirs.output) / 1e9:.0f} GB of NDJSON"
    yield Row("batch --subreddit, 1 in 200 of 10 million lines", ours, "decompressing", theirs, note)
    yield Row("batch, grouping all of 500,000 lines", run(scratch / "cache", *batch, part))


def _texts(table: Path) -> list[str]:
    return [comment.text for comment in tp.read(table)[0].comments]


def _summary(scratch: Path, cache: str, table: Path, *options: str) -> Run:
    return run(scratch / cache, *COMMAND, "summarize", table, *options, "-o", scratch / "report.html")
