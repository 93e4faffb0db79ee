"""Subjects in summaries, maps and batches, on the real encoder."""

import csv
import io
import json

import pytest
from browser import chromium
from playwright.sync_api import expect
from stand_ins import word_overlap
from town import ANSWERS, TEXTS, TITLE, discussion

import transformers_pt as tp
from transformers_pt.models.points_model import PointsModel

pytestmark = pytest.mark.real_models

SIZES = [6, 5, 4]
HEADING = "Subjects found in the discussion"


@pytest.fixture(scope="module")
def report():
    return tp.summarize(discussion())


@pytest.fixture
def survey(tmp_path):
    with (path := tmp_path / "survey.csv").open("w", newline="") as file:
        rows = ([f"r{at}", "North" if at % 2 else "South", text] for at, text in enumerate(TEXTS))
        csv.writer(file).writerows([["id", "area", "text"], *rows])
    return path


def record(report):
    return json.loads(report.render("jsonl"))


def test_every_format_has_the_same_counts(report):
    found, texts = record(report)["subjects"], {each.id: each.text for each in discussion().comments}
    members = [{texts[each["comment"]] for each in subject["members"]} for subject in found]
    assert members == [set(own) for name, own in ANSWERS.items() if name]
    assert [each["comments"] for each in found] == [each["people"] for each in found] == SIZES
    rows = [row for row in csv.DictReader(io.StringIO(report.render("csv"))) if row["status"] == "subject"]
    assert [int(row["subject_comments"]) for row in rows] == SIZES
    for format in ("text", "md", "html"):
        shown = report.render(format).partition(HEADING)[2]
        assert all(f"{size} comments matched" in shown for size in SIZES)
        assert "15 of 20 comments" in shown


@pytest.mark.parametrize(("frames", "is_first"), [("", True), ("economic", False)])
def test_they_come_first_if_the_frames_cover_little(report, frames, is_first):
    corrected = tp.summarize(discussion(), corrections=report.labels().assign(frames=frames))
    for format, heading in (("text", "\nFrames\n"), ("md", "## Frames"), ("html", "Frames</h2>")):
        shown = corrected.render(format)
        assert (shown.index(HEADING) < shown.index(heading)) == is_first


def test_a_count_opens_to_its_comments_and_follows_corrections(survey):
    sheet = tp.summarize(survey, title=TITLE).labels()
    sheet.loc[sheet["id"] == "r11", "status"] = "spam"
    html = tp.summarize(survey, title=TITLE, by="area", corrections=sheet).render("html")
    with chromium() as browser:
        page = browser.new_page(offline=True)
        page.set_content(html)
        count = page.locator(".subjects li").filter(has_text="Marijuana").locator(".count")
        expect(count).to_have_text("3 comments matched")
        count.click()
        expect(page.locator(".found > li")).to_have_count(3)
        page.get_by_label("Group", exact=True).select_option("North")
        expect(page.locator(".found .prose")).to_have_text([TEXTS[13]])
        expect(page.locator(".charts table").filter(has_text="Marijuana").locator("a")).to_have_text(
            ["1 of 9", "2 of 10"]
        )


def test_found_subjects_rank_can_be_saved_and_count_the_same_again(cli, survey, tmp_path):
    saved, command = tmp_path / "subjects.jsonl", ["summarize", survey, "--title", TITLE, "--format", "jsonl"]
    beside = json.loads(cli(*command, "--subjects-out", saved)[1])["subjects"]
    found, again = (json.loads(cli(*command, "--variants", each)[1])["frames"] for each in ("found", saved))
    assert found == again
    assert [(x["frame"], x["comments"]) for x in found] == [(x["subject"], x["comments"]) for x in beside]
    assert {each["text"] for each in found[2]["arguments"]} == set(ANSWERS["marijuana"])


