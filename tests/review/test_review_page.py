"""The review page in a browser, on the stand-in models."""

import docx
import openpyxl
import pytest
import servers
from analysis.made_analysis import Survey
from playwright.sync_api import expect
from reviews import CAT, CLAIM, FAIR, MARKUP, NAMED, Client, survey

import transformers_pt as tp


@pytest.fixture
def page(browser):
    errors = []
    with browser.new_context(viewport={"width": 1024, "height": 560}) as context:
        context.set_default_timeout(20_000)
        context.on("weberror", lambda event: errors.append(event.error))
        expect.set_options(timeout=20_000)
        yield context.new_page()
    assert errors == []


@pytest.fixture
def saved(tmp_path):
    return Survey(30).saved(tmp_path / "survey.frames").path


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def answer(page, *keys):
    """Gives the comment that was answered for."""
    expect(page.locator("#find")).to_be_focused()
    comment = page.inner_text(".checking .byline bdi >> nth=0")
    press(page, *keys, "Enter")
    expect(page.locator(".checking .byline bdi").first).not_to_have_text(comment)
    return comment


def set_up(page):
    page.get_by_label("For or against what?").fill(CLAIM)
    expect(page.get_by_role("radiogroup", name="Yes").get_by_label("For")).to_be_checked()
    page.get_by_role("checkbox", name="Street").check()
    page.get_by_text("Merge values").first.click()
    for street in ("High Street", "Mill Lane"):
        page.get_by_role("checkbox", name=street, exact=True).check()
    page.get_by_role("textbox", name="Give the ticked values one name").fill("Centre")
    press(page, "Enter")
    page.get_by_role("button", name="Find the themes").click()


def edit_themes(page):
    outline = page.get_by_role("navigation", name="Themes")
    expect(outline.locator(".point", has_text=FAIR)).to_be_visible()
    page.wait_for_load_state()
    outline.locator(".point", has_text=FAIR).click()
    expect(page.locator("h1")).to_have_text(FAIR)
    press(page, "r")
    page.get_by_role("textbox", name="Name").fill(f"Work {MARKUP}")
    press(page, "Enter")
    expect(page.locator("h1")).to_have_text(f"Work {MARKUP}")
    expect(outline).to_contain_text(f"Work {MARKUP}")
    press(page, "j", "n")
    expect(page.locator("#tab-rejected")).to_have_text("Rejected 1")
    press(page, "u")
    expect(page.locator("#tab-rejected")).to_have_text("Rejected 0")
    press(page, "e")
    page.keyboard.type("zebra\n")
    expect(page.locator("#list")).to_contain_text("There is nothing in this list")
    press(page, "Escape", "u")
    expect(page.locator("#list")).to_contain_text(FAIR)
    press(page, "a")
    page.get_by_role("link", name="All").click()
    expect(page.locator(".item", has_text="bold").locator(".prose")).to_have_text(MARKUP)
    page.locator(".item", has_text=NAMED).get_by_label("Star").click()
    page.locator(".item", has_text=CAT).get_by_role("checkbox").check()
    page.get_by_role("textbox", name="New theme").fill("Pets")
    press(page, "Enter")
    expect(page.locator("h1")).to_have_text("Pets")
    expect(page.locator("#list")).to_contain_text(CAT)
    page.go_back()
    expect(page.locator("h1")).to_have_text("What has no theme yet")
    assert page.locator("main img, .prose b").count() == 0


def check(page):
    page.get_by_role("link", name="Check", exact=False).first.click()
    page.get_by_label("Your name").fill("A")
    page.wait_for_load_state()  # the field is there before the script that sends it
    press(page, "Enter")
    expect(page.locator("#find")).to_be_focused()
    assert page.locator("#answer :checked").count() == 0
    press(page, "Enter")
    expect(page.get_by_role("alert")).to_contain_text("Which points does it make?")
    press(page, *"work", "Enter", "Enter")
    expect(page.get_by_role("alert")).to_contain_text("Which subjects is it about?")
    assert page.locator("#answer :checked").count() == 1
    first = answer(page, "p", "e", "t", "Enter")
    expect(page.locator("#counts")).to_contain_text("1 checked")
    press(page, "Control+z")
    expect(page.locator(".checking .byline bdi").first).to_have_text(first)
    for _ in range(3):
        answer(page, "0")
    expect(page.locator("#counts")).to_contain_text("3 checked")


