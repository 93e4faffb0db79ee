"""What a number of matches says about the true count, going by the models' errors on labelled discussions."""

import math

#: By kind, how far the true share's log-odds are from the matched share's: at the low end, the middle and the
#: high end of a range that holds four times in five.
_SHIFTS = {
    "stance": (-0.8, 0.0, 0.8),
    "frame": (-0.8, 0.0, 0.9),
    "subject": (-0.9, 0.0, 1.1),
    "point": (-0.9, 0.2, 1.4),
    "given point": (-1.0, 0.0, 1.1),
}


def likely(kind: str, language: str, matched: float, total: float) -> tuple[float, float, float]:
    """The low end, the middle and the high end, in comments."""
    odds = math.log((matched + 0.5) / (total - matched + 0.5))
    low, middle, high = ((total + 1) / (1 + math.exp(-odds - shift)) - 0.5 for shift in _SHIFTS[kind])
    return low, middle, high
