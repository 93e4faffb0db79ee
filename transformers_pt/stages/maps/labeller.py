"""What the stages of an argument map share."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import ClassVar, Self

import numpy as np
import pandas as pd
import pyterrier as pt

from transformers_pt.core.errors import FramesError
from transformers_pt.models.bundle import Models, bundle
from transformers_pt.models.classifiers import Classifier
from transformers_pt.models.clustering.neighbourhood import Neighbourhood
from transformers_pt.models.encoders.sentence import Encoder, encoder
from transformers_pt.stages.base import Stage


@dataclass(eq=False, repr=False, kw_only=True)
class Labeller(Stage):
    """Adds the column `label`: by a method of its own, or by one of the paper's classifiers once fitted."""

    label: ClassVar[str]

    classifier: str | None = None
    encoder: str | None = None
    models: Models = None
    _fitted: Classifier | None = field(default=None, init=False)

    def __post_init__(self) -> None:
        if self.classifier is None and self.encoder not in (
            None,
            bundle(self.models).encoder.checkpoint.name,
        ):
            raise FramesError(f"{self!r}: only a classifier can use another encoder. Name one, such as 'LR'.")

    def __setattr__(self, name: str, value: object) -> None:
        """A fit belongs to the classifier and the encoder that made it."""
        if name in ("classifier", "encoder", "models") and value != getattr(self, name):
            self._fitted = None
        super().__setattr__(name, value)

    def fit(self, rows: pd.DataFrame) -> Self:
        """Learn from rows that have `query`, `text` and the column that this stage adds."""
        if self.classifier is None:
            raise FramesError(f"{self!r} needs no fitting. To fit one, name a classifier, such as 'LR'.")
        self._check_labelled(rows)
        queries, texts, labels = (rows[name].tolist() for name in ("query", "text", self.label))
        self._fitted = Classifier(
            self.classifier, encoder_name(self.encoder, self.models), queries, texts, labels
        )
        return self

    def revisions(self) -> dict[str, str]:
        return encoder(encoder_name(self.encoder, self.models)).revisions()

    def _check_labelled(self, rows: pd.DataFrame) -> None:
        pt.validate.columns(rows, includes=["query", "text", self.label], context=self)
        if (missing := rows[self.label].isna()).any():
            raise FramesError(f"Row {missing.idxmax()} of the training rows has no {self.label}.")

    def _classified(self, rows: pd.DataFrame) -> pd.DataFrame:
        """The fitted classifier's probabilities, a column a label."""
        if self._fitted is None:
            raise FramesError(f"{self!r} is not fitted. Call its `fit` with labelled rows first.")
        probabilities = self._fitted.probabilities(rows["query"].tolist(), rows["text"].tolist())
        return pd.DataFrame(probabilities, columns=self._fitted.classes)

    def _classifier_provenance(self) -> str:
        return f"{self.classifier} over Equation 1 of {self.encoder or bundle(self.models).card()['encoder']}"


def claims(inp: pd.DataFrame) -> Iterator[tuple[np.ndarray, pd.DataFrame]]:
    """The positions and the rows of each qid."""
    for positions in inp.groupby("qid", sort=False, dropna=False).indices.values():
        yield positions, inp.iloc[positions]


def encoder_name(own: str | None, models: Models) -> str:
    """A stage's own encoder, failing that its bundle's."""
    return own or bundle(models).encoder_name


def encoded(rows: pd.DataFrame, model: Encoder) -> tuple[np.ndarray, np.ndarray]:
    """The vectors of one qid's texts, and that of its claim. Those of `ArgumentSentences` are used again."""
    is_encoded = "vector" in rows and "encoder" in rows and (rows["encoder"] == model.name).all()
    vectors = np.stack(rows["vector"]) if is_encoded else model.encode(rows["text"].tolist())
    return vectors, model.encode([rows["query"].iloc[0]])[0]


def neighbourhood(rows: pd.DataFrame, vectors: np.ndarray, claim: np.ndarray) -> Neighbourhood:
    return Neighbourhood(vectors, claim, rows["stance"].tolist() if "stance" in rows else [""] * len(rows))
