"""The part of a long comment that is shown first: the highlight and the words around it."""

from collections.abc import Sequence
from dataclasses import replace

from transformers_pt.core.argument_map import ArgumentMap, Point, Sentence
from transformers_pt.core.discussion import Comment
from transformers_pt.report.prose import QUOTED, Line, Run, parse
from transformers_pt.report.safety import one_line

_LONG_CHARACTERS = 600
_LONG_LINES = 6


def is_long(lines: Sequence[Line]) -> bool:
    return len(lines) > _LONG_LINES or sum(len(line.text) for line in lines) > _LONG_CHARACTERS


def excerpt(lines: Sequence[Line], size: int = 340) -> Line:
    """The whole highlight, with context up to `size` characters; with no highlight, the author's opening."""
    own = [line for line in lines if not line.quoted or any(run.marked for run in line.runs)] or lines
    runs = _joined(own, lines)
    marked = [index for index, run in enumerate(runs) if run.marked]
    first, last = (marked[0], marked[-1] + 1) if marked else (0, 0)
    room = max(0, size - sum(len(run.text) for run in runs[first:last]))
    before = _clip(runs[:first], room // 3, from_end=True)
    after = _clip(runs[last:], room - sum(len(run.text) for run in before))
    return Line((*before, *runs[first:last], *after), QUOTED if all(line.quoted for line in own) else ())


def lead(lines: Sequence[Line], size: int = 260) -> str:
    """The highlighted sentence alone, or failing that the opening, cut to `size` characters."""
    runs = excerpt(lines, size).runs
    marked = [index for index, run in enumerate(runs) if run.marked]
    shown = _clip(runs[marked[0] : marked[-1] + 1], size) if marked else runs
    return "".join(run.plain for run in shown).strip()


def alone(sentence: Sentence) -> Line:
    """A sentence of a map without its comment. Markup that it opens or closes, but not both, is left off."""
    lines = parse(sentence.text, (0, len(sentence.text)), sentence.comment.plain)
    marked = [replace(line, runs=tuple(run for run in line.runs if run.marked)) for line in lines]
    return Line(tuple(replace(run, marked=False) for run in _joined(marked, marked)))


def headline(point: Point) -> Line:
    return alone(point.quoted) if point.quoted else Line((Run(one_line(point.text)),))


def gist(comment: Comment, map: ArgumentMap | None = None) -> Line:
    """A comment's opening or, with a map, the words around the sentence that makes its rarest point."""
    point = map.rarest_point(comment) if map else None
    span = next(each.span for each in point.sentences if each.comment.id == comment.id) if point else None
    return excerpt(parse(comment.text, span, comment.plain), 260)


def _joined(shown: Sequence[Line], lines: Sequence[Line]) -> list[Run]:
    """One run of text, with an ellipsis where a quotation was taken from between two lines."""
    wanted = {id(line) for line in shown}
    runs: list[Run] = []
    gap = " "
    for line in lines:
        if id(line) in wanted:
            runs += [Run(gap), *line.runs] if runs else line.runs
        gap = " " if id(line) in wanted else " … "
    return runs


def _clip(runs: Sequence[Run], room: int, *, from_end: bool = False) -> list[Run]:
    """As many whole words as fit, with an ellipsis at the cut."""
    step = -1 if from_end else 1
    kept: list[Run] = []
    for run in runs[::step]:
        if len(run.text) > room:
            part = run.text[::step][:room]
            words = part.rpartition(" ")[0] if " " in part or kept else part
            kept += [replace(run, text=words[::step]), Run("\xa0…"[::step])]
            break
        kept.append(run)
        room -= len(run.text)
    return [run for run in kept[::step] if run.text]
