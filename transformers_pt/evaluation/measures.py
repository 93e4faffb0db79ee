"""Running pipelines once, and scoring their runs on every criterion with `pt.Experiment`."""

import warnings
from collections.abc import Mapping

import pandas as pd
import pyterrier as pt
from ir_measures import Judged, nDCG

from transformers_pt.columns import ranked
from transformers_pt.progress import progress

Runs = Mapping[str, pd.DataFrame]


def run_all(pipelines: Mapping[str, pt.Transformer], topics: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """Each pipeline's run. Stages that pipelines share at their start are run once."""
    results: dict[tuple[int, ...], pd.DataFrame] = {(): topics}
    runs = {}
    for name, pipeline in progress(pipelines.items(), "Pipelines", unit="pipeline"):
        prefix: tuple[int, ...] = ()
        for stage in pipeline if isinstance(pipeline, pt.Compose) else [pipeline]:
            before, prefix = prefix, (*prefix, id(stage))
            if prefix not in results:
                results[prefix] = stage(results[before].copy())  # a user's stage might change its input
        runs[name] = ranked(results[prefix][["qid", "docno", "score"]])
    return runs


def ndcg(runs: Runs, topics: pd.DataFrame, qrels: pd.DataFrame, *, judged_only: bool = False) -> pd.Series:
    """nDCG@5 by run, with linear gain. A topic that a run has nothing for counts as 0."""
    if judged_only:
        runs = {name: ranked(run.merge(qrels[["qid", "docno"]])) for name, run in runs.items()}
    return _experiment(runs, topics, qrels, nDCG @ 5)["nDCG@5"]


def judged(runs: Runs, topics: pd.DataFrame, qrels: pd.DataFrame) -> pd.Series:
    return _experiment(runs, topics, qrels, Judged @ 5)["Judged@5"]


def p_values(runs: Runs, topics: pd.DataFrame, qrels: pd.DataFrame, baseline: str) -> pd.Series:
    """Paired t-tests of nDCG@5 against `baseline`, with Holm's correction over the other runs."""
    table = _experiment(runs, topics, qrels, nDCG @ 5, baseline=list(runs).index(baseline))
    # Corrected here because a run that equals the baseline has no p-value, which would spoil all of them.
    tested = table["nDCG@5 p-value"].drop(baseline).astype(float).fillna(1.0)
    from statsmodels.stats.multitest import multipletests

    return pd.Series(multipletests(tested, method="holm")[1], tested.index).reindex(table.index)


def _experiment(
    runs: Runs, topics: pd.DataFrame, qrels: pd.DataFrame, measure: object, **options: int
) -> pd.DataFrame:
    # Judged breaks ties its own way, so every measure is given the order and not the scores.
    tops = [run.loc[run["rank"] < 5, ["qid", "docno", "rank"]] for run in runs.values()]
    ordered = [top.assign(score=-top["rank"].astype(float)) for top in tops]

    with warnings.catch_warnings():
        warnings.simplefilter("ignore", RuntimeWarning)  # scipy, on differences that are all equal
        table = pt.Experiment(
            ordered,
            topics,
            qrels,
            [measure],
            names=list(runs),
            filter_by_qrels=True,
            verbose=False,
            **options,
        )
    return table.set_index("name")