def downloaded(page, name, path):
    with page.expect_download() as download:
        page.get_by_role("link", name=name).click()
    download.value.save_as(path)
    return path


def test_from_a_file_to_a_briefing(page, tmp_path):
    path = tmp_path / "survey.frames"
    with servers.thread(Client(path, survey(tmp_path / "survey.csv")).application) as server:
        page.goto(invitation := server.invitation())
        assert servers.ask(invitation, "/")[0] == 403
        set_up(page)
        edit_themes(page)
        check(page)
        page.get_by_role("link", name="Go to the briefing").click()
        expect(page.locator("#starred .warning")).to_contain_text("Could identify someone: Example")
        expect(page.locator("#starred")).to_contain_text("“12 Mill Lane” goes out as")
        page.wait_for_load_state()
        page.locator("[data-action=star][aria-pressed=false]").first.click()
        expect(page.frame_locator("#preview").locator("blockquote")).to_have_count(2)
        briefing = docx.Document(downloaded(page, "Briefing for Word", tmp_path / "briefing.docx"))
        record = openpyxl.load_workbook(downloaded(page, "Record for Excel", tmp_path / "record.xlsx"))
    assert any("Ask Mrs Example at [" in each.text for each in briefing.paragraphs)
    assert "Centre" in str([row for sheet in record for row in sheet.values])
    counts = tp.Analysis(path).counts()
    assert set(
        counts[counts["name"].isin(["Pets", f"Work {MARKUP}"]) & counts["group"].isna()]["checked"]
    ) == {3}


def test_a_killed_server_and_a_closed_tab_lose_no_decision(page, saved):
    with servers.command("review", saved, "--no-browser") as (_, address):
        page.goto(address)
        press(page, "j", "y")
        expect(page.get_by_role("button", name="Undo: Accept")).to_be_enabled()
    names = page.locator(".item .byline bdi").all_inner_texts()[:3]
    press(page, "n", "n")
    expect(page.locator("#saved")).to_have_text("2 changes not saved")
    expect(page.locator("#unsaved")).to_contain_text(f"Reject comment {names[1]}; Reject comment {names[2]}")
    later = page.context.new_page()
    page.close()
    with servers.command("review", saved, "--no-browser") as (_, again):
        assert again == address
        later.goto(address)
        expect(later.locator("#tab-rejected")).to_have_text("Rejected 2")
    decisions = tp.Analysis(saved).decisions()
    assert list(zip(decisions["comment"], decisions["value"], strict=True)) == [
        *zip(names, ["yes", "no", "no"], strict=True)
    ]


def test_two_tabs_check_at_once_though_a_reply_is_lost(page, saved):
    other = page.context.new_page()
    with servers.thread(Client(saved).application) as server:
        for by, tab in (("A", page), ("B", other)):
            tab.goto(f"{server.address}check?by={by}&kind=stance&kind=point")
        page.route("**/change", lambda route: (route.fetch(), route.abort()), times=1)
        first, second = answer(page, "1", "0"), answer(other, "2", "0")
        assert answer(other, "1", "s", "h", "o", "Enter") == first != second
        expect(other.locator("#agreement")).to_contain_text("Sides: 1 of 1 the same")
        expect(other.locator("#agreement")).to_contain_text("either ticked: 0 of 1")
    stances = tp.Analysis(saved).decisions().query("kind == 'stance'")
    assert stances[["source", "value"]].values.tolist() == [["A", "pro"], ["B", "con"], ["B", "pro"]]
