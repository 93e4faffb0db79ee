"""No grade changes by accident: the judging page in a browser."""

import shutil
from itertools import permutations
from urllib.parse import parse_qsl

import pytest
from loopback import Reply, serve
from playwright.sync_api import expect
from servers import ask
from studies import GRADES, go, press, served, version_1

from transformers_pt.judging.store import Judgment, Store
from transformers_pt.text.inventories import builtin

LONG = "\n\n".join(["A paragraph about fares, which goes on for a line or two of the page. " * 3] * 25)


@pytest.fixture
def store(tmp_path):
    """judge1 has answered 1a and then 2b. The post and the comment 5e are long."""
    store = Store(version_1(tmp_path / "study"))
    store.add(
        posts=[("q", "Trams", LONG)],
        topics=[("q||economic", "q", "economic")],
        items=[("5e", "q||economic", "e", LONG)],
    )
    return store


@pytest.fixture
def server(store):
    with served(store) as running:
        yield running


@pytest.fixture
def page(browser, server):
    with browser.new_context(base_url=server.address, viewport={"width": 1100, "height": 480}) as context:
        page = context.new_page()
        page.goto("judge1/5e")
        yield page


def shown(page):
    return "".join(page.locator(".scale :checked").evaluate_all("all => all.map(x => `${+x.value + 1}`)"))


def stored(store, item="5e"):
    """As the digits that are typed for it."""
    found = [each for each in store.judgments() if (each.judge, each.item) == ("judge1", item)]
    return "".join(str(grade + 1) for each in found for grade in each.grades.values())


def item_of(page):
    return page.get_attribute("form", "data-item")


def click(page, scale, digit):
    page.locator(f"[name={scale}-scale] label").nth(digit - 1).click()


def stall(page):
    """Hold back every save until the test lets it go."""
    held = []
    page.route(
        "**/judge1/*",
        lambda route: held.append(route) if route.request.method == "POST" else route.fallback(),
    )
    return held


def release(page, held):
    while not held:
        page.wait_for_timeout(10)
    held.pop().fallback()


def test_arrow_keys_and_a_fourth_digit_change_nothing(page, store):
    press(page, ["4", "ArrowDown", "3", "ArrowLeft", "2", "ArrowUp", "ArrowRight", "1"])
    expect(page.get_by_role("status")).to_contain_text("All three are answered")
    go(page, "Enter")
    assert stored(store) == "432"


def test_keys_after_a_click_leave_the_clicked_answer(page):
    click(page, "topic", 4)
    press(page, ["ArrowUp", "3"])
    page.locator("[name=importance]").nth(1).click()
    press(page, ["ArrowDown", "1"])
    assert shown(page) == "432"
    page.get_by_text("Noisy").click()
    press(page, ["Space"])
    expect(page.locator("[name=noisy]")).to_be_checked()


def test_digits_pass_over_what_was_clicked(page):
    click(page, "frame", 3)
    press(page, "241")
    assert shown(page) == "432"


def test_a_digit_after_a_clicked_correction_changes_nothing(page):
    page.goto("judge1/1a")
    click(page, "importance", 3)
    press(page, "1")
    assert shown(page) == "443"


def test_backspace_and_tab_reach_an_earlier_question(page):
    press(page, ["4", "3", "2", "Backspace", "Backspace", "4", "1"])
    assert shown(page) == "442"
    press(page, ["Shift+Tab", "1"])
    assert shown(page) == "142"


def is_on_screen(part):
    return part.evaluate(
        """x => { const box = x.getBoundingClientRect();
        return x.contains(document.elementFromPoint(box.left + 9, box.top + box.height / 2)) }"""
    )


@pytest.mark.parametrize("size", [(1100, 480), (400, 600)])
def test_the_active_question_is_on_screen(page, size):
    page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    page.mouse.wheel(0, 900)
    page.wait_for_function("() => scrollY == 900")
    for keys in ("4", "1a"):
        press(page, keys)
        assert is_on_screen(page.locator(".current legend"))
        assert is_on_screen(page.locator(".current label").last)


@pytest.mark.parametrize("by", ["mouse", "keyboard"])
def test_the_required_frames_are_on_a_small_laptops_screen(page, store, by):
    store.add(frames=[(each.id, each.label, each.description) for each in builtin().values()])
    page.set_viewport_size({"width": 1024, "height": 560})
    page.reload()
    click(page, "frame", 1) if by == "mouse" else press(page, "41")
    assert all(map(is_on_screen, page.locator("[name=others] :is(legend, label)").all()))


def test_back_opens_the_answers_from_the_latest(page, store):
    store.record(Judgment("judge1", "3c", GRADES))
    press(page, "432")
    go(page, "Enter")
    visited = [item_of(page)]
    for _ in range(4):
        go(page, "b")
        visited.append(item_of(page))
    assert visited == ["4d", "5e", "3c", "2b", "1a"]
    expect(page.get_by_role("link", name="Back")).to_have_count(0)


