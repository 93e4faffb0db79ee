"""Form letters: comments that repeat another, word for word or lightly edited.

Two texts are versions of one letter if they share most of their pairs of neighbouring words (Broder's
resemblance), and what differs leaves the meaning as it is. MinHash proposes the texts to compare, so the time
is near-linear.
"""

import zlib
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, pairwise

import numpy as np

from transformers_pt.text.edits import Letter
from transformers_pt.text.words import word_count, words

#: People arrive at a shorter answer, such as "I do not agree with this at all", on their own.
_LEAST_WORDS = 12
_LEAST_RESEMBLANCE = 0.6
# Texts of just that resemblance agree in some band with probability 1 - (1 - 0.6**3)**24 = 0.997.
_BANDS, _HASHES_A_BAND = 24, 3
#: Of one family's letters, only the commonest are searched for edited copies.
_MOST_LETTERS = 16
_MULTIPLIERS = np.random.PCG64(0).random_raw(_BANDS * _HASHES_A_BAND) | np.uint64(1)


def copies(texts: Mapping[str, str]) -> dict[str, str]:
    """The id of each text that repeats another, to the id of the letter's original.

    The original is the commonest wording, then the shortest, and is no copy itself. The order of `texts`
    plays no part.
    """
    senders: dict[str, list[str]] = {}
    for name in sorted(texts, key=lambda name: (len(name), name)):
        found = words(text := texts[name])
        if len(found) >= _LEAST_WORDS and (text.isascii() or word_count(text) >= _LEAST_WORDS):
            senders.setdefault(" ".join(found), []).append(name)
    wordings = sorted(senders, key=lambda wording: (-len(senders[wording]), len(wording), wording))
    repeats = {}
    for family in _families([_word_pairs(wording) for wording in wordings]):
        for original, *others in _letters([senders[wordings[at]] for at in sorted(family)], texts):
            repeats.update(dict.fromkeys(others, original))
    return repeats


def _letters(family: list[list[str]], texts: Mapping[str, str]) -> list[list[str]]:
    """The senders of each letter, from those of each wording. A copy is held against the original itself."""
    if len(family) == 1:
        return family
    letters: dict[tuple[str, ...], tuple[Letter, list[str]]] = {}
    for names in family:
        own = Letter(texts[names[0]])
        if (key := tuple(own.sentences)) not in letters:
            known = islice(letters.items(), _MOST_LETTERS)
            key = next((other for other, (letter, _) in known if letter.has_copy(own)), key)
        letters.setdefault(key, (own, []))[1].extend(names)
    return [names for _, names in letters.values()]


def _word_pairs(wording: str) -> np.ndarray:
    """A hash of each distinct pair. Python's own hash differs from run to run."""
    hashes = map(zlib.crc32, wording.encode().split())
    return np.fromiter({first << 32 | second for first, second in pairwise(hashes)}, np.uint64)


def _families(pairs: Sequence[np.ndarray]) -> list[set[int]]:
    """The positions of the wordings that resemble each other."""
    # Importing scipy's disjoint sets takes a quarter of a second.
    families = [{at} for at in range(len(pairs))]
    for one, other in _candidates(pairs):
        if families[one] is not families[other]:
            shared = len(np.intersect1d(pairs[one], pairs[other], assume_unique=True))
            if shared >= _LEAST_RESEMBLANCE * (len(pairs[one]) + len(pairs[other]) - shared):
                smaller, larger = sorted([families[one], families[other]], key=len)
                larger |= smaller
                for at in smaller:
                    families[at] = larger
    return list({id(family): family for family in families}.values())


def _candidates(pairs: Sequence[np.ndarray]) -> Iterator[tuple[int, int]]:
    """Each text with the first one that agrees with it in a band; all such pairs would be too many."""
    bands = np.empty((_BANDS, len(pairs)), dtype=np.uint64)
    for at, hashes in enumerate(pairs):
        least = np.multiply.outer(_MULTIPLIERS, hashes).min(axis=1)
        bands[:, at] = least.reshape(_BANDS, _HASHES_A_BAND).sum(axis=1)
    for band in bands:
        _, firsts, groups = np.unique(band, return_index=True, return_inverse=True)
        later = np.flatnonzero(firsts[groups] != np.arange(len(band)))
        yield from zip(firsts[groups[later]].tolist(), later.tolist(), strict=True)
