import random
import re
from dataclasses import replace

import pytest
from made_summaries import FILLER, debate, debate_map, hostile, hostile_map, sided_debate
from playwright.sync_api import expect

from transformers_pt.core.discussion import Comment
from transformers_pt.core.labels import Label
from transformers_pt.report import Report, page_data
from transformers_pt.report import html as pages


def entries(page, where="#d1-f1"):
    return page.locator(f"{where} .argument:visible")


def listed(page):
    return page.locator(".found > li")


def test_the_keyboard_reaches_a_frame_and_changes_k_there_and_a_reload_keeps_it(visit):
    page = visit()
    page.locator(".chart .label").first.press("Enter")
    expect(page.locator(":target h2")).to_have_text("Economic")
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(entries(page)).to_have_count(1)
    for key in ("Tab", "Enter", "Enter", "Enter"):
        page.keyboard.press(key)
    expect(entries(page)).to_have_count(3)
    page.reload()
    expect(entries(page)).to_have_count(3)
    expect(page.locator("output")).to_have_text("3")


def test_raising_k_after_a_jump_keeps_the_frame_in_place(visit):
    page = visit(viewport={"width": 1000, "height": 400})
    page.locator(".chart .label").last.click()
    before = page.locator("#d1-f2").bounding_box()["y"]
    page.locator("[type=range]").press("End")
    expect(entries(page)).to_have_count(3)
    assert page.locator("#d1-f2").bounding_box()["y"] == pytest.approx(before, abs=1)


def test_without_scripts_k_is_the_default_and_folds_and_parents_open(visit):
    page = visit(java_script_enabled=False)
    section = page.locator("#d1-f1")
    assert section.locator(".argument:visible").count() == 2
    assert page.locator("input:visible").count() == 0
    assert section.locator("blockquote").inner_text() == "Buses are free."
    assert section.locator("mark:visible").all_inner_texts() == ["Fares cost €2.", "Shops lose trade."]
    assert "Ending." not in section.inner_text()
    section.get_by_text("Whole comment").press("Enter")
    assert "Ending." in section.inner_text()
    assert section.locator("mark:visible").count() == 2
    assert section.locator(".parent .prose").is_hidden()
    section.get_by_text("In reply to user_2").click()
    assert section.locator(".parent .prose").inner_text() == "Buses are free."


