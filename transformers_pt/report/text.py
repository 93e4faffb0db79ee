"""Plain text for a terminal. A long comment is cut to the words around its highlight."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

import wcwidth

from transformers_pt.report import excerpts, prose, wording
from transformers_pt.report.safety import one_line, web_address
from transformers_pt.summary import Argument, Summary

_NARROWEST, _WIDEST = 24, 100
_BOLD, _DIM, _HIGHLIGHT = "1", "2", "1;36"
_BAR = 16


@dataclass(frozen=True)
class _Screen:
    width: int
    colour: bool

    def paint(self, text: str, style: str) -> str:
        return f"\x1b[{style}m{text}\x1b[0m" if self.colour and style else text

    def wrap(self, text: str, first: str = "", rest: str | None = None) -> list[str]:
        rest = " " * len(first) if rest is None else rest
        return wcwidth.wrap(text, self.width, initial_indent=first, subsequent_indent=rest)

    def say(self, text: str, style: str = "", first: str = "") -> list[str]:
        return self.wrap(self.paint(one_line(text), style), first)


def render(summaries: Sequence[Summary], *, width: int = 80, colour: bool = False) -> str:
    screen = _Screen(min(max(width, _NARROWEST), _WIDEST), colour)
    parts = ["\n".join(_summary(summary, screen)) for summary in summaries]
    return "\n\n\n".join(parts or [wording.NO_DISCUSSIONS]) + "\n"


def _summary(summary: Summary, screen: _Screen) -> Iterator[str]:
    yield from screen.say(wording.title(summary.discussion), _BOLD)
    yield "=" * screen.width
    yield from screen.say(wording.coverage(summary), _DIM)
    for warning in summary.warnings:
        yield from screen.say(warning, first="Warning: ")
    yield ""
    yield from _chart(summary, screen)
    for section in summary.sections:
        yield ""
        yield from screen.say(section.frame.label, _BOLD)
        yield "-" * screen.width
        for rank, argument in enumerate(section.arguments, 1):
            yield from _argument(argument, f"{rank:>2}. ", screen)
            yield ""
    yield from screen.say(wording.provenance(summary), _DIM)


def _chart(summary: Summary, screen: _Screen) -> Iterator[str]:
    most = max([1, *(section.comments for section in summary.sections)])
    room = min(_BAR, screen.width // 5)
    for section in summary.sections:
        bar = "#" * max(1, round(room * section.comments / most))
        label = f"{section.frame.label}: {wording.extent(section, summary)}"
        yield from screen.say(label, first=f"{bar:<{room}} ")
    yield from screen.say(wording.ESTIMATES if summary.sections else wording.NO_FRAMES, _DIM)
    if summary.absent:
        yield from screen.say(wording.absent(summary))


def _argument(argument: Argument, number: str, screen: _Screen) -> Iterator[str]:
    lines = prose.parse(argument.comment.text, argument.highlight)
    indent = " " * len(number)
    cut = excerpts.is_long(lines)
    for index, line in enumerate([excerpts.excerpt(lines)] if cut else lines):
        quote = "> " if line.quoted else ""
        yield from screen.wrap(_line(line, screen), (indent if index else number) + quote, indent + quote)
    note = f"excerpt from {wording.counted(prose.word_count(lines), 'word')}" if cut else ""
    if byline := " · ".join(filter(None, [wording.byline(argument.comment), note])):
        yield from screen.say(f"- {byline}", _DIM, indent)
    if url := web_address(argument.comment.url):
        yield indent + screen.paint(url, _DIM)  # unwrapped, so that it can be clicked


def _line(line: prose.Line, screen: _Screen) -> str:
    parts = [f"{line.bullet} "] if line.bullet else []
    for marked, runs in groupby(line.runs, lambda run: run.marked):
        text = "".join(run.plain for run in runs)
        if marked:
            text = screen.paint(text, _HIGHLIGHT) if screen.colour else f"**{text}**"
        parts.append(text)
    return "".join(parts)
