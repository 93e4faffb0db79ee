"""A report from end to end, as an analyst checks it. The models are the stand-ins."""

import csv
import io
import json
import re
from collections import Counter
from urllib.parse import parse_qsl

import pandas as pd
import survey
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st
from playwright.sync_api import expect
from survey import BUSES, COST, FAIR, LETTER

import transformers_pt as tp

OPEN_EVERY_COUNT = """async () => {
  const opened = [];
  for (const link of document.querySelectorAll("[data-show]:not(.whole)")) {
    link.click();
    await new Promise((resolve) => setTimeout(resolve));
    opened.push([link.textContent, document.querySelectorAll(".found > li").length]);
  }
  return opened;
}"""


def test_from_the_first_screen_to_a_corrected_rerun(cli, visit, tmp_path):
    source, sheet, out = survey.write(tmp_path / "survey.csv"), tmp_path / "labels.csv", tmp_path / "r.html"
    command = ["summarize", source, *survey.QUESTIONS, "--stance", "--by", "area", "-o", out]
    assert cli(*command, "--labels", sheet)[0] == 0
    page = visit(out.read_text(encoding="utf-8"))
    page.locator("#contents a").first.click()
    buses, tally = page.locator("#d1"), page.locator(".tally span")
    expect(buses.locator(".headcount")).to_have_text(
        "12 comments. 3 are copies of a form letter, which leaves 9 without copies."
    )
    expect(buses.locator(".split .pro .count")).to_have_text("8 comments matched")
    expect(buses.locator(".split .pro")).to_contain_text("without copies: 5 matched")
    fair = buses.locator(".sides li").filter(has_text=FAIR).locator(".count")
    expect(fair).to_be_in_viewport()
    expect(fair).to_have_text("4 comments matched")

    fair.click()
    ids = page.locator(".found .byline > :first-child")
    expect(ids).to_have_text(["comment r1", "comment r3", "comment r5", "comment r6"])
    page.get_by_label("Group", exact=True).select_option("South")
    expect(ids).to_have_text(["comment r6"])
    page.get_by_text("Clear filters").click()
    page.get_by_label("Side", exact=True).select_option("con")
    page.get_by_label("Search words").fill("taxpayers")
    expect(tally).to_have_text("3 comments.")

    rows = survey.read(sheet)
    own = {row["id"]: row for row in rows if row["comment on"] == BUSES}
    assert [name for name, row in own.items() if row["points"] == FAIR] == ["r1", "r3", "r5", "r6"]
    own["r6"] |= {"stance": "con", "points": COST}
    own["r13"]["status"] = "off topic"
    status, _, told = cli(*command, "--corrections", survey.save(sheet, rows))
    assert (status, "2 comments corrected" in told) == (0, True)

    page = visit(out.read_text(encoding="utf-8"))
    counts = page.locator("#d1 .sides .count")
    expect(counts).to_have_text([f"{size} comments matched" for size in (4, 3, 4)])
    expect(page.locator("#d1 .charts table").filter(has_text=COST).locator("a")).to_have_text(
        ["1 of 4", "3 of 7"]
    )
    page.get_by_role("link", name="2 comments corrected by the user").click()
    expect(page.locator(".found .byline > :first-child")).to_have_text(["comment r6", "comment r13"])
    assert "corrected" not in page.locator("#d2 .masthead").inner_text()
    opened = page.evaluate(OPEN_EVERY_COUNT)
    assert len(opened) > 40
    assert [int(re.search(r"\d+", said)[0]) for said, _ in opened] == [listed for _, listed in opened]


ANSWER = st.tuples(
    st.sampled_from(["u1", "u2", "u3", "u4", "u5"]),
    st.sampled_from(["North", "South", ""]),
    st.sampled_from([FAIR, COST, LETTER, f"{FAIR} {COST}", "Maybe buses.", "My cat sleeps.", "N/A"]),
)
EDITS = st.sampled_from(
    [
        *({"stance": each} for each in ("pro", "con")),
        *({"status": each} for each in ("kept", "spam")),
        *({"frames": each} for each in ("", "morality; economic")),
        *({"points": each} for each in ("", FAIR, "A point of my own")),
    ]
)


