"""The briefing and the record, opened again as their readers would."""

import docx
import openpyxl
import pandas as pd
import pytest
import survey
from made_summaries import hostile, hostile_map
from survey import COST, FAIR

import transformers_pt as tp
from transformers_pt.analysis.decisions import STAR, YES, Decision
from transformers_pt.report import Report

TITLE = "Buses should be free"
NAMED = f"{COST} Ask Dr Example, on 07700 900123, what she has to say."
PLAIN = f"{COST} That is more than the town can bear."


@pytest.fixture
def saved(tmp_path):
    rows = [("North", "Yes", FAIR)] * 40 + [("South", "No", x) for x in (NAMED, PLAIN, *[COST] * 38)]
    table = pd.DataFrame([*rows, ("South", "No", "")], columns=["Area", "Should buses be free?", "Comment"])
    table.assign(email="a@example.org").to_csv(tmp_path / "in.csv", index_label="id")
    tp.map_arguments(tmp_path / "in.csv", title=TITLE, by="Area", analysis=tmp_path / "a.frames")
    return tp.Analysis(tmp_path / "a.frames")


def words(path):
    document = docx.Document(path)
    cells = (cell for table in document.tables for row in table.rows for cell in row.cells)
    return " ".join(each.text for each in (*document.paragraphs, *cells))


def test_a_briefing_has_the_split_the_ranges_a_chart_and_no_flagged_quote(cli, saved, tmp_path):
    cli("map", saved.path, "-o", out := tmp_path / "briefing.docx")
    text, point = words(out), saved.counts().query("kind == 'point'").iloc[0]
    for part in (TITLE, "All 81 respondents", "51%", f"likely {point['low']}–{point['high']}", PLAIN):
        assert part in text and part in tp.map_arguments(saved).render("briefing")
    assert "four times in five" in text and "Example" not in text
    assert len(docx.Document(out).inline_shapes) >= 4


def test_a_starred_quote_goes_out_without_its_contact_details(saved, tmp_path):
    (findings,) = saved.findings
    named = next(each for each in findings.discussion.comments if each.text == NAMED)
    saved.add([Decision(findings.key(named), STAR, YES, "", "a test", "")])
    tp.map_arguments(saved).save(out := tmp_path / "briefing.docx")
    assert "Ask Dr Example, on [phone number]" in words(out) and PLAIN not in words(out)


def test_a_difference_is_told_only_once_it_is_checked(saved):
    assert f"“{FAIR}” is more common" not in tp.map_arguments(saved).render("briefing")
    rows = saved.to_check(60)
    saved.record(rows.assign(points=[[FAIR] * (text == FAIR) for text in rows["text"]]))
    assert f"“{FAIR}” is more common in the group “North”" in tp.map_arguments(saved).render("briefing")


def test_the_record_has_every_respondent_and_its_columns_add_up_to_the_counts(cli, saved, tmp_path):
    cli("map", saved.path, "-o", out := tmp_path / "record.xlsx")
    tabs = pd.read_excel(out, sheet_name=None)
    people = tabs["respondents"]
    assert people["side"].value_counts().to_dict() == {"con": 41, "pro": 40}
    assert people[f"point: {FAIR}"].tolist()[:80] == [1] * 40 + [0] * 40
    assert people.iloc[-1].filter(like="point").isna().all()
    counts = tabs["counts"].merge(tabs["codebook"], on=["kind", "name"])
    assert [people[name].sum() for name in counts["column"]] == counts["matched"].tolist()
    north = tabs["cross-tabs"].query("name == @FAIR and group.str.endswith('North')").iloc[0]
    assert (north["comments"], north["matched"]) == (40, 40)
    assert not any(x in people.to_csv() for x in ("example.org", "900123"))


def test_a_respondents_answers_to_two_questions_share_a_row(cli, tmp_path):
    source = survey.write(tmp_path / "survey.csv")
    cli("map", source, *survey.QUESTIONS, "-o", out := tmp_path / "record.xlsx")
    people = pd.read_excel(out)
    assert people["respondent"].tolist() == pd.read_csv(source)["id"].tolist()
    assert {"Q1 text", "Q2 text", f"Q1 point: {FAIR}"} <= set(people)


