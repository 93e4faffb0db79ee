"""A comment's text as lines of styled runs, with the highlight still on the same words.

Formats draw these runs and escape each one, so none of them passes on markup that a stranger wrote.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

from transformers_pt.core.discussion import Comment, Discussion
from transformers_pt.report.safety import printable, web_address
from transformers_pt.text.own_words import has_plain_post
from transformers_pt.text.words import spaced_length

# These carry the highlight through the parser. `printable` removes them, so no comment can forge one.
_START, _END = "\ufdd0", "\ufdd1"
_EDGES = re.compile(f"([{_START}{_END}])")
_OPENING_MARKUP = re.compile(r"(?:[\s>]|#+\s|[-+]\s|\d{1,9}[.)]\s|[*_~`])*+")
_END_OF_QUOTATION = re.compile(r"^( *>.*\n)(?! *>)", re.MULTILINE)
_NOT_MARKUP = re.compile(r"(?<=\d)\*(?=\d)|^>(?=!)", re.MULTILINE)  # a product, a spoiler
# A text with none of these has no markup, and most have none. The parser takes far longer to say so.
_MAYBE_MARKUP = re.compile(r"[*_~`\[<&\\\n](?:(?<!\n)|[ \t]*+(?:[-+#>]|\d++[.)]))")
_ADDRESS = re.compile(rf"\b(?:https?://|www\.)\w[^\s<>\"“”{_START}{_END}]*+", re.IGNORECASE)
_BOXES = ("blockquote", "ul", "ol", "li")
_DEEPEST = 20


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        """Any other link stays as it was typed. Reddit writes its own as paths."""
        return web_address(url) is not None or url.startswith("/")


# The rules left out would hide text (references, images) or misread plain text (indented code).
_PARSER = _Parser("zero", {"maxNesting": _DEEPEST}).enable(
    [
        *("blockquote", "fence", "heading", "hr", "list"),
        *("autolink", "backticks", "emphasis", "entity", "escape", "link", "newline", "strikethrough"),
    ]
)


@dataclass(frozen=True)
class Run:
    text: str
    marked: bool = False
    #: Among "strong", "em", "s" and "code".
    styles: tuple[str, ...] = ()
    url: str | None = None

    @property
    def plain(self) -> str:
        """For where there are no styles: struck-out words must not read as if they were meant."""
        return f"~~{self.text}~~" if "s" in self.styles else self.text


class Box(NamedTuple):
    """A quotation, a list or an item of one."""

    tag: str
    #: Tells it from its neighbours.
    serial: int = 0


QUOTED = (Box("blockquote"),)


@dataclass(frozen=True)
class Line:
    """A paragraph, a list item, or what lies between two line breaks."""

    runs: tuple[Run, ...]
    #: What it stands in, from the outside in.
    within: tuple[Box, ...] = ()
    bullet: str = ""

    @property
    def quoted(self) -> int:
        """How many quotations deep it is."""
        return sum(box.tag == "blockquote" for box in self.within)

    @property
    def indent(self) -> int:
        """How many list items it is in, besides the one that its own bullet opens."""
        return sum(box.tag == "li" for box in self.within) - bool(self.bullet)

    @property
    def text(self) -> str:
        return "".join(run.text for run in self.runs)


def word_count(lines: Sequence[Line]) -> int:
    return sum(spaced_length(line.text) for line in lines)


def parse(text: str, highlight: tuple[int, int] | None = None, plain: bool = False) -> list[Line]:
    """Where reading the markup would lose words or the highlight, the text comes as it was typed."""
    if plain or not _MAYBE_MARKUP.search("\n" + printable(text)):
        start, end = highlight or (0, 0)
        before, marked, after = map(printable, (text[:start], text[start:end], text[end:]))
        typed = (f"{before}{_START}{marked}{_END}{after}" if highlight else after).split("\n")
        return _filled([Line((Run(line.strip()),)) for line in typed if line])
    source = _with_edges(text, highlight)
    # Markdown runs a quotation on into the next line; the cleaner takes that line as the author's own.
    tokens = _PARSER.parse(_NOT_MARKUP.sub(r"\\\g<0>", _END_OF_QUOTATION.sub("\\1\n", source)))
    lines = list(_lines(tokens))
    edges = _EDGES.findall("".join(line.text for line in lines))
    too_deep = any(token.level >= _DEEPEST - 1 for token in tokens)
    if too_deep or edges != _EDGES.findall(source) or any(t.type == "fence" and t.info for t in tokens):
        typed = [line.strip() for line in source.split("\n")]
        lines = [Line((Run(line),), QUOTED if line.startswith(">") else ()) for line in typed]
    return _filled(lines)


def of_comment(comment: Comment, highlight: tuple[int, int] | None = None) -> list[Line]:
    return parse(comment.text, highlight, comment.plain)


def of_post(discussion: Discussion) -> list[Line]:
    return parse(discussion.post, plain=has_plain_post(discussion))


def _filled(lines: Sequence[Line]) -> list[Line]:
    return [line for line in _marked(lines) if line.text.strip("\u200b \t\xa0")]


def _with_edges(text: str, highlight: tuple[int, int] | None) -> str:
    """Put the edges inside any markup at the ends of the sentence, where they do not change its meaning."""
    if not highlight:
        return printable(text)
    start, end = highlight
    sentence = printable(text[start:end])
    opening = len(sentence) - len(_OPENING_MARKUP.sub("", sentence, count=1))
    words = sentence[opening:].rstrip("*_~` \n")
    if not words:
        return printable(text)
    before, after = sentence[:opening], sentence[opening + len(words) :]
    return f"{printable(text[:start])}{before}{_START}{words}{_END}{after}{printable(text[end:])}"


def _lines(tokens: Sequence[Token]) -> Iterator[Line]:
    within: tuple[Box, ...] = ()
    bullet = ""
    for serial, token in enumerate(tokens):
        if bullet and token.tag in ("ul", "ol", "li"):  # a bare "42." is an answer, not an empty list
            yield Line((Run(bullet),), tuple(box for box in within if box.tag == "blockquote"))
            bullet = ""
        if token.tag in _BOXES:
            within = (*within, Box(token.tag, serial)) if token.nesting > 0 else within[:-1]
        if token.type == "list_item_open":
            bullet = token.info + token.markup if token.info else "•"
        elif token.type in ("inline", "fence"):
            for runs in _runs(token, heading=tokens[serial - 1].type == "heading_open"):
                yield Line(tuple(runs), within, bullet)
                bullet = ""


def _runs(block: Token, *, heading: bool) -> list[list[Run]]:
    if block.type == "fence":
        return [[Run(line, styles=("code",))] for line in block.content.split("\n")]
    lines: list[list[Run]] = [[]]
    styles = ["strong"] if heading else []
    url = None
    for token in block.children or ():
        if token.tag == "br":
            lines.append([])
        elif token.tag == "a":
            url = web_address(str(token.attrs.get("href", "")))
        elif token.nesting > 0:
            styles.append(token.tag)
        elif token.nesting < 0:
            styles.pop()
        else:
            code = ["code"] if token.type == "code_inline" else []
            lines[-1].append(Run(token.content, styles=tuple(dict.fromkeys(styles + code)), url=url))
    return lines


def _linked(run: Run) -> Iterator[Run]:
    """The run, cut so that each bare address in it is a link."""
    at = 0
    may_hold = not run.url and "code" not in run.styles and ("//" in run.text or "ww." in run.text)
    for found in _ADDRESS.finditer(run.text) if may_hold else ():
        address = found[0].rstrip(".,;:!?)]'’")
        if address.count("(") > address.count(")") and found[0][len(address) :].startswith(")"):
            address += ")"
        url = web_address(f"https://{address}" if address[0] in "wW" else address)
        yield replace(run, text=run.text[at : found.start()])
        yield replace(run, text=address, url=url)
        at = found.start() + len(address)
    yield replace(run, text=run.text[at:]) if at else run


def _marked(lines: Sequence[Line]) -> Iterator[Line]:
    marked = False
    for line in lines:
        runs = []
        for run in (part for whole in line.runs for part in _linked(whole)):
            for piece in _EDGES.split(run.text):
                if piece in (_START, _END):
                    marked = piece == _START
                elif piece := printable(piece).replace("\n", " "):  # an entity may have spelt a control
                    runs.append(Run(piece, marked, run.styles, run.url))
        yield Line(tuple(runs), line.within, line.bullet)
