"""The one sentence splitter: Wikimedia's sentencex, run on each of a comment's own paragraphs."""

import re
from collections.abc import Iterator

import sentencex

from transformers_pt.text.capitals import unshouted
from transformers_pt.text.cleaning import clean_paragraph
from transformers_pt.text.paragraphs import Span, paragraph_spans
from transformers_pt.text.words import UNSPACED, has_words

_CLOSING_MARKS = re.compile(rf"[*_~]*+(?:\s++|$)|(?<=[。！？」』）])[*_~]*+|(?<=[{UNSPACED}][!?])(?![!?])")
# sentencex panics on a capital, a space of several bytes and a full stop. One space each keeps the offsets.
_SPACE = re.compile(r"[^\S ]")
_LIST_NUMBER = re.compile(r"\W*+(?:\d{1,3}|[a-zA-Z])\W*+")
# A run-on sentence is cut before an encoder would cut it off.
_PIECE = re.compile(r"\S++(?:\s++\S++){0,119}")
_UNSPACED_PIECE = re.compile(r"\S(?:.{0,179}$|.{40,179}[，、；：,;\s]|.{179})")
_CHARACTERS = re.compile(rf"[{UNSPACED}]{{4}}")


def own_sentences(text: str, language: str = "en", plain: bool = False) -> dict[Span, str]:
    """The author's own sentences, cleaned, by their offsets in `text`. Quotations are passed over."""
    found = {}
    for start, end in paragraph_spans(text, plain):
        paragraph = _SPACE.sub(" ", text[start:end])
        for sentence in _cut(paragraph, language) if clean_paragraph(paragraph, plain) else ():
            pattern = _UNSPACED_PIECE if _CHARACTERS.search(paragraph, *sentence) else _PIECE
            for piece in pattern.finditer(paragraph, *sentence):
                if has_words(cleaned := clean_paragraph(piece[0], plain)):
                    first = start + piece.start()
                    found[first, first + len(piece[0].rstrip())] = cleaned
    return found


def _cut(paragraph: str, language: str) -> Iterator[Span]:
    """sentencex knows no Markdown: it would cut inside an address, before `**` and after a list's number."""
    start = 0
    for boundary in sentencex.get_sentence_boundaries(language, unshouted(paragraph)):
        stop = boundary["start_index"] + len(boundary["text"].rstrip())
        closing = _CLOSING_MARKS.match(paragraph, stop)
        if closing and stop > start and not _LIST_NUMBER.fullmatch(paragraph, start, stop):
            yield start, closing.end()
            start = closing.end()
    yield start, len(paragraph)
