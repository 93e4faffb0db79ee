"""A discussion's sentences, with what they all have in common taken out."""

import heapq
import math
import zlib
from collections import Counter
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from transformers_pt.models.bundle import Bundle
from transformers_pt.models.sentence_table import Passage
from transformers_pt.models.theme_layer import theme_layer
from transformers_pt.models.vectors import unit
from transformers_pt.text.inventories import builtin
from transformers_pt.text.terms import Terms

_SAMPLE = 5000  # sentences; a subject of one comment in 200 still has some 25 of them
_REMOVED = 0.9  # of the common direction; the rest keeps a subject that most of the discussion shares
_FEW = 10  # the mean of so few sentences is as much their own as common, so only half as much is removed


class Space:
    """Everything here is ordered by text, so the comments' order and ids play no part."""

    def __init__(self, passages: Sequence[Passage], models: Bundle) -> None:
        self.passages = passages
        self.terms = Terms(models.splitter, *models.others)
        self._encoder, self._layer = models.encoder, theme_layer(models)
        self._vectors = {t: v for each in passages for t, v in zip(each.texts, each.vectors, strict=True)}
        #: The sentences that subjects are found in.
        self.sample = _sample(Counter(text for each in passages for text in set(each.texts)))
        distinct = list(dict.fromkeys(self.sample))
        self._common = unit(self._layer(self.encode(distinct)).mean(axis=0))
        self._removed = _REMOVED * len(distinct) / (len(distinct) + _FEW)

    @cached_property
    def spread(self) -> float:
        """The standard deviation of this encoder's cosines, among fixed sentences on all kinds of subject."""
        vectors = self._encoder.encode([text for frame in builtin().values() for text in frame.variants])
        vectors = unit(vectors - vectors.mean(axis=0))
        return float((vectors @ vectors.T)[np.triu_indices(len(vectors), 1)].std())

    def vectors(self, texts: Sequence[str]) -> np.ndarray:
        """A row a text; there must be at least one."""
        whole = self._layer(self.encode(texts))
        return unit(whole - np.outer(whole @ self._common, self._removed * self._common))

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        """The encoder's own vectors. No text is encoded twice."""
        if others := [text for text in dict.fromkeys(texts) if text not in self._vectors]:
            self._vectors.update(zip(others, self._encoder.encode(others), strict=True))
        return np.array([self._vectors[text] for text in texts])


def _sample(counts: Counter[str]) -> list[str]:
    """By hash. A sentence that n comments hold comes √n times: a form letter is seen, and drowns nothing."""
    drawn = (
        (zlib.crc32(f"{copy} {text.casefold()}".encode(errors="replace")), text)
        for text, count in counts.items()
        for copy in range(round(math.sqrt(count)))
    )
    return [text for _, text in heapq.nsmallest(_SAMPLE, drawn)]
