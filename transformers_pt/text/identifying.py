"""What in a quotation could tell a reader who wrote it, or whom it is about.

It goes by the shape of the words, in English, and flags too much sooner than too little: a person decides.
"""

import re
from collections.abc import Iterator

from transformers_pt.text.contact_details import Detail, details

#: The kinds of flag, besides those of contact details. A `NAME` is announced as a person's.
NAME, PLACE, ABOUT_SELF, CAPITALS = "name", "street or place", "personal detail", "possible name"

_WORD = r"(?:[A-ZÀ-ÞА-Я][a-zß-ÿа-я][\w'’-]*|[OD]['’][A-Z]\w+)"
_WORDS = rf"(?:[A-Z]\.? )*{_WORD}(?: (?:van |von |de |al-)?{_WORD}){{0,2}}"
_KIN = (
    "son|daughter|wife|husband|partner|mum|mother|mom|dad|father|sister|brother|grand(?:son|daughter|ma|mother"
    "|dad|father)|neighbou?r|friend|carer|colleague|boss|landlord|child|baby"
)
_TITLES = (
    "mr|mrs|ms|miss|mx|dr|doctor|cllr|councillor|nurse|sister|midwife|prof|professor|rev|herr|frau|mme|sra?"
)
_NAMED = re.compile(
    rf"\b(?i:(?:{_TITLES})\.?|(?:my|our) (?:{_KIN}),?|my name is|named|(?:regards|sincerely|signed),?)\s+"
    rf"(?P<name>{_WORDS})|(?<!\w)(?P<handle>(?:@|/?u/)\w[\w-]{{2,30}})"
)
_PLACES = (
    "road|rd|street|st|avenue|ave|lane|drive|close|court|crescent|terrace|gardens|grove|square|way|hill"
    "|row|mews|estate|school|primary|academy|college|surgery|clinic|ward|church|mosque|pub|inn|farm|house"
)
_PLACE = re.compile(
    rf"(?<!\w)(?!(?:The|This|That|Our|My|A|Every|No|High|Main) )(?:{_WORD} ){{1,3}}(?i:{_PLACES})\b"
    r"|\b\w{3,}(?:stra(?:ß|ss)e|straat)\b"
)
_SELF = re.compile(
    rf"\b(?:(?:i|we)(?:'ve| have)? (?:lived?|work(?:ed)?|teach|own|run|manage) "
    r"(?:at|on|in|for|opposite|next|above|behind|near|the|an?)\b(?: [\w'’-]+){1,3}"
    r"|(?:i am|i['’]m|as) (?:the (?:only|owner|manager|head\w*|chair\w*)|an? \d\d?[- ]years?[- ]old)"
    r"(?: \w+){1,2}|(?:i am|i['’]m|aged) \d\d\b"
    rf"|(?:my|our) (?:[\w-]+ ){{0,3}}?(?:{_KIN}|shop|business|caf[eé]|diagnosis)s?\b"
    r"|i (?:was diagnosed|suffer) (?:with|from) \w+)",
    re.IGNORECASE,
)
_INSIDE = re.compile(rf"(?<=[\w,;&] ){_WORDS}")
#: A name that opens a sentence shows only by what follows it.
_OPENING = re.compile(
    rf"(?:^|(?<=[.!?\n]) ?)(?P<name>{_WORD}(?: {_WORD})+|{_WORD}(?= (?:was|said|told|helped|and I|from)\b))"
)
_ORDINARY = re.compile(
    r"(?:(?:(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)days?|January|February|March|April|May|June|July|August|"
    r"September|October|November|December|Christmas|Easter|Covid|Council|Government|English|British|High|"
    r"Main|Street|Road|The|This|That|It|He|She|There|What|Everything|Everyone|Nothing|All|Staff|Care)\b ?)+"
)


def flags(text: str) -> list[Detail]:
    """In order. Of two that overlap, the surer one stays."""
    found: list[Detail] = []
    for each in (*details(text), *_shapes(text)):
        if all(each.end <= other.start or other.end <= each.start for other in found):
            found.append(each)
    return sorted(found)


def without_names(text: str) -> str:
    """With "[name]" in place of each that is announced as a person's."""
    for start, end, _ in reversed([each for each in flags(text) if each.kind == NAME]):
        text = f"{text[:start]}[name]{text[end:]}"
    return text


def _shapes(text: str) -> Iterator[Detail]:
    yield from (Detail(*each.span(each.lastgroup or 0), NAME) for each in _NAMED.finditer(text))
    yield from (Detail(*each.span(), PLACE) for each in _PLACE.finditer(text))
    yield from (Detail(*each.span(), ABOUT_SELF) for each in _SELF.finditer(text))
    spans = [*(x.span() for x in _INSIDE.finditer(text)), *(x.span("name") for x in _OPENING.finditer(text))]
    yield from (Detail(*each, CAPITALS) for each in sorted(spans) if not _ORDINARY.fullmatch(text, *each))