def behind(sheet, copies, wordings, filters):
    """The rows of the sheet that a link's filters ask for. The caller adds the column `subjects`."""
    only = filters.get("only", "")
    rows = sheet[sheet["status"] == (only.removeprefix("dropped:") if "dropped" in only else "kept")]
    rows = rows[rows["id"].isin(copies) == (only == "copies")] if only in ("copies", "originals") else rows
    for name, column in (("side", "stance"), ("group", "area")):
        rows = rows[rows[column].replace("", "(blank)") == filters[name]] if name in filters else rows
    for name, separator in (("frame", "; "), ("subject", "; "), ("point", " | ")):
        wanted, cells = filters.get(name), rows[f"{name}s"]
        if wanted in ("*", "-"):
            rows = rows[(cells != "") == (wanted == "*")]
        elif wanted:
            wanted = wordings[int(wanted)] if name == "point" else wanted
            rows = rows.loc[[wanted in cell.split(separator) for cell in cells]]
    return rows


@settings(derandomize=True, max_examples=12, deadline=None)
@given(st.lists(ANSWER, min_size=3, max_size=9), st.lists(st.tuples(st.integers(0, 8), EDITS), max_size=4))
def test_every_count_is_the_same_on_the_page_in_json_and_in_the_sheet(answers, edits):
    table = pd.DataFrame(
        [(f"r{n}", *x) for n, x in enumerate(answers)], columns=["id", "author", "area", "text"]
    )
    options = {"title": "Buses should be free", "stance": True, "by": "area"}
    first = tp.summarize(table, **options).labels()
    edited = first.copy()
    for row, cells in edits:
        edited.loc[row % len(edited), list(cells)] = list(cells.values())
    report = tp.summarize(table, corrections=edited, **options)
    sheet, record = report.labels(), json.loads(report.render("jsonl"))
    found, copies = record["map"], [label["comment"] for label in record["labels"] if label.get("copy")]
    wordings = {each["cluster"]: each["text"] for each in found["clusters"] if each["is_point"]}
    members = {x["subject"]: [each["comment"] for each in x["members"]] for x in record["subjects"]}
    subjects = ["; ".join(each for each in members if name in members[each]) for name in sheet["id"]]

    def counted(**filters):
        rows = behind(sheet.assign(subjects=subjects), copies, wordings, filters)
        return len(rows), rows["author"].nunique(), sum(rows["id"].isin(copies)), rows

    both = (sheet["status"] == "kept") & (edited["status"] == "kept")
    for column in ("frames", "points"):
        cells = (each.loc[both, column].str.split(r"; | \| ").map(set) for each in (first, edited, sheet))
        for shown, typed, given_back in zip(*cells, strict=True):  # what was not touched may be learnt
            assert not (typed ^ given_back) & (typed ^ shown) - {""}
    assert record["comments"]["dropped"] == Counter(sheet.loc[sheet["status"] != "kept", "status"])
    for entry in [*record["frames"], *(each for each in found["clusters"] if each["is_point"])]:
        *counts, rows = counted(
            **({"point": str(entry["cluster"])} if "cluster" in entry else {"frame": entry["frame"]})
        )
        assert counts == [entry["comments"], entry["people"], entry["copies"]]
        assert entry["groups"] == Counter(rows["area"].replace("", "(blank)"))
    for side, entry in found["stances"].items():
        assert entry["comments"] == counted(side=side)[0]
    assert {each["frame"] for each in found["arguments"]}.isdisjoint(record["absent"])
    assert len({each["id"] for each in found["arguments"]}) == len(found["arguments"])
    for row in csv.DictReader(io.StringIO(report.render("csv"))):
        kind = "subject" if row["status"] == "subject" else "frame"
        assert int(row[f"{kind}_comments"] or 0) == counted(**{kind: row[kind]})[0]

    for link in BeautifulSoup(report.render("html"), "html.parser").select("[data-show]:not(.whole)"):
        filters = dict(parse_qsl(link["data-show"]))
        comments, people, *_ = counted(**filters)
        numbers = [int(each) for each in re.findall(r"\d+(?![\d%])", link.text)]
        if filters.get("only") == "corrected":
            assert numbers == [record["corrected"]] == [(sheet != first).any(axis=1).sum()]
        elif re.search("people|person", link.text):
            people = found["stances"][filters["side"]]["people"] if "side" in filters else people
            assert numbers[:2] == [people, comments], filters
        else:
            assert numbers[0] == comments, filters
