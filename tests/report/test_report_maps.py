import csv
import io
from dataclasses import replace

import pytest
from made_summaries import debate_map, hostile_map, sided_debate
from markdown_it import MarkdownIt

from transformers_pt.report import Report


def table(result):
    return list(csv.DictReader(io.StringIO(Report([result]).render("csv"))))


@pytest.mark.parametrize("format", ["text", "md"])
def test_a_map_reads_from_the_split_to_the_points_to_what_is_left(format):
    rest = " ".join(Report([debate_map()]).render(format).split())
    split = ["Claim: Ban cars", "Pro", "4 people, 5 comments", "Con", "2 people", "Takes no side", "1 person"]
    points = [
        "The 3 points match 7 of 8 comments",
        "Points for",
        "Walkers",
        "2 people, 3 comments matched; likely",
        "· Economic",
    ]
    for part in [
        *split,
        *points,
        "Points against",
        "Fares cost €2.",
        "In no point: 1 comment",
        "Nice",
        "comment d · by user",
    ]:
        _, found, rest = rest.partition(part)
        assert found, part


def test_text_counts_the_points_that_it_leaves_out_and_markdown_has_them_all():
    first, last, _ = debate_map().points
    many = replace(debate_map(), points=(*(replace(first, cluster=at) for at in range(2, 12)), last))
    text, markdown = (Report([many]).render(format) for format in ("text", "md"))
    assert "and 5 more points" in text
    assert "Land is freed" not in text
    assert (
        "- *For:* Land is freed.\n" in markdown
    )  # the bold type that it opens is closed in another sentence


def test_csv_has_a_row_a_sentence():
    columns = ("stance", "cluster", "cluster_size", "central", "text", "point_people", "comment_stance")
    rows = [tuple(map(row.get, columns)) for row in table(debate_map())]
    assert rows[:2] == [
        ("pro", "0", "3", "1", "Walkers **spend** more.", "2", "pro"),
        ("pro", "0", "3", "0", "Footfall rises.", "2", "pro"),
    ]
    assert rows[7:] == [("unclear", "3", "1", "1", "Nice weather.", "", "none")]


def test_a_summary_with_a_map_sorts_its_entries_by_side():
    summary = sided_debate()
    assert [(row["id"], row["stance"]) for row in table(summary)] == [
        ("b", "pro"),
        ("a", "con"),
        ("d", "unclear"),
        ("", ""),
    ]
    text = Report([summary]).render("text")
    places = [
        text.index(part)
        for part in (
            "Points for",
            "Frames",
            "Pro: 2 comments matched\n 1. ",
            "Con: 1 comment matched\n 1. ",
            "Unclear: 2 comments matched\n 1. ",
        )
    ]
    assert places == sorted(places)


def test_hostile_sentences_stay_text():
    report = Report([hostile_map()])
    page = MarkdownIt("commonmark").render(report.render("md"))
    assert not any(tag in page for tag in ("<script", "<img", "<a ", "<b>"))
    assert "\x1b" not in report.render("text")
    assert table(hostile_map())[0]["text"].startswith("'=1+1")
