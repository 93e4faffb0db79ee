"""From matches and decisions to a count with a range that holds. Every figure in a report comes from here."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from transformers_pt.core import sampling
from transformers_pt.core.estimates import CHECKED, EXACT, UNCHECKED, UNMEASURED, Estimate
from transformers_pt.core.model_errors import ERRORS

_ENOUGH = 20  # checks; with fewer, the estimate leans on the matches, though its range does not


class Answers(NamedTuple):
    """What people have said about one label. Each array has a value for every kept comment."""

    #: 1 or 0, and NaN where nobody has decided.
    values: np.ndarray
    #: Whether it is among the first comments of the random order, up to the last that was checked.
    is_drawn: np.ndarray
    #: Whether it was decided before the checks began. Such comments are set aside, and counted exactly.
    #: Later picks cannot be: the sample has comments like them, which the rest would then lack.
    is_early: np.ndarray
    #: The models' probability, made without any decision on that comment.
    chances: np.ndarray


@dataclass(frozen=True)
class Evidence:
    """All that is known about one label. Each array has a value for every kept comment."""

    #: Whose errors apply: a kind in `ERRORS`, `EXACT` or `UNMEASURED`.
    source: str
    #: Whether the English models read it, and not the multilingual ones.
    is_english: bool
    is_matched: np.ndarray
    #: The models did not read it.
    is_unread: np.ndarray
    #: They read it, but could not tell its side.
    is_unclear: np.ndarray
    is_copy: np.ndarray
    weights: np.ndarray
    answers: Answers | None = None

    def estimate(self, among: np.ndarray) -> Estimate:
        """`among` has the positions of the comments to count."""
        matched, total, weights = int(self.is_matched[among].sum()), len(among), self.weights[among]
        is_weighted = bool((weights != 1).any())
        weights = weights * (total / weights.sum()) if weights.any() else weights
        answers = self.answers and Answers(*(each[among] for each in self.answers))
        values = answers.values if answers else np.full(total, np.nan)
        values = self.is_matched[among].astype(float) if self.source == EXACT else values
        is_unknown = np.isnan(values) & (weights > 0)
        least = float(weights[values == 1].sum())
        most = least + float(weights[is_unknown].sum())
        sample = values[answers.is_drawn & ~answers.is_early] if answers else values[:0]
        skipped = int(np.isnan(sample).sum())
        basis, fit, figures = EXACT, None, (least, least, least)
        if is_unknown.any() and answers and self.answers and self.answers.is_drawn.any():
            basis, (fit, figures) = CHECKED, _checked(answers, self.is_matched[among], weights)
        elif is_unknown.any():
            basis = UNMEASURED if self.source == UNMEASURED else UNCHECKED
            figures = self._unchecked(among[is_unknown], weights[is_unknown], least)
        if basis != EXACT and len(sample) - skipped < _ENOUGH:  # so plan for the worst share in the range
            worst = min(max(0.5, figures[0] / total), figures[2] / total, 1)
            fit = sampling.Fit(worst, 0, sampling.design_effect(weights))
        low, middle, high = _within(figures, least, most, is_weighted)
        return Estimate(matched, middle, low, high, total, basis, len(sample) - skipped, skipped, fit)

    def _unchecked(self, among: np.ndarray, weights: np.ndarray, known: float) -> tuple[float, float, float]:
        is_matched, is_unclear, is_copy = self.is_matched[among], self.is_unclear[among], self.is_copy[among]
        is_unread = self.is_unread[among]

        def likely(own: np.ndarray) -> tuple[float, float, float]:
            total, read, matched, unclear = (
                float(own[mask].sum()) for mask in (slice(None), ~is_unread, is_matched, is_unclear)
            )
            if self.source == UNMEASURED or not read:
                return 0, matched, total
            low, middle, high = ERRORS[self.source].likely(matched, unclear, read, self.is_english)
            return low * total, middle * total, high * total

        if is_unclear[is_matched].any():  # "cannot tell" is the model's own state, and a reader mostly can
            return known, known, known + float(weights[is_matched].sum())
        low, middle, high = likely(weights)
        if is_copy.any():  # all the copies of a letter are right or wrong together
            without = likely(weights * ~is_copy)
            at_stake = float(weights[is_copy & (is_matched | is_unclear | is_unread)].sum())
            low, high = min(low, without[0]), max(high, without[2] + at_stake)
        return known + low, known + middle, known + high


def _checked(
    answers: Answers, is_matched: np.ndarray, weights: np.ndarray
) -> tuple[sampling.Fit, tuple[float, float, float]]:
    """A comment that was skipped counts as a no for the low end, and as a yes for the high end."""
    rest = ~answers.is_early & (weights > 0)
    known, matched = (float(weights[~rest] @ is_matched[~rest]), float(weights @ is_matched))
    values, chances, weights = answers.values[rest], answers.chances[rest], weights[rest]
    sample, total = np.flatnonzero(answers.is_drawn[rest]), float(weights.sum())
    if not len(sample):
        return sampling.Fit(0.5), (known, matched, known + total)
    is_skipped = np.isnan(values[sample])

    def fitted(guess: np.ndarray | int) -> sampling.Fit:
        return sampling.fit(np.where(is_skipped, guess, values[sample]), sample, chances, weights)

    usual = fitted(chances[sample].round())
    lowest, highest = (fitted(0), fitted(1)) if is_skipped.any() else (usual, usual)
    low, high = lowest.range(len(sample), len(values))[0], highest.range(len(sample), len(values))[1]
    trust = min(1, (~is_skipped).sum() / _ENOUGH)
    middle = trust * (known + usual.share * total) + (1 - trust) * matched
    return usual, (known + low * total, middle, known + high * total)


def _within(
    figures: tuple[float, float, float], least: float, most: float, is_weighted: bool
) -> tuple[float, float, float]:
    """Inside what the decisions allow. A range that falls outside is moved in, and none closes too soon."""
    low, middle, high = figures
    if high <= least or low >= most:
        low, high = (least, least + high - low) if high <= least else (most - high + low, most)
    low, high = max(low, least), min(high, most)
    if is_weighted:
        return low, min(max(middle, low), high), high
    low, high = round(low), round(high)
    if low == high and least < most:
        low, high = max(low - 1, round(least)), min(high + 1, round(most))
    return low, min(max(round(middle), low), high), high
