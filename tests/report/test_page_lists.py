"""Finding comments in the page, and getting out of a list again."""

import pandas as pd
import pytest
import survey
from playwright.sync_api import expect
from survey import COST, FAIR

import transformers_pt as tp
from transformers_pt.report import Report, index

TEXTS = [
    "The bus is late.",
    "Business will suffer.",
    "More buses, please.",
    "公交车太慢了，每天都迟到。",
    "Route 2 is slow.",
]
KIALO = """Discussion Title: Should buses be free?

1. Buses should be free.
1.1. Pro: Fares keep poor people at home [1].
1.2. Con: It costs too much.

Sources:
[1] https://example.org/fares
"""


@pytest.fixture(scope="module")
def html():
    texts = [*TEXTS, *(f"{COST} {FAIR} That is reason{n}." for n in range(70))]
    table = pd.DataFrame({"id": range(1, len(texts) + 1), "text": texts})
    return tp.map_arguments(table, title="Buses should be free", language="en").render("html")


def test_a_search_finds_whole_words_and_the_id_that_the_page_prints(visit, html):
    page = visit(html)
    page.locator(".headcount a").first.click()
    wanted = {'"the bus"': [1], "busi*": [2], "公交": [4], "comment 2": [2], "2": [2, 5], "bus": [1]}
    for typed, ids in wanted.items():
        page.get_by_label("Search words").fill(typed)
        expect(page.locator(".found .byline > :first-child")).to_have_text([f"comment {x}" for x in ids])


def test_a_list_marks_a_frames_sentence_prints_whole_and_closes_on_back(visit, html):
    page = visit(html)
    page.locator(".overview .count").first.click()
    expect(page.locator(".found > li")).to_have_count(50)
    expect(page.locator(".found > li").first.locator("mark")).to_have_count(1)
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert page.locator(".found > li").count() >= 70
    page.go_back()
    expect(page.locator("dialog")).to_be_hidden()
    expect(page.locator("h1")).to_be_visible()


def test_on_a_phone_the_toolbar_is_whole_and_a_list_names_its_question(cli, visit, tmp_path):
    command = [
        "summarize",
        survey.write(tmp_path / "survey.csv"),
        *survey.QUESTIONS,
        "--stance",
        "--by",
        "area",
    ]
    page = visit(cli(*command, "--format", "html")[1], viewport={"width": 340, "height": 640})
    for link in page.locator("#d1 .toolbar a").all():
        box = link.bounding_box()
        assert box["x"] + box["width"] <= 340
    size = page.locator("#d1 .frame .side.con .note a").first
    matched = size.inner_text().removesuffix(" matched")
    size.click()
    expect(page.locator(".tally span")).to_contain_text(matched)
    expect(page.locator("dialog .covers")).to_have_text(survey.BUSES)


def test_the_batch_index_keeps_its_sort(visit):
    rows = [index.Row(f"d{n}", f"Thread {n}", n, {}, "") for n in (3, 2, 1)]
    page = visit(index.page(rows, [], 0))
    page.get_by_role("button", name="Discussion").click()
    page.reload()
    expect(page.locator("tbody th")).to_have_text(["Thread 1", "Thread 2", "Thread 3"])


def test_a_kialo_source_mark_leads_to_its_source(tmp_path):
    (path := tmp_path / "debate.txt").write_text(KIALO)
    (found,) = report = tp.map_arguments(path)
    assert 'href=\\"https://example.org/fares' in report.render("html")
    assert not any("example.org" in each.text for each in (*found.points, *found.unmatched))


def test_many_questions_with_many_groups_draw_only_the_largest():
    table = pd.DataFrame({"Street": [f"S{n % 100}" for n in range(104)], "text": COST})
    html = Report([*tp.map_arguments(table, title="Buses should be free", by="Street")] * 20).render("html")
    assert len(html) < 3_000_000 and "only the 5 largest groups" in html
