"""A cluster's name: one or two of its own phrases, or a common heading that its sentences bear out."""

from collections.abc import Mapping, Sequence
from itertools import combinations, compress
from typing import NamedTuple

import numpy as np

from transformers_pt.models.subjects.headings import headings
from transformers_pt.models.subjects.nouns import nounness
from transformers_pt.models.subjects.small_talk import is_small_talk
from transformers_pt.models.subjects.space import Space
from transformers_pt.models.subjects.vocabulary import Vocabulary, Word
from transformers_pt.models.vectors import unit
from transformers_pt.text.phrases import both
from transformers_pt.text.words import word_count

_WORDS = 8
_BEST_MEANS = 0.33  # the least cosine of a cluster's best word
#: This share of a cluster must use one of its `_TELLING` best words, or no name would fit it.
_TELLING, _TOLD = 3, 0.25
_OTHERS_MEAN = 0.55  # of the best cosine
_FEW = 0.025  # a smaller share of the sentences is no subject, if no noun names it
#: A heading has one of those best words, and needs this cosine to the cluster. It may
#: fall short of a single noun by the next, and of a name that is no noun by the last.
_HEADING_MEANS, _SHORT_OF_NOUN, _SHORT_OF_OTHER = 0.42, 0.05, 0.25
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
        if len(rows) < _FEW * len(vectors) and not cluster.has_noun(parts):
            parts = ()
        texts, telling = [vocabulary.texts[row] for row in rows], [x.written for x in words[:_TELLING]]
        label = cluster.label(parts, headings(texts, telling) if space.terms.language == "en" else [], space)
        taken |= {word.terms for word in parts}
        found.append(_name(label, words, meanings) if label else None)
    return found


def _label(parts: Sequence[Word], language: str) -> str:
    if not parts:
        return ""
    label = both(parts[0].written, parts[1].written, language) if parts[1:] else parts[0].written
    is_lower = label.split()[0].partition("-")[0].islower()  # "iPhone" stays as it is
    return label[0].upper() + label[1:] if is_lower else label


def _name(label: str, words: Sequence[Word], meanings: Mapping[Word, np.ndarray]) -> Name:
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
        if not near:
            return []
        words = [word for word in words if not word.has_topic or any(x.terms < word.terms for x in near)]
        least = _OTHERS_MEAN * max(means[word] for word in words)
        words = sorted((word for word in words if means[word] >= least), key=lambda x: -means[x] * x.marks)
        users = list(dict.fromkeys(word.users for word in words))[:_TELLING]
        return words if len(frozenset().union(*users)) >= _TOLD * self.size else []

    def best(self, words: list[Word]) -> tuple[Word, ...]:
        """One of the words or two, if there are any."""
        pairs = [pair for pair in combinations(words, 2) if self._go_together(*pair)]
        return max([*((word,) for word in words), *pairs], key=self._merit, default=())

    def has_noun(self, parts: Sequence[Word]) -> bool:
        return any(self.nouns[word] >= 0.5 for word in parts)

    def label(self, parts: Sequence[Word], listed: Sequence[str], space: Space) -> str:
        """The nearest of the `listed` headings if it is near enough, or else the parts."""
        own = _label(parts, space.terms.language)
        if not listed:
            return own
        cosines, least = space.vectors(listed) @ self.centre, _HEADING_MEANS
        if own:
            short = _SHORT_OF_NOUN * (len(parts[0].terms) == 1) if self.has_noun(parts) else _SHORT_OF_OTHER
            least = max(least, space.vectors([own])[0] @ self.centre - short)
        return listed[cosines.argmax()] if cosines.max() >= least else own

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
