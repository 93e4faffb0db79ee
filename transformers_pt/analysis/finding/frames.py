"""The comments of each frame and subject, and those of them that are worth showing."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from itertools import takewhile
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import pyterrier as pt

from transformers_pt import pipelines
from transformers_pt.analysis.finding import about, subjects
from transformers_pt.analysis.finding.languages import ModelChoice
from transformers_pt.analysis.finding.quotations import Quotations
from transformers_pt.analysis.findings import Match, Span
from transformers_pt.analysis.options import Options
from transformers_pt.core.codes import ABOUT, SUBJECT, Code
from transformers_pt.core.discussion import Discussion
from transformers_pt.core.frames import Inventory
from transformers_pt.core.ranking import make_topics, ranked
from transformers_pt.core.subjects import FOUND, are_subjects
from transformers_pt.models.bundle import Models, bundle
from transformers_pt.models.frame_space import FrameSpace, frame_space
from transformers_pt.stages.default.distinct import Distinct
from transformers_pt.stages.default.features import in_own_order
from transformers_pt.stages.default.substance import Substance
from transformers_pt.stages.inspection import provenance
from transformers_pt.stages.sentences import Sentences
from transformers_pt.stages.subjects import Subjects
from transformers_pt.stages.syed.by_topic import ByTopic

#: The relevance that a comment needs to fill up a short list, without counting. Chosen on `forums-train`.
_BORDERLINE = 0.1
_SHORT = 50  # a list of fewer comments has near misses after them
_MOST_RANKED = 200  # of another pipeline's ranking
_STANDS_ALONE = 12  # words; the overview shows a highlight by itself, so a shorter one is discounted

_Matches = dict[Code, tuple[Match, ...]]


class Framed(NamedTuple):
    #: A row for each kept comment, with its `sentences`.
    comments: pd.DataFrame
    matches: _Matches
    entries: _Matches
    models: dict[str, str]


def find(
    discussion: Discussion,
    options: Options,
    choice: ModelChoice,
    quotations: Quotations,
    is_empty: bool,
    scoring: pt.Transformer | None,
) -> Framed:
    """Whichever pipeline ranks the comments, the default one says which of them count."""
    models, inventory = choice.models, options.inventory(discussion.id)
    in_place = are_subjects(inventory)
    scoring = _scoring(discussion, inventory, models) if scoring is None else scoring
    rows = scoring(make_topics([] if is_empty else [discussion.id], [FOUND] if in_place else list(inventory)))
    comments, given = in_own_order(rows), options.of_kind(SUBJECT, discussion.id)
    found = _Finder(discussion, quotations, models)
    for code in options.of_kind(ABOUT, discussion.id):
        found.add([code], rows if is_empty else about.rows(comments, code, models), lambda row: row.fit)
    own, of_subjects = Inventory([], FOUND), rows[:0]
    # An encoder would sort a language that it does not know by its spelling.
    if in_place or given or choice.language.is_known:
        stage = Subjects(frames=Inventory(given, options.variants) if given else None, models=models)
        own, of_subjects = subjects.rows(comments, stage, quotations, models)
    ranker = _ranker(discussion, own if in_place else inventory, options)
    if not in_place:
        found.add(
            inventory.values(), rows, partial(_fits, frame_space(inventory, bundle(models).encoder)), ranker
        )
    found.add(own.values(), of_subjects, None, ranker if in_place else None, is_shown=in_place)
    named = provenance([scoring] if ranker is None else [scoring, ranker])
    return Framed(
        comments, found.matches, found.entries, named | ({"Subjects": own.name} if in_place else {})
    )


def _scoring(discussion: Discussion, inventory: Inventory, models: Models) -> pt.Transformer:
    if are_subjects(inventory):
        return pipelines.thread_of([discussion]) >> Sentences(models=models) >> Substance(models=models)
    return pipelines.scoring_pipeline([discussion], frames=inventory, models=models)


def _ranker(discussion: Discussion, inventory: Inventory, options: Options) -> pt.Transformer | None:
    """The pipeline that ranks the comments, unless the default one does."""
    if not isinstance(options.pipeline, str):
        return pipelines.thread_of([discussion]) >> options.pipeline
    if options.pipeline == "default":
        return None
    depth = max(options.k, pipelines.DEPTH)
    ranker = pipelines.named([discussion], frames=inventory, depth=depth)[options.pipeline]
    if discussion.title or discussion.post:
        return ranker
    return pt.Compose(*takewhile(lambda stage: not isinstance(stage, ByTopic), ranker))


def _fits(space: FrameSpace, row: Any) -> np.ndarray:
    """How well each sentence stands for the row's frame."""
    vectors, (column,) = row.sentences.vectors, space.columns([row.frame])
    fullness = np.minimum(1, (row.sentences.lengths - 1) / _STANDS_ALONE)
    return space.shares(vectors)[:, column] * (0.5 + space.cosines(vectors)[:, column]) * fullness


