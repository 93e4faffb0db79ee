"""Markdown. What users wrote is escaped, and the only bold type in a comment is its highlight."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, groupby

from transformers_pt.core.argument_map import ArgumentMap, Point
from transformers_pt.core.discussion import Comment
from transformers_pt.core.headline import Headline
from transformers_pt.core.summary import Result, Summary, map_of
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
from transformers_pt.report.safety import one_line, web_address

_UNPLACED = 10  # comments; the page and the tables have every one
_SPECIAL = re.compile(r"[\\`*_\[\]#|~${}]")
_BLOCK_START = re.compile(r"^(?:\d+(?=[.)])|(?=[-+=]))")
# Entities, since not every dialect lets a backslash escape these.
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


def render(results: Sequence[Result]) -> str:
    results, top = published(results), headline.shared(results)
    opening = [f"# {_text(headline.title(results))}", *_headline(top)] if top else []
    blocks = [*filter(None, chain(opening, *map(_result, results, headline.own(results))))]
    return "\n\n".join(blocks or [wording.NO_DISCUSSIONS]) + "\n"


def _headline(top: Headline | None) -> Iterator[str]:
    if top:
        yield f"**{_text(headline.opening(top))}**"
        yield "\n".join(f"- {_text(headline.line(row, top))}" for row in headline.rows(top))
        yield _text(headline.note(top))


def _result(result: Result, top: Headline | None) -> Iterator[str]:
    discussion = result.discussion
    yield f"# {_text(wording.title(discussion))}"
    yield _credit(discussion.author or "", discussion.url)
    yield _quotation(prose.of_post(discussion))
    yield _text(wording.coverage(result))
    yield from (f"**Warning:** {_text(warning)}" for warning in result.warnings)
    yield from _headline(top)
    yield _text(wording.headcount(result))
    yield _text(ranges.basis(result))
    if found := map_of(result):
        yield from _map(found)
    parts = [_frames(result), _subjects(result)]
    yield from chain(*(parts[::-1] if subject_wording.come_first(result) else parts))
    for key, comments in wording.voted(result).items():
        yield from (f"## {wording.VOTED[key][0]}", wording.VOTED[key][1])
        yield from _comments(comments, found if key == "minority" else None)
    yield from _groups(result)
    if isinstance(result, Summary):
        yield from _sections(result)
    if found and found.unplaced:
        listed = wording.quotable(found.unplaced)
        yield from (f"## {map_wording.unplaced(found)}", *_comments(listed[:_UNPLACED]))
        yield f"and {len(listed) - _UNPLACED:,} more" if listed[_UNPLACED:] else ""
    yield "---"
    yield _text(wording.provenance(result))


def _frames(result: Result) -> Iterator[str]:
    if subject_wording.replace_frames(result):
        return
    yield f"## {wording.kind(result).capitalize()}s" if map_of(result) or result.subjects else ""
    rows = [(frame.label, ranges.phrase(result, "frame", frame.id)) for frame, _ in result.present]
    yield _table([wording.kind(result).capitalize(), "Discussed in"], rows) if rows else ""
    yield _text(wording.framing(result))
    yield _text(wording.absent(result))


def _subjects(result: Result) -> Iterator[str]:
    """In a map, each subject that has points gets a section. The rest share a table."""
    entries, found = subject_wording.entries(result), map_of(result)
    sizes = {x.subject: ranges.phrase(result, subject_wording.kind(result), x.subject.id) for x in entries}
    if entries:
        yield from (f"## {subject_wording.heading(result)}", _text(subject_wording.coverage(result)))
    own = [x for at, x in enumerate(entries) if x.points or (found and at < subject_wording.FIRST_SUBJECTS)]
    for each in own:
        yield from (f"### {_text(each.subject.label)}", _text(sizes[each.subject]))
        yield _points(each.points, found) if found and each.points else _text(_example(each, result))
    if rows := [(x.subject.label, sizes[x.subject], _example(x, result)) for x in entries if x not in own]:
        yield "### Smaller subjects" if own else ""
        yield _table(["Subject", "Discussed in", "For example"], rows)
    if found and (others := subject_wording.others(result)):
        yield from (f"## {subject_wording.OTHERS}", _points(others, found))


def _example(entry: subject_wording.Entry, result: Result) -> str:
    if entry.lead:
        return f"“{entry.quote}” (comment {entry.lead.id})"
    return wording.ALL_CONFIDENTIAL if result.subjects else ""


def _groups(result: Result) -> Iterator[str]:
    if blocks := comparison.blocks(result):
        yield from (f"## {_text(comparison.heading(result))}", _text(comparison.notes(result)))
    for heading, items in blocks.items():
        rows = [[item.name, *map(comparison.phrase, item.shares)] for item in items]
        yield _table([heading, *(comparison.name(each.group) for each in items[0].shares)], rows)


def _sections(summary: Summary) -> Iterator[str]:
    for section in summary.sections:
        yield f"## {_text(section.frame.label)}"
        yield _text(section.frame.description)
        for side, entries in wording.by_side(section.arguments, summary).items():
            yield side and f"### {side.capitalize()}"
            yield side and wording.on_side(section, side, summary)
            yield "" if entries else wording.no_entries(section, side, summary)
            for rank, argument in entries:
                yield f"{rank}\\. {_credit(wording.placed(argument), argument.comment.url)}"
                yield _quotation(prose.of_comment(argument.comment, argument.highlight))


def _map(map: ArgumentMap) -> Iterator[str]:
    yield _text(map_wording.claim(map))
    yield "\n".join(f"- {name}: {map_wording.side(map, x)}" for x, name, _ in map_wording.split(map))
    yield _text(f"{map_wording.stances(map)} {map_wording.coverage(map)}")
    for side, points in map_wording.main_points(map).items():
        yield (heading := map_wording.sides(map)[side]) and f"## {heading}"
        yield _points(points, map, in_outline=False) or map_wording.NO_POINTS
        yield map_wording.below(map, side)


def _points(points: Sequence[Point], map: ArgumentMap, in_outline: bool = True) -> str:
    items = []
    for point in points:
        mark = map_wording.mark(point) * in_outline
        credit = _credit(
            map_wording.credit(point, map, in_outline), point.quoted.comment.url if point.quoted else None
        )
        items.append(f"- {mark and f'*{mark}:* '}{_line(excerpts.headline(point))}\n\n  {credit}")
    return "\n\n".join(items)


def _comments(comments: Sequence[Comment], minority_in: ArgumentMap | None = None) -> Iterator[str]:
    for comment in comments:
        yield _quotation([excerpts.gist(comment, minority_in)])
        yield _credit(map_wording.source(comment, minority_in), comment.url)


def _table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    first, *rest = (f"| {' | '.join(map(_text, row))} |" for row in (header, *rows))
    return "\n".join([first, "| --- " * len(header) + "|", *rest])


def _credit(byline: str, url: str | None) -> str:
    address = web_address(url)
    return " · ".join(filter(None, [_text(byline), address and f"[source]({address})"]))


def _quotation(lines: Sequence[prose.Line]) -> str:
    return "\n>\n".join(
        "> " * (1 + line.quoted) + "&emsp;&emsp;" * line.indent + _line(line) for line in lines
    )


def _line(line: prose.Line) -> str:
    parts = [f"{line.bullet} "] if line.bullet else []
    for marked, runs in groupby(line.runs, lambda run: run.marked):
        text = "".join(map(_run, runs))
        # Marks that follow a stop close only before a space, and Chinese has none between sentences.
        gap = " " if marked and text.endswith(tuple("。！？」』）")) else ""
        parts.append(_between("**", text) + gap if marked else text)
    return _no_block("".join(parts).strip())


def _run(run: prose.Run) -> str:
    text = _escape(run.text)
    if "s" in run.styles:  # struck-out words say the opposite of plain ones
        text = _between("~~", text)
    return f"{text} ({_escape(run.url)})" if run.url and not run.url.endswith(run.text) else text


def _between(mark: str, text: str) -> str:
    """Emphasis takes no space just inside its marks."""
    core = text.strip()
    return text.replace(core, f"{mark}{core}{mark}", 1) if core else text


def _text(text: str) -> str:
    return _no_block(_escape(one_line(text)))


def _escape(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", text).translate(_ENTITIES)


def _no_block(line: str) -> str:
    return _BLOCK_START.sub(r"\g<0>\\", line)
