"""Whether a phrase is a noun phrase, as a heading should be."""

from collections.abc import Sequence

import numpy as np

from transformers_pt.models.subjects.space import Space
from transformers_pt.models.subjects.vocabulary import Word
from transformers_pt.text.phrases import head

_NOUNS = """
    safety cost housing freedom kindness pollution children prices evidence roads access quality delays
    training fairness music health workers economy rules ownership privacy noise weather software customers
    choice violence tradition money animals planning behaviour information law village experience risk
    reliability research
"""
_OTHERS = """
    safe expensive helpful unfair dirty slow polite dangerous local political rich angry reliable boring
    quickly badly politely easily explained asked allowed treated reduced decide improve provide protect
    explain choose pay felt gave gets makes giving asking faster cheaper illegal modern
"""
_RIDGE = 0.3
_CONTEXT = 1.5  # the weight of the words around it, where its vector has 1


def nounness(words: Sequence[Word], space: Space) -> dict[Word, float]:
    """From 0 to 1, by the words around it and by a regression on the vectors of a few English words.

    A multilingual encoder carries that over to other languages.
    """
    nouns, others = _NOUNS.split(), _OTHERS.split()
    known, kinds = space.encode(nouns + others), np.repeat([1, -1], [len(nouns), len(others)])
    direction = known.T @ np.linalg.solve(known @ known.T + _RIDGE * np.eye(len(known)), kinds)
    wholes = space.encode([word.written for word in words])
    heads = space.encode([head(word.written, space.terms.language) for word in words])
    looks = np.minimum(wholes @ direction, heads @ direction)
    chances = (0.5 + looks + _CONTEXT * np.array([word.noun for word in words])).clip(0, 1)
    chances[[word.written[0].isupper() for word in words]] = 1  # inside a sentence, so it is a name
    return dict(zip(words, chances.tolist(), strict=True))
