"""Which comments are about a subject.

It depends on the subject's words and typical sentences alone, so a saved subject counts as a found one does.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from transformers_pt.core.codes import Code
from transformers_pt.models.sentence_table import Passage
from transformers_pt.models.subjects.space import Space
from transformers_pt.models.vectors import unit

#: The least fit of a sentence that uses one of the subject's words, and of one that uses none. They are in
#: units of `Space.spread`, as encoders differ in how alike they find texts. For MiniLM: 0.27 and 0.42.
_NAMED, _UNNAMED = 1.9, 2.9
_MARGIN = 0.08  # one that uses none must also fit no other subject better by more than this
_WORDS = 0.5  # the weight of the words, where the typical sentences have 1
_AT_ONCE = 8192


class Match(NamedTuple):
    #: The position of the comment's sentence that fits the subject best.
    sentence: int
    #: Its cosine to the subject.
    fit: float


def matches(space: Space, subjects: Sequence[Code], passages: Sequence[Passage]) -> list[dict[int, Match]]:
    """For each comment, the positions of the subjects that it is about."""
    texts = sorted({text for passage in passages for text in passage.texts})
    about = _sentence_fits(space, subjects, texts) if subjects else {}
    found = []
    for passage in passages:
        own: dict[int, Match] = {}
        for sentence, text in enumerate(passage.texts):
            for subject, fit in about.get(text, {}).items():
                if subject not in own or fit > own[subject].fit:
                    own[subject] = Match(sentence, fit)
        found.append(own)
    return found


def _sentence_fits(
    space: Space, subjects: Sequence[Code], texts: Sequence[str]
) -> dict[str, dict[int, float]]:
    """For each sentence that is about a subject, its fit to each such subject."""
    centres, left_out = _centres(space, subjects)
    names = [[terms for word in each.words if (terms := space.terms.of(word))] for each in subjects]
    about: dict[str, dict[int, float]] = {}
    for start in range(0, len(texts), _AT_ONCE):
        some = texts[start : start + _AT_ONCE]
        fits = space.vectors(some) @ centres.T
        for text, row in zip(some, fits, strict=True):
            for subject, fit in left_out.get(text, {}).items():
                row[subject] = fit
        is_close = fits >= np.maximum(_UNNAMED * space.spread, fits.max(axis=1, keepdims=True) - _MARGIN)
        last, used = -1, set[str]()
        for at, subject in np.argwhere(fits >= _NAMED * space.spread).tolist():
            if not is_close[at, subject] and at != last:
                last, used = at, space.terms.of(some[at])
            if is_close[at, subject] or any(name <= used for name in names[subject]):
                about.setdefault(some[at], {})[subject] = float(fits[at, subject])
    return about


def centre_of(words: np.ndarray, sentences: np.ndarray) -> np.ndarray:
    return unit(_WORDS * unit(words.sum(axis=0)) + unit(sentences.sum(axis=0)))


def _centres(space: Space, subjects: Sequence[Code]) -> tuple[np.ndarray, dict[str, dict[int, float]]]:
    """Each subject's vector; and each typical sentence's fit to the rest of it, lest it vouch for itself."""
    texts = list(dict.fromkeys(text for each in subjects for text in (*each.words, *each.variants)))
    vectors = dict(zip(texts, space.vectors(texts), strict=True))

    def centre(words: Sequence[str], sentences: Sequence[str]) -> np.ndarray:
        return centre_of(
            *(np.array([vectors[text] for text in each]) for each in (words, sentences or words))
        )

    left_out: dict[str, dict[int, float]] = {}
    for at, subject in enumerate(subjects):
        for text in subject.variants:
            rest = centre(subject.words, [other for other in subject.variants if other != text])
            left_out.setdefault(text, {})[at] = float(vectors[text] @ rest)
    return np.stack([centre(each.words, each.variants) for each in subjects]), left_out
