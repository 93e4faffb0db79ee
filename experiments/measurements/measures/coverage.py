"""How much of what people coded the largest clusters catch, when each is taken for one code."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence, Set

LARGEST = 30


def coverage(truth: Mapping[str, Set[str]], clusters: Sequence[Collection[str]]) -> dict[str, float]:
    """From each comment's codes and each cluster's comments.

    Each of the 30 largest clusters is taken for the code that most of its comments have. Precision and recall
    are those of the pairs of comment and code that this gives.
    """
    given = set()
    for members in sorted(clusters, key=len, reverse=True)[:LARGEST]:
        counts = Counter(code for comment in members for code in truth[comment])
        code = max(sorted(counts), key=counts.__getitem__, default=None)
        given |= {(comment, code) for comment in members}
    right = {(comment, code) for comment, codes in truth.items() for code in codes}
    return {"precision": len(given & right) / max(1, len(given)), "recall": len(given & right) / len(right)}
