"""The phrases of a sentence that could head a subject, and what the words around them say of their kind.

A tagger would take longer to load than finding the subjects does, and there is none for most languages.
"""

import re
from collections.abc import Iterator, Set
from typing import NamedTuple

from transformers_pt.text.contact_details import without_details
from transformers_pt.text.terms import ADDRESS, Terms
from transformers_pt.text.words import MARKS

_BREAK = re.compile(rf"[^\w{MARKS} -]| -")
_MENTION = re.compile(r"(?:(?<![\w/])(?:@|/?u/)[\w.-]++|^\+ ?\w++(?: [A-Z]\w++){0,2})")
_TOKEN = re.compile(r"\w[\w-]*+")
_NO_NOUN = re.compile(r"(?:\w\w[^e]ed|[^ibp]ly|\w{3}(?:ible|ural|ical)|ful|ous|less)$")
_LONGEST = 3  # words, of a phrase or of a user's name

_AND = {"en": " and ", "de": " und ", "es": " y ", "fr": " et ", "it": " e ", "pt": " e ", "nl": " en "}
_AND |= {"zh": "、", "ja": "、"}
#: What may stand inside a phrase, as in "cost of living".
_OF = {"en": "of", "es": "de del", "fr": "de du des", "it": "di del della", "pt": "de do da", "nl": "van"}
_BEFORE_NOUNS = {
    "en": "the a an my your our their his her its no any some of for with about from on in at by",
    "de": "der die das den dem des ein eine einen einem einer keine im am zum zur von vom für mit bei auf",
    "es": "el la los las un una del al su sus de con sin en",
    "fr": "le la les l un une du des au aux de d sans",
    "it": "il lo la i gli le l un una del della dei delle di al alla",
    "pt": "o a os as um uma do da dos das de no na",
    "nl": "de het een van",
}
_BEFORE_OTHERS = {
    "en": "to very so too quite not be is are was were been i you he she we they will would can should",
    "de": "zu sehr nicht ist sind wir man werden wird",
    "es": "muy se que no es son me",
    "fr": "très se ne est sont pas",
    "it": "molto si non è sono",
    "pt": "muito se não é são",
    "nl": "te heel niet is zijn",
}
#: In these, a noun comes before its adjectives.
_NOUN_FIRST = {"es", "fr", "it", "pt"}


class Phrase(NamedTuple):
    #: Those of its content words.
    terms: tuple[str, ...]
    written: str
    #: 1 if it stands where a noun phrase would, -1 if where a verb or an adjective would, and otherwise 0.
    noun: int
    #: Whether it opens the sentence, so that its capital says nothing.
    opens: bool


def phrases(text: str, terms: Terms) -> Iterator[Phrase]:
    """Each run of up to three words that starts and ends with a content word."""
    found, language = terms.located(text), terms.language
    words = [text[start:end].lower() for _, start, end in found]
    links = _OF.get(language, "").split()
    joined = [at > 0 and not _BREAK.search(text, found[at - 1][2], found[at][1]) for at in range(len(found))]
    goes_on = [*(joined[at] and bool(found[at][0]) for at in range(len(found))), False]
    before_run = ""
    for first, (term, start, _) in enumerate(found):
        before = words[first - 1] if joined[first] else ""
        if not (joined[first] and found[first - 1][0]):
            before_run = before
        for last in range(first, min(len(found), first + _LONGEST) if term else 0):
            if last > first and not (joined[last] and (found[last][0] or words[last] in links)):
                break
            if found[last][0]:
                written = text[start : found[last][2]]
                noun = _noun(written, before, "" if goes_on[last + 1] else before_run, language)
                own = tuple(each for each, _, _ in found[first : last + 1] if each)
                yield Phrase(own, written, noun, first == 0 and language != "de")


def _noun(written: str, before: str, before_run: str, language: str) -> int:
    """`before_run` precedes the run of content words that the phrase ends, if it ends one."""
    if language == "en" and _NO_NOUN.search(written.lower()):
        return -1
    if (before if language in _NOUN_FIRST else before_run) in _BEFORE_NOUNS.get(language, "").split():
        return 1
    return -(before in _BEFORE_OTHERS.get(language, "").split())


def head(phrase: str, language: str) -> str:
    """The word that is a noun, if it is a noun phrase."""
    words = phrase.split()
    return words[0] if language in _NOUN_FIRST or "of" in words else words[-1]


def both(one: str, other: str, language: str) -> str:
    return one + _AND.get(language, " & ") + other


def anonymous(text: str, authors: Set[str]) -> str:
    """Without links, contact details, mentions of users, and the names of those who took part."""
    text = _MENTION.sub("…", ADDRESS.sub("…", without_details(text)))
    spans = [each.span() for each in _TOKEN.finditer(text)]
    runs = (text[start:end] for at, (start, _) in enumerate(spans) for _, end in spans[at : at + _LONGEST])
    for name in sorted(authors & set(runs), key=lambda name: (-len(name), name)):
        text = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", "…", text)
    return text
