import csv
import io
import json

import pandas as pd
import pytest
import survey
from statsmodels.stats.proportion import proportion_confint
from survey import COST, FAIR, LETTER

import transformers_pt as tp
from transformers_pt.core.sampling import wilson

CLAIM = "Buses should be free"
TAX = "The scheme would cost taxpayers millions, and shops would lose profit and cut wages and prices."


def said(report, format):
    return " ".join(report.render(format).split())


@pytest.mark.parametrize(("count", "total"), [(0, 5), (1, 1), (12, 40), (567, 1022)])
def test_intervals_are_wilsons(count, total):
    assert wilson(count, total) == pytest.approx(proportion_confint(count, total, method="wilson"), abs=1e-6)


@pytest.fixture(scope="module")
def compared():
    rows = [("18-24", FAIR)] * 30 + [("18-24", COST)] * 10 + [("5-17", COST)] * 3 + [("", FAIR)]
    return tp.map_arguments(pd.DataFrame(rows, columns=["Age band", "text"]), title=CLAIM, by="age band")


def test_groups_come_in_the_order_of_their_names_and_small_ones_are_marked(compared):
    record = json.loads(compared.render("jsonl"))
    assert [(each["group"], each["comments"], each["small"]) for each in record["by"]["groups"]] == [
        ("5-17", 3, True),
        ("18-24", 40, False),
        ("(blank)", 1, True),
    ]
    assert [each["groups"] for each in record["clusters"]] == [
        {"18-24": 30, "(blank)": 1},
        {"18-24": 10, "5-17": 3},
    ]
    con = next(x for x in record["by"]["shares"] if (x.get("stance"), x["group"]) == ("con", "18-24"))
    assert (con["comments"], con["of"], con["interval"]) == (10, 40, [con["low"] / 40, con["high"] / 40])
    row = next(csv.DictReader(io.StringIO(compared.render("csv"))))
    assert (row["comments from 18-24"], row["comments from 5-17"]) == ("30", "0")


@pytest.mark.parametrize("format", ["text", "md", "html"])
def test_every_format_compares_the_groups(compared, format):
    text = said(compared, format)
    assert [
        part in text for part in ("Groups by Age band", "5-17 (small)", "10 of 40", "may be nothing")
    ] == [True] * 4


@pytest.mark.parametrize(
    ("by", "cause"), [("age", "no column 'age'.*'code', 'text'"), ("code", "101 different")]
)
def test_a_column_that_gives_no_groups_is_refused(by, cause):
    with pytest.raises(tp.FramesError, match=cause):
        tp.summarize(pd.DataFrame({"code": range(101), "text": FAIR}), by=by)


@pytest.mark.parametrize("format", ["text", "md", "html"])
def test_a_summary_says_what_is_left_without_copies(format):
    text = said(tp.summarize(pd.DataFrame({"text": [TAX] * 25 + ["Lol."] * 4}), frames="economic"), format)
    assert [
        part in text for part in ("24 are copies", "25 comments matched", "without copies: 1 matched")
    ] == [True] * 3


def test_csv_and_json_count_a_frames_copies():
    report = tp.summarize(pd.DataFrame({"text": [TAX] * 25 + ["Lol."] * 4}), frames="economic")
    assert next(csv.DictReader(io.StringIO(report.render("csv"))))["frame_copies"] == "24"
    assert json.loads(report.render("jsonl"))["frames"][0]["copies"] == 24


def test_the_most_agreed_and_the_most_divisive_allow_for_how_few_voted():
    ballots = {"few": (3, 0), "many": (90, 10), "split": (567, 455), "tiny": (1, 1), "refused": (5, 95)}
    rows = [(name, f"{TAX} {name}"[-60:], 7, *votes) for name, votes in ballots.items()]
    report = tp.summarize(pd.DataFrame(rows, columns=["id", "text", "author", "agrees", "disagrees"]))
    votes = json.loads(report.render("jsonl"))["votes"]
    assert {key: [each["id"] for each in found] for key, found in votes.items()} == {
        "agreed": ["many"],
        "divisive": ["split"],
    }
    for format in ("text", "md", "html"):
        text = said(report, format)
        assert ("567 agree, 455 disagree" in text, "112 votes" in text) == (True, False)
        assert "author 7" in text


def minority(texts, votes, **options):
    report = tp.map_arguments(pd.DataFrame({"text": texts, "votes": votes}), **options)
    return [each["votes"] for each in json.loads(report.render("jsonl")).get("votes", {}).get("minority", ())]


