"""Finding a discussion's subjects: its aspects, in Ajjour et al. 2019 and Dumani et al., section 3."""

from collections import Counter
from collections.abc import Set
from itertools import compress

import numpy as np

from transformers_pt.core.codes import SUBJECT, Code
from transformers_pt.models.clustering.word_clusters import word_clusters
from transformers_pt.models.subjects import verdicts
from transformers_pt.models.subjects.duplicates import joined
from transformers_pt.models.subjects.membership import centre_of, matches
from transformers_pt.models.subjects.naming import Name, names
from transformers_pt.models.subjects.small_talk import OF_CENTRE, is_small_talk
from transformers_pt.models.subjects.space import Space
from transformers_pt.models.subjects.vocabulary import Vocabulary
from transformers_pt.models.vectors import unit
from transformers_pt.text.words import identifier

_MOST = 40
_COUNTED = 3000  # comments, to tell which subjects are largest
_LEAST_SHARE = 0.005
_TYPICAL, _LONGEST_TYPICAL = 12, 300
_STRAY = 0.5  # a sentence that fits the rest of its cluster less than this share of the usual is not typical


def find_subjects(space: Space, title: str = "", authors: Set[str] = frozenset()) -> list[Code]:
    """They depend on the title and on the comments' texts. No author's name heads one."""
    vectors = space.vectors(space.sample)
    has_substance = ~is_small_talk(vectors, space)
    texts, vectors = list(compress(space.sample, has_substance)), vectors[has_substance]
    vocabulary = Vocabulary(texts, space.terms, title, authors)
    clusters, general = [], np.array([], dtype=int)
    for rows in word_clusters(vectors, vocabulary.uses):
        if verdicts.are_verdicts(vectors[rows], space):
            general = np.union1d(general, rows)
        else:
            clusters.append(rows)
    named = _named(clusters, vectors, vocabulary, space)
    while len(fewer := joined(named, texts, vectors, space)) < len(named):
        named = _named(fewer, vectors, vocabulary, space)
    if len(general) > verdicts.LEAST_SHARE * len(texts):
        named.append((general, Name(verdicts.NAME, (verdicts.NAME,), space.vectors([verdicts.NAME])[0])))
    found: dict[str, Code] = {}
    for rows, name in named:
        typical = _typical([texts[at] for at in rows], vectors[rows], name)
        subject = Code(
            identifier(name.words[0]), name.label, typical[0], typical, kind=SUBJECT, words=name.words
        )
        found.setdefault(subject.id, subject)
    return _largest(space, list(found.values()))


def _named(
    clusters: list[np.ndarray], vectors: np.ndarray, vocabulary: Vocabulary, space: Space
) -> list[tuple[np.ndarray, Name]]:
    """The clusters that have a name and are no small talk, largest first."""
    clusters = sorted(clusters, key=len, reverse=True)
    return [
        (rows, name)
        for rows, name in zip(clusters, names(clusters, vectors, vocabulary, space), strict=True)
        if name and not is_small_talk(centre_of(name.vector[None], vectors[rows])[None], space, OF_CENTRE)[0]
    ]


def _typical(texts: list[str], vectors: np.ndarray, name: Name) -> tuple[str, ...]:
    """Kernel herding: each next sentence brings the mean of those chosen closest to the subject's centre."""
    target, total = centre_of(name.vector[None], vectors), np.zeros_like(name.vector)
    fits = (vectors * unit(name.vector + vectors.sum(axis=0) - vectors)).sum(axis=1)
    is_open = np.array([len(text) <= _LONGEST_TYPICAL for text in texts]) & (fits >= _STRAY * np.median(fits))
    is_open |= not is_open.any()
    chosen: list[str] = []
    while len(chosen) < _TYPICAL and is_open.any():
        at = int(np.where(is_open, unit(total + vectors) @ target, -np.inf).argmax())
        chosen.append(texts[at])
        total = total + vectors[at]
        is_open &= np.array([text != texts[at] for text in texts])
    return tuple(chosen)


def _largest(space: Space, subjects: list[Code]) -> list[Code]:
    step = len(space.passages) // _COUNTED + 1
    counted = sorted(space.passages, key=lambda passage: passage.texts)[::step]
    sizes = Counter(at for own in matches(space, subjects, counted) for at in own)
    least = max(2 if len(counted) < 50 else 3, _LEAST_SHARE * len(counted))
    kept = sorted((at for at in sizes if sizes[at] >= least), key=lambda at: (-sizes[at], subjects[at].id))
    return [subjects[at] for at in kept[:_MOST]]
