"""What is measured. The two sides of a row run in turn."""

import json
import platform
import re
import timeit
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import numpy as np

import transformers_pt as tp
from benchmarks import large, survey
from benchmarks.timing import COMMAND, HERE, Row, Run, run, warm_up
from transformers_pt.models.bm25 import BM25Index
from transformers_pt.readers import stored
from transformers_pt.system import locations
from transformers_pt.system.cores import cores
from transformers_pt.text.own_words import own_words
from transformers_pt.text.words import words


def summarize(scratch: Path) -> Iterator[Row]:
    thread, other = _threads()[:2]
    _write(scratch / "thread", thread, thread.comments)
    _write(scratch / "grown", thread, [*thread.comments, *other.comments[:10]])

    def ours(name: str, cache: str) -> Run:
        return run(scratch / cache, *COMMAND, "summarize", scratch / name, "-o", scratch / "report.html")

    warm_up(scratch)
    rounds = [[ours(name, f"cache{n}") for name in ("thread", "thread", "grown")] for n in range(3)]
    cold, again, grown = (sorted(runs)[1] for runs in zip(*rounds, strict=True))
    _fetch_models(scratch, "mpnet")
    plain = run(
        scratch, HERE / "plain_script.py", scratch / "thread", locations.BUNDLED / "topics/frames.jsonl"
    )
    yield Row(f"summarize, {len(thread.comments)} comments, cold", cold, "a plain script", plain)
    yield Row("the same again", again, "the cold run", cold)
    yield Row("after 10 new comments", grown, "the cold run", cold)
    run(scratch / "cache0", *COMMAND, "summarize", scratch / "thread", "-o", scratch / "thread.frames")
    yield Row("from a saved analysis", ours("thread.frames", "unused"), "the cold run", cold)


def encoding(scratch: Path) -> Iterator[Row]:
    from transformers import AutoTokenizer

    from transformers_pt.models.encoders.colbert import COLBERT
    from transformers_pt.models.encoders.sentence import MPNET

    texts = list(dict.fromkeys(_texts(_threads()[0])))
    (scratch / "texts").write_text(json.dumps(texts))
    for model, name, limit in (("mpnet", MPNET, 384), ("colbert", COLBERT, 180)):
        runs = {}
        for side in ("ours", "stock"):
            whole = run(scratch / model, HERE / "encode.py", model, side, scratch / "texts", scratch / side)
            runs[side] = Run(float(whole.output), whole.megabytes)
        cosine = (np.load(scratch / "ours.npy") * np.load(scratch / "stock.npy")).sum(axis=1).min()
        tokens = AutoTokenizer.from_pretrained(name)(texts, truncation=True, max_length=limit)["input_ids"]
        # Both have 12 layers of width 768: 24 d² a token for the dense layers, 4 n d for attention.
        operations = sum(12 * n * (24 * 768**2 + 4 * n * 768) for n in map(len, tokens))
        rate, peak = operations / runs["ours"].seconds, _matrix_rate()
        note = f"{rate / peak:.0%} of {peak / 1e9:.0f} GFLOP/s; least cosine {cosine:.5f}"
        yield Row(
            f"{name.partition('/')[2]} encoding", runs["ours"], "encode's defaults", runs["stock"], note
        )


def bm25(_: Path) -> Iterator[Row]:
    for variants in ("sigdial23", "builtin"):
        yield from _bm25(variants)


def _bm25(variants: str) -> Iterator[Row]:
    import bm25s
    from rank_bm25 import BM25Okapi

    documents = [words(text) for text in _texts(_threads()[0])]
    queries = [words(variant) for frame in tp.inventory(variants).values() for variant in frame.variants]

    def with_rank_bm25() -> object:
        return list(map(BM25Okapi(documents).get_scores, queries))

    def with_bm25s() -> object:
        index = bm25s.BM25()
        index.index(documents, show_progress=False)
        return list(map(index.get_scores, queries))

    ours = _best_of(lambda: BM25Index(documents).scores(queries))
    for name, theirs in {"rank_bm25": with_rank_bm25, "bm25s": with_bm25s}.items():
        yield Row(f"BM25, index and {len(queries)} variants ({variants})", ours, name, _best_of(theirs))


def table3(scratch: Path) -> Iterator[Row]:
    _fetch_models(scratch, "mpnet", "colbert")
    command = [*COMMAND, "table3", "--collection", "cmv", "--out", scratch]
    first, second = run(scratch / "cache", *command), run(scratch / "cache", *command)
    note = "identical numbers" if first.output == second.output else "THE NUMBERS DIFFER"
    yield Row("Table 3 on cmv, second run", second, "the first", first, note)


def index(scratch: Path) -> Iterator[Row]:
    """A real build on `cmv`, and searches in a million generated comments."""
    source = scratch / "cmv.jsonl"
    source.write_text(stored.lines(_threads()))
    warm_up(scratch)
    built = run(scratch / "cache", *COMMAND, "index", source, "-o", scratch / "cmv")
    yield Row(f"index, {len(tp.Index(scratch / 'cmv')):,} comments, cold", built)
    script, million = HERE / "large_index.py", scratch / "large"
    made = run(scratch / "cache", script, "build", million)
    yield Row("storing a million generated comments", made, note=made.output.strip())
    searched = run(scratch / "cache", script, "search", million)
    for work, seconds, note in map(json.loads, searched.output.splitlines()):
        yield Row(work, Run(seconds, searched.megabytes), note=note)
    yield Row("the search command on them", run(scratch / "cache", *COMMAND, "search", million, "free will"))


_LARGE = large.flat, large.bertopic, large.scaling, large.dump
_MAPS = survey.claim, survey.question, survey.points
CASES = {case.__name__: case for case in (summarize, *_MAPS, *_LARGE, encoding, bm25, table3, index)}


def hardware() -> str:
    info = Path("/proc/cpuinfo")
    name = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    return (
        f"{cores()} cores of {name[1] if name else platform.processor()}, Python {platform.python_version()}"
    )


def _threads() -> list[tp.Discussion]:
    return sorted(tp.collection("cmv").discussions, key=lambda thread: -len(thread.comments))


def _texts(thread: tp.Discussion) -> list[str]:
    return [text for c in thread.comments if (text := own_words(c.text, c.author, c.withdrawn))]


def _write(path: Path, thread: tp.Discussion, comments: Sequence[tp.Comment]) -> None:
    link = {"link_id": f"t3_{thread.id}"}
    records = [
        {"id": c.id, "body": c.text, "parent_id": c.parent, **link} for c in comments if not c.withdrawn
    ]
    post = {"id": thread.id, "title": thread.title, "selftext": thread.post}
    path.write_text("".join(json.dumps(record) + "\n" for record in [post, *records]))


def _fetch_models(scratch: Path, *models: str) -> None:
    (scratch / "one").write_text('["A text."]')
    for model in models:
        run(scratch / "fetch", HERE / "encode.py", model, "stock", scratch / "one", scratch / "vectors")


def _best_of(work: Callable[[], object]) -> Run:
    return Run(min(timeit.repeat(work, number=1, repeat=15)))


def _matrix_rate() -> float:
    """Operations a second in the best fp32 product of two large matrices, by numpy or by torch."""
    import torch

    array = np.ones((2048, 2048), dtype=np.float32)
    tensor = torch.from_numpy(array)
    return 2 * 2048**3 / min(_best_of(lambda: array @ array), _best_of(lambda: tensor @ tensor)).seconds