def test_the_largest_point_is_not_in_the_minority_however_few_make_it():
    others = [f"Item{n} needs{n} thing{n}." for n in range(100)]
    assert minority([COST] * 4 + others, [500, 400, 300, 200, *[1] * 100]) == []
    assert minority([COST] * 2 + [FAIR] * 6 + others, [500, 1, 400, *[1] * 105]) == [500]


def test_a_side_that_is_barely_smaller_is_no_minority():
    assert minority([FAIR] * 10 + [COST] * 9, [*[1] * 18, 500], title=CLAIM) == []


def test_a_well_supported_point_of_the_smaller_side_is_shown_once():
    texts, votes = [*[FAIR] * 9, LETTER, COST, COST], [900, *[1] * 9, 500, 400]
    report = tp.map_arguments(pd.DataFrame({"text": texts, "votes": votes}), title=CLAIM)
    assert [each["votes"] for each in json.loads(report.render("jsonl"))["votes"]["minority"]] == [500]
    assert "500 votes · Con, a point with 2 comments matched" in said(report, "text")


def sizes(cells, question="Travel", **others):
    texts = [f"Buses help worker {n}." for n in range(len(cells))]
    source = pd.DataFrame({question: cells, **others, "text": texts})
    record = json.loads(tp.summarize(source, by=question, columns={"text": "text"}).render("jsonl"))
    return {each["group"]: each["comments"] for each in record["by"]["groups"]}


@pytest.mark.parametrize(
    "joined", ["{};{}", "{};{};", "{}, {}", "{},{}", "{} | {}", "{}\n{}", '["{}", "{}"]']
)
def test_each_ticked_option_is_a_group(joined):
    pairs = [joined.format(*pair) for pair in [("Car", "Bus"), ("Bus", "Walk"), ("Car", "Walk")]]
    assert sizes(["Car", "Bus", "Walk", *pairs]) == {"Bus": 3, "Car": 3, "Walk": 3}


def test_an_options_own_commas_stay():
    cells = [
        "Car",
        "Car, Walk, run or jog",
        "Walk, run or jog",
        "Rail (tram, train), Car",
        "Rail (tram, train)",
    ]
    assert sizes(cells) == {"Car": 3, "Rail (tram, train)": 2, "Walk, run or jog": 2}


def test_the_question_or_a_column_for_each_option_can_say_that_there_are_several():
    assert sizes(["Car", "Car, Taxi"], "How? Tick all that apply") == {"Car": 2, "Taxi": 1}
    ticks = {"Travel/By car": [1, 1], "Travel/On foot": [0, 1]}
    assert sizes(["By car", "By car On foot"], **ticks) == {"By car": 2, "On foot": 1}


@pytest.mark.parametrize(
    "cells",
    [
        ["Yes", "Yes, often", "Yes, rarely", "No", "No, never"],
        ["Leeds, UK", "York, UK", "Lyon, France"],
        ["£10,000-£20,000", "£20,000-£30,000", "£10,000", "£20,000"],
        ["North", "East", "North East"],
    ],
)
def test_a_single_choice_is_not_cut_up(cells):
    assert sizes(cells) == dict.fromkeys(cells, 1)


def test_each_by_is_compared(cli, tmp_path):
    rows = [["North", "18-24", survey.FAIR], ["North", "", survey.COST], ["South", "18-24", survey.SAFE]]
    source = survey.write(tmp_path / "s.csv", rows, ["Area", "Age", "text"])
    record = json.loads(cli("summarize", source, "--by", "area", "--by", "age", "--format", "jsonl")[1])
    assert [(each["group"], each["comments"]) for each in record["by"]["groups"]] == [
        ("Age: 18-24", 2),
        ("Age: (blank)", 1),
        ("Area: North", 2),
        ("Area: South", 1),
    ]


def test_a_groups_shares_are_also_given_without_copies():
    source = pd.DataFrame({"Area": "South", "text": [*[survey.LETTER] * 4, survey.COST]})
    report = tp.map_arguments(source, title="Buses should be free", by="Area")
    for format in ("text", "md", "html"):
        assert "1 of 2 matched, " in " ".join(report.render(format).split())
    con = next(x for x in json.loads(report.render("jsonl"))["by"]["shares"] if x.get("stance") == "con")
    assert (con["share"], con["without_copies"]["share"], con["without_copies"]["of"]) == (0.2, 0.5, 2)
