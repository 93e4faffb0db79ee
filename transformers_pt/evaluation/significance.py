"""Tests and confidence intervals whose unit is the discussion.

A discussion's topics rank the same comments, so they are not independent. Every table here has a row a
run and a column a qid, and `discussions` gives each qid's discussion.
"""

import warnings

import numpy as np
import pandas as pd

ALPHA = 0.05
#: With fewer, no test that is free of assumptions (the sign test, a permutation test) can reach ALPHA.
#: A t-test could, but only by assuming a normal distribution that so few values cannot show.
LEAST_DISCUSSIONS = 6


def p_values(scores: pd.DataFrame, baseline: str, discussions: pd.Series) -> pd.Series:
    """Paired t-tests of each discussion's mean against `baseline`, with Holm's correction."""
    from scipy.stats import ttest_rel
    from statsmodels.stats.multitest import multipletests

    means = scores.T.groupby(discussions).mean().T
    others = means.drop(baseline)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", RuntimeWarning)  # equal differences, or a single discussion
        tested = ttest_rel(others.to_numpy(), means.loc[[baseline]].to_numpy(), axis=1).pvalue
    # A run that equals the baseline has no p-value, which would spoil the correction of all of them.
    return pd.Series(multipletests(np.nan_to_num(tested, nan=1), method="holm")[1], others.index)


def intervals(scores: pd.DataFrame, discussions: pd.Series) -> tuple[pd.Series, pd.Series]:
    """The 95% interval of each run's mean over topics, from a standard error clustered by discussion."""
    from scipy.stats import t

    means = scores.mean(axis=1)
    residuals = scores.sub(means, axis=0).T.groupby(discussions).sum()
    if (count := len(residuals)) < 2:
        return means * np.nan, means * np.nan
    error = np.sqrt(count / (count - 1) * (residuals**2).sum()) / scores.shape[1]
    margin = t.ppf(1 - ALPHA / 2, count - 1) * error
    return means - margin, means + margin
