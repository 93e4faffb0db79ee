"""E-mail addresses, phone numbers, postcodes and street addresses in a text, and the text without them."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from transformers_pt.text import postal_addresses

_LETTER = r"A-Za-zÀ-ɏͰ-ӿ0-9"  # not \w, as Chinese puts no space around an address
_NAME, _HOST = rf"[{_LETTER}][{_LETTER}._%+'’\\-]{{0,80}}+", rf"[{_LETTER}-]{{1,63}}+"
_AT = r"(?:[@＠]|&#0*64;|%40| ?[(\[{]at[)\]}] ?)"
_DOT = r"(?:\.| ?[(\[{]dot[)\]}] ?| dot )"
_EMAIL = re.compile(
    rf"(?<![{_LETTER}])(?<!(?<!\w)@)(?:mailto:)?{_NAME}"  # @name@host is a handle on Mastodon
    rf"(?:{_AT}(?:{_HOST}{_DOT}){{1,5}}[a-zа-я]{{2,24}}"
    rf"|(?: @ ?|@ | at (?={_HOST} dot |(?:gmail|hotmail|outlook|yahoo|icloud)\.))"
    rf"(?:{_HOST}{_DOT}){{1,3}}(?:com|org|net|edu|gov|uk|de|fr)(?![{_LETTER}]))",
    re.IGNORECASE,
)
_MAYBE_EMAIL = re.compile(r"[@＠]|&#0*64;|%40|[(\[{]at| dot |(?:mail|outlook|yahoo|icloud)\.", re.IGNORECASE)

_DIGITS = re.compile(r"[+(]{0,2}\d(?:[^\w\n,:;]{0,3}\d){5,40}")
#: The end of a word of both digits and letters, such as a checksum.
_IN_CODE = re.compile(r"(?:\d[a-z]{1,8}|\b[a-f]{3,8})$")
_IN_LINK = re.compile(r"(?:https?://|www\.)(?!wa\.me/)\S*$", re.IGNORECASE)
_RING = re.compile(
    r"(?:\b(?:ring|call|contact|text|reach) (?:me|us|him|her)\b|\b(?:ring|call|my number)\b"
    r"|\b(?:t[eé]l|t[eé]l[eé](?:ph|f)on[eo]?|phone|mob|mobile|cell|fax|whatsapp|handy|móvil)\b|电话|手机)"
    r"(?:\W|\b(?:on|at|is|no|number)\b){0,12}$",
    re.IGNORECASE,
)
_NO_PHONE = re.compile(  # a date, a span of years or hours, a fraction, a round amount, a machine's address
    r"\d\d?([./-])\d\d?\1\d{2,4}\b(?!\1).*|\d{4}-\d\d-\d\d\b.*|(?:(?:1[5-9]|20)\d\d\b\W*)+(?:\d\d)?"
    r"|(?:[012]?\d\.?[0-5][05]\b\W*){2,}|(?:0|[1-9]\d*)\.\d+|[1-9][\d .]*000|000.*"
    r"|(?:19|20)\d\d[ -]\d\d-?\d{3,5}|(?:(?:1?\d?\d|2[0-5]\d)\.){3}[12]?\d?\d(?:/\d+)?"
)
#: A number with no country code is tried as one of each of these.
_REGIONS = ("GB", "US", "DE", "FR", "ES", "IT", "NL", "IE", "CH", "AU", "NZ", "BR", "IN", "CN", "JP")
_LEAST_DIGITS = 9  # unless the words before a number say that it is a phone's
_BEFORE = 200  # characters


class Detail(NamedTuple):
    start: int
    end: int
    kind: str


class Masking:
    """A text with a label, such as "[phone number]", in place of each detail."""

    def __init__(self, text: str) -> None:
        self.details = details(text)
        parts, at = [], 0
        for start, end, kind in self.details:
            parts += [text[at:start], f"[{kind}]"]
            at = end
        self.text = "".join([*parts, text[at:]])
        self._ends = [0, *accumulate(map(len, parts))]

    def span(self, span: tuple[int, int]) -> tuple[int, int]:
        """Where those words of the original now are. A label is in the span whole, or not at all."""
        start, end = span
        passed = bisect_right(self.details, start, key=lambda each: each.end)
        begun = bisect_left(self.details, end, key=lambda each: each.start)
        if passed < len(self.details):
            start = min(start, self.details[passed].start)
        if begun:
            end = max(end, self.details[begun - 1].end)
        return start + self._shift(passed), end + self._shift(begun)

    def _shift(self, passed: int) -> int:
        return self._ends[2 * passed] - self.details[passed - 1].end if passed else 0


def masked(text: str) -> str:
    return Masking(text).text


def without_details(text: str) -> str:
    for start, end, _ in reversed(details(text)):
        text = f"{text[:start]}…{text[end:]}"
    return text


def details(text: str) -> list[Detail]:
    """In order. Two that overlap are one."""
    found = []
    if _MAYBE_EMAIL.search(text):
        found += [Detail(*each.span(), "e-mail address") for each in _EMAIL.finditer(text)]
    if re.search(r"\d", text):
        found += [Detail(*span, "phone number") for span in _phone_numbers(text)]
        streets = list(postal_addresses.streets(text))
        found += [Detail(*span, "address") for span in streets]
        found += [Detail(*span, "postcode") for span in postal_addresses.postcodes(text, streets)]
    apart: list[Detail] = []
    for each in sorted(found, key=lambda each: (each.start, -each.end)):
        if apart and each.start < apart[-1].end:
            apart[-1] = apart[-1]._replace(end=max(each.end, apart[-1].end))
        else:
            apart.append(each)
    return apart


def _phone_numbers(text: str) -> Iterator[tuple[int, int]]:
    for run in _DIGITS.finditer(text):
        before = text[max(0, run.start() - _BEFORE) : run.start()]
        if not (_IN_LINK.search(before) or _IN_CODE.search(before[-10:]) or before.endswith(tuple("$£€¥"))):
            for start, end in _numbers_in(re.sub(r"\s", " ", run[0]), bool(_RING.search(before[-40:]))):
                yield run.start() + start, run.start() + end


def _numbers_in(digits: str, is_announced: bool) -> Iterator[tuple[int, int]]:
    """A number with a leading + or 0 may be mistyped, so it need only have a likely length."""
    import phonenumbers as phones

    if _NO_PHONE.fullmatch(digits):
        return
    if sum(map(str.isdigit, digits)) < _LEAST_DIGITS:
        yield from [(0, len(digits))] * is_announced  # it has no area code
        return
    for region in _REGIONS:
        for leniency in (phones.Leniency.POSSIBLE, phones.Leniency.VALID):
            for found in phones.PhoneNumberMatcher(digits, region, leniency):
                written = found.raw_string
                is_dialled = re.match(r"\(?[+0]|(?:1\W)?\(?\d{3}\W{1,2}\d{3}[-.]\d{4}$", written)
                is_likely = is_announced or is_dialled or phones.is_valid_number(found.number)
                is_long = sum(map(str.isdigit, written)) >= _LEAST_DIGITS
                if is_likely and is_long and not _NO_PHONE.fullmatch(written):
                    yield found.start, found.end
                    if written == digits:
                        return
