"""Tells the formats apart by content, and hands each to its reader."""

import logging
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from transformers_pt.core.errors import FramesError
from transformers_pt.readers import documents, oversize, service_errors, stored
from transformers_pt.readers.drafts import Drafts
from transformers_pt.readers.json_values import is_json, json_values
from transformers_pt.readers.sites import (
    convokit,
    decidim,
    disqus,
    firebase,
    hacker_news,
    kialo,
    polis,
    reddit,
    remesh,
)
from transformers_pt.readers.sources import Source, UnrecognisedError
from transformers_pt.readers.tables import delimited, nested, note_sheets, parquet, rows, workbooks
from transformers_pt.readers.tables.grids import Grid
from transformers_pt.readers.tables.respondents import Respondents
from transformers_pt.readers.tables.roles import Choices, Evidence

logger = logging.getLogger(__name__)

Record = dict[str, Any]
Part = TypeVar("Part")

_PAGES = ("<!doctype", "<html", "<table", "<?xml", "<rss", "<error")


@dataclass(frozen=True)
class Reader:
    """One call to `read`: what the caller chose, and what has been found."""

    choices: Choices
    drafts: Drafts = field(default_factory=Drafts)
    #: These name no thread, so they wait until all files are read.
    items: firebase.Items = field(default_factory=firebase.Items)
    _respondents: dict[Source | None, Respondents] = field(default_factory=lambda: defaultdict(Respondents))
    _told: set[str] = field(default_factory=set)

    def source(self, source: Source) -> None:
        content = source.content()
        if workbooks.recognises(content):
            self._workbook(content, source)
        elif parquet.recognises(content):
            self._records(parquet.records(content, source.name), source)
        else:
            documents.refuse(content, source.name)
            oversize.check(content, source.name)
            with source.decoded(content) as text:
                del content
                self._text(text, source)

    def grid(self, grid: Grid, source: Source) -> None:
        if polis.recognises(grid):
            polis.read(grid, source, self.choices, self.drafts)
            return
        grid = decidim.with_questions_joined(remesh.with_votes(grid, source))
        account = rows.read(grid, source, self.choices, self.drafts, self._respondents)
        if account not in self._told:
            self._told.add(account)  # once for all the files of one export
            logger.info("%s: %s", grid.place(), account)

    def clearest(self, parts: Sequence[Part], read: Callable[["Reader", Part], None]) -> list[str]:
        """Read the sheets or files that hold comments most clearly, and say why not each of the others."""
        reasons: list[str] = []
        for least in sorted(Evidence, reverse=True):
            if least >= self.choices.least and len(reasons) in (0, len(parts)):
                reader, reasons = replace(self, choices=replace(self.choices, least=least)), []
                for part in parts:
                    try:
                        read(reader, part)
                    except UnrecognisedError as error:
                        reasons.append(str(error))
                if not reasons:
                    break
        return reasons

    def _workbook(self, content: bytes, source: Source) -> None:
        sheets = workbooks.from_workbook(content, source.name, self.choices.names)
        for sheet in sheets if sheets[1:] else ():
            self._respondents[source].hear(sheet)
        aside = note_sheets.among(sheets)
        tables = [sheet for at, sheet in enumerate(sheets) if at not in aside]
        passed_over = self.clearest(tables, lambda reader, grid: reader.grid(grid, source))
        if len(passed_over) == len(tables):
            passed_over += self.clearest(
                [sheets[at] for at in aside], lambda reader, grid: reader.grid(grid, source)
            )
        else:
            passed_over += [
                f"{sheets[at].place()}: it looks like notes. To read it, save it as a file of its own."
                for at in aside
            ]
        if len(passed_over) == len(sheets):
            raise UnrecognisedError(" ".join(passed_over) or f"{source.name}, row 1: the workbook is empty.")
        for reason in passed_over:
            logger.warning("Passed over %s", reason)

    def _text(self, text: str, source: Source) -> None:
        if not text or text.isspace():
            raise UnrecognisedError(f"{source.name}, line 1: the input is empty.")
        if is_json(text) or (source.suffix in (".jsonl", ".ndjson") and text.startswith('"')):
            self._json(text, source)
        elif kialo.recognises(text):
            kialo.read(text, source, self.drafts)
        elif disqus.recognises(text):
            self._records(disqus.records(text, source.name), source)
        elif text.startswith("```") or (text.startswith("//") and is_json(text.partition("\n")[2])):
            error = UnrecognisedError if source.is_text_file else FramesError
            raise error(
                f"{source.name}, line 1: a code fence or a comment stands around the data. Remove it."
            )
        elif is_page(text) and source.suffix == ".xls":
            raise UnrecognisedError(
                f"{source.name}, line 1: a web page that is named .xls. Open it in Excel and save it as xlsx."
            )
        elif is_page(text):
            raise UnrecognisedError(
                f"{source.name}, line 1: a web page or XML, which is not read. For Reddit or Hacker News, "
                "give the thread's link. Save any other comments as a table or as JSON."
            )
        else:
            self.grid(delimited.from_text(text, source, self.choices.names), source)

    def _json(self, text: str, source: Source) -> None:
        """The first record of a site's own shape settles the format. Any other JSON is a table."""
        site = None
        waiting: list[tuple[Any, str]] = []
        for value, where in json_values(text, source.name):
            waiting.append((value, where))
            site = site or next(filter(None, (self._site(each, source) for each in _unwrapped(value))), None)
            if site is not None:
                for each, place in waiting:
                    for record in _unwrapped(each):
                        if not isinstance(record, dict):
                            raise FramesError(
                                f"{place}: expected a JSON object, but found {str(record)[:40]!r}."
                            )
                        site(record, place)
                waiting.clear()
        if site is None:
            self._records(service_errors.without_errors(waiting), source)

    def _records(self, values: list[Any], source: Source) -> None:
        self.grid(nested.from_values(values, source.name, self.choices.texts), source)

    def _site(self, record: Any, source: Source) -> Callable[[Record, str], None] | None:
        if not isinstance(record, dict) or any(name in record for name in self.choices.texts):
            return None
        if stored.recognises(record):
            return lambda each, where: stored.read(each, where, self.drafts)
        if convokit.recognises(record):
            return convokit.ConvoKitReader(source, self.drafts).read
        if reddit.recognises(record):
            return reddit.RedditReader(source, self.drafts).read
        if hacker_news.recognises(record):
            return lambda item, where: hacker_news.read(item, where, self.drafts)
        return self.items.add if firebase.recognises(record) else None


def is_page(text: str) -> bool:
    return text[:200].lstrip().lower().startswith(_PAGES)


def _unwrapped(value: Any) -> Iterator[Any]:
    """The records in a value, out of their arrays and the `data` or `comments` that a tool wraps them in."""
    stack = [value]
    while stack:
        node = stack.pop()
        if isinstance(node, list):
            stack.extend(reversed(node))
        elif not isinstance(node, dict):
            yield from [] if node is None else [node]
        elif isinstance(node.get("data"), list | dict) and not node.keys() & {"kind", "id"}:
            stack.append(node["data"])
        elif node.keys() == {"comments"} and isinstance(node["comments"], list):
            stack.append(node["comments"])
        else:
            yield node