def test_print_folds_nothing_away_and_is_light(visit):
    page = visit(java_script_enabled=False, color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(23, 25, 28)")
    page.emulate_media(media="print")
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    text = page.locator("#d1-f1").inner_text()
    assert [text.count(words) for words in ("Ending.", "Shops lose trade.", "Buses are free.")] == [1, 1, 2]


def test_hostile_text_stays_text_and_fits_a_phone(visit):
    html = Report([hostile(), hostile("W" * 300)]).render("html")
    # With the policy off, only the escaping stands between the text and the page.
    page = visit(html, bypass_csp=True, viewport={"width": 320, "height": 640})
    page.locator("details").evaluate_all("all => all.forEach(details => details.open = true)")
    page.locator("#d1 .charts a").first.click()
    expect(listed(page)).to_contain_text(["<script>window.ran=1</script>"])
    assert page.evaluate("document.querySelector('dialog').scrollWidth") <= 320
    assert page.evaluate("window.ran") is None
    assert (page.locator("script").count(), page.locator("img, .prose b").count()) == (2, 0)
    assert "<script>window.ran=1</script>" in page.locator("#d1 .title").inner_text()
    assert set(page.locator("a").evaluate_all("all => all.map(a => a.protocol)")) == {"file:", "https:"}
    assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_several_discussions_have_contents_and_their_own_k(visit):
    page = visit(Report([debate(), debate()]).render("html"))
    ids = page.locator("[id]").evaluate_all("all => all.map(element => element.id)")
    assert len(ids) == len(set(ids))
    page.locator("#contents a").last.click()
    page.locator(":target [type=range]").press("End")
    assert [page.locator(f"#{id}-f1 .argument:visible").count() for id in ("d1", "d2")] == [2, 3]


def test_a_page_of_very_many_discussions_leaves_the_entries_to_the_lists(visit, monkeypatch):
    monkeypatch.setattr(pages, "_MOST_WITH_ENTRIES", 1000)
    page = visit(Report([debate(), debate()]).render("html"))
    assert page.locator(".argument").count() == 0
    page.locator("#d2 .chart .extent").first.click()
    expect(listed(page)).to_have_count(4)


def test_two_reports_share_a_notebook(visit):
    page = visit(f"<h1>Notebook</h1>{Report([debate()])._repr_html_() * 2}")
    assert page.locator("[id], style, script").count() == 0
    first, second = (page.locator("iframe").nth(index).content_frame for index in (0, 1))
    first.locator(".chart .label").last.click()
    expect(first.locator(":target h2")).to_have_text("Health")
    first.locator("[type=range]").press("Home")
    expect(first.locator(".argument:visible")).to_have_count(2)
    expect(second.locator(".argument:visible")).to_have_count(3)
    second.locator(".chart .extent").first.click()
    expect(listed(second)).to_have_count(4)


def test_points_come_before_frames_and_each_side_has_its_own_k(visit):
    page = visit(Report([sided_debate()]).render("html"))
    tops = [page.locator(part).bounding_box()["y"] for part in (".headcount", ".split", ".sides", ".chart")]
    assert tops == sorted(tops)
    pro, con = page.locator("#d1-f1 .pro"), page.locator("#d1-f1 .con")
    assert pro.bounding_box()["y"] == con.bounding_box()["y"]
    page.locator("[type=range]").press("Home")
    assert [entries(page, f"#d1-f1 .{side}").count() for side in ("pro", "con")] == [1, 1]


def test_a_point_opens_by_keyboard_and_the_focus_comes_back(visit):
    page = visit(Report([debate_map()]).render("html"))
    count = page.locator(".points .count").first
    count.press("Enter")
    expect(page.locator(".tally span")).to_have_text("3 comments by 2 people.")
    expect(listed(page).locator(".prose")).to_have_text(
        ["Walkers spend more.", "Footfall rises.", "Trade grows."]
    )
    page.keyboard.press("Escape")
    expect(count).to_be_focused()
    page.locator(".rest a").first.click()
    expect(listed(page).locator(".prose")).to_have_text(["Nice weather."])


def test_a_quoted_sentence_opens_to_its_whole_comment_and_its_parent(visit):
    page = visit()
    page.locator(".chart .whole").first.click()
    expect(listed(page).locator(".byline > *")).to_have_text(["comment a", "by user_1", "-3 votes", "Source"])
    listed(page).get_by_text("In reply to user_2").click()
    expect(listed(page).locator(".parent .prose")).to_have_text("Buses are free.")


def test_a_count_marks_each_comments_sentence_and_a_search_finds_words(visit):
    text = f"😀 **Bold** & café.\n\n{FILLER}\n\nTolls *cost* less."
    start, summary = text.index("Tolls"), debate()
    section, summary = summary.sections[1], replace(summary, highlights={"health": {"n": (start, len(text))}})
    labels = (*summary.labels, Label(Comment("n", text, "lost"), "kept", ("health",)))
    page = visit(
        Report([replace(summary, sections=(section,), frames=(section.frame,), labels=labels)]).render("html")
    )
    page.locator(".chart .count").click()
    own = listed(page).filter(has_text="Tolls")
    assert "".join(own.locator("mark").all_inner_texts()) == "Tolls cost less."
    assert "Bold" not in own.inner_text()
    assert "a comment that the source does not hold" in own.inner_text()
    page.keyboard.press("Escape")
    page.locator(".find").press_sequentially('CAFE "bold & c*"')
    expect(listed(page)).to_have_count(1)
    expect(page.locator("dialog [type=search]")).to_have_value('CAFE "bold & c*"')


def test_what_was_taken_down_is_listed_and_never_quoted(visit):
    summary = debate()
    gone = Label(replace(summary.label_of["p"].comment, text="Regretted.", withdrawn="deleted"), "deleted")
    first = replace(summary.sections[0].arguments[0], parent=gone.comment)
    labels = tuple(gone if each.comment.id == "p" else each for each in summary.labels)
    sections = (replace(summary.sections[0], arguments=(first,)),)
    html = Report([replace(summary, sections=sections, frames=summary.frames[:1], labels=labels)]).render(
        "html"
    )
    assert ("Regretted" in html, "user_2" in html) == (False, False)
    page = visit(html)
    page.get_by_text("Dropped, deleted").locator("a").click()
    expect(listed(page)).to_contain_text(["Its text is not shown."])


def long_debate(comments, words):
    """Random words compress worse than anyone's own."""
    draw = random.Random(0)
    vocabulary = ["".join(draw.choices("etaoinshrdlucmf", k=draw.randint(2, 8))) for _ in range(5000)]
    said = (" ".join(draw.choices(vocabulary, k=words)) for _ in range(comments))
    more = [
        Label(
            Comment(f"n{n}", text, author=f"user_{n}", votes=n, url=f"https://example.org/{n}"),
            "kept",
            ("health",),
        )
        for n, text in enumerate(said)
    ]
    return Report([replace(debate(), labels=(*debate().labels, *more))])


def test_ten_thousand_comments_fit_in_ten_megabytes(visit):
    html = long_debate(10_000, 150).render("html")
    assert len(html.encode()) < 10**7
    page = visit(html)
    page.locator(".chart .count").last.click()
    expect(page.locator(".tally span")).to_have_text("10,002 comments by 10,000 people.", timeout=30_000)


def test_a_compressed_page_lists_its_comments_a_page_at_a_time(visit, monkeypatch):
    monkeypatch.setattr(page_data, "_PLAIN_UP_TO", 0)
    page = visit(long_debate(120, 5).render("html"))
    page.locator(".chart .count").last.click()
    page.get_by_text("Show more (72 left)").click()
    expect(listed(page)).to_have_count(100)


@pytest.mark.parametrize("limits", [{"MOST_COMMENTS": 100}, {"MOST_BYTES": 150_000, "_LEAST_ROOM": 0}])
def test_past_a_limit_the_page_holds_a_sample_and_says_so(visit, monkeypatch, limits):
    for name, value in limits.items():
        monkeypatch.setattr(page_data, name, value)
    html = long_debate(400, 50).render("html")
    assert len(html.encode()) < 150_000
    page = visit(html)
    held = re.search(r"random sample of (\d+) of the 408 comments", page.locator(".masthead").inner_text())[1]
    expect(page.locator(".chart .extent").last).to_contain_text("402 comments matched")
    page.locator(".headcount a").click()
    expect(page.locator(".tally span")).to_have_text(re.compile(f"^{held} comments .* in this page’s sample"))
    page.keyboard.press("Escape")
    page.locator(".chart .whole").first.click()
    expect(listed(page)).to_contain_text(["Fares cost €2."])


def test_hostile_maps_stay_text_and_fit_a_phone(visit):
    empty = replace(debate_map(), points=())
    page = visit(Report([hostile_map(), empty]).render("html"), viewport={"width": 320, "height": 600})
    page.locator("details").evaluate_all("all => all.forEach(details => details.open = true)")
    assert page.evaluate("[window.ran, document.documentElement.scrollWidth]") == [None, 320]
    assert "<script>window.ran=1</script>" in page.locator("#d1 .sides .unclear").inner_text()
    assert "No point was found" in page.locator("#d2").inner_text()
