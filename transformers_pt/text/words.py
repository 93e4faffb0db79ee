"""Words and their stems."""

import math
import re
from collections.abc import Callable
from functools import lru_cache

import Stemmer

#: Thai, Burmese, Japanese and Chinese, which have no spaces.
UNSPACED = "\u0e01-\u0e4e\u1000-\u103f\u3041-\u3096\u30a1-\u30fa\u30fc\u3400-\u9fff"
#: Accents and the vowel signs of Hebrew, Arabic and the Indic scripts, which `\w` would cut a word at.
MARKS = "\u0300-\u036f\u05b0-\u05bd\u064b-\u065f\u0900-\u0963\u0981-\u0df3"

_WORD = re.compile(rf"[\w{MARKS}]+")
_CHARACTER = re.compile(rf"[{UNSPACED}]")
_ASCII_WORDS = bytes(ord(chr(code).lower() if _WORD.match(chr(code)) else " ") for code in range(128)) * 2
_RUN = re.compile(rf"[{UNSPACED}]+")
_SHORT = re.compile("[\u3400-\u9fff]")
#: The words that a Chinese character stands for, and a letter of the other unspaced scripts.
_WORDS_A_CHARACTER, _WORDS_A_LETTER = 0.6, 0.25
_FUNCTION_WORDS = frozenset(
    _WORD.findall(
        """about after again against all already also an and another any are around as at be because been
        before being between both but by can cannot could did do does don down each else even every few for
        from get go had has have he her here him his how if in instead into is it its just keep less ll made
        make makes many may me might more most much must my never no nor not now of off on one only or other
        others our out over own part put re same she should since so some something such take than that the
        their them themselves then there these they thing this those though through to too two under unless
        up us ve very was way we well were what whatever when where whether which while who why will with
        without would you your"""
    )
)


def words(text: str) -> list[str]:
    """Lower-cased runs of letters and digits. In a script without spaces, each character stands alone."""
    if text.isascii():  # the same, four times as fast
        return text.encode().translate(_ASCII_WORDS).decode().split()
    return _WORD.findall(_CHARACTER.sub(r" \g<0> ", text).lower())


def has_words(text: str) -> bool:
    return bool(_WORD.search(text) or _CHARACTER.search(text))


def word_count(text: str) -> int:
    """In a script without spaces, an estimate."""
    if text.isascii() or not (unspaced := len(_CHARACTER.findall(text))):
        return len(words(text))
    characters = len(_SHORT.findall(text))
    estimate = _WORDS_A_CHARACTER * characters + _WORDS_A_LETTER * (unspaced - characters)
    return len(words(text)) - unspaced + math.ceil(estimate)


def spaced_length(text: str) -> int:
    """The words as a word processor counts them or, in a script without spaces, an estimate."""
    return len(text.split()) if text.isascii() or not _CHARACTER.search(text) else word_count(text)


def opening(text: str, count: int) -> str:
    """Its first `count` words or, in a script without spaces, about as much."""
    start = " ".join(text.split()[:count])
    return start[: len(start) * count // max(count, spaced_length(start))]


def identifier(text: str) -> str:
    """A name as an id: `main_street` for "Main Street"."""
    return "_".join(_WORD.findall(text.lower()))


def stems(text: str, language: str = "en") -> list[str]:
    """The Snowball stem of each of the `content_words`."""
    return [_stem(word, language) for word in content_words(text)]


def content_words(text: str) -> list[str]:
    """The words that are no English function words.

    In a script without spaces, each pair of neighbouring characters stands for a word.
    """
    content = [word for word in words(text) if word not in _FUNCTION_WORDS and len(word) > 1]
    runs = [] if text.isascii() else _RUN.findall(text)
    return content + [run[at : at + 2] for run in runs for at in range(len(run) - 1 or 1)]


@lru_cache(maxsize=2**16)
def _stem(word: str, language: str) -> str:
    return stemmer(language)([word])[0]


def stemmer(language: str) -> Callable[[list[str]], list[str]]:
    """A new one, as it cannot be shared between threads. A language with none keeps its words as they are."""
    try:
        found = Stemmer.Stemmer("no" if language == "nb" else language)
    except KeyError:
        return list
    found.maxCacheSize = 0  # on distinct words, its cache makes it four times as slow
    return found.stemWords
