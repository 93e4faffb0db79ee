"""Running pipelines once, and scoring their runs."""

from collections.abc import Mapping, Sequence

import ir_measures
import numpy as np
import pandas as pd
import pyterrier as pt
from ir_measures import Measure

from transformers_pt.core.errors import FramesError
from transformers_pt.core.ranking import ranked
from transformers_pt.evaluation.run_files import Replay, as_run
from transformers_pt.stages.inspection import provenance
from transformers_pt.system.progress import progress

Runs = Mapping[str, pd.DataFrame]

#: The paper's measure, with linear gain.
NDCG = ir_measures.nDCG @ 5
JUDGED = ir_measures.Judged @ 5


def run_all(pipelines: Mapping[str, pt.Transformer], topics: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """Each pipeline's run. Stages that pipelines share at their start are run once."""
    provenance(pipelines.values())  # a model that cannot be had stops the work before it starts
    results: dict[tuple[int, ...], pd.DataFrame] = {(): topics}
    runs = {}
    # So does a faulty run file.
    in_order = sorted(pipelines.items(), key=lambda pair: not isinstance(pair[1], Replay))
    for name, pipeline in progress(in_order, "Pipelines", unit="pipeline"):
        prefix: tuple[int, ...] = ()
        for stage in pipeline if isinstance(pipeline, pt.Compose) else [pipeline]:
            before, prefix = prefix, (*prefix, id(stage))
            if prefix not in results:
                results[prefix] = stage(results[before].copy())  # a user's stage might change its input
        runs[name] = ranked(as_run(results[prefix], name))
    return {name: runs[name] for name in pipelines}


def parsed(given: str | Measure) -> Measure:
    """A measure from its name in ir_measures or in trec_eval."""
    try:
        try:
            measure = given if isinstance(given, Measure) else ir_measures.parse_measure(given)
        except (NameError, ValueError):
            (measure,) = ir_measures.parse_trec_measure(str(given))
        if ir_measures.DefaultPipeline.supports(measure):
            return measure
    except (ValueError, AssertionError, TypeError):
        pass
    raise FramesError(
        f"Unknown measure {given!r}. Name one of ir_measures, such as nDCG@10, AP or P(rel=2)@5."
    )


def as_ordered(run: pd.DataFrame) -> pd.DataFrame:
    """The run with its order as the score, since some measures break ties in a way of their own.

    An empty run, which `pt.Experiment` would refuse, gets one result for no topic.
    """
    if run.empty:
        return pd.DataFrame({"qid": ["none"], "docno": "none", "rank": 0, "score": 0.0})
    return run[["qid", "docno", "rank"]].assign(score=-run["rank"].astype(float))


def by_topic(
    runs: Runs, topics: pd.DataFrame, qrels: pd.DataFrame, measures: Sequence[Measure]
) -> pd.DataFrame:
    """What `pt.Experiment(perquery=True)` gives for the judged topics, but reading the qrels only once."""
    judged = qrels[qrels["qid"].isin(topics["qid"])]
    evaluator = ir_measures.evaluator(measures, _nested(judged, "label"))
    rows = [
        (name, metric.query_id, str(metric.measure), metric.value)
        for name, run in runs.items()
        for metric in evaluator.iter_calc(_nested(as_ordered(run), "score"))
    ]
    return pd.DataFrame(rows, columns=["name", "qid", "measure", "value"])


def _nested(rows: pd.DataFrame, value: str) -> dict[str, dict[str, float]]:
    nested: dict[str, dict[str, float]] = {}
    for qid, docno, number in zip(*(rows[name].tolist() for name in ("qid", "docno", value)), strict=True):
        nested.setdefault(qid, {})[docno] = number
    return nested


def ndcg(runs: Runs, topics: pd.DataFrame, qrels: pd.DataFrame, *, judged_only: bool = False) -> pd.Series:
    """Each run's mean over the judged topics. A topic with no results scores 0."""
    if judged_only:
        runs = {name: ranked(run.merge(qrels[["qid", "docno"]])) for name, run in runs.items()}
    return by_topic(runs, topics, qrels, [NDCG]).groupby("name")["value"].mean().reindex(list(runs))


def random_pool(topics: pd.DataFrame, qrels: pd.DataFrame) -> float:
    """The expected nDCG@5 of the judged comments in a random order, where every rank has the mean gain."""
    expected = []
    for _, labels in qrels[qrels["qid"].isin(topics["qid"])].groupby("qid")["label"]:
        gains = np.sort(labels.clip(lower=0))[::-1]
        discounts = 1 / np.log2(np.arange(min(5, len(gains))) + 2)
        ideal = gains[:5] @ discounts
        expected.append(gains.mean() * discounts.sum() / ideal if ideal else 0)
    return float(np.mean(expected))
