from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from transformers_pt.models.encoders import spacy_model
from transformers_pt.stages.base import TextScorer
from transformers_pt.text import lexicon
from transformers_pt.text.words import words


@dataclass(eq=False, repr=False, kw_only=True)
class ContentScore(TextScorer):
    """Content richness (Syed et al. 2023, section 4.2).

    The share of tokens in named entities, plus that in noun phrases, plus the share of words that
    are discourse markers, plus the number of replies. That count swamps the three shares:
    `scale_replies` divides it by the topic's largest. `markers` is "builtin", "levy17" or a file;
    None asks for the paper's (levy17) and settles for ours.
    """

    markers: str | None = None
    scale_replies: bool = False

    def __post_init__(self) -> None:
        if self.markers not in (None, "builtin", "levy17"):
            lexicon.markers(self.markers)  # a file that cannot be read is refused now

    def needs(self) -> list[str]:
        return ["text", "replies"]

    def scores(self, queries: Sequence[str], rows: pd.DataFrame) -> np.ndarray:
        texts, markers = rows["text"].tolist(), lexicon.markers(self.markers).words
        marked = [sum(word in markers for word in text) / max(1, len(text)) for text in map(words, texts)]
        replies = rows["replies"].to_numpy(float)
        if self.scale_replies:
            replies = replies / max(1, replies.max())
        return np.tile(spacy_model.phrase_shares(texts).sum(axis=1) + marked + replies, (len(queries), 1))

    def provenance(self) -> dict[str, str]:
        spacy_model.version()  # a missing model is fetched before the long work
        return {"Content score": f"spaCy {spacy_model.NAME}, markers {lexicon.markers(self.markers).name}"}

    def revisions(self) -> dict[str, str]:
        return {spacy_model.NAME: spacy_model.version()}
