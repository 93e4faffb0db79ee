"""What reaches standard output and standard error when they are not a terminal."""

import io
import re
import sys

import pandas as pd
import pytest
import wcwidth

import transformers_pt as tp
from transformers_pt.cli import main
from transformers_pt.system import progress

MONEY = "of the budget goes on tax, costs and *wages* for taxpayers."


def test_redirected_csv_has_single_line_ends_on_windows(monkeypatch):
    windows = io.TextIOWrapper(io.BytesIO(), newline="\r\n")
    monkeypatch.setattr(sys, "stdout", windows)
    assert main(["summarize", "--sample", "--format", "csv", "-k", "1"]) == 0
    written = windows.buffer.getvalue()
    assert (written.endswith(b"\r\n"), b"\r\r" in written) == (True, False)


def test_nested_progress_is_plain_lines_in_a_log(monkeypatch, capsys):
    monkeypatch.setattr(progress, "_DELAY", 0)
    for _ in progress.progress(range(2), "Outer"):
        list(progress.progress(range(2), "Inner"))
    log = capsys.readouterr().err
    assert [line.partition(":")[0] for line in log.split("\n")] == ["Outer", "Inner", "Inner", ""]
    assert not {"\r", "\x1b"} & set(log)


def test_a_job_has_one_bar(monkeypatch, capsys):
    monkeypatch.setattr(progress, "_DELAY", 0.001)
    monkeypatch.setattr(progress, "_LOG_INTERVAL", 0)
    tp.map_arguments(pd.DataFrame({"text": [MONEY, "Buses are fair."]}), title="The budget is fair")
    lines = capsys.readouterr().err.splitlines()
    assert {line.partition(":")[0] for line in lines} >= {"Reading the comments", "Finding points"}
    shares = [int(re.fullmatch(r"\D*(\d+)% \[\d+:\d+\]", line)[1]) for line in lines]
    assert (shares, shares[-1]) == (sorted(shares), 100)
    assert next(line for line in lines if "points" in line).startswith("Finding points: 49%")


def test_a_server_can_watch_a_job_of_several_discussions(monkeypatch, capsys):
    monkeypatch.setattr(progress, "_DELAY", 0)
    heard = []
    small, large = (
        tp.Discussion(name, comments=tuple(tp.Comment(str(n), f"{n} {MONEY}") for n in range(size)))
        for name, size in (("a", 1), ("b", 3))
    )
    with progress.watching(lambda label, done: heard.append((label, done))):
        tp.summarize([small, large])
    shares = [done for _, done in heard]
    assert (shares, shares[-1], capsys.readouterr().err) == (sorted(shares), 1, "")
    assert ("Discussion 2 of 2: Reading the comments", 1 / 4) in heard


def test_a_very_long_word_is_not_wrapped_whole(monkeypatch):
    longest, wrap = [], wcwidth.wrap

    def watched(text, *arguments, **options):
        longest.append(max(map(len, text.split()), default=0))
        return wrap(text, *arguments, **options)

    report = tp.map_arguments(pd.DataFrame({"text": ["ж" * 3000] * 2}), title="ю" * 3000)
    monkeypatch.setattr(wcwidth, "wrap", watched)
    assert str(report).count("ю") >= 3000
    assert max(longest) < 500


@pytest.mark.parametrize("make", [tp.summarize, tp.map_arguments])
@pytest.mark.parametrize("opening", [">50%", "- 20%"])
def test_plain_text_is_shown_as_typed(make, opening):
    comments = tuple(tp.Comment(name, f"{opening} {MONEY}", plain=True) for name in "ab")
    report = make(tp.Discussion("d", "The budget is fair", comments=comments))
    assert f"{opening} {MONEY}" in " ".join(str(report).split())
    assert f"{opening.replace('>', '&gt;')} {MONEY}" in report.render("html")
    assert f"{opening.replace('>', '&gt;')} of the budget" in report.render("md")