@pytest.mark.parametrize("made", [hostile, hostile_map])
def test_hostile_text_stays_text(made, tmp_path):
    for name in ("a.docx", "a.xlsx"):
        Report([made()]).save(tmp_path / name)
    assert "<script>window.ran=1</script>" in words(tmp_path / "a.docx")
    book = openpyxl.load_workbook(tmp_path / "a.xlsx")
    assert not any(cell.data_type == "f" for page in book for row in page for cell in row)


def test_an_edited_briefing_is_not_replaced(cli, saved, tmp_path):
    command = ["map", saved.path, "-o", out := tmp_path / "briefing.docx"]
    assert cli(*command)[0] == cli(*command)[0] == 0
    (document := docx.Document(out)).add_paragraph("My own conclusion.")
    document.save(out)
    status, _, told = cli(*command)
    assert status == 2 and "was changed" in told and "My own conclusion." in words(out)


def mapped(
    tmp_path, rows, question="What is the biggest problem?", title=TITLE, closed="Should buses be free?"
):
    header = [closed, question, "May we publish your response?"]
    pd.DataFrame(rows, columns=header).to_csv(tmp_path / "in.csv", index_label="id")
    tp.map_arguments(
        tmp_path / "in.csv", title=title, columns={"text": question}, analysis=tmp_path / "a.frames"
    )
    return tp.Analysis(tmp_path / "a.frames")


def test_a_briefing_says_what_its_points_are_against_and_that_none_is_an_answer(tmp_path):
    analysis = mapped(tmp_path, [("Yes", "None", "Yes")] * 9 + [("No", COST, "Yes")] * 9)
    tp.map_arguments(analysis).save(out := tmp_path / "briefing.docx")
    assert f"Points against “{TITLE}”" in words(out) and "The answer ‘None’" in words(out)


def test_the_table_of_counts_withholds_a_confidential_wording_and_its_name_can_be_checked(tmp_path):
    analysis = mapped(tmp_path, [("Yes", FAIR, "Yes")] * 9 + [("No", COST, "No")] * 9, "Comment")
    names = set(analysis.counts().query("kind == 'point'")["name"])
    (withheld,) = names - {FAIR}
    assert "not for publication" in withheld
    rows = analysis.to_check(18)
    analysis.record(rows.assign(points=[[withheld] * (text == COST) for text in rows["text"]]))
    counts = analysis.counts().query("name == @withheld and group.isna()")
    assert counts[["low", "high"]].values.tolist() == [[9, 9]]


def test_the_method_says_that_only_one_question_was_checked(cli, tmp_path):
    cli("map", survey.write(tmp_path / "survey.csv"), *survey.QUESTIONS, "-o", path := tmp_path / "a.frames")
    analysis = tp.Analysis(path)
    rows = analysis.to_check(100).query("discussion == discussion.min()").head(4)
    analysis.record(rows.assign(points="none"))
    assert "rest on 4 comments to 1 of the 2 questions" in tp.map_arguments(path).render("briefing")


def test_a_benefit_under_a_removal_takes_the_side_of_those_who_name_one_and_none_takes_the_other(tmp_path):
    rows = [("Yes", "None", "Yes")] * 20 + [("Yes", COST, "Yes")] * 5 + [("No", FAIR, "Yes")] * 15
    asked = "What is the biggest benefit?", "Remove the scheme", "Do you want the scheme to be removed?"
    (found,) = tp.map_arguments(mapped(tmp_path, rows, *asked))
    assert {each.text: each.stance for each in found.points} == {"None": "pro", COST: "con", FAIR: "con"}


def test_the_sides_of_the_groups_are_compared_once_for_all_the_questions(cli, tmp_path):
    rows = [("North", "Yes", FAIR, FAIR)] * 30 + [("South", "No", COST, x) for x in [COST, ""] * 15]
    pd.DataFrame(rows, columns=["Area", "Should buses be free?", "Why?", "Any comments?"]).to_csv(
        source := tmp_path / "in.csv", index_label="id"
    )
    flags = [
        "--text-column",
        "Why?",
        "--text-column",
        "Any comments?",
        "--side-column",
        "Should buses be free?",
    ]
    cli("map", source, *flags, "--title", TITLE, "--by", "Area", "-o", out := tmp_path / "briefing.docx")
    assert words(out).count("being in favour is more common in the group “North” (100%)") == 1
