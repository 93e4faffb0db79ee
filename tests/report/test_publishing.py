"""What a report keeps from its readers: contact details, and responses that are not for publication."""

import base64
import gzip
import io
import json

import pandas as pd
import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect
from survey import COST, FAIR

import transformers_pt as tp
from transformers_pt.report import page_data

CLAIM = "Buses should be free"
READ = ["text", "md", "html", "csv"]
DETAILS = ["07700 900123", "resident1@example.org", "14 Example Road", "ZZ9 9ZZ"]
SIGNED = f"Ring {DETAILS[0]} or write to {DETAILS[1]}. {FAIR} I live at {DETAILS[2]}, {DETAILS[3]}."
SECRET = "Free buses help poor workers reach jobs at Quuxley."
ALONE = "Zebras would not save taxpayers money at Quuxley."


def thread(*comments, **fields):
    return tp.Discussion("d", CLAIM, comments=tuple(comments), **fields)


def packed(page):
    text = BeautifulSoup(page, "html.parser").find(id="data").string
    return text if text.startswith("[") else gzip.decompress(base64.b64decode(text)).decode()


def everything(report, format):
    rendered = report.render(format)
    return " ".join((rendered + packed(rendered) if format == "html" else rendered).split())


@pytest.fixture(scope="module", params=["summary", "sides", "subjects", "map"])
def analyse(request):
    options = {"sides": {"stance": True}, "subjects": {"variants": "found"}}.get(request.param, {})
    return lambda source: (tp.map_arguments if request.param == "map" else tp.summarize)(source, **options)


@pytest.fixture(scope="module")
def signed(analyse):
    texts = [SIGNED, f"{FAIR[:-1]}, says {DETAILS[1]}.", f"{FAIR[:-1]} near {DETAILS[2]}.", COST, COST]
    comments = [tp.Comment(f"c{n}", text, "c0" if n else None, votes=9) for n, text in enumerate(texts)]
    return analyse(thread(*comments, post=f"Replies go to {DETAILS[1]}."))


@pytest.mark.parametrize("format", READ)
def test_contact_details_are_masked_in_all_that_is_read(signed, format, monkeypatch):
    monkeypatch.setattr(page_data, "_PLAIN_UP_TO", 0)
    shown = everything(signed, format)
    assert [each for each in (*DETAILS, "900123", "example.org") if each in shown] == []


def test_the_working_data_stay_exact(signed):
    assert signed.labels()["text"][0] == signed[0].labels[0].comment.text == SIGNED
    assert DETAILS[1] in signed.render("jsonl")


def test_a_highlight_stays_on_its_sentence_after_a_masked_detail(visit):
    report = tp.map_arguments(thread(tp.Comment("a", SIGNED), tp.Comment("b", FAIR), tp.Comment("c", COST)))
    page = visit(report.render("html"))
    page.locator(".sides li").filter(has_text=FAIR).locator(".count").click()
    entry = page.locator(".found > li").filter(has_text="Ring")
    expect(entry.locator("mark")).to_have_text(FAIR)
    expect(entry.locator(".prose")).to_have_text(
        f"Ring [phone number] or write to [e-mail address]. {FAIR} I live at [address], [postcode]."
    )


def responses(confidential=True):
    secrets = [SECRET, SECRET, ALONE, ALONE, "My cat sleeps all day at Quuxley."]
    known = {"confidential": confidential, "url": "https://example.org/quuxley", "agrees": 90, "disagrees": 1}
    return thread(
        *(
            tp.Comment(f"hidden{n}", x, author=f"quuxley{n}", votes=89, **known)
            for n, x in enumerate(secrets)
        ),
        tp.Comment("open", FAIR, author="u", votes=1),
    )


@pytest.fixture(scope="module")
def withheld(analyse):
    return analyse(responses())


