"""CSV: a row an argument, and a row with no comment for each frame that is absent."""

import csv
import io
from collections.abc import Iterator, Sequence

from transformers_pt.report import wording
from transformers_pt.report.safety import printable
from transformers_pt.summary import Argument, Summary

_COLUMNS = (
    *("discussion", "title", "frame", "label", "status", "frame_comments", "share"),
    *("rank", "id", "author", "votes", "highlight", "text", "url", "parent", "score", "pipeline"),
)
_FORMULA_STARTS = tuple("=+-@＝＋－＠")
#: Excel spills what is past 32,767 UTF-16 units into new rows, where it could start a formula.
_CELL_BYTES = 2 * 32_700


def render(summaries: Sequence[Summary]) -> str:
    table = io.StringIO()
    writer = csv.DictWriter(table, _COLUMNS)
    writer.writeheader()
    for summary in summaries:
        discussion = summary.discussion
        common = {"discussion": discussion.id, "title": discussion.title, "pipeline": summary.pipeline}
        for row in _rows(summary):
            writer.writerow({column: _cell(value) for column, value in {**common, **row}.items()})
    return table.getvalue()


def _rows(summary: Summary) -> Iterator[dict[str, object]]:
    for section in summary.sections:
        frame = {
            "frame": section.frame.id,
            "label": section.frame.label,
            "status": "present",
            "frame_comments": section.comments,
            "share": round(wording.share(section, summary), 4),
        }
        for rank, argument in enumerate(section.arguments, 1):
            yield {**frame, "rank": rank, **_argument(argument)}
    for absent in summary.absent:
        yield {"frame": absent.id, "label": absent.label, "status": "absent"}


def _argument(argument: Argument) -> dict[str, object]:
    comment = argument.comment
    return {
        "id": comment.id,
        "author": comment.author,
        "votes": comment.votes,
        "highlight": comment.text[slice(*argument.highlight)] if argument.highlight else None,
        "text": comment.text,
        "url": comment.url,
        "parent": comment.parent,
        "score": argument.score,
    }


def _cell(value: object) -> object:
    """Text that a spreadsheet shows and does not run. Numbers, negative ones too, stay numbers."""
    if not isinstance(value, str):
        return value
    text = printable(value)
    if len(units := text.encode("utf-16-le")) > _CELL_BYTES:
        text = units[:_CELL_BYTES].decode("utf-16-le", "ignore") + " [cut to fit a spreadsheet cell]"
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text
