"""The random check as a user makes it: from Python, and through a sheet."""

import json
import re
import shutil
from dataclasses import replace
from pathlib import Path

import openpyxl
import pandas as pd
import pytest
from made_analysis import SHARES, Survey

import transformers_pt as tp
from transformers_pt.cli import main

SHOPS, AIR, BUSES = SHARES


@pytest.fixture
def survey():
    return Survey()


@pytest.fixture
def analysis(survey, tmp_path):
    return survey.saved(tmp_path / "survey.frames")


def overall(analysis):
    counts = analysis.counts()
    return counts[counts["group"].isna()].set_index("name")


def check(analysis, survey, n):
    analysis.record(rows := survey.answered(analysis.to_check(n)))
    return rows


def test_checks_are_saved_at_once_and_the_next_ones_follow(analysis, survey):
    order = analysis.to_check(300)
    assert list(order.columns) == ["discussion", "comment", "text"]
    assert list(order["comment"]) != survey.ids and set(order["comment"]) == set(survey.ids)
    assert set(overall(analysis)["checked"]) == {0}
    check(analysis, survey, 100)
    again = tp.Analysis(analysis.path)
    assert list(again.to_check(5)["comment"]) == list(order["comment"][100:105])
    counts = overall(again)
    assert counts["checked"].to_dict() == dict.fromkeys(counts.index, 100) | {"Economic": 0}
    assert all(counts.at[x, "low"] <= survey.truth(x) <= counts.at[x, "high"] for x in (*SHARES, "pro"))


def test_ranges_hold_through_the_whole_way_with_a_model_that_is_no_better_than_chance():
    held = []
    for seed in range(25):
        survey = Survey(250, errors=0.5, seed=seed, name=f"survey{seed}")
        check(analysis := survey.analysis(by=("Area",)), survey, 100)
        counts = analysis.counts().query("name in @SHARES or name == 'pro'")
        held += [
            x.low <= survey.truth(x.name, x.group if pd.notna(x.group) else None) <= x.high
            for x in counts.itertuples()
        ]
    assert sum(held) / len(held) >= 0.93


def test_checking_everything_gives_the_exact_counts_in_every_group(survey):
    check(analysis := survey.analysis(by=("Area",)), survey, 1000)
    assert analysis.to_check(1).empty and analysis.checks_needed(1) == 0
    for row in analysis.counts().query("kind != 'frame'").itertuples():
        truth = survey.truth(row.name, row.group if pd.notna(row.group) else None)
        assert row.matched == row.estimate == row.low == row.high == truth


def test_picked_comments_are_known_but_are_no_sample(analysis, survey):
    everything = analysis.to_check(300)
    analysis.record(survey.answered(everything[everything["comment"].isin(survey.points[SHOPS])]))
    counts = overall(analysis)
    assert set(counts["checked"]) == {0} and counts.at[SHOPS, "low"] >= survey.truth(SHOPS)
    assert not survey.points[SHOPS] & set(check(analysis, survey, 50)["comment"])
    assert overall(analysis).at[SHOPS, "checked"] == 50


@pytest.mark.parametrize("how", ["left out", "left empty", "one at a time"])
def test_skipped_comments_come_again_and_widen_the_range(survey, how):
    analysis, whole = survey.analysis(), survey.analysis()
    rows = check(whole, survey, 60)
    is_hard = rows.index % 6 == 3
    if how == "left empty":
        analysis.record(rows.assign(points=rows["points"].mask(is_hard)))
    for part in {
        "left out": [rows[~is_hard]],
        "one at a time": [[x] for x in rows[~is_hard].to_dict("records")],
    }.get(how, ()):
        analysis.record(part)
    assert list(analysis.to_check(10)["comment"]) == list(rows["comment"][is_hard])
    own, full = (overall(each).loc[SHOPS] for each in (analysis, whole))
    assert own["checked"] == 50 and own["high"] - own["low"] > full["high"] - full["low"] + 30
    assert "lack of an answer on 10 others" in tp.map_arguments(analysis).render("md")


