import json

import ir_datasets
import pandas as pd
from playwright.sync_api import expect
from studies import go, press, serving, version_1

import transformers_pt as tp
from transformers_pt.judging.store import Judgment, Store

#: Text, votes, and the keys for topic, frame and importance. After a low frame grade, "a" is another frame.
COMMENTS = [
    ("Taxes pay the cost: the budget needs money, so taxpayers pay higher taxes.", 1, "444"),
    ("Stranding elderly neighbours feels cruel.", 5, "31a2"),
    ("Agreed!", 9, "n"),
]


def test_from_threads_to_a_table(browser, cli, tmp_path):
    threads, study = tmp_path / "threads.csv", tmp_path / "loop"
    rows = [(d, f"Free {d}", f"{d}{v}", text, v) for d in ("buses", "trams") for text, v, _ in COMMENTS]
    pd.DataFrame(rows, columns=["discussion", "title", "id", "text", "votes"]).to_csv(threads, index=False)
    pipelines = "IRFr_BM25,most_voted"
    assert (
        cli("pool", study, threads, "--pipelines", pipelines, "--frames", "economic", "--min-comments", 1)[0]
        == 0
    )

    keys = {text: keys for text, _, keys in COMMENTS}
    with serving(study, "--judges", "judge1,judge2") as (_, address):
        pages = {"judge1": browser.new_page(), "judge2": browser.new_page()}
        for judge, page in pages.items():
            page.goto(address)
            page.get_by_role("link", name=judge).click()
            page.wait_for_load_state()
        for done in range(6):
            for page in pages.values():
                expect(page.locator(".done")).to_contain_text(f"{done} of 6 judged")
                assert not any(hint in page.content() for hint in ("BM25", "most_voted", "rank", "vote"))
                press(page, keys[page.inner_text("#comment").strip()])
                go(page, "Enter")
        for page in pages.values():
            expect(page.locator("h1")).to_have_text("All done")

    assert cli("agreement", study)[1].count("1.000") == 3
    assert cli("judge", study, "--export", "--labelled-by", "a script")[0] == 0
    assert json.loads((study / "collection.json").read_text()) == {"version": 1, "labelled_by": "a script"}
    tp.register(study)
    grades = {qrel.doc_id: qrel.relevance for qrel in ir_datasets.load("frames/loop/topic").qrels_iter()}
    assert grades == {"buses1": 3, "buses5": 2, "buses9": 0, "trams1": 3, "trams5": 2, "trams9": 0}
    assert cli("table3", "--collection", study, "--only", pipelines, "--out", tmp_path / "out")[0] == 0
    table = pd.read_csv(tmp_path / "out" / "table3.csv", index_col="name")
    assert table["frame"].to_dict() == {"IRFr_BM25": 1, "most_voted": 0.5}  # third place: 1 / log2(4)
    assert table["frame_p"]["most_voted"] < 0.05


def test_going_back_and_a_server_that_is_gone(browser, tmp_path):
    study, page = version_1(tmp_path / "study"), browser.new_page()
    with serving(study) as (_, address):
        page.goto(f"{address}judge1/4d")
        press(page, ["4", "2", "3", "Enter"])
        expect(page.get_by_role("alert")).to_contain_text("Choose at least one frame")
        press(page, "a")
        go(page, "Enter")
        page.goto(f"{address}judge1/4d")
        go(page, "s")
        go(page, "b")
        assert page.locator("input:checked").evaluate_all("all => all.map(x => x.value)") == [
            "3",
            "1",
            "morality",
            "2",
        ]
        press(page, "n")
        go(page, "Enter")
        here = page.url
    press(page, ["n", "Enter"])
    expect(page.get_by_role("alert")).to_contain_text("Not saved. The server does not answer")
    assert page.url == here
    assert Judgment("judge1", "4d", {}, noisy=True) in Store(study).judgments()


def test_text_stays_text_on_a_dark_phone(browser, tmp_path):
    text = "<script>document.title = 1</script><img src=x> [a](javascript:void(0)) " + "w" * 300
    store = Store(version_1(tmp_path / "study"))
    store.add(
        frames=[("own", text, text)],
        posts=[("q", text, text)],
        topics=[("q||own", "q", "own")],
        items=[("5e", "q||own", "e", text)],
    )
    phone = {"viewport": {"width": 360, "height": 700}, "is_mobile": True, "has_touch": True}
    page = browser.new_page(color_scheme="dark", **phone)
    with serving(store.folder) as (_, address):
        page.goto(f"{address}judge1/5e")
        page.get_by_text("Rather not relevant").last.tap()
        expect(page.get_by_text("Which frames fit better?")).to_be_visible()
        assert page.inner_text("#comment").strip() == page.inner_text("h1") == text
        assert page.locator("main :is(script, img), article a").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(23, 25, 28)"
