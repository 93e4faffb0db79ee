"""Plain text for a terminal. A long comment is cut to the words around its highlight."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, groupby

import wcwidth

from transformers_pt.core.argument_map import ArgumentMap, Point
from transformers_pt.core.codes import Code
from transformers_pt.core.discussion import Comment
from transformers_pt.core.headline import SIDE, Headline
from transformers_pt.core.summary import Argument, Result, Summary, map_of
from transformers_pt.report import (
    comparison,
    excerpts,
    headline,
    map_wording,
    prose,
    ranges,
    subject_wording,
    wording,
)
from transformers_pt.report.publishing import published
from transformers_pt.report.safety import breakable, one_line, web_address

_NARROWEST, _WIDEST = 24, 100
_BOLD, _DIM, _HIGHLIGHT = "1", "2", "1;36"
_BAR = 16
_POINTS, _UNPLACED = 10, 5  # per side in a comparison of groups, and in all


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
        return self.wrap(self.paint(breakable(one_line(text)), style), first)

    def heading(self, text: str) -> list[str]:
        return ["", *self.say(text, _BOLD), "-" * self.width]

    def bar(self, low: float, _: float, high: float) -> str:
        """Solid up to the low end of a range, and dashed from there to the high end."""
        room = min(_BAR, self.width // 5)
        return f"{'#' * max(low > 0, round(room * low)):-<{round(room * high)}}".ljust(room + 1)


def render(results: Sequence[Result], *, width: int = 80, colour: bool = False) -> str:
    screen = _Screen(min(max(width, _NARROWEST), _WIDEST), colour)
    results, top = published(results), headline.shared(results)
    parts = ["\n".join(_result(*each, screen)) for each in zip(results, headline.own(results), strict=True)]
    if top:
        title = screen.say(headline.title(results), _BOLD)
        parts.insert(0, "\n".join([*title, "=" * screen.width, *_headline(top, screen)]))
    return "\n\n\n".join(parts or [wording.NO_DISCUSSIONS]) + "\n"


def _headline(top: Headline, screen: _Screen) -> Iterator[str]:
    yield from ["", *screen.say(headline.opening(top), _BOLD)]
    for row in headline.rows(top):
        yield from screen.say(headline.line(row, top), first=screen.bar(row.share, row.share, row.share))
    yield from screen.say(headline.note(top), _DIM)


def _result(result: Result, top: Headline | None, screen: _Screen) -> Iterator[str]:
    yield from screen.say(wording.title(result.discussion), _BOLD)
    yield "=" * screen.width
    yield from screen.say(wording.coverage(result), _DIM)
    for warning in result.warnings:
        yield from screen.say(warning, first="Warning: ")
    yield from _headline(top, screen) if top else ()
    yield from ["", *screen.say(wording.headcount(result), _BOLD)]
    yield from screen.say(ranges.basis(result), _DIM)
    if found := map_of(result):
        yield from _map(found, screen)
    parts = [_chart(result, screen), _subjects(result, screen)]
    yield from chain(*(parts[::-1] if subject_wording.come_first(result) else parts))
    for key, comments in wording.voted(result).items():
        yield from screen.heading(wording.VOTED[key][0])
        yield from _comments(comments, screen, found if key == "minority" else None)
    yield from _groups(result, screen) if result.by != SIDE else ()  # each point has its sides' shares
    if isinstance(result, Summary):
        yield from _sections(result, screen)
    if found and found.unplaced:
        yield from screen.heading(map_wording.unplaced(found))
        listed = wording.quotable(found.unplaced)
        yield from _comments(listed[:_UNPLACED], screen)
        if others := listed[_UNPLACED:]:
            yield from screen.say(f"and {len(others):,} more", _DIM, "  ")
    yield from ["", *screen.say(wording.provenance(result), _DIM)]


def _sections(summary: Summary, screen: _Screen) -> Iterator[str]:
    for section in summary.sections:
        yield from screen.heading(section.frame.label)
        for at, (side, entries) in enumerate(wording.by_side(section.arguments, summary).items()):
            if side:
                size = wording.on_side(section, side, summary)
                yield from [*[""] * bool(at), *screen.say(f"{side.capitalize()}: {size}", _BOLD)]
            if not entries:
                yield from screen.say(wording.no_entries(section, side, summary), _DIM, "    ")
            for rank, argument in entries:
                yield from [*[""] * (rank > 1), *_argument(argument, f"{rank:>2}. ", screen)]


def _map(map: ArgumentMap, screen: _Screen) -> Iterator[str]:
    yield from ["", *screen.say(map_wording.claim(map), _BOLD)]
    for stance, name, _ in map_wording.split(map):
        yield from screen.say(f"{name}: {map_wording.side(map, stance)}", first="  ")
    yield from screen.say(f"{map_wording.stances(map)} {map_wording.coverage(map)}", _DIM)
    for side, points in map_wording.main_points(map).items():
        yield from screen.heading(heading) if (heading := map_wording.sides(map)[side]) else [""]
        for point in points:
            yield from _point(point, map, screen)
        yield from screen.say(map_wording.below(map, side) if points else map_wording.NO_POINTS, _DIM, "  ")


def _point(point: Point, map: ArgumentMap, screen: _Screen, in_outline: bool = False) -> Iterator[str]:
    mark = map_wording.mark(point) * in_outline
    yield from screen.wrap(
        (mark and screen.paint(f"{mark}: ", _BOLD)) + _line(excerpts.headline(point), screen), "  * "
    )
    yield from screen.say(f"- {map_wording.credit(point, map, in_outline)}", _DIM, "    ")


def _points(points: Sequence[Point], result: Result, screen: _Screen) -> Iterator[str]:
    """Those under one subject."""
    if found := map_of(result):
        for point in points[: subject_wording.FIRST_POINTS]:
            yield from _point(point, found, screen, in_outline=True)
    if rest := points[subject_wording.FIRST_POINTS :]:
        yield from screen.say(f"and {wording.counted(len(rest), 'more point')}", _DIM, "  ")


def _comments(
    comments: Sequence[Comment], screen: _Screen, minority_in: ArgumentMap | None = None
) -> Iterator[str]:
    for comment in comments:
        yield from screen.wrap(_line(excerpts.gist(comment, minority_in), screen), "  * ")
        yield from screen.say(f"- {map_wording.source(comment, minority_in)}", _DIM, "    ")


def _chart(result: Result, screen: _Screen) -> Iterator[str]:
    if subject_wording.replace_frames(result):
        return
    yield from screen.heading(f"{wording.kind(result).capitalize()}s")
    yield from _bars(result, "frame", [frame for frame, _ in result.present], screen)
    yield from screen.say(wording.framing(result), _DIM)
    yield from screen.say(wording.absent(result))


def _bars(result: Result, kind: str, codes: Sequence[Code], screen: _Screen) -> Iterator[str]:
    most = ranges.scale(result, kind)
    for code in codes:
        bar = screen.bar(*ranges.ends(result.figures.of(kind, code.id), most))
        yield from screen.say(f"{code.label}: {ranges.phrase(result, kind, code.id)}", first=bar)


def _subjects(result: Result, screen: _Screen) -> Iterator[str]:
    entries, kind = subject_wording.entries(result), subject_wording.kind(result)
    first, rest = entries[: subject_wording.FIRST_SUBJECTS], entries[subject_wording.FIRST_SUBJECTS :]
    if entries:
        yield from screen.heading(subject_wording.heading(result))
    for each in first:
        yield from _bars(result, kind, [each.subject], screen)
        if map_of(result):
            example = f"For example: “{each.quote}” (comment {each.lead.id})" if each.lead else ""
            yield from (
                _points(each.points, result, screen) if each.points else screen.say(example, _DIM, "  ")
            )
            yield ""
    if rest:
        listed = (f"{each.subject.label} ({ranges.brief(result, kind, each.subject.id)})" for each in rest)
        yield from screen.say(f"{subject_wording.smaller(rest)}: {'; '.join(listed)}.")
    if entries:
        yield from screen.say(subject_wording.coverage(result), _DIM)
    if others := subject_wording.others(result):
        yield from [*screen.heading(subject_wording.OTHERS), *_points(others, result, screen)]


def _groups(result: Result, screen: _Screen) -> Iterator[str]:
    if blocks := comparison.blocks(result, _POINTS):
        yield from screen.heading(comparison.heading(result))
        yield from screen.say(comparison.notes(result), _DIM)
    for heading, items in blocks.items():
        yield from ["", *screen.say(f"{heading}:", _BOLD)]
        for item in items:
            yield from screen.say(item.name, first="  * ")
            for share in item.shares:
                label = f"{comparison.name(share.group)}: {comparison.phrase(share)}"
                yield from screen.say(label, first=f"    {screen.bar(*ranges.ends(share.estimate))}")


def _argument(argument: Argument, number: str, screen: _Screen) -> Iterator[str]:
    lines = prose.of_comment(argument.comment, argument.highlight)
    indent = " " * len(number)
    cut = excerpts.is_long(lines)
    for index, line in enumerate([excerpts.excerpt(lines)] if cut else lines):
        quote = ("> " * line.quoted + "  " * line.indent)[: screen.width // 3]
        yield from screen.wrap(_line(line, screen), (indent if index else number) + quote, indent + quote)
    note = f"excerpt from {wording.counted(prose.word_count(lines), 'word')}" if cut else ""
    yield from screen.say("- " + " · ".join(filter(None, [wording.placed(argument), note])), _DIM, indent)
    if url := web_address(argument.comment.url):
        yield indent + screen.paint(url, _DIM)  # unwrapped, so that it can be clicked


def _line(line: prose.Line, screen: _Screen) -> str:
    parts = [f"{line.bullet} "] if line.bullet else []
    for marked, runs in groupby(line.runs, lambda run: run.marked):
        text = breakable("".join(run.plain for run in runs))
        if marked:
            text = screen.paint(text, _HIGHLIGHT) if screen.colour else f"**{text}**"
        parts.append(text)
    return "".join(parts)
