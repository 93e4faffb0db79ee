"""Build an index of generated comments, or time searches in it: `large_index.py build|search DIR [SIZE]`.

A comment is one to eight random sentences of `cmv`. Its vector is their mean plus noise, so nothing else is
encoded, and its frames are random. Most discussions are short, as in a dump.
"""

import json
import sys
import time
from pathlib import Path
from typing import Any

import numpy as np

import transformers_pt as tp
from transformers_pt.index import database, lexical, writer
from transformers_pt.index.build import building
from transformers_pt.models.bundle import bundle
from transformers_pt.models.sentence_table import comment_vectors, cut_and_encode
from transformers_pt.models.vectors import unit
from transformers_pt.text.claims import claim
from transformers_pt.text.own_words import subject
from transformers_pt.text.sentences import own_sentences

_TOP = 200
_KEYWORDS = ["death penalty", "people think", "cost to taxpayers", "innocent people", "prison", "free speech"]


def build(folder: Path, size: int = 1_000_000) -> None:
    texts = [comment.text for thread in tp.collection("cmv").discussions for comment in thread.comments]
    sentences = [sentence for text in texts for sentence in own_sentences(text).values()]
    encoded, random = bundle().encoder.encode(sentences), np.random.default_rng(0)
    asked, exact = _queries() + _posts(), []
    queries = comment_vectors(cut_and_encode(asked, bundle(), [True] * len(asked)))
    with building(folder) as made:
        first = 0
        while first < size:
            count = min(int(random.lognormal(2, 1.4)) + 1, size - first)
            picks = [random.integers(len(sentences), size=n) for n in random.integers(1, 9, size=count)]
            means = unit(np.stack([encoded[pick].mean(axis=0) for pick in picks]))
            vectors = unit(means + 0.02 * random.standard_normal(means.shape, dtype=np.float32))
            own = {str(n): " ".join(sentences[at] for at in pick) for n, pick in enumerate(picks, first)}
            thread = tp.Discussion(f"d{first}", "A title", comments=tuple(map(tp.Comment, own, own.values())))
            relevance = random.random((count, len(made.frames)))
            scored = writer.Scored(thread, own, vectors, relevance, relevance > 0.9)
            writer.put(made.index, scored, list(made.frames), made.weights)
            made.outcomes["added"] += 1
            exact.append(vectors @ queries.T)
            first += count
    np.save(folder / "nearest.npy", np.argsort(-np.concatenate(exact), axis=0)[:_TOP].T)
    print(f"{made.outcomes['added']:,} discussions, {(folder / database.FILE).stat().st_size / 1e9:.1f} GB")


def search(folder: Path) -> None:
    """Prints a line of JSON for each kind of search: its name, median seconds and a note."""
    index, queries = tp.Index(folder), _queries()
    index.retriever(num_results=1).search("Load the encoder.")
    longest = index.discussions().sort_values("comments")["discussion"].iloc[-1]
    nearest = np.split(np.load(folder / "nearest.npy"), [len(queries)])
    _time("a query for 1,000 hits in them", index.retriever(), queries, _recall(index, queries, nearest[0]))
    _time("the same, within a frame", index.retriever(frames="economic"), queries)
    _time("the same, within the longest discussion", index.retriever(discussion=longest), queries)
    _time("a whole post as the query", index.retriever(), _posts(), _recall(index, _posts(), nearest[1]))


def _time(work: str, retriever: Any, queries: list[str], note: str = "") -> None:
    wall, processor = [], []
    for query in queries:
        start = time.perf_counter(), time.process_time()
        retriever.search(query)
        wall.append(time.perf_counter() - start[0])
        processor.append(time.process_time() - start[1])
    spread = f"slowest of {len(queries)}: {max(wall):.2f} s; median CPU time {np.median(processor):.2f} s"
    print(json.dumps([work, np.median(wall), "; ".join(filter(None, [spread, note]))]))


def _recall(index: Any, queries: list[str], nearest: np.ndarray) -> str:
    """Of the top hits by float32 cosine, and by BM25 with no word left out."""
    dense, words, size = [], [], len(index) + 1
    with database.reading(index.path) as stored:
        for query, best in zip(queries, nearest, strict=True):
            found = index.retriever(method="dense", num_results=_TOP).search(query)
            dense.append(np.isin(best, found["docno"].astype(int)).mean())
            exact, ours = (
                lexical.bm25(stored, query, size, limit) for limit in (sys.maxsize, lexical.BUDGET)
            )
            tops = [np.argsort(-scores, kind="stable")[:_TOP] for scores in (exact, ours)]
            words.append(np.isin(tops[0], tops[1]).mean())
    shares = (f"{np.mean(each):.3f} (least {min(each):.3f})" for each in (dense, words))
    return "recall@{}: dense {}, BM25 {}".format(_TOP, *shares)


def _posts() -> list[str]:
    return [subject(thread) for thread in tp.collection("cmv").discussions]


def _queries() -> list[str]:
    return [claim(thread.title) for thread in tp.collection("cmv").discussions] + _KEYWORDS


if __name__ == "__main__":
    if sys.argv[1] == "build":
        build(Path(sys.argv[2]), *map(int, sys.argv[3:]))
    else:
        search(Path(sys.argv[2]))
