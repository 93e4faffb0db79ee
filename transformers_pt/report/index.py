"""A batch's table of frames by discussion, as CSV and as a page."""

import csv
import io
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple
from urllib.parse import quote

from transformers_pt.core.frames import Frame
from transformers_pt.report.csv import cell
from transformers_pt.text.contact_details import masked


class Row(NamedTuple):
    id: str
    title: str
    kept: int
    #: The number of comments matched, for each frame that is present.
    frames: dict[str, int]
    link: str
    #: Its own subjects, largest first: the id, the label and the number of comments.
    subjects: Sequence[tuple[str, str, int]] = ()
    #: Whether the models know its language. If not, a frame that they did not find has no count.
    is_known: bool = True
    #: By kind and id, the number matched, the estimate, and the low and high ends of its range.
    figures: Mapping[tuple[str, str], tuple[int | None, ...]] = MappingProxyType({})

    def range(self, kind: str, name: str) -> str:
        *_, low, high = self.figures.get((kind, name)) or self.figures.get(("frame", name), (None, None))
        return "" if low is None else f"{low:,}–{high:,}"


def row(record: Mapping[str, Any], page: str) -> Row:
    frames = {frame["frame"]: frame["comments"] for frame in record["frames"]}
    subjects = [(each["subject"], each["label"], each["comments"]) for each in record["subjects"]]
    subjects += [
        (each["frame"], each["label"], each["comments"]) for each in record["frames"] if "words" in each
    ]
    kept, is_known = record["comments"]["kept"], record["language_known"]
    figures = {
        (kind, each[kind]): tuple(each[x] for x in ("comments", "estimate", "low", "high"))
        for kind in ("frame", "subject")
        for each in record[f"{kind}s"]
    }
    return Row(record["id"], masked(record["title"]), kept, frames, quote(page), subjects, is_known, figures)


def table(rows: Sequence[Row], frames: Sequence[Frame]) -> str:
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow(["discussion", "title", "comments", *(cell(frame.id) for frame in frames)])
    for each in rows:
        counts = (each.frames.get(frame.id, 0 if each.is_known else "") for frame in frames)
        writer.writerow([cell(each.id), cell(each.title), each.kept, *counts])
    return out.getvalue()


def subjects_table(rows: Sequence[Row]) -> str:
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow(["discussion", "title", "subject", "label", "comments"])
    writer.writerows(map(cell, (each.id, each.title, *subject)) for each in rows for subject in each.subjects)
    return out.getvalue()


def ranges_table(rows: Sequence[Row]) -> str:
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow(["discussion", "kind", "id", "matched", "estimate", "low", "high"])
    writer.writerows(map(cell, (each.id, *key, *own)) for each in rows for key, own in each.figures.items())
    return out.getvalue()


def page(rows: Sequence[Row], frames: Sequence[Frame], problems: int) -> str:
    from transformers_pt.report.html import document

    values: dict[str, Any] = {"rows": rows, "frames": frames, "problems": problems}
    return document("index.html", ["page.css", "index.css"], ["index.js"], **values)
