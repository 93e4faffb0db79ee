"""The words that can name a subject, in any language, and the phrases that they stand in."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache

from transformers_pt.text.capitals import unshouted
from transformers_pt.text.paragraphs import Span
from transformers_pt.text.stop_words import stop_words
from transformers_pt.text.words import MARKS, UNSPACED, stemmer

# Where there are no spaces, each pair of neighbouring characters stands for a word.
_WORD = re.compile(
    rf"(?=([{UNSPACED}]{{2}}|(?<![^\W{UNSPACED}])(?<![{MARKS}])(?:[^\W_{UNSPACED}]++|[{MARKS}])++(?!['’]t\b)))"
)
_BREAK = re.compile(rf"[^\w{MARKS}{UNSPACED} -]| -")
_CHINESE = re.compile("[\u3400-\u9fff]+")
_NAME = re.compile(r"\b[A-Z]\w++(?: (?:[a-z]{2,3} )?[A-Z]\w++){1,5}")
_ADDRESS = re.compile(r"(?:https?://|www\.)\S+")
_LONGEST_PHRASE = 3
_BOUND = 0.6  # a word belongs to a phrase if this share of its uses do


class Terms:
    """Stems of content words. A language with no stemmer or stop words keeps its words as they are."""

    def __init__(self, language: str, *others: str) -> None:
        """The stemmer is that of the first language, and the stop words are those of all."""
        self._stop_words = frozenset().union(*map(stop_words, [language, *others, "en"]))
        # Most words come again and again.
        self._term = cache(self._stem_of)
        self._of_token = cache(self._terms_of)
        self._located = cache(self._locate)
        self._stem = stemmer(language)
        self._spans = _chinese_spans if "zh" in (language, *others) else _spans

    def of(self, text: str) -> set[str]:
        return set().union(*map(self._of_token, text.split()))

    def wordings(self, term: str, texts: Sequence[str]) -> list[str]:
        """How the texts write the term: alone, and then in a phrase if it seldom goes without one."""
        uses = [use for text in texts for use in self._uses(term, _ADDRESS.sub("/", text))]
        forms = defaultdict(list)
        for key, written in (pair for use in uses for pair in use.items()):
            forms[key].append(written)
        bound = [key for key, own in forms.items() if len(own) >= max(3, _BOUND * len(uses))]
        longest = max(bound, key=lambda key: (len(key), len(forms[key]), key), default=(term,))
        return [_commonest(forms[key]) for key in dict.fromkeys([(term,), longest])]

    def _uses(self, term: str, text: str) -> list[dict[tuple[str, ...], str]]:
        """For each use of the term, the runs of content words around it, by their terms."""
        found, uses = self._located(text), []
        for at in (at for at, (own, _, _) in enumerate(found) if own == term):
            runs = {}
            for first in range(max(0, at - _LONGEST_PHRASE + 1), at + 1):
                for stop in range(at + 1, min(len(found), first + _LONGEST_PHRASE) + 1):
                    key = tuple(own for own, _, _ in found[first:stop])
                    written = text[found[first][1] : found[stop - 1][2]]
                    if all(key) and not _BREAK.search(written):
                        runs[key] = written
            uses.append(runs)
        return uses

    def _locate(self, text: str) -> list[tuple[str, int, int]]:
        return [(self._term(text[start:end]), start, end) for start, end in self._spans(text)]

    def _terms_of(self, token: str) -> set[str]:
        return {term for term, _, _ in self._locate(_ADDRESS.sub("/", token))} - {""}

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
    """The acronyms of its capitalized names, in lower case: "tfa" and "ta" for "Teach for America"."""
    names = [name.split() for name in _NAME.findall(unshouted(text))]
    spelt = [[word[0] for word in name if short or word[0].isupper()] for name in names for short in (0, 1)]
    runs = [each[first:stop] for each in spelt for stop in range(len(each) + 1) for first in range(stop - 1)]
    return {"".join(run).lower() for run in runs}


def _commonest(forms: list[str]) -> str:
    cased, spelt = Counter(forms), Counter(form.lower() for form in forms)
    return max(cased, key=lambda form: (spelt[form.lower()], cased[form], form))
