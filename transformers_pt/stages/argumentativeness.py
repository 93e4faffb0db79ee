from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from transformers_pt.models.argument_detector import detector
from transformers_pt.stages.base import TextScorer
from transformers_pt.text import claim, sentences


@dataclass(eq=False, repr=False)
class Argumentativeness(TextScorer):
    """The mean, over a text's sentences, of the probability that it argues about the topic.

    Syed et al. 2023, Appendix A. The topic is the query's first line: the title. `model` is a Hugging
    Face pair classifier whose label 1 means argumentative, "stand-in", or weights from `pt-frames
    train argumentativeness`; None asks for the paper's checkpoint and settles for the stand-in.
    """

    model: str | None = None

    def scores(self, queries: Sequence[str], rows: pd.DataFrame) -> np.ndarray:
        split = [sentences(text) or [text] for text in rows["text"]]
        return np.stack([self._means(claim(query), split) for query in queries])

    def _means(self, topic: str, split: list[list[str]]) -> np.ndarray:
        pairs = [(topic, sentence) for text in split for sentence in text]
        probabilities = detector(self.model).probabilities(pairs)[:, 1]
        counts = np.array([len(text) for text in split])
        return np.add.reduceat(probabilities, np.cumsum(counts) - counts) / counts

    def provenance(self) -> dict[str, str]:
        return {"Argumentativeness": detector(self.model).description}
