"""Which comments are about a subject.

It depends on the subjects' words and typical sentences alone, so saved subjects count as found ones do.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from transformers_pt.core.codes import Code
from transformers_pt.models.sentence_table import Passage
from transformers_pt.models.subjects.space import Space
from transformers_pt.models.vectors import unit

#: The least fit of a sentence; what it gains by using one of the subject's words; and the least fit for a
#: comment that has no other place. They are in units of `Space.spread`, as encoders differ in how alike they
#: find texts. For MiniLM: 0.43, 0.16 and 0.37.
_FITS, _NAMED, _ONLY_PLACE = 3.0, 1.1, 2.6
_SHORT = 2  # sentences
_AT_ONCE = 8192

#: By a sentence's text and a subject's position, their cosine.
_Fits = dict[str, dict[int, float]]


class Match(NamedTuple):
    #: The position of the comment's sentence that fits the subject best.
    sentence: int
    #: Its cosine to the subject.
    fit: float


def matches(space: Space, subjects: Sequence[Code], passages: Sequence[Passage]) -> list[dict[int, Match]]:
    """For each comment, the positions of the subjects that it is about."""
    texts = sorted({text for passage in passages for text in passage.texts})
    about, nearest = _sentence_fits(space, subjects, texts) if subjects else ({}, {})
    found = [_best(passage, about) for passage in passages]
    if sum(map(bool, found)) < len(found) / 2:
        return found  # to be the nearest says little, where most of what is discussed is not listed
    return [own or _only_place(passage, nearest) for own, passage in zip(found, passages, strict=True)]


def _best(passage: Passage, fits: _Fits) -> dict[int, Match]:
    own: dict[int, Match] = {}
    for sentence, text in enumerate(passage.texts):
        for subject, fit in fits.get(text, {}).items():
            if subject not in own or fit > own[subject].fit:
                own[subject] = Match(sentence, fit)
    return own


def _only_place(passage: Passage, nearest: _Fits) -> dict[int, Match]:
    """For a short comment. Among many sentences, one is near some subject by chance."""
    near = _best(passage, nearest) if len(passage.texts) <= _SHORT else {}
    return dict(sorted(near.items(), key=lambda each: -each[1].fit)[:1])


def _sentence_fits(space: Space, subjects: Sequence[Code], texts: Sequence[str]) -> tuple[_Fits, _Fits]:
    """The subjects that each sentence is about, and its nearest one if that is near enough."""
    centres, left_out = _centres(space, subjects)
    names = [[terms for word in each.words if (terms := space.terms.of(word))] for each in subjects]
    about: _Fits = {}
    nearest: _Fits = {}
    for start in range(0, len(texts), _AT_ONCE):
        some = texts[start : start + _AT_ONCE]
        fits = space.vectors(some) @ centres.T
        for text, row in zip(some, fits, strict=True):
            for subject, fit in left_out.get(text, {}).items():
                row[subject] = fit
        scores, rows = fits / space.spread, np.arange(len(some))
        scores += _NAMED * _uses_names(space, some, names, scores >= _FITS - _NAMED)
        # A second subject needs a fit of its own, beyond what it has in common with the first.
        first = scores.argmax(axis=1)
        shared = (centres @ centres.T - np.eye(len(centres))).clip(min=0)
        scores -= shared[first] * fits[rows, first, None] / space.spread
        for at, subject in np.argwhere(scores >= _FITS).tolist():
            about.setdefault(some[at], {})[subject] = float(fits[at, subject])
        for at in np.flatnonzero(scores[rows, first] >= _ONLY_PLACE).tolist():
            nearest[some[at]] = {int(first[at]): float(fits[at, first[at]])}
    return about, nearest


def _uses_names(
    space: Space, texts: Sequence[str], names: list[list[set[str]]], is_near: np.ndarray
) -> np.ndarray:
    """Whether each sentence has one of the words of each subject that it is near."""
    uses, last, terms = np.zeros_like(is_near), -1, set[str]()
    for at, subject in np.argwhere(is_near).tolist():
        if at != last:
            last, terms = at, space.terms.of(texts[at])
        uses[at, subject] = any(name <= terms for name in names[subject])
    return uses


def centre_of(words: np.ndarray, sentences: np.ndarray) -> np.ndarray:
    """The words together count as one sentence."""
    return unit(unit(words.sum(axis=0)) + sentences.sum(axis=0))


def _centres(space: Space, subjects: Sequence[Code]) -> tuple[np.ndarray, _Fits]:
    """Each subject's vector; and each typical sentence's fit to the rest of it, lest it vouch for itself."""
    texts = [text for each in subjects for text in (*each.words, *each.variants, *each.examples)]
    vectors = dict(zip(texts, space.vectors(texts), strict=True))

    def centre(subject: Code, without: str | None = None) -> np.ndarray:
        sentences = [*(text for text in subject.variants if text != without), *subject.examples]
        return centre_of(
            *(np.array([vectors[x] for x in each]) for each in (subject.words, sentences or subject.words))
        )

    left_out: _Fits = {}
    for at, subject in enumerate(subjects):
        for text in subject.variants:
            left_out.setdefault(text, {})[at] = float(vectors[text] @ centre(subject, text))
    return np.stack([centre(each) for each in subjects]), left_out
