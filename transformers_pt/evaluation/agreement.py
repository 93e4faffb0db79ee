"""Krippendorff's alpha for ordinal grades (Syed et al. 2023, section 5.1), computed by NLTK."""

from collections import Counter
from collections.abc import Hashable, Sequence

import pandas as pd
from nltk.metrics.agreement import AnnotationTask


def ordinal_alpha(grades: Sequence[tuple[str, Hashable, int]]) -> float:
    """Alpha over (judge, item, grade), on the items that have two grades or more.

    It is NaN if those grades are all the same: chance would then agree as well as the judges do.
    """
    times = Counter(item for _, item, _ in grades)
    paired = [row for row in grades if times[row[1]] > 1]
    values = pd.Series([grade for _, _, grade in paired])
    if values.nunique() < 2:
        return float("nan")
    # Krippendorff's ordinal distance between two grades is the squared difference of their mid-ranks.
    rank = dict(zip(values, values.rank(), strict=True))
    return float(AnnotationTask(paired, distance=lambda a, b: (rank[a] - rank[b]) ** 2).alpha())
