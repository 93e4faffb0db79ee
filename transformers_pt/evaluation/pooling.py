"""Topics and pools (Syed et al. 2023, section 5)."""

from collections.abc import Sequence

import pandas as pd

from transformers_pt.evaluation.measures import Runs


def fill(runs: Runs, qids: Sequence[str]) -> pd.DataFrame:
    """How many comments each run (a column) has for each topic (a row)."""
    counts = {name: run["qid"].value_counts().reindex(qids, fill_value=0) for name, run in runs.items()}
    return pd.DataFrame(counts)


def pooled(runs: Runs, qids: Sequence[str], depth: int) -> set[tuple[str, str]]:
    """Every topic and comment that some run has among its first `depth`."""
    tops = (run[(run["rank"] < depth) & run["qid"].isin(qids)] for run in runs.values())
    return {(qid, docno) for top in tops for qid, docno in top[["qid", "docno"]].to_numpy()}
