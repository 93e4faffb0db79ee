"""Unchecked ranges against the committed table of matched and true counts, and the simulated check."""

from dataclasses import replace

import numpy as np
import pytest
from analysis.made_analysis import Survey
from measurements.ranges import checking, fitting, plot, tallies
from measurements.ranges.cases import EVALUATION_ONLY, Case

from transformers_pt.analysis.analysis import Analysis
from transformers_pt.analysis.findings import Match
from transformers_pt.analysis.options import Options
from transformers_pt.core.codes import Code
from transformers_pt.core.evidence import Evidence
from transformers_pt.core.languages import Language
from transformers_pt.core.model_errors import ERRORS

TABLE = tallies.read()


def shown(kind, matched, total, *, unclear=0, is_english=True):
    places = np.arange(total)
    masks = places < matched, places < 0, places >= total - unclear, places < 0
    return Evidence(kind, is_english, *masks, np.ones(total)).estimate(places)


@pytest.fixture(scope="module")
def fitted():
    return {kind: fitting.fit(rows) for kind, rows in TABLE.groupby("kind")}


def test_the_shipped_errors_are_those_that_the_table_gives(fitted):
    assert {kind: each.errors for kind, each in fitted.items()} == ERRORS


@pytest.mark.parametrize("kind", ERRORS)
def test_ranges_hold_on_sources_that_they_were_not_fitted_on(fitted, kind):
    rows = fitted[kind].rows.query("group == 0")
    holds = rows[~rows["source"].isin(EVALUATION_ONLY)].groupby("source")["holds"].mean()
    assert 0.8 <= holds.mean() <= 0.93 and holds.min() >= 0.55


def test_ranges_hold_on_the_sets_that_are_only_for_evaluation():
    rows = TABLE[TABLE["source"].isin(EVALUATION_ONLY)]
    every = [
        shown(x.kind, x.matched, x.total, unclear=x.unclear, is_english=x.language == "en")
        for x in rows.itertuples()
    ]
    assert np.mean([x.low <= true <= x.high for x, true in zip(every, rows["true"], strict=True)]) >= 0.77


def test_nothing_is_fitted_on_those_sets():
    rows = TABLE[TABLE["kind"] == "stance"]
    spoilt = rows.assign(true=rows["true"].mask(rows["source"].isin(["substance", "xstance"]), 0))
    assert not spoilt.equals(rows) and fitting.fit(spoilt).errors == ERRORS["stance"]


@pytest.mark.parametrize("kind", ERRORS)
def test_a_range_stays_open_at_the_edges(kind):
    none, every = shown(kind, 0, 10_000), shown(kind, 9_990, 10_000)
    assert none.low == none.estimate == 0 and 10 <= none.high <= 1_500
    assert every.low <= 8_500 and every.high == 10_000
    assert all(shown(kind, n, 8).low < shown(kind, n, 8).high for n in range(9))


@pytest.mark.parametrize("kind", ERRORS)
def test_a_range_holds_the_matches_and_rises_with_them(kind):
    every = [shown(kind, matched, 200) for matched in range(0, 201, 5)]
    assert all(each.low <= each.matched <= each.high for each in every)
    for figures in np.array([each[1:4] for each in every]).T:
        assert (np.diff(figures) >= 0).all()


def test_a_range_is_wider_for_a_small_group_and_for_the_multilingual_models():
    large, small, other = (
        np.ptp(x.shares)
        for x in (
            shown("point", 100, 1000),
            shown("point", 2, 20),
            shown("point", 100, 1000, is_english=False),
        )
    )
    assert large < min(small, other)


@pytest.mark.parametrize("sides", [(500, 300, 100), (900, 0, 0), (5, 10, 85)])
def test_the_estimates_of_the_sides_add_up_to_the_total(sides):
    estimates = [shown("stance", size, 1000, unclear=1000 - sum(sides)).estimate for size in sides]
    assert sum(estimates) == pytest.approx(1000, abs=1)


def test_a_side_may_have_all_the_comments_that_the_model_could_not_tell_or_none():
    each = shown("stance", 100, 1000, unclear=700)
    assert each.low <= 100 and each.high >= 800


@pytest.mark.parametrize(
    ("code", "language", "kind"),
    [
        (Code("economic", "Costs", "", ("It costs.",)), Language(), "frame"),
        (Code("privacy", "Privacy", "", ("They track us.",)), Language(), "given frame"),
        (Code("buses", "buses", "", ("buses",), kind="about"), Language(), "given subject"),
        (Code("buses", "Buses", "", ("Buses are slow.",), kind="subject"), Language("de"), "subject"),
        (
            Code("buses", "Buses", "", ("Buses are slow.",), kind="subject"),
            Language(is_multilingual=True),
            "subject",
        ),
    ],
)
def test_a_count_gets_the_errors_of_its_kind_and_models(code, language, kind):
    (findings,) = Survey(300).analysis().findings
    matches = {code.key: tuple(Match(f"r{n}", 0.9, None) for n in range(30))}
    findings = replace(findings, codes=(code,), matches=matches, language=language, map=None)
    (row,) = Analysis.of(Options(codes=(code,)), [findings]).counts().itertuples()
    expected = shown(kind, 30, 300, is_english=language == Language())
    assert (row.low, row.high) == (expected.low, expected.high)


def test_a_simulated_check_scores_every_code_overall_and_by_group(monkeypatch, tmp_path):
    survey = Survey(300)
    truth = {n: {x for x, own in survey.points.items() if n in own} for n in survey.ids}
    analysis = survey.analysis(by=("Area",))
    case = Case(analysis.discussions[0], truth, tuple(survey.points))
    monkeypatch.setattr(checking, "_analysed", lambda *_: (case, analysis))
    ranges = checking.simulate("napire", 1, tmp_path)
    assert ranges.groupby("checks").size().to_dict() == {25: 9, 50: 9, 100: 27, 200: 9}
    assert ranges["holds"].mean() >= 0.85
    assert ranges.groupby("checks")["width"].mean().is_monotonic_decreasing
    plot.save(ranges, tmp_path / "checking.png")
    assert (tmp_path / "checking.png").read_bytes().startswith(b"\x89PNG")