class _Finder:
    """Turns ranked rows, with `sentences`, `relevance` and `discusses`, into matches and entries."""

    def __init__(self, discussion: Discussion, quotations: Quotations, models: Models) -> None:
        self._discussion, self._quotations, self._distinct = discussion, quotations, Distinct(models=models)
        self._confidential = {each.id for each in discussion.comments if each.confidential}
        self.matches: _Matches = {}
        self.entries: _Matches = {}

    def add(
        self,
        codes: Iterable[Code],
        rows: pd.DataFrame,
        fits: Callable[[Any], np.ndarray] | None,
        ranker: pt.Transformer | None = None,
        is_shown: bool = True,
    ) -> None:
        """`fits` scores a row's sentences. Without it, the rows have their `span`."""
        by_id = {code.id: code for code in codes}
        self.matches |= dict.fromkeys(by_id.values(), ())
        if rows.empty or not rows["discusses"].any():
            return
        spans: dict[tuple[str, str], Span | None] = {}

        def matches(chosen: pd.DataFrame) -> _Matches:
            found: dict[str, list[Match]] = {}
            for row in chosen.itertuples():
                if (at := (row.frame, row.docno)) not in spans:
                    spans[at] = row.span if fits is None else self._highlight(row, fits(row))
                match = Match(row.docno, float(row.relevance), spans[at], float(row.score))
                found.setdefault(row.frame, []).append(match)
            return {by_id[name]: tuple(own) for name, own in found.items()}

        self.matches |= matches(rows[rows["discusses"]])
        if is_shown:
            self.entries |= matches(
                self._offered(rows, by_id) if ranker is None else self._ranked(rows, ranker)
            )

    def _offered(self, rows: pd.DataFrame, codes: Mapping[str, Code]) -> pd.DataFrame:
        """Those that count and then, in a short list, the best of those that just fail to."""
        sizes = rows.groupby("frame")["discusses"].transform("sum")
        is_open = rows["frame"].isin([name for name, code in codes.items() if not code.is_subject])
        is_near = is_open & sizes.between(1, _SHORT - 1) & (rows["relevance"] >= _BORDERLINE)
        rows = rows[(rows["discusses"] | is_near) & ~rows["docno"].isin(self._confidential)]
        # Those that count go first, so that a repeat of one is dropped.
        lowered = rows["score"].where(rows["discusses"], rows["score"] - 1)
        rows = self._distinct(rows.assign(own=rows["score"], score=lowered))
        return rows.assign(score=rows["own"])[rows["discusses"] | (rows["rank"] < _SHORT)]

    def _ranked(self, rows: pd.DataFrame, ranker: pt.Transformer) -> pd.DataFrame:
        """Another pipeline may show a comment that does not count."""
        topics = make_topics([self._discussion.id], rows.loc[rows["discusses"], "frame"].unique())
        best = ranked(ranker(topics)[["qid", "docno", "score"]])
        best = best[~best["docno"].isin(self._confidential)].groupby("qid").head(_MOST_RANKED)
        return best.merge(rows.drop(columns=["score", "rank"]), on=["qid", "docno"])

    def _highlight(self, row: Any, fits: np.ndarray) -> Span | None:
        """The sentence that fits best, of those that are the author's own."""
        if all(quoted := self._quotations.among(row.docno, row.sentences)):
            return None
        start, end = row.sentences.spans[int(np.where(quoted, -np.inf, fits).argmax())]
        return int(start), int(end)
