"""A comment's HTML as the text that its writer typed."""

import re
from html.parser import HTMLParser

from transformers_pt.readers import fields

# A lone "<b>" or "<name>" is something that a person typed.
_HTML = re.compile(
    r"<br\s*+/?>|<p>|<(?:a|img|div|span|p) (?:href|src|alt|class|style)=[\"']"
    r"|</(?:p|div|span|a|b|i|u|em|strong|ul|ol|li|blockquote|h[1-6]|font|pre|code|sup|td)>",
    re.IGNORECASE,
)
# What is no tag stays text. The parser would drop "<3 cars>", and is slow on many unclosed marks.
_NO_TAG = re.compile(r"<(?!/?[a-zA-Z][a-zA-Z0-9:-]*+(?:\s[^<>]*+)?/?>|!--[^<>]*+>)")
_BLOCKS = frozenset(["p", "div", "ul", "ol", "pre", "table", "hr", "h1", "h2", "h3", "h4", "h5", "h6"])
_QUOTATIONS = ("blockquote", "aside")  # Discourse puts the quoted writer's name in an aside
_UNSEEN = ("script", "style", "title")
# Classes of what a forum adds to a post: an image's name and size, a linked page's preview, a poll's tally.
_FURNITURE = re.compile(
    r"(?<!\S)(?:lightbox(?:-wrapper)?|(?:inline-)?onebox|attachment|poll-info|footnote-(?:back)?ref"
    r"|quote-inline|sr-only|screen-reader-text)(?!\S)"
)
_FILE_SIZE = re.compile(r"^\s*+\([\d.,]++ ?(?:[KMG][Bo]|Bytes?)\)", re.IGNORECASE)


def is_html(text: str) -> bool:
    return "<" in text and _HTML.search(text) is not None


def as_text(cell: str) -> str:
    return from_html(cell)[0] if is_html(cell) else fields.unescaped(cell)


def from_html(markup: str) -> tuple[str, bool]:
    """The text, and whether it is plain. One with a quotation is Markdown, which can mark that."""
    page = _Page()
    page.feed(_NO_TAG.sub("&lt;", markup))
    page.close()
    lines = [(" ".join("".join(pieces).split()), quoted) for pieces, quoted in page.lines]
    plain = not any(line and quoted for line, quoted in lines)
    if not plain:
        lines = [(re.sub(r"^[>#+-]|[\\*`]", r"\\\g<0>", line), quoted) for line, quoted in lines]
    text = "\n".join(f"> {line}" if line and quoted else line for line, quoted in lines)
    return fields.text(re.sub(r"\n{3,}", "\n\n", text)), plain


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        #: The pieces of each line, and whether it is quoted.
        self.lines: list[tuple[list[str], bool]] = [([], False)]
        self._quotations = 0
        #: The tag of the element that is being passed over, once for each that is open.
        self._unseen: list[str] = []
        self._after_furniture = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if self._unseen:
            self._unseen += [tag] if tag in self._unseen else []
            return
        given = {name: value or "" for name, value in attrs}
        is_unseen = tag in _UNSEEN or (tag != "img" and _FURNITURE.search(given.get("class", "")))
        self._quotations += tag in _QUOTATIONS and not is_unseen
        self._break(2 if tag in _BLOCKS or tag in _QUOTATIONS else tag in ("br", "li", "tr"))
        if tag in ("td", "th"):
            self.handle_data(" ")
        if is_unseen:
            if "onebox" in given.get("class", ""):  # it stands where the writer put an address
                self.handle_data(given.get("data-onebox-src") or given.get("href", ""))
            self._unseen = [tag]

    def handle_endtag(self, tag: str) -> None:
        if not self._unseen:
            self._quotations = max(0, self._quotations - (tag in _QUOTATIONS))
        elif tag in self._unseen:
            self._unseen.pop()
            self._after_furniture = True
        if not self._unseen:
            self._break(2 if tag in _BLOCKS or tag in _QUOTATIONS else 0)

    def handle_data(self, data: str) -> None:
        """Line ends count, since many forms add tags to typed text, but not twice beside a tag."""
        if self._unseen or (data.isspace() and "\n" in data):
            return
        if self._after_furniture:
            data, self._after_furniture = _FILE_SIZE.sub("", data), False
        first, *others = (data if self.lines[-1][0] else data.lstrip()).split("\n")
        self.lines[-1][0].extend([first] if first else [])
        self.lines.extend(([line], self._quotations > 0) for line in others)

    def _break(self, times: int) -> None:
        self.lines.extend(([], self._quotations > 0) for _ in range(times))
