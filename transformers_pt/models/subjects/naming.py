"""A cluster's name: the words that set its sentences apart and that mean what they mean."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from transformers_pt.models.subjects.small_talk import is_small_talk
from transformers_pt.models.subjects.space import Space
from transformers_pt.models.vectors import unit
from transformers_pt.text.contact_details import without_details
from transformers_pt.text.terms import initials

_CANDIDATES, _WORDS = 8, 6
_USES_READ = 12  # to see how a word is written
_FIRST_MEANS, _FIRST_MARKS = 0.33, 0.2  # the least cosine and F1 of a name's first word
_OTHERS_MEAN, _OTHERS_MARK = 0.6, 0.2  # of the first one's cosine, and of the best F1
_PHRASE = 1.15  # a phrase says more than its word, and goes first unless it fits worse by this factor
_WORDS_IN_LABEL, _LABEL_LENGTH = 3, 40
_SYNONYMS = 0.72
_TOPIC = 0.05  # a word of the title that this share of the sentences use is the topic, and no aspect of it


class Name(NamedTuple):
    label: str
    words: tuple[str, ...]
    vector: np.ndarray


class _Word(NamedTuple):
    written: str
    #: The F1 of its use as a test for being in the cluster.
    marks: float


class Vocabulary:
    """The content words of some sentences, less those of the topic."""

    def __init__(self, space: Space, texts: Sequence[str], title: str) -> None:
        self._space = space
        self._texts = texts = [without_details(text) for text in texts]
        own = [space.terms.of(text) for text in texts]
        least = dict.fromkeys(space.terms.of(title), _TOPIC * len(texts)) | dict.fromkeys(initials(title), 0)
        topic = {term for term in least if sum(term in terms for terms in own) >= max(least[term], 5)}
        self._title = set(least)
        self._terms = sorted(set().union(*own) - topic)
        columns = {term: at for at, term in enumerate(self._terms)}
        rows = [sorted(columns[term] for term in terms - topic) for terms in own]
        used, ends = [at for row in rows for at in row], np.cumsum([0, *map(len, rows)])
        #: A row a sentence, with a 1 for each of its words.
        self.uses = csr_array((np.ones(len(used), np.float32), used, ends), (len(texts), len(columns)))
        self._counts = self.uses.sum(axis=0)

    def names(self, clusters: Sequence[np.ndarray], vectors: np.ndarray) -> list[Name | None]:
        """None for a cluster that no word names. A word of one cluster's label is not for later ones."""
        candidates = [self._candidates(rows) for rows in clusters]
        if not (written := sorted({word.written for each in candidates for word in each})):
            return [None] * len(clusters)
        encoded = self._space.vectors(written)
        meanings = {written[at]: encoded[at] for at in np.flatnonzero(~is_small_talk(encoded, self._space))}
        names, taken = [], set[str]()
        for rows, own in zip(clusters, candidates, strict=True):
            free = [word for word in own if word.written in meanings and word.written.lower() not in taken]
            names.append(name := self._name(free, meanings, vectors[rows]))
            taken |= set(name.label.lower().split(", ") if name else ())
        return names

    def _candidates(self, rows: np.ndarray) -> list[_Word]:
        inside = self.uses[rows].tocsc()
        counts = inside.sum(axis=0)
        marks = np.where(counts > 1, 2 * counts / (self._counts + len(rows)), 0)
        marks[marks < _OTHERS_MARK * marks.max(initial=0)] = 0
        found = []
        for at in np.argsort(-marks, kind="stable")[: min(_CANDIDATES, np.count_nonzero(marks))]:
            users = rows[inside.indices[inside.indptr[at] : inside.indptr[at + 1]]][:_USES_READ]
            wordings = self._space.terms.wordings(self._terms[at], [self._texts[row] for row in users])
            phrase = wordings[-1]
            if not (
                phrase[:1].isupper() and "".join(word[0] for word in phrase.lower().split()) in self._title
            ):
                found += [_Word(written, float(marks[at])) for written in wordings]
        return found

    def _name(self, words: list[_Word], meanings: dict[str, np.ndarray], vectors: np.ndarray) -> Name | None:
        centre, terms = (
            unit(vectors.sum(axis=0)),
            {word: self._space.terms.of(word.written) for word in words},
        )
        means = {word: float(meanings[word.written] @ centre) for word in words}
        words.sort(key=lambda word: -means[word] * word.marks * _PHRASE ** (len(terms[word]) > 1))
        kept = [word for word in words if means[word] >= _FIRST_MEANS and word.marks >= _FIRST_MARKS][:1]
        if not kept:
            return None
        for word in words:
            is_new = not any(terms[other] <= terms[word] for other in kept)
            if is_new and len(kept) < _WORDS and means[word] >= max(0.3, _OTHERS_MEAN * means[kept[0]]):
                kept.append(word)
        shown = kept[:1]
        for word in kept[1:]:
            repeats = any(
                terms[word] & terms[other] or meanings[word.written] @ meanings[other.written] > _SYNONYMS
                for other in shown
            )
            if not repeats and len(shown) < _WORDS_IN_LABEL and len(_label([*shown, word])) <= _LABEL_LENGTH:
                shown.append(word)
        written = tuple(word.written for word in kept)
        return Name(_label(shown), written, unit(np.sum([meanings[word] for word in written], axis=0)))


def _label(words: Sequence[_Word]) -> str:
    label = ", ".join(word.written for word in words)
    return label[0].upper() + label[1:] if words[0].written.split()[0].islower() else label
