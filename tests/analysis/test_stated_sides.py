"""Reports of a survey whose respondents ticked a side. The models are the stand-ins."""

import csv
import io
import json

import pandas as pd
import pytest

import transformers_pt as tp
from transformers_pt.analysis.finding import run
from transformers_pt.readers.own_reports import is_report
from transformers_pt.stages.maps.comment_stance import CommentStance

TITLE, ASKED = "Keep the scheme", "What should happen to the <b>scheme</b>?"
BENEFIT, PROBLEM, OTHER = (
    "What is the biggest benefit?",
    "What is the biggest problem?",
    "Any other comments?",
)
QUIET, SLOW = "There is less traffic outside the school.", "Journeys to work take much longer."
STAY, DEAF = "Please make the planters look nicer.", "Local shops have lost their trade."
FLAGS = {"title": TITLE, "side_column": ASKED, "pro": "keep it", "con": ["Remove it"]}
ROWS = [
    ("Keep it", f"{QUIET}", "", STAY, 3),
    ("Keep it", f"{QUIET} Good.", f"{SLOW} Sadly.", f"{STAY} Thanks.", 3),
    ("Keep it", "", "", "", 2),
    ("Remove it", f"{QUIET} Maybe.", SLOW, DEAF, 1),
    ("Remove it", "", f"{SLOW} Awful.", f"{DEAF} Ever.", 1),
    ("Remove it", "", f"{SLOW} Daily.", "", 1),
    ("Remove it", "", "", "", 1),
    ("Remove it", "", "", "", 1),
    ("Ask Jo Bloggs next door", "", "", "", 1),
    ("", "I fully support keeping the scheme.", "", "", 2),
]


@pytest.fixture(autouse=True)
def _no_stance_model(monkeypatch):
    monkeypatch.setattr(CommentStance, "transform", lambda *_: pytest.fail("the stance model ran"))


@pytest.fixture
def source(tmp_path):
    table = pd.DataFrame(ROWS, columns=[ASKED, BENEFIT, PROBLEM, OTHER, "wt"])
    table.assign(Shoe="quux", Area=["North", "South"] * 5).to_csv(tmp_path / "survey.csv", index=False)
    return tmp_path / "survey.csv"


def records(report):
    return [json.loads(line) for line in report.render("jsonl").splitlines()]


def people(record):
    return {stance: each["people"] for stance, each in record["headline"]["stances"].items()}


def sides(found):
    return {point.text[:12]: point.stance for point in found.points}


def test_one_headline_of_all_respondents_stands_over_the_questions(source, tmp_path):
    report = tp.map_arguments(source, **FLAGS)
    assert [people(each) for each in records(report)] == [{"pro": 3, "con": 5, "none": 1, "unclear": 1}] * 3
    for format in ("text", "md", "html"):
        shown = report.render(format)
        assert shown.count("All 10 respondents") == 1
        assert shown.index("50%") < shown.index(BENEFIT)
        assert "Bloggs" not in shown
        report.save(tmp_path / "report", format)
        assert is_report(tmp_path / "report")
    page = report.render("html")
    assert f"<title>{TITLE}</title>" in page
    assert "3 discussions" not in page
    assert "<b>scheme" not in page
    rows = csv.DictReader(io.StringIO(report.render("csv")))
    assert {(row["respondents"], row["respondents_con_share"]) for row in rows} == {("10", "0.5")}


def test_one_question_of_several_still_has_everyone(source):
    report = tp.summarize(source, **FLAGS, discussion="survey-q1")
    assert "All 10 respondents" in report.render("text")
    assert [label.stance for label in report[0].labels] == ["pro", "pro", "con", "unclear"]


def test_points_take_the_side_of_the_question_or_else_of_those_who_make_them(source):
    benefit, problem, other = tp.map_arguments(source, **FLAGS)
    assert (sides(benefit), sides(problem)) == ({QUIET[:12]: "pro"}, {SLOW[:12]: "con"})
    assert sides(other) == {STAY[:12]: "pro", DEAF[:12]: "con"}


def test_a_point_is_counted_among_both_sides_and_the_sides_are_exact(source, tmp_path):
    report = tp.map_arguments(source, **FLAGS, by="Area", analysis=tmp_path / "survey.frames")
    counts = tp.Analysis(tmp_path / "survey.frames").counts().query("discussion == 'survey-q2'")
    point = counts.query("kind == 'point'").set_index("group")["matched"]
    assert (point["Side: pro"], point["Side: con"], point["North"]) == (1, 3, 1)
    con = counts[counts["group"].isna()].query("name == 'con'").iloc[0]
    assert (con["low"], con["estimate"], con["high"]) == (3, 3, 3)
    assert "of those against (3 of 3 matched)" in report.render("md")
    assert "several groups" not in report.render("md")


@pytest.mark.parametrize("title", [None, TITLE])
def test_a_one_sided_question_gives_no_split_from_its_text(source, title):
    report = tp.map_arguments(source, title=title, columns={"text": [BENEFIT, PROBLEM]})
    assert [(x["stances"], x["invites"]) for x in records(report)] == [({}, "pro"), ({}, "con")]
    assert [sides(each) for each in report] == [{QUIET[:12]: "pro"}, {SLOW[:12]: "con"}]
    assert {label.stance for each in report for label in each.labels} == {None}
    assert "--side-column" in report[0].warnings[0]
    assert "Points against" not in report[:1].render("md")


def test_a_saved_analysis_remembers_the_sides_and_can_change_them(source, tmp_path, cli, monkeypatch):
    saved, flags = tmp_path / "survey.frames", ["--pro", "Keep it", "--con", "Remove it"]
    assert cli("map", source, "--side-column", "#1", *flags, "--weight-column", "wt", "-o", saved)[0] == 0
    assert b"quux" not in saved.read_bytes()
    monkeypatch.setattr(run, "find", lambda *_: pytest.fail("a model ran"))
    assert "Pro: 50% weighted, 3 people" in cli("map", saved)[1]
    turned = tp.map_arguments(saved, pro="Remove it", con="Keep it")
    assert (people(records(turned)[0])["pro"], sides(turned[2])[DEAF[:12]]) == (5, "pro")


def test_a_saved_analysis_keeps_the_candidates_that_it_names(source, tmp_path):
    tp.map_arguments(source, title=TITLE, discussion="survey-q1", analysis=tmp_path / "survey.frames")
    assert people(records(tp.map_arguments(tmp_path / "survey.frames", **FLAGS))[0])["con"] == 5


def test_a_column_that_was_found_is_said_to_be_and_can_be_refused():
    table = pd.DataFrame({"Do you support the scheme?": ["Yes", "No", "No"], BENEFIT: [QUIET, STAY, ""]})
    assert "That question was used as it asks about this proposal" in tp.summarize(table).render("md")
    assert tp.map_arguments(table, side_column="")[0].headline is None


def test_a_correction_changes_its_comment_and_not_what_people_ticked(source):
    sheet = tp.map_arguments(source, **FLAGS).labels()
    sheet.loc[sheet.index[sheet["stance"] == "con"][0], "stance"] = "pro"
    benefit = tp.map_arguments(source, **FLAGS, corrections=sheet)[0]
    assert (benefit.split["pro"].comments, benefit.headline.sides["pro"].people) == (3, 3)