@pytest.mark.parametrize("format", READ)
def test_a_response_not_for_publication_is_never_quoted_or_listed(withheld, format):
    shown = everything(withheld, format).lower()
    assert [word for word in ("quuxley", "zebra", "hidden0", "hidden2", "hidden4") if word in shown] == []
    assert format == "csv" or "5 comments counted but not for publication" in shown


def test_jsonl_has_its_labels_and_the_sheet_has_its_row(withheld):
    assert "quuxley" not in withheld.render("jsonl").lower()
    labels = json.loads(withheld.render("jsonl"))["labels"]
    assert [label.get("confidential") for label in labels] == [*[True] * 5, None]
    assert withheld.labels()["text"][0] == SECRET


def test_it_counts_as_it_would_otherwise():
    def counts(summary):
        sizes = [(each.frame.id, each.comments) for each in summary.sections]
        return sizes, summary.map.split, [summary.map.tally(point) for point in summary.map.points]

    (marked,), (plain,) = (tp.summarize(responses(each), stance=True) for each in (True, False))
    assert counts(marked) == counts(plain)
    assert [point.text.partition(",")[2] or point.text for point in marked.map.points] == [
        FAIR,
        " whose wording is not for publication",
    ]
    rows = pd.read_csv(io.StringIO(tp.summarize(responses()).render("csv")))
    present = rows[rows["status"] == "present"]
    assert dict(zip(present["frame"], present["frame_comments"], strict=True)) == dict(counts(plain)[0])


def test_a_list_says_how_many_more_its_count_has(visit):
    page = visit(tp.map_arguments(responses()).render("html"))
    count = page.locator(".sides li").filter(has_text=FAIR).locator(".count")
    expect(count).to_contain_text("3 comments")
    count.click()
    expect(page.locator(".tally span")).to_have_text(
        "1 comment by 1 person. 2 more are counted, but not for publication."
    )


def test_a_reply_does_not_show_such_a_parent():
    report = tp.summarize(thread(tp.Comment("a", SECRET, confidential=True), tp.Comment("b", COST, "a")))
    assert "In reply to a comment that is not for publication" in report.render("html")
    assert "Quuxley" not in everything(report, "html")


@pytest.mark.parametrize("was_marked", [True, False])
def test_an_edited_list_of_points_and_an_unmatched_correction_do_not_quote_it(tmp_path, was_marked):
    before = tp.map_arguments(responses(was_marked), points_out=tmp_path / "points.csv")
    stray = pd.DataFrame([{"id": "gone", "text": "Left Quuxley.", "status": "kept"}])
    sheet = pd.concat([before.labels(), stray]).fillna("")
    report = tp.map_arguments(responses(), points=tmp_path / "points.csv", corrections=sheet)
    assert sorted(report[0].tally(point).comments for point in report[0].points) == [2, 3]
    assert "Quuxley" not in everything(report, "html")


@pytest.mark.parametrize("format", [*READ, "jsonl"])
def test_nor_does_a_codebook_that_was_written_before_it_was_marked(format):
    codes = pd.DataFrame({"kind": ["point", "subject"], "name": [ALONE, "Animals"], "wording": ALONE})
    sheet = pd.DataFrame({"id": ["hidden2", "hidden3", "open"], "points": ["", "", SECRET]})
    report = tp.summarize(responses(), variants="found", codebook=codes, corrections=sheet)
    assert "Quuxley" not in everything(report, format)


def test_a_point_can_be_given_by_the_name_that_stands_in_for_its_words():
    sheet = tp.map_arguments(responses()).labels()
    sheet.loc[4, "points"] = sheet.loc[2, "points"]
    (found,) = tp.map_arguments(responses(), corrections=sheet)
    assert [found.tally(point).comments for point in found.points] == [3, 3]


def test_a_link_with_an_address_in_it_is_left_out():
    report = tp.summarize(thread(tp.Comment("a", COST, url="https://example.org/r?to=quux%40example.org")))
    assert [format for format in READ if "quux" in everything(report, format)] == []