def test_back_from_the_last_page_opens_the_last_answer(page, store):
    for item in ("5e", "4d"):
        store.record(Judgment("judge1", item, GRADES))
    page.goto("judge1/3c")
    press(page, "n")
    go(page, "Enter")
    expect(page.get_by_text("Every answer is saved")).to_be_visible()
    go(page, "b")
    assert item_of(page) == "3c"


def test_a_change_during_a_stalled_save_is_not_dropped(page, store):
    held = stall(page)
    press(page, ["4", "3", "2", "Enter"])
    expect(page.get_by_role("status")).to_have_text("Saving…")
    click(page, "topic", 1)
    press(page, "s")
    release(page, held)
    expect(page.get_by_role("alert")).to_contain_text("not the change that you made meanwhile")
    assert (item_of(page), shown(page), stored(store)) == ("5e", "132", "432")
    press(page, ["Enter", "Backspace", "2", "Enter"])
    with page.expect_navigation():
        release(page, held)
        release(page, held)
    assert stored(store) == "232"


def test_a_save_that_never_ends_is_given_up(page):
    page.clock.install()
    stall(page)
    press(page, ["4", "3", "2", "Enter"])
    page.clock.fast_forward(21_000)
    expect(page.get_by_role("alert")).to_contain_text("Not saved. The server takes too long")


def test_a_save_whose_reply_is_lost_can_be_repeated(page, store):
    page.route("**/5e", lambda route: (route.fetch(), route.abort()), times=1)
    press(page, ["4", "3", "2", "Enter"])
    expect(page.get_by_role("alert")).to_contain_text("Not saved")
    go(page, "Enter")
    assert stored(store) == "432"


def save_unheard(page):
    """Save, and let the page give up waiting. Returns the form, which is still on its way."""
    page.context.set_offline(True)
    with page.expect_request(lambda request: request.method == "POST") as sent:
        press(page, ["Enter"])
    expect(page.get_by_role("alert")).to_contain_text("Not saved")
    page.context.set_offline(False)
    return parse_qsl(sent.value.post_data)


def arrive(server, form):
    ask(server.address, "/judge1/5e", form)


@pytest.mark.parametrize("reloads", [False, True])
def test_a_correction_replaces_a_save_that_timed_out_but_was_stored(page, store, reloads):
    page.clock.install()
    page.route("**/5e", lambda route: route.fetch() and None, times=1)
    press(page, ["4", "3", "2", "Enter"])
    while not stored(store):
        page.wait_for_timeout(10)
    page.clock.fast_forward(21_000)
    expect(page.get_by_role("alert")).to_contain_text("takes too long")
    click(page, "topic", 1)
    if reloads:
        page.reload()
    assert (shown(page), stored(store)) == ("132", "432")
    go(page, "Enter")
    assert stored(store) == "132"


@pytest.mark.parametrize("order", list(permutations(range(3))), ids=str)
def test_the_last_answer_counts_in_whatever_order_saves_arrive(page, server, store, order):
    press(page, "432")
    forms = []
    for digit in (4, 1, 4):
        click(page, "topic", digit)
        forms.append(save_unheard(page))
    for at in order * 2:
        arrive(server, forms[at])
    assert stored(store) == "432"
    click(page, "topic", 2)
    go(page, "Enter")
    for form in forms:
        arrive(server, form)
    assert stored(store) == "232"


@pytest.mark.parametrize("is_late", [False, True])
def test_going_back_to_the_old_answer_after_an_unheard_save_is_a_change(page, server, store, is_late):
    for item in ("3c", "4d", "5e"):
        store.record(Judgment("judge1", item, GRADES))
    page.reload()
    click(page, "topic", 1)
    form = save_unheard(page)
    if not is_late:
        arrive(server, form)
    click(page, "topic", 4)
    press(page, "s")
    expect(page.get_by_role("alert")).to_contain_text("Your change is not saved")
    go(page, "s")
    expect(page.get_by_text("Every answer is saved")).to_have_count(0)
    with page.expect_navigation():
        page.get_by_role("alert").get_by_role("link").click()
    assert shown(page) == "432"
    go(page, "Enter")
    arrive(server, form)
    expect(page.get_by_text("Every answer is saved")).to_be_visible()
    assert stored(store) == "432"


def test_an_unheard_save_that_was_stored_counts_as_saved(page, server, store):
    for item in ("3c", "4d"):
        store.record(Judgment("judge1", item, GRADES))
    press(page, "432")
    arrive(server, save_unheard(page))
    page.goto("judge1/done")
    expect(page.get_by_text("Every answer is saved")).to_be_visible()


