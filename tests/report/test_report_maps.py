import csv
import io
from dataclasses import replace

import pytest
from made_summaries import debate, debate_map, hostile_map
from markdown_it import MarkdownIt

from transformers_pt.report import Report


def table(result):
    return list(csv.DictReader(io.StringIO(Report([result]).render("csv"))))


@pytest.mark.parametrize("format", ["text", "md", "html"])
def test_a_map_reads_from_claim_to_side_to_frame_to_cluster(format):
    rest = Report([debate_map()]).render(format)
    parts = [
        "Claim: Ban cars",
        "10 sentences: 6 kept as arguments, 4 dropped",
        "Pro: 5 arguments",
        "Economic",
    ]
    for part in [*parts, "Walkers", "2 arguments in 1 comment", "Con: 1 argument", "Fares cost €2."]:
        _, found, rest = rest.partition(part)
        assert found, part


def test_text_counts_the_clusters_that_it_leaves_out_and_markdown_has_them_all():
    text, markdown = (Report([debate_map()]).render(format) for format in ("text", "md"))
    assert "and 1 more cluster" in text
    assert "Land is freed" not in text
    assert "\n> Land is freed.\n" in markdown  # the bold type that it opens is closed in another sentence


def test_csv_has_a_row_a_sentence():
    rows = [
        (r["stance"], r["cluster"], r["cluster_size"], r["central"], r["text"]) for r in table(debate_map())
    ]
    assert rows[:2] == [
        ("pro", "1", "2", "1", "Walkers **spend** more."),
        ("pro", "1", "2", "0", "Footfall rises."),
    ]
    assert rows[5:] == [("con", "5", "1", "1", "Fares cost €2.")]


def test_a_summary_with_a_map_sorts_its_entries_by_side():
    summary = replace(debate(), map=debate_map())
    assert [(row["id"], row["stance"]) for row in table(summary)] == [
        ("a", "con"),
        ("b", "pro"),
        ("d", "unclear"),
        ("", ""),
    ]
    text = Report([summary]).render("text")
    places = [text.index(part) for part in ("Pro:\n 2. ", "Con:\n 1. ", "Unclear:\n 1. ", "Argument map")]
    assert places == sorted(places)


def test_hostile_sentences_stay_text():
    report = Report([hostile_map()])
    page = MarkdownIt("commonmark").render(report.render("md"))
    assert not any(tag in page for tag in ("<script", "<img", "<a ", "<b>"))
    assert "\x1b" not in report.render("text")
    assert table(hostile_map())[0]["text"].startswith("'=1+1")
