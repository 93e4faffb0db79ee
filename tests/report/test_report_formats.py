import csv
import io
import json
import re
import subprocess
import sys
from dataclasses import replace

import pytest
from made_summaries import HOSTILE, argument, debate, hostile
from markdown_it import MarkdownIt

from transformers_pt.core.errors import FramesError
from transformers_pt.report import Report
from transformers_pt.report.formats import FORMATS


def rows(summary):
    return list(csv.DictReader(io.StringIO(Report([summary]).render("csv"))))


def saying(text):
    section = replace(debate().sections[0], arguments=(argument("a", text),))
    return replace(debate(), sections=(section,))


def test_a_report_is_a_sequence_of_summaries():
    report = Report(iter([debate(), replace(debate(), k=9)]))
    assert (len(report), report[-1].k) == (2, 9)
    assert report[:1] == Report([debate()])
    assert str(report) == report.render("text")


def test_importing_loads_no_heavy_library():
    code = "import sys, transformers_pt.report; print({'pandas', 'numpy', 'jinja2'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize(
    ("name", "start"),
    [("r.txt", "Ban"), ("r.md", "# Ban"), ("r.HTML", "<!doc"), ("r.csv", "\ufeffdisc"), ("r.jsonl", '{"id"')],
)
def test_save_follows_the_suffix(tmp_path, name, start):
    Report([debate(), hostile()]).save(tmp_path / name)
    assert (tmp_path / name).read_text(encoding="utf-8").startswith(start)


@pytest.mark.parametrize(("format", "choices"), [(None, r"r\.pdf.*\.html"), ("pdf", "text, md, html")])
def test_an_unknown_format_lists_the_choices_and_writes_nothing(tmp_path, format, choices):
    with pytest.raises(FramesError, match=choices):
        Report([debate()]).save(tmp_path / "r.pdf", format)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("format", FORMATS)
def test_no_control_character_gets_through(format):
    output = Report([hostile()]).render(format)
    assert "window.ran" in output
    assert not re.search("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff]", output)


@pytest.mark.parametrize("format", ["text", "md", "html"])
def test_readers_are_told_what_was_left_out(format):
    output = " ".join(Report([debate()]).render(format).split())
    assert (
        "11 comments read, 8 kept, 3 dropped (deleted: 2, bot: 1). The source left out at least 7 more."
        in output
    )
    for fact in [
        "Few or none found: Morality.",
        "4 comments matched",
        "encoder: tiny",
        "Short.",
        "-3 votes",
    ]:
        assert fact in output


@pytest.mark.parametrize("format", ["text", "md", "html"])
def test_an_empty_untitled_discussion_says_so(format):
    empty = replace(debate(), discussion=replace(debate().discussion, title=""), sections=(), labels=())
    output = Report([empty]).render(format)
    assert "Untitled discussion (t)" in output
    assert "None of the frames was found" in output


def test_jsonl_holds_the_top_k_of_present_frames():
    record = json.loads(Report([debate()]).render("jsonl"))
    assert record["comments"] == {"read": 11, "kept": 8, "dropped": {"deleted": 2, "bot": 1}, "left_out": 7}
    frames = [(f["frame"], f["share"], [a["id"] for a in f["arguments"]]) for f in record["frames"]]
    assert frames == [("economic", 0.5, ["a", "b"]), ("health", 0.25, ["d"])]
    assert record["absent"] == ["morality"]
    assert record["frames"][0]["arguments"][0] == {
        "counted": True,
        "id": "a",
        "text": "> Buses are free.\n\nNo. Fares **cost** €2.",
        "score": 0.5,
        "url": "https://example.org/a",
        "author": "user_1",
        "votes": -3,
        "highlight": [23, 41],
        "parent": "p",
    }


def test_jsonl_is_verbatim_on_one_line():
    (line,) = Report([hostile(HOSTILE + "\u2028")]).render("jsonl").splitlines()
    first = json.loads(line)["frames"][0]["arguments"][0]
    assert (first["text"], first["score"]) == (HOSTILE + "\u2028", None)


def test_csv_has_a_row_an_argument_and_an_absent_frame():
    assert [
        (row["frame"], row["status"], row["rank"], row["id"], row["votes"]) for row in rows(debate())
    ] == [
        ("economic", "present", "1", "a", "-3"),
        ("economic", "present", "2", "b", ""),
        ("health", "present", "1", "d", ""),
        ("morality", "absent", "", "", ""),
    ]


@pytest.mark.parametrize("formula", ["=1+1", "+1", "-1+1", "@SUM(A1)", "\t=1", " \n=1"])
def test_csv_cells_are_not_formulas(formula):
    row = rows(hostile(formula))[0]
    columns = ["discussion", "title", "frame", "label", "id", "author", "highlight", "text", "parent"]
    assert {row[column] for column in columns} == {f"'{formula}"}


def test_csv_cells_fit_a_spreadsheet():
    text = rows(saying("😀" * 20_000))[0]["text"]
    assert len(text.encode("utf-16-le")) // 2 <= 32_767
    assert text.endswith("[cut to fit a spreadsheet cell]")


def test_text_wraps_wide_characters_to_the_terminal(monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    lines = str(Report([saying("車" * 90)])).splitlines()
    assert sum(line.count("車") for line in lines) == 90
    assert max(len(line) + line.count("車") for line in lines) == 40


def test_text_says_that_a_long_comment_was_cut():
    text = " ".join(str(Report([debate()])).split())
    assert "**Shops lose trade.**" in text
    assert "excerpt from 325 words" in text


def test_text_has_colour_only_on_a_terminal(monkeypatch, tmp_path):
    report = Report([debate()])
    assert "No. **Fares cost €2.**" in str(report)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert "No. \x1b[1;36mFares cost €2.\x1b[0m" in str(report)
    report.save(tmp_path / "r.txt")
    assert b"\x1b" not in (tmp_path / "r.txt").read_bytes()
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in str(report)


def test_markdown_has_the_highlight_in_bold_and_quotations_nested():
    page = MarkdownIt().render(Report([debate()]).render("md"))
    assert "<blockquote>\n<blockquote>\n<p>Buses are free.</p>\n</blockquote>" in page
    assert "<p>No. <strong>Fares cost €2.</strong></p>" in page


@pytest.mark.parametrize("text", [HOSTILE, "# a", "1. a", "- a", "a\n===", "\\# a", "&#35; a", "~~~ a"])
def test_markdown_from_users_stays_text(text):
    page = MarkdownIt().enable("table").render(Report([hostile(text)]).render("md"))
    tags = re.findall(r"<(\w+)", page)
    assert set(tags) <= {"h1", "h2", "p", "blockquote", "strong", "a", "hr"} | {
        *("table", "thead", "tbody", "tr", "th", "td")
    }
    assert [tags.count(tag) for tag in ("h1", "h2", "hr", "td")] == [1, 2, 1, 5]
    assert re.findall(r'href="(.{20})', page) == ["https://example.org/"]
