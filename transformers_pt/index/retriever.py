import sqlite3
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from pathlib import Path
from typing import Any, Self

import numpy as np
import pandas as pd
import pyterrier as pt

from transformers_pt.core.errors import FramesError
from transformers_pt.core.frames import Inventory
from transformers_pt.core.ranking import best_first
from transformers_pt.index import database, dense, hits, lexical, upgrading
from transformers_pt.index.origin import Origin
from transformers_pt.models.bundle import Bundle, Models
from transformers_pt.models.sentence_table import cut_and_encode
from transformers_pt.readers.fields import encodable
from transformers_pt.stages.base import Stage, check_range
from transformers_pt.stages.syed.rrf import reciprocal_rank_fusion

METHODS = ("hybrid", "dense", "bm25")
#: How many comments each of the two rankings brings to the fusion, unless more results are asked for.
DEPTH = 1000

_SCORES = {"docno": object, "score": float, "rank": int, "cosine": float, "bm25": float}


@dataclass(eq=False, repr=False)
class Retriever(Stage):
    """Finds each `query`'s comments in the index at `path`. `Index.retriever` describes the options."""

    path: str
    _: KW_ONLY
    num_results: int = DEPTH
    frames: str | Sequence[str] | None = None
    by_frame: bool = False
    discussion: str | Sequence[str] | None = None
    method: str = "hybrid"
    min_cosine: float | None = None
    models: Models = None

    def __post_init__(self) -> None:
        if self.method not in METHODS:
            raise FramesError(f"Unknown method {self.method!r}. The methods are: {', '.join(METHODS)}.")
        check_range("num_results", self.num_results, 1, whole=True)
        if self.min_cosine is not None and not -1 <= self.min_cosine <= 1:
            raise FramesError(f"The least cosine must be from -1 to 1, not {self.min_cosine!r}.")

    def transform(self, inp: pd.DataFrame) -> pd.DataFrame:
        pt.validate.query_frame(inp, ["query"], context=self)
        if self.by_frame:
            pt.validate.query_frame(inp, ["frame"], context=self)
        if (repeated := inp["qid"].duplicated()).any():
            raise FramesError(
                f"The qid {inp['qid'][repeated].iloc[0]!r} is given twice. Give each query its own."
            )
        with database.reading(Path(self.path)) as index:
            origin = Origin.read(index)
            found = [pd.DataFrame(columns=list(_SCORES)).astype(_SCORES)]
            if len(inp):
                models = origin.for_queries(self.models, Path(self.path))
                if self.method != "dense":
                    upgrading.lend_words(index)
                found = [
                    self._search(index, topic, origin.frames, models) for topic in inp.to_dict("records")
                ]
            results = pd.concat(found, ignore_index=True)
            results = results.join(hits.columns(index, results["docno"], list(origin.frames)))
        topics = inp.iloc[np.repeat(np.arange(len(found)), list(map(len, found)))]
        return topics.drop(columns=list(results), errors="ignore").reset_index(drop=True).join(results)

    def _search(
        self, index: sqlite3.Connection, topic: Mapping[Any, Any], inventory: Inventory, models: Bundle
    ) -> pd.DataFrame:
        if not isinstance(topic["query"], str) or not topic["query"].strip():
            raise FramesError(f"The text of query {topic['qid']} is empty. Say what to search for.")
        query, depth = encodable(topic["query"]), max(DEPTH, self.num_results)
        chosen = _names(self.frames, topic["frame"] if self.by_frame else None)
        frames = [list(inventory).index(inventory[name].id) for name in chosen]
        (size,) = index.execute("SELECT coalesce(max(number), 0) + 1 FROM comments").fetchone()
        spans = [self._span(index, name) for name in _names(self.discussion, topic.get("discussion"))]
        vector = cut_and_encode([query], models, [True])[0].vector
        cosine = dense.cosines(index, vector, size, spans or [range(size)], frames)
        bm25 = np.full(size, np.nan) if self.method == "dense" else lexical.bm25(index, query, size)
        allowed = cosine >= (-np.inf if self.min_cosine is None else self.min_cosine)
        rankings = {"hybrid": [cosine, bm25], "dense": [cosine], "bm25": [bm25]}[self.method]
        numbers, values = _pooled(rankings, allowed, depth)
        select = "SELECT docno FROM comments WHERE number = ?"
        docnos = np.array([index.execute(select, [n]).fetchone()[0] for n in numbers.tolist()], dtype=object)
        score = reciprocal_rank_fusion(values, docnos) if self.method == "hybrid" else values[0]
        best = best_first(score, docnos)[: self.num_results]
        found = docnos[best], score[best], range(len(best)), cosine[numbers[best]], bm25[numbers[best]]
        return pd.DataFrame(dict(zip(_SCORES, found, strict=True))).astype(_SCORES)

    def _span(self, index: sqlite3.Connection, name: str) -> range:
        """The numbers of that discussion's comments."""
        select = "SELECT first, first + comments FROM discussions WHERE id IN (?, ?) ORDER BY id != ?"
        if (span := index.execute(select, [name, name.removeprefix("t3_"), name]).fetchone()) is None:
            some = index.execute("SELECT id, title FROM discussions ORDER BY comments DESC LIMIT 10")
            held = ", ".join(f"{each} ({title[:50] or 'no title'})" for each, title in some)
            raise FramesError(f"{self.path}: there is no discussion {name!r}. The longest are: {held}.")
        return range(*span)

    def fuse_rank_cutoff(self, k: int) -> Self | None:
        """Lets `compile` save loading the hits that `% k` drops, where that changes no score."""
        return replace(self, num_results=k) if 0 < k < self.num_results <= DEPTH else None

    def provenance(self) -> dict[str, str]:
        with database.reading(Path(self.path)) as index:
            origin = Origin.read(index)
        found = {"Sentence encoder": origin.encoder}
        if self.frames is None and not self.by_frame:
            return found
        return found | {"Query variants": origin.frames.name, "Frame filter": "the default pipeline"}


def _names(chosen: str | Sequence[str] | None, of_topic: object) -> list[str]:
    """What a topic's own cell names or, where it has none, what the retriever was given."""
    if pd.notna(of_topic) and of_topic != "":
        return [encodable(str(of_topic))]
    if chosen is None:
        return []
    if not (names := chosen.split(",") if isinstance(chosen, str) else list(chosen)):
        raise FramesError("The choice of frames or discussions is empty. Leave it out to search all of them.")
    return [encodable(str(name).strip()) for name in names]


def _pooled(rankings: list[np.ndarray], allowed: np.ndarray, depth: int) -> tuple[np.ndarray, np.ndarray]:
    """The numbers that are among any ranking's best, and each ranking's values for its own, else NaN."""
    tops = [_highest(values, allowed & ~np.isnan(values), depth) for values in rankings]
    numbers = np.unique(np.concatenate(tops))
    own = [
        np.where(np.isin(numbers, top), each[numbers], np.nan)
        for top, each in zip(tops, rankings, strict=True)
    ]
    return numbers, np.stack(own)


def _highest(values: np.ndarray, allowed: np.ndarray, count: int) -> np.ndarray:
    """The positions of the highest values that are allowed; of equal ones, the first."""
    positions = np.flatnonzero(allowed)
    if len(positions) > count:
        positions = positions[values[positions] >= np.partition(values[positions], -count)[-count]]
    return positions[np.argsort(-values[positions], kind="stable")[:count]]
