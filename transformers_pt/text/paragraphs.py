"""Where a comment's own paragraphs are: apart from its quotations, and whole across hard line wraps."""

import re
from itertools import pairwise

Span = tuple[int, int]

_LINE = re.compile(r"[^\r\n]+")
_QUOTATION = re.compile(r"\s*+(?:>|&gt;)(?!!)")  # ">!" opens a spoiler
_BREAK = re.compile(r"<br\s*+/?>|</?(?:p|li|div)>", re.IGNORECASE)
_OPENS_BLOCK = re.compile(r"\s*+(?:[-*+•–]\s|#|\||\(?(?:\d{1,3}|[a-z])[.)]\s|[-*_=]{3}|\[[^\[\]]++\]:)")
_CLOSES_BLOCK = re.compile(r"^\s*+(?:#|[-*_=]{3})|[:|]\s*+$")
_STOP = re.compile(r"""[.!?…。！？؟।]["'”’»」』）)\]*_]{0,3}\s*+$""")
_DANGLES = re.compile(r"\b(?:A|AN|THE|AND|OR|BUT|OF|TO|FOR|WITH|THAT|IS|ARE|MY|OUR)\s*$")
_WRAPPED_AT = range(30, 131)  # characters


def paragraph_spans(text: str, plain: bool = False) -> list[Span]:
    """Start and end offsets of each paragraph or list item that is not a quotation. Plain text has none."""
    spans = [span for lines in _blocks(text, plain) for span in _unwrapped(text, lines)]
    return spans if plain else [piece for span in spans for piece in _at_tags(text, span)]


def _blocks(text: str, plain: bool) -> list[list[Span]]:
    """Runs of lines with no blank or quoted line between them."""
    blocks: list[list[Span]] = []
    for line in _LINE.finditer(text):
        if line[0].isspace() or (not plain and _QUOTATION.match(line[0])):
            continue
        if blocks and text[blocks[-1][-1][1] : line.start()] in ("\n", "\r\n", "\r"):
            blocks[-1].append(line.span())
        else:
            blocks.append([line.span()])
    return blocks


def _unwrapped(text: str, lines: list[Span]) -> list[Span]:
    punctuated = bool(_STOP.search(text, *lines[-1]))
    spans = lines[:1]
    for above, below in pairwise(lines):
        if _is_wrap(text[slice(*above)], text[slice(*below)], punctuated):
            spans[-1] = (spans[-1][0], below[1])
        else:
            spans.append(below)
    return spans


def _is_wrap(above: str, below: str, punctuated: bool) -> bool:
    """People also type lists a line an item, with no bullets or stops, so one sign is not enough."""
    if _OPENS_BLOCK.match(below) or _CLOSES_BLOCK.search(above):
        return False
    goes_on = _goes_on(above, below) or above.rstrip().endswith(",")
    if _STOP.search(above):  # as after "et al."; the sentence splitter decides
        return len(above) in _WRAPPED_AT and punctuated
    return goes_on + (len(above) in _WRAPPED_AT) + punctuated >= 2


def _goes_on(above: str, below: str) -> bool:
    """Whether a line starts within a sentence. In capitals, only a last word such as "THE" tells."""
    return bool(_DANGLES.search(above[-8:])) if below.isupper() else below.lstrip()[0].islower()


def _at_tags(text: str, span: Span) -> list[Span]:
    edges = [span[0], *(edge for tag in _BREAK.finditer(text, *span) for edge in tag.span()), span[1]]
    return [
        (start, end) for start, end in zip(edges[::2], edges[1::2], strict=True) if text[start:end].strip()
    ]
