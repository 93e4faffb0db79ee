"""A discussion's sentences, as points are sought among them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from transformers_pt.text.fragments import Question, is_negated
from transformers_pt.text.names import Names
from transformers_pt.text.words import stems, word_count


@dataclass(frozen=True)
class Corpus:
    """The different sentences of a discussion."""

    texts: Sequence[str]
    #: Unit vectors of what sets each sentence apart from the discussion's subject.
    vectors: np.ndarray
    #: 1 in a comment that is pro, -1 in one that is con, else 0.
    sides: np.ndarray
    #: Who wrote each: the authors or, where those are unknown, the comments.
    voices: Sequence[Set[str]]
    title: str
    question: Question
    language: str = "en"
    #: The share of the comments with a side that speak to the claim.
    on_claim: float = 1.0

    def support(self, members: Iterable[int]) -> int:
        return len(frozenset().union(*(self.voices[at] for at in members)))

    def shared_words(self, wording: str) -> np.ndarray:
        """The share of its words that each sentence has. Rare words count more, and the title's nothing."""
        shared, total = np.zeros(len(self.texts)), 0.0
        own = set(stems(wording, self.language)) - set(stems(self.title, self.language))
        for stem in sorted(own & self._with_stem.keys()):
            total += (weight := np.log((1 + len(self.texts)) / len(self._with_stem[stem])) ** 2)
            shared[self._with_stem[stem]] += weight
        return shared / (total or 1)

    def open_to(self, wording: str) -> np.ndarray:
        """Whether each sentence may make that point: it needs its name, and "None" makes only a denial."""
        if wording == self.question.none:
            return np.array([each == wording or self.question.may_deny(each) for each in self.texts])
        is_open = np.ones(len(self.texts), bool)
        if (named := self._names.having(wording)) is not None:
            is_open &= np.isin(np.arange(len(self.texts)), list(named))
        if self.none is not None and not is_negated(wording):
            is_open[self.none] = False
        return is_open

    @cached_property
    def none(self) -> int | None:
        """The position of the sentence that stands for all the answers like "None"."""
        is_there = self.question.denies(self.question.none) and self.question.none in self.texts
        return self.texts.index(self.question.none) if is_there else None

    @cached_property
    def sizes(self) -> np.ndarray:
        return np.array([len(each) for each in self.voices])

    @cached_property
    def lengths(self) -> np.ndarray:
        """The logarithm of each sentence's number of words, as a multiple of a dozen."""
        return np.log(np.clip(list(map(word_count, self.texts)), 2, 48) / 12)

    @cached_property
    def _names(self) -> Names:
        return Names(self.texts, self.title, self.language)

    @cached_property
    def _with_stem(self) -> dict[str, list[int]]:
        found = defaultdict(list)
        for at, text in enumerate(self.texts):
            for stem in set(stems(text, self.language)):
                found[stem].append(at)
        return found