def test_a_new_or_redefined_code_is_unchecked_but_a_renamed_one_is_not(analysis, survey):
    rows = check(analysis, survey, 40)
    shops, air, _ = analysis.findings[0].of_kind("point")
    new = replace(air, id="new", label="It is quiet", variants=("It is quiet",))
    codes = [replace(shops, label="Trade"), replace(air, variants=("Fumes fall.",)), new]
    changed = survey.saved(analysis.path, codes=codes)
    assert overall(changed).loc[["Trade", AIR, new.label, "pro"], "checked"].tolist() == [40, 0, 0, 40]
    assert list(changed.to_check(40)["comment"]) == list(rows["comment"])


def test_late_responses_fall_into_the_sample_and_are_asked_first(survey, tmp_path):
    early = survey.saved(tmp_path / "a.frames", size=200)
    check(early, survey, 60)
    later = survey.saved(early.path)
    counts, waiting = overall(later), later.to_check(15)["comment"]
    assert set(waiting) <= set(survey.ids[200:])
    assert counts.at[SHOPS, "checked"] == 60
    assert counts.at[SHOPS, "low"] <= survey.truth(SHOPS) <= counts.at[SHOPS, "high"]


def test_two_checkers_lose_none_of_each_others_answers(analysis, survey):
    other, rows = tp.Analysis(analysis.path), survey.answered(analysis.to_check(20))
    analysis.record(rows[:10], by="first")
    other.record(rows[10:], by="second")
    assert overall(other).at[SHOPS, "checked"] == 20
    assert set(tp.Analysis(analysis.path).decisions()["source"]) == {"first", "second"}


def test_an_analysis_of_format_1_takes_checks_and_keeps_its_decisions(tmp_path):
    path = shutil.copy(Path(__file__).with_name("version-1.frames"), tmp_path / "old.frames")
    before = (analysis := tp.Analysis(path)).decisions()
    analysis.record(analysis.to_check(3).assign(stance="pro"))
    pd.testing.assert_frame_equal(tp.Analysis(path).decisions()[:-3], before)


@pytest.mark.parametrize(
    ("change", "told"),
    [
        (
            {"points": [["Shops will closed"]]},
            "row 1 .* no point .* Did you mean 'Shops will close'",
        ),
        ({"stance": "maybe"}, "should be pro, con, none or unclear"),
        ({"stance": "pro", "comment": "r999"}, "no comment 'r999'"),
        ({"stance": "pro", "discussion": "other"}, "no discussion 'other'"),
        ({"stance": "pro", "text": "Other words"}, "the text is not that of comment"),
        ({"point": [[SHOPS]]}, "Name it points"),
        ({}, "one or more of stance, points"),
    ],
)
def test_a_bad_row_is_refused_and_nothing_is_saved(analysis, change, told):
    with pytest.raises(tp.FramesError, match=told):
        analysis.record(analysis.to_check(1).assign(**change))
    assert tp.Analysis(analysis.path).decisions().empty


def test_stated_sides_are_exact_and_are_shown_so(survey):
    report = tp.map_arguments(survey.analysis(evidence="stated"))
    pro = list(survey.read.values()).count("pro")
    assert f"Pro: {pro} comments ({pro / 300:.0%})" in report.render("md")


@pytest.mark.parametrize("checks", [0, 100])
@pytest.mark.parametrize("format", ["text", "md", "html", "csv", "jsonl"])
def test_every_format_gives_the_range_and_says_what_it_rests_on(survey, format, checks):
    check(analysis := survey.analysis(by=("Area",)), survey, checks)
    low, high = overall(analysis).loc[SHOPS, ["low", "high"]]
    text = " ".join(tp.map_arguments(analysis).render(format).split())
    assert {
        "csv": f",{low},{high},{checks},",
        "jsonl": f'"low": {low}, "high": {high}, "checked": {checks}',
    }.get(format, f"{low}–{high}") in text
    assert re.search("19 times in 20" if checks else "(four|4) times in (five|5)", text)
    if format in ("text", "md"):
        assert not re.search(r"(?<![–\d])\d+%", text) and "may be nothing" in text