def test_found_subjects_can_be_corrected_and_go_with_other_options(survey):
    options = {"title": TITLE, "variants": "found", "about": "traffic", "pipeline": "longest_first"}
    sheet = tp.summarize(survey, **options).labels()
    sheet["frames"] = sheet["frames"].replace("marijuana", "")
    sheet.loc[sheet["id"] == "r18", "frames"] = "traffic"
    (summary,) = tp.summarize(survey, corrections=sheet, **options)
    sections = {section.frame.id: section for section in summary.sections}
    assert (sections["traffic"].comments, "about_traffic" in sections) == (7, True)
    assert [frame.id for frame in summary.absent] == ["marijuana"]


@pytest.mark.parametrize(("variants", "key"), [("builtin", "subjects"), ("found", "frames")])
def test_a_map_has_them_too(monkeypatch, variants, key):
    monkeypatch.setattr(PointsModel, "_logits", word_overlap.logits)
    assert [
        each["comments"] for each in record(tp.map_arguments(discussion(), variants=variants))[key]
    ] == SIZES


@pytest.mark.parametrize("texts", [TEXTS[:1], ["[deleted]"]])
def test_a_discussion_with_no_subject_says_so(texts, tmp_path, caplog):
    report = tp.summarize(discussion(texts), variants="found", subjects_out=tmp_path / "subjects.jsonl")
    assert all("No subject was found" in report.render(format) for format in ("text", "md", "html"))
    assert ("not written" in caplog.text, list(tmp_path.iterdir())) == (True, [])


def test_a_language_that_the_encoder_does_not_know_gets_none():
    german = [f"Die Radwege in der Stadt sind viel zu schmal und {n} Mal kaputt." for n in range(5)]
    assert tp.summarize(discussion(german))[0].subjects == ()


def test_a_batch_finds_each_discussions_own(cli, tmp_path):
    threads = {"a": TEXTS[:11], "b": TEXTS[6:15]}
    records = [{"id": name, "title": TITLE, "selftext": ""} for name in threads]
    records += [
        {"id": f"{name}{at}", "link_id": f"t3_{name}", "parent_id": f"t3_{name}", "body": text}
        for name, texts in threads.items()
        for at, text in enumerate(texts)
    ]
    (dump := tmp_path / "dump.ndjson").write_text("\n".join(map(json.dumps, records)))
    assert cli("batch", dump, "--variants", "found", "-o", tmp_path / "out")[0] == 0
    rows = list(csv.DictReader(io.StringIO((tmp_path / "out" / "subjects.csv").read_text())))
    found = {(row["discussion"], row["subject"].removesuffix("s")) for row in rows}
    assert found == {("a", "traffic"), ("a", "school"), ("b", "school"), ("b", "marijuana")}
    assert "Marijuana" in (tmp_path / "out" / "index.html").read_text(encoding="utf-8")


def test_where_they_cannot_apply_the_message_says_what_to_do(cli, survey, tmp_path):
    status, _, told = cli("index", survey, "--variants", "found", "-o", tmp_path / "index")
    assert (status, "--subjects-out" in told) == (2, True)
    with pytest.raises(tp.FramesError, match="not found yet"):
        tp.summarize(survey, variants="found", frames="traffic")
    with pytest.raises(tp.FramesError, match="Choose one with --discussion: town, other"):
        tp.summarize([discussion(), discussion(name="other")], subjects_out=tmp_path / "subjects.jsonl")
    with pytest.raises(tp.FramesError, match="already reads"):
        tp.summarize(survey, subjects_out=survey)


def test_found_codes_keep_their_words_and_checks_when_late_responses_come(tmp_path):
    early = [*TEXTS, *(f"Truly, {each}" for each in TEXTS[:12])]
    late = ["Traffic lights jam the bypass.", "Teachers want free lunch at school.", "Tax the traffic."]
    options = {"title": TITLE, "analysis": tmp_path / "a.frames"}
    tp.map_arguments(discussion(early), **options)
    analysis = tp.Analysis(options["analysis"])
    analysis.record(analysis.to_check(20).assign(points=[[]] * 20, subjects=[[]] * 20))
    before = analysis.counts().query("checked == 20")
    tp.map_arguments(discussion([*early, *late]), **options)
    after = tp.Analysis(options["analysis"]).counts().query("checked == 20")
    assert set(before["kind"]) == {"point", "subject"}
    assert sorted(after["name"]) == sorted(before["name"])
