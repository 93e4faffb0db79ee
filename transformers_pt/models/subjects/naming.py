"""A cluster's name: a phrase of its own, or two, that sets it apart and means what its sentences mean."""

from collections.abc import Mapping, Sequence
from itertools import combinations, compress
from typing import NamedTuple

import numpy as np

from transformers_pt.models.subjects.nouns import nounness
from transformers_pt.models.subjects.small_talk import is_small_talk
from transformers_pt.models.subjects.space import Space
from transformers_pt.models.subjects.vocabulary import Vocabulary, Word
from transformers_pt.models.vectors import unit
from transformers_pt.text.phrases import both
from transformers_pt.text.words import word_count

_WORDS = 8
_BEST_MEANS, _BEST_MARKS = 0.27, 0.12  # the least cosine and F1 of a cluster's best word
_OTHERS_MEAN = 0.55  # of the best cosine
#: Sentences that share only a verb or an adjective are no subject, if fewer than this number and this share.
_FEW, _FEW_SHARE = 10, 0.04
#: What a name gains, beside its cosine to the cluster: for the share of the sentences that use it, for being
#: a noun phrase, for having several words, for being a rare use of its word, and for being in two parts.
_USED, _NOUN, _PHRASE, _RARE, _PAIR = 0.2, 0.2, 0.04, -0.08, -0.015
#: Of two parts: the most words; the cosine, or the letters that start both, at which they say the same; how
#: surely they are of one kind; and the share of the sentences that the second must add.
_LONGEST, _SYNONYMS, _ROOT, _SURE, _ADDS = 4, 0.75, 4, 0.85, 0.08


class Name(NamedTuple):
    label: str
    #: What finds its sentences, best first.
    words: tuple[str, ...]
    vector: np.ndarray


def names(
    clusters: Sequence[np.ndarray], vectors: np.ndarray, vocabulary: Vocabulary, space: Space
) -> list[Name | None]:
    """None for a cluster that nothing names. A part of one cluster's label is not for later ones."""
    candidates = [vocabulary.candidates(rows) for rows in clusters]
    if not (every := [word for own in candidates for word in own]):
        return [None] * len(clusters)
    encoded = space.vectors([word.written for word in every])
    meanings = dict(compress(zip(every, encoded, strict=True), ~is_small_talk(encoded, space)))
    nouns, taken, found = nounness(every, space), set[frozenset[str]](), list[Name | None]()
    for rows, own in zip(clusters, candidates, strict=True):
        cluster = _Cluster(unit(vectors[rows].sum(axis=0)), len(rows), meanings, nouns)
        words = cluster.fitting([word for word in own if word in meanings])
        parts = cluster.best([word for word in words if word.terms not in taken])
        is_loose = len(parts) == 1 and len(parts[0].terms) == 1 and nouns[parts[0]] < 0.5
        parts = () if is_loose and len(rows) < min(_FEW, _FEW_SHARE * len(vectors)) else parts
        taken |= {word.terms for word in parts}
        found.append(_name(parts, words, meanings, space.terms.language) if parts else None)
    return found


def _name(
    parts: Sequence[Word], words: Sequence[Word], meanings: Mapping[Word, np.ndarray], language: str
) -> Name:
    label = both(parts[0].written, parts[1].written, language) if parts[1:] else parts[0].written
    if label.split()[0].partition("-")[0].islower():  # "iPhone" stays as it is
        label = label[0].upper() + label[1:]
    # One of a phrase's words would find its sentences anyway.
    kept = [word for word in words if not any(other.terms < word.terms for other in words)][:_WORDS]
    return Name(
        label, tuple(word.written for word in kept), unit(np.sum([meanings[x] for x in kept], axis=0))
    )


class _Cluster(NamedTuple):
    centre: np.ndarray
    size: int
    meanings: Mapping[Word, np.ndarray]
    nouns: Mapping[Word, float]

    def fitting(self, words: list[Word]) -> list[Word]:
        """Those that mean what it means, best first. There are none unless one does so well."""
        means = {word: float(self.meanings[word] @ self.centre) for word in words}
        # With the topic in it, a phrase is near any cluster, so the rest of it must be near by itself.
        near = [word for word in words if not word.has_topic and means[word] >= _BEST_MEANS]
        if not any(word.marks >= _BEST_MARKS for word in near):
            return []
        words = [word for word in words if not word.has_topic or any(x.terms < word.terms for x in near)]
        least = _OTHERS_MEAN * max(means[word] for word in words)
        return sorted((word for word in words if means[word] >= least), key=lambda x: -means[x] * x.marks)

    def best(self, words: list[Word]) -> tuple[Word, ...]:
        """One of the words or two, if there are any."""
        pairs = [pair for pair in combinations(words, 2) if self._go_together(*pair)]
        return max([*((word,) for word in words), *pairs], key=self._merit, default=())

    def _go_together(self, one: Word, other: Word) -> bool:
        lower, higher = sorted([self.nouns[one], self.nouns[other]])
        return (
            (lower >= _SURE or higher <= 1 - _SURE)
            and word_count(f"{one.written} {other.written}") <= _LONGEST
            and len(other.users - one.users) >= _ADDS * self.size
            and {term[:_ROOT] for term in one.terms}.isdisjoint(term[:_ROOT] for term in other.terms)
            and float(self.meanings[one] @ self.meanings[other]) < _SYNONYMS
        )

    def _merit(self, parts: tuple[Word, ...]) -> float:
        means = unit(np.sum([self.meanings[word] for word in parts], axis=0)) @ self.centre
        used = len(frozenset().union(*(word.users for word in parts))) / self.size
        form = np.mean([_PHRASE * (len(word.terms) > 1) + _RARE * (1 - word.share) for word in parts])
        noun = min(self.nouns[word] for word in parts)
        return float(means + _USED * used + _NOUN * noun + form + _PAIR * (len(parts) - 1))
