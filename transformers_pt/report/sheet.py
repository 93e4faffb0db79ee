"""The sheet of labels, to edit and give back: every input row with its labels."""

from collections.abc import Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from transformers_pt.core import sheet, written
from transformers_pt.core.argument_map import Point
from transformers_pt.core.codes import POINT
from transformers_pt.core.discussion import Comment, Discussion
from transformers_pt.core.labels import KEPT
from transformers_pt.core.summary import Result, map_of
from transformers_pt.report.safety import one_line


class Table(NamedTuple):
    header: list[str]
    rows: list[list[str]]
    #: Columns whose cells are text even where they look like numbers.
    texts: frozenset[str] = frozenset()
    #: The columns to fill in, with what a workbook shows beside their cells.
    hints: Mapping[str, str] = MappingProxyType({})
    #: Whether its texts are to be read in full.
    is_wrapped: bool = False


def _entries(results: Sequence[Result]) -> list[tuple[Comment, str, list[str]]]:
    """In the input's order. A respondent has a row for each question answered, or one if there is none."""
    entries = [entry for result in results for entry in _labelled(result)]
    answered = {(comment.row, comment.columns) for comment, *_ in entries}
    for discussion in (result.discussion for result in results):
        for other in discussion.other_rows:
            if other.withdrawn == "duplicate" or (other.row, other.columns) not in answered:
                answered.add((other.row, other.columns))
                entries.append((other, sheet.subject(discussion), ["", other.withdrawn or "", "", "", ""]))
    return sorted(entries, key=lambda entry: entry[0].row or 0)


def size(discussions: Sequence[Discussion]) -> tuple[int, int]:
    """The fewest rows and the most columns that their sheet of labels can have."""
    names = {name for each in discussions for first in each.comments[:1] for name in sheet.own_cells(first)}
    return sum(len(each.comments) for each in discussions), len(names) + len(sheet.OUR_COLUMNS)


def labels(results: Sequence[Result]) -> Table:
    discussions, entries = [result.discussion for result in results], _entries(results)
    own = [sheet.own_cells(comment) for comment, *_ in entries]
    header = list(dict.fromkeys(name for cells in own for name in cells))
    is_marked = any(map(sheet.is_part, discussions)) or (
        len(discussions) > 1 and not all(each.roles.keys() & {"discussion", "title"} for each in discussions)
    )
    is_numbered = is_marked and any(sheet.column_of("id", each) is None for each in discussions)
    rows = [
        [
            *(cells.get(name, "") for name in header),
            *[comment.id] * is_numbered,
            *[subject] * is_marked,
            *labelled,
        ]
        for cells, (comment, subject, labelled) in zip(own, entries, strict=True)
    ]
    texts = {sheet.column_of(role, each) or "" for each in discussions for role in ("text", "id", "parent")}
    ours = [*[sheet.NUMBER] * is_numbered, *[sheet.SUBJECT] * is_marked, sheet.WRITTEN, *sheet.LABELS]
    return Table([*header, *ours], rows, frozenset({*texts, *ours}))


def _labelled(result: Result) -> Iterator[tuple[Comment, str, list[str]]]:
    found = map_of(result)
    shown = {point.cluster: wording_of(point) for point in found.points} if found else {}
    codes = enumerate(each for each in result.codes if each.kind == POINT)
    points = {cluster: (shown.get(cluster, code.label), code.id) for cluster, code in codes}
    subject = sheet.subject(result.discussion)
    for label in result.labels:
        frames = sheet.FRAME_SEPARATOR.join(label.frames)
        made = sheet.POINT_SEPARATOR.join(shown[cluster] for cluster in label.points)
        status = sheet.UNANSWERED if label.is_unanswered and label.status == KEPT else label.status
        yield label.comment, subject, [written.cell(label, points), status, label.stance or "", frames, made]


def wording_of(point: Point) -> str:
    return one_line(point.text).replace("|", "/")
