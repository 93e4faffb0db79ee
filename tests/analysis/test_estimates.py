"""That ranges hold, on made populations whose true counts are known."""

import numpy as np
import pytest
from statsmodels.stats.proportion import confint_proportions_2indep, proportion_confint

from transformers_pt.core import sampling
from transformers_pt.core.estimates import CHECKED, Difference, Estimate
from transformers_pt.core.evidence import Answers, Evidence

SIZE, CHECKS = 1500, 100
SHARES = (0.02, 0.04, 0.06, 0.1, 0.15, 0.3)
MODELS = {
    "usual": lambda truth, rng: rng.random(SIZE) < np.where(truth, 0.5, 0.4 * truth.mean()),
    "six times too many": lambda truth, rng: rng.random(SIZE) < np.where(truth, 0.7, 6 * truth.mean()),
    "random": lambda truth, rng: rng.random(SIZE) < 0.3,
    "always wrong": lambda truth, rng: ~truth,
    "finds nothing": lambda truth, rng: np.zeros(SIZE, bool),
}


def estimate(truth, matched, drawn, *, skipped=(), early=(), later=(), weights=None, among=None):
    def mask(positions):
        return np.isin(np.arange(len(truth)), positions)

    known = (mask(drawn) & ~mask(skipped)) | mask(early) | mask(later)
    answers = Answers(np.where(known, truth, np.nan), mask(drawn), mask(early), matched.astype(float))
    weights = np.ones(len(truth)) if weights is None else weights
    evidence = Evidence("point", True, np.where(known, truth, matched), *[mask([])] * 3, weights, answers)
    return evidence.estimate(np.arange(len(truth)) if among is None else among)


def trials(model="usual", repeats=150):
    rng = np.random.default_rng(0)
    for share in SHARES * repeats:
        truth = rng.random(SIZE) < share
        yield truth, MODELS[model](truth, rng), rng.choice(SIZE, CHECKS, replace=False), rng


def holds(each, count):
    return each.low <= count <= each.high


@pytest.mark.parametrize("model", MODELS)
def test_a_hundred_checks_hold_whatever_the_model_and_are_no_wider_than_the_sample_alone(model):
    held, widths, alone = [], [], []
    for truth, matched, drawn, _ in trials(model):
        each = estimate(truth, matched, drawn)
        held.append(holds(each, truth.sum()))
        widths.append((each.high - each.low) / SIZE)
        alone.append(np.ptp(proportion_confint(truth[drawn].sum(), CHECKS, method="wilson")))
    assert 0.93 <= np.mean(held) <= 0.975
    assert np.mean(widths) <= np.mean(alone)


def test_a_good_model_narrows_the_range():
    rng = np.random.default_rng(1)
    truth, drawn = rng.random(SIZE) < 0.5, np.arange(CHECKS)
    good, useless = (estimate(truth, truth ^ (rng.random(SIZE) < x), drawn) for x in (0.05, 0.5))
    assert good.high - good.low < 0.75 * (useless.high - useless.low)


def test_a_code_that_the_sample_never_saw_may_still_be_there():
    truth = np.arange(SIZE) >= SIZE - 30
    each = estimate(truth, np.zeros(SIZE, bool), np.arange(CHECKS))
    assert (each.basis, each.low, each.estimate) == (CHECKED, 0, 0) and each.high >= 30


def test_ranges_hold_when_the_checker_skips_the_models_mistakes():
    held = [
        holds(estimate(truth, matched, drawn, skipped=drawn[(truth != matched)[drawn]]), truth.sum())
        for truth, matched, drawn, _ in trials(repeats=40)
    ]
    assert np.mean(held) >= 0.95


@pytest.mark.parametrize("when", ["early", "later"])
def test_ranges_hold_when_only_false_matches_are_picked_and_corrected(when):
    held = []
    for truth, matched, drawn, _ in trials("six times too many", 80):
        picked = np.flatnonzero(matched & ~truth)
        each = estimate(
            truth, matched, drawn, **{when: picked if when == "early" else np.setdiff1d(picked, drawn)}
        )
        held.append(holds(each, truth.sum()))
    assert np.mean(held) >= 0.93


def test_ranges_hold_in_a_group():
    group = np.arange(300)
    held = [
        holds(estimate(x, matched, drawn, among=group), x[group].sum()) for x, matched, drawn, _ in trials()
    ]
    assert np.mean(held) >= 0.93


def test_ranges_hold_when_the_weights_go_with_the_answers():
    held = []
    for truth, matched, drawn, rng in trials():
        weights = rng.lognormal(0.7 * truth, 0.6)
        each = estimate(truth, matched, drawn, weights=weights)
        held.append(holds(each, SIZE * np.average(truth, weights=weights)))
    assert np.mean(held) >= 0.93


def test_a_range_keeps_to_the_decisions_and_closes_only_when_all_are_made():
    rng = np.random.default_rng(2)
    for _ in range(400):
        size = rng.integers(1, 40)
        truth, matched, order = rng.random(size) < rng.random(), rng.random(size) < 0.5, rng.permutation(size)
        drawn, later = order[: rng.integers(size + 1)], np.flatnonzero(rng.random(size) < rng.random() ** 2)
        each, known = (
            estimate(truth, matched, drawn, later=later),
            truth[np.union1d(drawn, later).astype(int)],
        )
        assert known.sum() <= each.low <= each.estimate <= each.high <= size - (~known).sum()
        assert (each.low == each.high) == (len(known) == size)


def test_the_checks_that_a_margin_is_said_to_need_reach_it():
    widths = []
    for truth, matched, drawn, rng in trials(repeats=10):
        more = estimate(truth, matched, drawn).checks_needed(0.02)
        others = rng.choice(np.setdiff1d(np.arange(SIZE), drawn), more, replace=False)
        each = estimate(truth, matched, np.concatenate([drawn, others]))
        widths.append((each.high - each.low) / SIZE)
    assert np.median(widths) == pytest.approx(0.04, rel=0.1)


def test_an_unchecked_range_allows_that_a_form_letter_is_matched_wrongly():
    is_copy = np.arange(500) >= 100
    matched = is_copy | (np.arange(500) < 10)
    each = Evidence("point", True, matched, *np.zeros((2, 500), bool), is_copy, np.ones(500)).estimate(
        np.arange(500)
    )
    assert each.low <= 10 and each.high >= 410


def test_a_difference_is_newcombes():
    def wilson(count, total):
        low, high = proportion_confint(count, total, method="wilson")
        return Estimate(count, count, low * total, high * total, total, CHECKED)

    difference = Difference.of(wilson(12, 40), wilson(20, 90))
    assert difference[::2] == pytest.approx(confint_proportions_2indep(12, 40, 20, 90, method="newcomb"))
    assert difference.may_be_nothing


def test_the_estimate_and_its_width_agree_with_ppi_python():
    from ppi_py import ppi_mean_ci, ppi_mean_pointestimate

    rng = np.random.default_rng(3)
    chances = rng.beta(0.5, 1, 200_000)
    truth, sample = (rng.random(len(chances)) < chances**1.5).astype(float), np.arange(1000)
    theirs = truth[sample], chances[sample], chances[len(sample) :]
    ours = sampling.fit(truth[sample], sample, chances, np.ones(len(chances)))
    assert ours.share == pytest.approx(ppi_mean_pointestimate(*theirs)[0], abs=0.001)
    assert ours.range(len(sample), len(chances)) == pytest.approx(
        np.ravel(ppi_mean_ci(*theirs, 0.05)), abs=0.002
    )
