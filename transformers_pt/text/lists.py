"""The items of a list inside one sentence: "a; b", "• a • b", "1) a 2) b" and "a, b and c"."""

import re
from typing import NamedTuple

from transformers_pt.text.paragraphs import Span
from transformers_pt.text.words import content_words, has_words, word_count

_LONGEST, _GOES_ON = 6, 2  # words, of an item between commas, and of one that goes on from the first
_BRACKETS = re.compile(r"\([^()]*+\)|\[[^\[\]]*+\]|“[^“”]*+”|\"[^\"]*+\"|https?://\S++|&#?\w++;")
_SEPARATOR = re.compile(r"[;；•▪●◦·]|\s\|\s")
#: These are as often a dash or a reference, so the first must open the sentence or follow a colon.
_BULLET = re.compile(r"(?:^|(?<=[\s:]))(?:[-*+–]|\(?(?:\d{1,2}|[a-h])\)|\d{1,2}\.)\s")
_SIGNED = re.compile(r"\s*+[-+–]\s++\d")  # "- 20%" may be a fall
_OPENS_WITH_NONE = re.compile(
    r"(?i)\W*+(?:none|nothing|no \w++(?!.*\bn?or\b))(?: at all| whatsoever| really)?"
    r"([,:]|\s[-–—]|[-–—](?=\s))(?!\s*+(?:except|apart|other|but|besides|unless|aside)\b)"
)
_COMMA = re.compile(r"(?<!\d),|,(?!\d)|[，、]")
_AND = r"and|or|nor|&|plus|und|oder|sowie|et|ou|y|en|ed"
_LAST = re.compile(rf"(?i)\s(?:{_AND})\s")
_EDGES = re.compile(
    rf"(?is)[\s:]*+(?:(?:{_AND}|also)\s++)?(.*?)(?:[\s,]++(?:{_AND}))?(?:[\s,]*+etc)?[\s,.。]*+"
)
_VERB = (
    r"(?:am|is|are|was|were|be|been|has|have|had|do|does|did|will|would|can|cannot|could|should|must|may"
    r"|might|\w+n['’]t|(?:do|does|did|ca|wo|is|was)nt|\w+['’](?:re|ll|ve|m|d)|(?:it|there|that)['’]s)"
)
_CLAUSE = re.compile(rf"(?i)\b{_VERB}\b|^\W*+(?:i|we|you|he|she|it|they|this|nobody|everyone)\b")
_CLAUSE_GOES_ON = re.compile(rf"(?i){_VERB}\b")
#: What the items after the first go on from, as "It will not reduce" in "It will not reduce noise or fumes".
_LEAD = re.compile(
    r"(?i).*\b(?:(?:am|is|are|was|were|be|been|has|have|had)(?:n['’]?t)?|\w+['’](?:re|m)|(?:it|there)['’]s)"
    r"(?: (?:not|no|never|\w+ (?:about|for|of|to|with|by)))?(?= )"
    rf"|.*\b(?:{_VERB}|i|we|you|he|she|it|they|this)(?: (?:not|never|also|just|only|really))? \w+"
    r"(?: (?:to \w+|about|for|of|with|on|no))?(?= )"
)
_DENIAL = re.compile(
    r"(?i).*\b(?:no|not|cannot|\w+n['’]t|never|neither|without|lack of)(?: \w+ (?:to|for|in|of|on))?(?= )"
)
#: A part that opens so belongs to its neighbour, and is no item.
_BOUND = re.compile(
    r"(?i)\W*+(?:as|because|but|so|if|when|while|whilst|although|though|unless|which|who|where|that|since|then"
    r"|however|yes|well|like|such|including|especially|particularly|except|even|e\.?g|i\.?e|not|at|in|on|by|for"
    r"|with|without|from|to|after|before|of|just|only|sorry|thanks?|please"
    r"|dass|weil|wenn|aber|die|der|das|que|qui|mais|pero|porque|si|che|ma|dat|maar)\b"
)


class Item(NamedTuple):
    #: Offsets in the sentence.
    span: Span
    #: The words of the first item that this one goes on from, if any.
    lead: str = ""


def items(sentence: str) -> list[Item]:
    """The sentence without its bullet, unless it is a list. In doubt it stays whole: a part may mislead."""
    masked = _BRACKETS.sub(lambda found: "_" * len(found[0]), sentence)
    whole, bullets = (0, len(sentence)), list(_BULLET.finditer(masked))
    before = masked[: bullets[0].start()].rstrip() if bullets else ""
    is_bulleted = not before or (len(bullets) > 1 and before.endswith(":"))
    marks = [each.span() for each in (*_SEPARATOR.finditer(masked), *(bullets if is_bulleted else ()))]
    if (none := _OPENS_WITH_NONE.match(masked)) and len(_at_commas(masked, whole)) == 1:
        marks.append(none.span(1))
    found = [item for part in _between(masked, whole, marks) for item in _at_commas(masked, part)]
    start = bullets[0].end() if bullets and not before and has_words(sentence[bullets[0].end() :]) else 0
    start *= not _SIGNED.match(sentence)
    return found if len(found) > 1 else [Item((start, len(sentence)))]


def is_clause(text: str) -> bool:
    """Whether it has a subject or a verb of the commonest kinds."""
    return bool(_CLAUSE.search(text))


def _between(text: str, span: Span, marks: list[Span]) -> list[Span]:
    edges = [span[0], *sorted(edge for mark in marks for edge in mark), span[1]]
    trimmed = (_EDGES.fullmatch(text, *own) for own in zip(edges[::2], edges[1::2], strict=True))
    return [each.span(1) for each in trimmed if each and has_words(each[1])]


def _at_commas(text: str, span: Span) -> list[Item]:
    if not (commas := list(_COMMA.finditer(text, *span))):
        return [Item(span)]
    last = _LAST.search(text, commas[-1].end(), span[1])
    spans = _between(text, span, [each.span() for each in (*commas, last) if each])
    parts = [text[slice(*each)] for each in spans]
    if not _are_items(parts):
        return [Item(span)]
    first, *later = parts
    is_either = last and last[0].strip().lower() in ("or", "nor")
    found = _LEAD.match(first) if is_clause(first) else _DENIAL.match(first) if is_either else None
    lead = found[0] if found else ""
    # A longer item mostly has a verb of its own. But none may be parted from its "not".
    is_denied = bool(_DENIAL.match(f"{lead} "))
    go_on = [not is_clause(each) and (is_denied or word_count(each) <= _GOES_ON) for each in later]
    return list(map(Item, spans, ["", *(lead * each for each in go_on)]))


def _are_items(parts: list[str]) -> bool:
    if len(parts) < 2 or any(_BOUND.match(each) or not content_words(each) for each in parts):
        return False
    lengths, are_clauses = list(map(word_count, parts)), list(map(is_clause, parts))
    # "Cheap, clean buses" and "Cheap, clean and quiet buses are needed" are about one thing.
    is_one_phrase = (lengths[0] == 1 < lengths[1] and len(parts) == 2) or (
        not are_clauses[0]
        and any(are_clauses)
        and (min(lengths) == 1 or any(map(_CLAUSE_GOES_ON.match, parts)))
    )
    return (
        not is_one_phrase and max(lengths[1:]) <= _LONGEST and lengths[0] <= _LONGEST * (1 + are_clauses[0])
    )