def test_a_repeated_request_does_not_outdate_the_next_correction(page, server, store):
    press(page, "432")
    form = save_unheard(page)
    go(page, "Enter")
    go(page, "b")
    arrive(server, form)
    press(page, "1")
    go(page, "Enter")
    assert stored(store) == "132"


def test_an_entry_that_another_tab_has_overtaken_does_not_vanish_unseen(page, store):
    for item in ("3c", "4d", "5e"):
        store.record(Judgment("judge1", item, GRADES))
    press(page, "131")
    page.goto("judge1/done")
    expect(page.get_by_text("Every answer is saved")).to_have_count(0)
    page.goto("judge1/5e")
    expect(page.get_by_role("alert")).to_contain_text("What you had entered was not saved")
    assert shown(page) == "432"


def test_contact_details_are_masked(page, store):
    text = "Write to someone@example.org, or ring 020 7946 0018."
    store.add(posts=[("r", text, text)], topics=[("r||economic", "r", "economic")])
    store.add(items=[("6f", "r||economic", "f", text)])
    source = page.goto("judge1/6f").text()
    assert page.inner_text("#comment").strip() == "Write to [e-mail address], or ring [phone number]."
    assert "someone" not in source and "7946" not in source


@pytest.mark.parametrize("key", ["s", "b"])
def test_leaving_a_changed_answer_takes_a_second_press(page, store, key):
    page.goto("judge1/2b")
    press(page, ["1", key])
    expect(page.get_by_role("alert")).to_contain_text("Your change is not saved")
    assert item_of(page) == "2b"
    go(page, key)
    page.goto("judge1/2b")
    assert shown(page) == stored(store, "2b") == "414"


def test_enter_saves_after_the_warning_of_a_clicked_skip(page, store):
    page.goto("judge1/1a")
    press(page, "2")
    page.get_by_role("link", name="Skip").click()
    go(page, "Enter")
    assert stored(store, "1a") == "241"


def test_the_last_page_lists_a_change_that_was_not_saved(page, store):
    for item in ("3c", "4d", "5e"):
        store.record(Judgment("judge1", item, GRADES))
    page.reload()
    press(page, "1")
    page.goto("judge1/done")
    expect(page.get_by_text("Every answer is saved")).to_have_count(0)
    with page.expect_navigation():
        page.get_by_role("alert").get_by_role("link").click()
    assert (item_of(page), shown(page)) == ("5e", "132")
    go(page, "Enter")
    expect(page.get_by_text("Every answer is saved")).to_be_visible()


def test_a_reload_or_a_skip_keeps_what_was_entered(page, store):
    press(page, "41a")
    page.reload()
    expect(page.get_by_role("status")).to_contain_text("not saved yet")
    go(page, "s")
    go(page, "b")
    press(page, "3")
    go(page, "Enter")
    assert Judgment("judge1", "5e", {"topic": 3, "frame": 0, "importance": 2}, False, ("morality",)) in (
        store.judgments()
    )


@pytest.mark.parametrize("by", ["mouse", "keyboard"])
@pytest.mark.parametrize("fold", ["Whole post", "What the frames mean"])
def test_enter_saves_after_a_fold_is_opened(page, store, fold, by):
    press(page, "41a3")
    page.get_by_text(fold).click() if by == "mouse" else page.get_by_text(fold).press("Enter")
    expect(page.locator("details[open]")).to_have_count(1)
    go(page, "Enter")
    assert stored(store) == "413"


def test_an_old_tab_does_not_save_over_a_newer_answer(page, store):
    newer = page.context.new_page()
    newer.goto(page.url)
    press(newer, "444")
    go(newer, "Enter")
    press(page, ["1", "3", "1", "Enter"])
    expect(page.get_by_role("alert")).to_contain_text("Not saved. This item has a newer answer")
    page.reload()
    assert shown(page) == stored(store) == "444"


def test_an_old_tab_does_not_save_into_another_study(page, server, store, tmp_path):
    copy = Store(shutil.copytree(store.folder, tmp_path / "copy"))
    server.pages.store = copy
    press(page, ["4", "3", "2", "Enter"])
    expect(page.get_by_role("alert")).to_contain_text("another study")
    page.reload()
    assert shown(page) == stored(copy) == ""
    server.pages.store = Store(store.folder)
    page.reload()
    go(page, "Enter")
    assert stored(store) == "432"


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
def test_a_link_from_a_notebook_opens_the_start_page(page, server, host):
    link = f'<a href="{server.address}">Judge</a>'.encode()
    with serve(lambda *_: Reply(link, headers={"Content-Type": "text/html"})) as notebook:
        page.goto(notebook.replace("127.0.0.1", host))
        page.get_by_text("Judge").click()
        expect(page.locator("h1")).to_have_text("Who is judging?")
