"""A Polis export: the statements in `comments.csv`, the topic in `summary.csv` beside it."""

import os
import re
from dataclasses import replace
from pathlib import Path

from transformers_pt.core.discussion import Comment
from transformers_pt.readers import fields
from transformers_pt.readers.drafts import Drafts
from transformers_pt.readers.sources import Source
from transformers_pt.readers.tables.delimited import delimited, separator_of
from transformers_pt.readers.tables.grids import Grid
from transformers_pt.readers.tables.roles import Choices, key, with_names
from transformers_pt.readers.tables.table import Table
from transformers_pt.readers.vote_pairs import agreement, balance

# A download from a Polis report puts the minute of the click and the conversation's id in front.
_FILE = re.compile(
    r"(?P<time>\d{4}-\d\d-\d\d-\d{4}-)?(?P<conversation>.*?)(?P<part>comments|summary|votes|stats-history"
    r"|participants?-[a-z]+|comment-[a-z]+)(?: ?\(\d+\))?\.csv(?:\.\w+)?"
)


def recognises(grid: Grid) -> bool:
    return {"commentid", "commentbody", "agrees", "disagrees"} <= {key(name) for name in grid.header}


def companions(path: Path) -> list[Path]:
    """The other files of the export that `path` is the main file of."""
    main = _FILE.fullmatch(path.name)
    if not main or main["part"] != "comments" or not os.path.isfile(path):  # noqa: PTH113 (a long name)
        return []
    names = filter(None, (_FILE.fullmatch(other.name) for other in sorted(path.parent.glob("*.csv*"))))
    others = [
        name for name in names if name["conversation"] == main["conversation"] and name["part"] != "comments"
    ]
    is_export = main["time"] or any(name["part"] == "summary" for name in others)
    return [path.with_name(name[0]) for name in others] if is_export else []


def read(grid: Grid, source: Source, choices: Choices, drafts: Drafts) -> None:
    summary = _summary(source)
    url = fields.web_address(summary.get("url"))
    draft = drafts.of(url.rstrip("/").rpartition("/")[2]) if url else drafts.new(source.stem)
    draft.title = summary.get("topic", "")
    draft.post = summary.get("conversationdescription", "")
    draft.url, draft.community = url, "polis"
    draft.stated = fields.count(summary.get("comments")) or 0
    table = Table(grid, replace(choices, texts=choices.texts[:1] or ("comment-body",)))
    moderated = with_names(grid.header, ["moderated"])
    draft.roles, numbers = table.roles(table.texts[0]), drafts.number(len(grid.rows))
    for index, row in enumerate(grid.rows):
        columns = tuple(zip(grid.header, row, strict=True))
        agrees, disagrees = agreement(columns) or (None, None)
        comment = Comment(
            id=fields.identifier(table.cell(index, "id")) or f"row-{index + 1}",
            text=fields.unescaped(table.texts[0].cells[index]),
            author=fields.author(table.cell(index, "author")),
            votes=fields.count(table.cell(index, "votes"))
            if "votes" in choices.others
            else balance(columns) or 0,
            withdrawn="rejected" if any(fields.count(row[at]) == -1 for at in moderated) else None,
            plain=True,
            columns=columns,
            row=numbers[index],
            agrees=agrees,
            disagrees=disagrees,
        )
        drafts.add(draft, comment, grid.place(index))


def _summary(source: Source) -> dict[str, str]:
    others = companions(source.path) if source.path else []
    if not (summaries := [path for path in others if "summary" in path.name.rpartition("-")[2]]):
        return {}
    summary = Source.at(summaries[-1])
    with summary.decoded(summary.content()) as text:
        rows = delimited(text, separator_of(text, ()))
        return {key(cells[0]): fields.text(cells[1]) for _, cells in rows if len(cells) > 1}
