"""The words that can name a subject, in any language."""

import re
from functools import cache

from transformers_pt.text.capitals import unshouted
from transformers_pt.text.paragraphs import Span
from transformers_pt.text.stop_words import stop_words
from transformers_pt.text.words import MARKS, UNSPACED, stemmer

# Where there are no spaces, each pair of neighbouring characters stands for a word.
_WORD = re.compile(
    rf"(?=([{UNSPACED}]{{2}}|(?<![^\W{UNSPACED}])(?<![{MARKS}])(?:[^\W_{UNSPACED}]++|[{MARKS}])++(?!['’]t\b)))"
)
_CHINESE = re.compile("[\u3400-\u9fff]+")
_NAME = re.compile(r"\b[A-Z]\w++(?: (?:[a-z]{2,3} )?[A-Z]\w++){1,5}")
ADDRESS = re.compile(r"(?:https?://|www\.)\S+")


class Terms:
    """Stems of content words. A language with no stemmer or stop words keeps its words as they are."""

    def __init__(self, language: str, *others: str) -> None:
        """The stemmer is that of the first language, and the stop words are those of all."""
        self.language = language
        self._stop_words = frozenset().union(*map(stop_words, [language, *others, "en"]))
        # Most words come again and again.
        self._term = cache(self._stem_of)
        self._of_token = cache(self._terms_of)
        self._stem = stemmer(language)
        self._spans = _chinese_spans if "zh" in (language, *others) else _spans

    def of(self, text: str) -> set[str]:
        return set().union(*map(self._of_token, text.split()))

    def located(self, text: str) -> list[tuple[str, int, int]]:
        """Each word's term, which is empty unless it is a content word, and its offsets."""
        return [(self._term(text[start:end]), start, end) for start, end in self._spans(text)]

    def _terms_of(self, token: str) -> set[str]:
        return {term for term, _, _ in self.located(ADDRESS.sub("/", token))} - {""}

    def _stem_of(self, word: str) -> str:
        """Empty for a stop word, a number or a single letter."""
        lower = word.lower()
        is_content = len(word) > 1 and not word[0].isdigit() and lower not in self._stop_words
        return self._stem([lower])[0] if is_content else ""


def _spans(text: str) -> list[Span]:
    return [word.span(1) for word in _WORD.finditer(text)]


def _chinese_spans(text: str) -> list[Span]:
    """By jieba's dictionary, since a pair of characters is often half of one word and half of the next."""
    import rjieba

    chinese = [
        (run.start() + start, run.start() + end)
        for run in _CHINESE.finditer(text)
        for _, start, end in rjieba.tokenize(run[0])
    ]
    return sorted(chinese + _spans(_CHINESE.sub(lambda run: " " * len(run[0]), text)))


def initials(text: str) -> set[str]:
    """In lower case, the acronyms of its capitalized names: "tfa" and "ta" for "Teach for America"."""
    names = [name.split() for name in _NAME.findall(unshouted(text))]
    spelt = [[word[0] for word in name if short or word[0].isupper()] for name in names for short in (0, 1)]
    runs = [each[first:stop] for each in spelt for stop in range(len(each) + 1) for first in range(stop - 1)]
    return {"".join(run).lower() for run in runs}
