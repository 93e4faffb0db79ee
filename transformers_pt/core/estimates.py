"""A count with its range, and the difference between two."""

import math
from bisect import bisect_left
from typing import NamedTuple

from transformers_pt.core import sampling

#: What a figure rests on. `UNMEASURED` is a model whose errors we do not know, and it has no range.
EXACT, CHECKED, UNCHECKED, UNMEASURED = "exact", "checked", "unchecked", "unmeasured"

#: What is counted: ("stance", a stance), ("point", a cluster), ("frame", an id) or ("subject", an id).
#: As in a report, the frames include the subjects that stand among them.
Counted = tuple[str, str | int]


class Estimate(NamedTuple):
    """How many of `total` comments a careful reader would give a label. Weights add up to `total`."""

    matched: int
    estimate: float
    low: float
    high: float
    total: int
    basis: str
    #: The size of the random sample, and how many more of its comments have no answer yet.
    checked: int = 0
    skipped: int = 0
    fit: sampling.Fit | None = None

    @classmethod
    def exact(cls, count: int, total: int) -> "Estimate":
        return cls(count, count, count, count, total, EXACT)

    @property
    def shares(self) -> tuple[float, float, float]:
        """The low end, the estimate and the high end, as parts of the total."""
        total = self.total or 1
        return self.low / total, self.estimate / total, self.high / total

    def figures(self) -> dict[str, float | None]:
        """As tables and `jsonl` give them."""
        known = {"estimate": self.estimate, "low": self.low, "high": self.high}
        return {**(dict.fromkeys(known) if self.basis == UNMEASURED else known), "checked": self.checked}

    def checks_needed(self, margin: float) -> int:
        """About how many more bring the range within `margin`, a part of the total, of its middle."""
        if self.basis == EXACT or (self.basis == CHECKED and self.high - self.low <= 2 * margin * self.total):
            return 0
        assert self.fit
        fit, sizes = self.fit, range(max(1, self.checked + self.skipped), self.total)

        def suffices(size: int) -> bool:
            low, high = fit.range(size, self.total)
            return high - low <= 2 * margin

        return max(1, sizes.start + bisect_left(sizes, True, key=suffices) - self.checked)


class Difference(NamedTuple):
    """Between two shares."""

    low: float
    estimate: float
    high: float

    @classmethod
    def of(cls, one: Estimate, other: Estimate) -> "Difference":
        """By Newcombe's method. The two are of different comments."""
        (low, share, high), (other_low, other_share, other_high) = one.shares, other.shares
        gap = share - other_share
        below = math.hypot(share - low, other_high - other_share)
        return cls(gap - below, gap, gap + math.hypot(high - share, other_share - other_low))

    @property
    def may_be_nothing(self) -> bool:
        return self.low - 1e-9 <= 0 <= self.high + 1e-9


def any_of(each: list[Estimate], matched: int, total: int) -> Estimate:
    """For any of several labels: at least as many as the largest has, and at most as many as all have."""
    bases = {x.basis for x in each}
    basis = next((x for x in (UNMEASURED, UNCHECKED, CHECKED) if x in bases), EXACT)
    if basis == EXACT:
        return Estimate.exact(matched, total)._replace(checked=min((x.checked for x in each), default=0))
    low, high = max(x.low for x in each), min(total, sum(x.high for x in each))
    return Estimate(
        matched, min(max(matched, low), high), low, high, total, basis, min(x.checked for x in each)
    )
