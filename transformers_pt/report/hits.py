"""The hits of a search: as text for a terminal, as CSV or as JSON Lines."""

import csv
import io
import json
import shutil
from collections.abc import Iterator
from typing import Any

import pandas as pd
import wcwidth

from transformers_pt.core.discussion import Comment, Discussion
from transformers_pt.core.frames import Inventory
from transformers_pt.report import wording
from transformers_pt.report.csv import cell
from transformers_pt.report.safety import breakable, one_line, web_address
from transformers_pt.text.contact_details import masked
from transformers_pt.text.sentences import own_sentences
from transformers_pt.text.words import stems

_KEYS = (
    *("rank", "docno", "score", "cosine", "bm25", "discussion", "title"),
    *("comment", "author", "votes", "frames", "text", "url"),
)
_SHOWN = 400  # characters of a long comment


def render(hits: pd.DataFrame, format: str, frames: Inventory, method: str) -> str:
    """`hits` are one query's. Ranks count from 1 here, and only `jsonl` shows contact details."""
    shown = hits.assign(rank=hits["rank"] + 1, votes=hits["votes"].astype("Int64"), cleaned=hits["text"])
    shown = shown.assign(text=hits["verbatim"]).astype(object)
    rows: list[Any] = shown.where(shown.notna(), None).to_dict("records")
    if format == "jsonl":
        return "".join(json.dumps({key: row[key] for key in _KEYS}) + "\n" for row in rows)
    rows = [row | {key: masked(row[key] or "") for key in ("title", "text", "cleaned")} for row in rows]
    if format == "csv":
        table = io.StringIO()
        cells = ([cell(" ".join(row[key]) if key == "frames" else row[key]) for key in _KEYS] for row in rows)
        csv.writer(table).writerows([_KEYS, *cells])
        return table.getvalue()
    width = min(max(shutil.get_terminal_size().columns, 24), 100)
    lines = [line for row in rows for line in _hit(row, frames, width)]
    last = f"{wording.counted(len(rows), 'hit')} ({method})."
    return "\n".join([*lines, *wcwidth.wrap(one_line(last), width)]) + "\n"


def _hit(hit: dict[str, Any], frames: Inventory, width: int) -> Iterator[str]:
    number = f"{hit['rank']:>2}. "
    indent = " " * len(number)
    source = wording.title(Discussion(hit["discussion"], hit["title"]))
    byline = wording.byline(Comment(hit["comment"], "", author=hit["author"], votes=hit["votes"]))
    labels = "; ".join(frames[frame].label for frame in hit["frames"])
    parts = [
        (number, _excerpt(hit["cleaned"], hit["query"])),
        (f"{indent}- ", " · ".join(filter(None, [byline, f"docno {hit['docno']}", labels]))),
        (f"{indent}- ", f"in {source} [{hit['discussion']}]" if hit["title"] else f"in {source}"),
    ]
    for first, text in parts:
        yield from wcwidth.wrap(
            breakable(one_line(text)), width, initial_indent=first, subsequent_indent=" " * len(first)
        )
    if url := web_address(hit["url"]):
        yield indent + url  # unwrapped, so that it can be clicked
    yield ""


def _excerpt(text: str, query: str) -> str:
    """A long text from the sentence that has most of the query's words."""
    if len(text) <= _SHOWN:
        return text
    wanted, sentences = set(stems(query)), own_sentences(text, plain=True) or {(0, 0): ""}
    start, _ = max(sentences, key=lambda span: len(wanted & set(stems(sentences[span]))))
    part = text[start : start + _SHOWN]
    if start + _SHOWN < len(text):
        part = f"{part.rpartition(' ')[0] or part} …"
    return f"… {part}" if start else part
