"""A discussion's own words and phrases, and those of them that set a cluster of its sentences apart."""

from collections import Counter, defaultdict
from collections.abc import Sequence, Set
from functools import cache
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from transformers_pt.text.capitals import unshouted
from transformers_pt.text.phrases import Phrase, anonymous, phrases
from transformers_pt.text.terms import Terms, initials

#: A word of the title that this share of the sentences use, and so many, is the topic and no aspect of it.
_TOPIC, _OFTEN = 0.05, 5
_WORDS, _PHRASES = 12, 8  # the most, for one cluster
_LEAST_MARKS = 0.2  # of the best word's
#: The least share of a word's uses that a phrase with it must have, and the same if it occurs only twice.
_BOUND, _BOUND_IF_TWICE = 0.16, 0.5


class Word(NamedTuple):
    """A word or a phrase, as one cluster has it."""

    written: str
    terms: frozenset[str]
    #: The positions in the cluster of the sentences that use its most telling word.
    users: frozenset[int]
    #: The F1 of that word's use as a test for being in the cluster.
    marks: float
    #: The share of that word's uses that are in this phrase.
    share: float
    #: From -1 to 1, how far the words around it show it to be a noun.
    noun: float
    has_topic: bool


class Vocabulary:
    """The content words of some sentences, less those of the topic and the names of people who took part."""

    def __init__(self, texts: Sequence[str], terms: Terms, title: str, authors: Set[str]) -> None:
        self.texts = texts = [unshouted(anonymous(text, authors)) for text in texts]
        own = [terms.of(text) for text in texts]
        self._phrases = cache(lambda row: list(phrases(texts[row], terms)))
        self._topic = _topic(title, own, terms) | self._spelt_out(title, len(texts))
        self._terms = sorted(set().union(*own) - self._topic)
        columns = {term: at for at, term in enumerate(self._terms)}
        rows = [sorted(columns[term] for term in each - self._topic) for each in own]
        used, ends = [at for row in rows for at in row], np.cumsum([0, *map(len, rows)])
        #: A row a sentence, with a 1 for each of its words.
        self.uses = csr_array((np.ones(len(used), np.float32), used, ends), (len(texts), len(columns)))
        self._counts = self.uses.sum(axis=0)

    def _spelt_out(self, title: str, sentences: int) -> set[str]:
        """The first word of a name that the title abbreviates. The others may mean something alone."""
        short = {word.lower() for word in unshouted(title).split() if word.isupper() and len(word) > 1}
        every = (each for row in range(sentences if short else 0) for each in self._phrases(row))
        spelt = Counter(each.terms for each in every if each.written.istitle() and _acronym(each) in short)
        return {terms[0] for terms, count in spelt.items() if count >= _OFTEN}

    def candidates(self, rows: np.ndarray) -> list[Word]:
        """The words that set the cluster apart, and then the phrases that they often stand in."""
        telling = self._telling(rows)
        uses: dict[tuple[str, ...], list[Phrase]] = defaultdict(list)
        for phrase in (phrase for row in rows for phrase in self._phrases(row)):
            if not telling.keys().isdisjoint(phrase.terms):
                uses[phrase.terms].append(phrase)
        found = []
        for terms, own in sorted(uses.items(), key=lambda each: (len(each[0]) > 1, -len(each[1]), each[0])):
            users, marks = next(telling[term] for term in telling if term in terms)
            least = max(2, (_BOUND if len(own) > 2 else _BOUND_IF_TWICE) * len(users))
            if len(own) >= least and len(set(terms)) == len(terms):
                (written, noun), share = _wording(own), min(1, len(own) / len(users))
                has_topic = not self._topic.isdisjoint(terms)
                found.append(Word(written, frozenset(terms), users, marks, share, noun, has_topic))
        return found[: len(telling) + _PHRASES]

    def _telling(self, rows: np.ndarray) -> dict[str, tuple[frozenset[int], float]]:
        """By term, best first, its users and its marks."""
        inside = self.uses[rows].tocsc()
        counts = inside.sum(axis=0)
        marks = np.where(counts > 1, 2 * counts / (self._counts + len(rows)), 0)
        marks[marks < _LEAST_MARKS * marks.max(initial=0)] = 0
        best = np.argsort(-marks, kind="stable")[: min(_WORDS, np.count_nonzero(marks))]
        return {
            self._terms[at]: (frozenset(inside[:, [at]].indices.tolist()), float(marks[at])) for at in best
        }


def _topic(title: str, own: list[set[str]], terms: Terms) -> set[str]:
    """The title's words that many sentences use, and its acronyms."""
    counts = Counter(term for each in own for term in each)
    acronyms = initials(title) | {_acronym(each) for each in phrases(title, terms) if len(each.terms) > 2}
    topic = {term for term in terms.of(title) if counts[term] >= max(_TOPIC * len(own), _OFTEN)}
    return topic | {term for term in acronyms if counts[term] >= _OFTEN}


def _acronym(phrase: Phrase) -> str:
    return "".join(word[0] for word in phrase.written.lower().split())


def _wording(uses: list[Phrase]) -> tuple[str, float]:
    """How a phrase is mostly written, with its uses as a noun counting for more; and how far it is one."""
    spelt: Counter[str] = Counter()
    for use in uses:
        spelt[use.written.lower()] += 1 + use.noun
    commonest = max(spelt, key=lambda form: (spelt[form], form))
    own = [use for use in uses if use.written.lower() == commonest]
    cased = Counter(use.written for use in own if not use.opens)
    opening = commonest if own[0].written[1:].islower() else own[0].written
    written = max(cased, key=lambda form: (cased[form], form), default=opening)
    return written, sum(use.noun for use in own) / (len(own) + 1)