def test_every_tally_in_jsonl_has_its_range(survey):
    objects = []
    json.loads(tp.summarize(survey.analysis(by=("Area",))).render("jsonl"), object_hook=objects.append)
    tallies = [each for each in objects if "copies" in each]
    assert len(tallies) > 20
    assert all(x["low"] <= x["estimate"] <= x["high"] and x["checked"] == 0 for x in tallies)


def fill(path, survey):
    """As a user would, with the numbers from the tab of codes."""
    book = openpyxl.load_workbook(path)
    numbers = {row[3]: row[2] for row in book["codes"].values}
    header = [cell.value for cell in book["checks"][1]]
    for row in book["checks"].iter_rows(min_row=2):
        cells = dict(zip(header, row, strict=True))
        assert cells["stance"].value is None and cells["points"].value is None
        own = [numbers[x] for x, members in survey.points.items() if cells["comment"].value in members]
        cells["points"].value = "; ".join(map(str, own)) if own[1:] else (own or [0])[0]
        cells["stance"].value = survey.stances[cells["comment"].value].capitalize()
    book.save(path)


def test_a_sheet_gives_the_same_counts_as_python(analysis, survey, tmp_path):
    name, sheet = str(analysis.path), tmp_path / "checks.xlsx"
    main(["map", name, "--checks-out", str(sheet)])
    fill(sheet, survey)
    for _ in range(2):
        main(["map", name, "--checks", str(sheet), "-o", name])
    check(expected := survey.analysis(), survey, 100)
    pd.testing.assert_frame_equal(tp.Analysis(name).counts(), expected.counts())
    assert len(tp.Analysis(name).decisions()) == len(expected.decisions())


def test_lists_are_read_as_people_type_them_and_an_empty_cell_is_told(analysis, tmp_path, caplog):
    tp.map_arguments(analysis, checks_out=(sheet := tmp_path / "checks.xlsx"))
    table, codes = pd.read_excel(sheet, ["checks", "codes"], dtype=object, engine="openpyxl").values()
    one, other = codes.set_index("name").loc[[SHOPS, AIR], "number"]
    table.loc[:3, "points"] = [f"{one} and {other}", None, None, f"{SHOPS}, {AIR}"]
    table.to_csv(sheet := tmp_path / "checks.csv", index=False)
    analysis.record(sheet)
    assert sorted(analysis.decisions().query("value == 'yes'")["name"]) == sorted([SHOPS, AIR] * 2)
    assert "line 3: the cell under points is empty, as in 1 more" in caplog.text


def test_a_sheet_does_not_check_a_code_that_came_after_it(analysis, survey, tmp_path):
    tp.map_arguments(analysis, checks_out=(sheet := tmp_path / "checks.xlsx"))
    fill(sheet, survey)
    codes = analysis.findings[0].of_kind("point")
    new = replace(codes[0], id="new", label="It is quiet", variants=("It is quiet",))
    (changed := survey.saved(analysis.path, codes=[new, *codes])).record(sheet)
    check(expected := survey.analysis(), survey, 100)
    assert overall(changed).at[new.label, "checked"] == 0
    assert overall(changed).loc[SHOPS].tolist() == overall(expected).loc[SHOPS].tolist()


def test_a_margin_sets_the_size_of_the_sheet(analysis, tmp_path):
    tp.map_arguments(analysis, checks_out=(sheet := tmp_path / "checks.xlsx"), margin=4)
    # For a share of a half in 300 comments, the textbook's size is 200.
    assert len(pd.read_excel(sheet)) == analysis.checks_needed(4) == pytest.approx(200, abs=5)
    with pytest.raises(tp.FramesError, match="percentage points"):
        analysis.checks_needed(0.05)


def test_a_few_checks_do_not_make_a_margin_seem_near(analysis, survey):
    before = analysis.checks_needed(5)
    check(analysis, survey, 2)
    assert analysis.checks_needed(5) == pytest.approx(before - 2, abs=3)
