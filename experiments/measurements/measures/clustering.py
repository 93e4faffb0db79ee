"""Purity, the adjusted Rand index and Tukey's HSD (sections 5.6 and 5.7)."""

import numpy as np
import numpy.typing as npt
import pandas as pd
from scipy.stats import studentized_range
from sklearn.metrics import adjusted_rand_score
from sklearn.metrics.cluster import contingency_matrix


def purity(truth: npt.ArrayLike, clusters: npt.ArrayLike) -> float:
    """The share of items that are of their cluster's commonest class."""
    counts = contingency_matrix(truth, clusters)
    return float(counts.max(axis=0).sum() / counts.sum())


def by_query(queries: pd.Series, truth: pd.Series, methods: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """Purity and Rand, each with a row a query and a column a method."""
    codes, classes = methods.apply(lambda labels: pd.factorize(labels)[0]), pd.factorize(truth)[0]
    groups = queries.groupby(queries).indices
    return {
        name: pd.DataFrame(
            [[measure(classes[at], labels) for labels in codes.to_numpy()[at].T] for at in groups.values()],
            index=list(groups),
            columns=methods.columns,
        )
        for name, measure in (("Purity", purity), ("Rand", adjusted_rand_score))
    }


def tukey_hsd(scores: pd.DataFrame, reference: str) -> pd.Series:
    """The p-value of each column's difference from `reference`, corrected for all pairs of columns.

    scipy's `tukey_hsd` integrates once for every pair; a table shows one row of those.
    """
    queries, methods = scores.shape
    gaps, error = (scores.mean() - scores[reference].mean()).abs(), np.sqrt(scores.var().mean() / queries)
    if not error > 0:
        return gaps * np.nan
    return pd.Series(studentized_range.sf(gaps / error, methods, methods * (queries - 1)), scores.columns)
