"""The learned part of the default pipeline: two small logistic models, kept as readable JSON."""

import hashlib
import json
import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from transformers_pt.core.errors import FramesError
from transformers_pt.models.vectors import sigmoid
from transformers_pt.system import files

if TYPE_CHECKING:
    import pandas as pd

KIND = "default"
RELEVANCE = ("peak", "mass", "peers", "lexical", "supervised", "pooled", "subject", "length")
QUALITY = ("subject", "length", "opens", "answered", "favour")
#: Chosen on `forums-train`, where 1 loses a little on the frame criterion, and 2 on the joint one.
EXPONENT = 1.5
#: `Logistic.predict` keeps a bit for each in one integer.
MOST_FEATURES = 62
_VERSION = 3
_LIST = re.compile(r"\[[-+\d\s.,e]+\]")  # written on one line


@dataclass(frozen=True)
class Logistic:
    """A logistic model over standardised features, any of which may be missing."""

    weights: dict[str, float]
    intercept: float
    means: list[float]
    deviations: list[float]
    correlations: list[list[float]]

    def predict(self, columns: Mapping[str, np.ndarray]) -> np.ndarray:
        """A missing value (NaN) is replaced by its linear estimate from the features that are there."""
        scores = (np.column_stack([columns[name] for name in self.weights]) - self.means) / self.deviations
        correlations = np.array(self.correlations)
        patterns = np.isnan(scores) @ (1 << np.arange(len(self.weights)))
        for pattern in np.unique(patterns[patterns > 0]):
            rows = patterns == pattern
            missing = np.isnan(scores[rows.argmax()])
            among_known = np.linalg.pinv(correlations[np.ix_(~missing, ~missing)])
            estimator = among_known @ correlations[np.ix_(~missing, missing)]
            scores[np.ix_(rows, missing)] = scores[np.ix_(rows, ~missing)] @ estimator
        # Summed row by row: a matrix product rounds a row differently by its place in the batch.
        return 1 / (1 + np.exp(-(scores * list(self.weights.values())).sum(axis=1) - self.intercept))


@dataclass(frozen=True)
class Fit:
    #: Predicts the frame grade, as a share of the highest.
    relevance: Logistic
    #: Predicts the lesser of the topic and importance grades, likewise. None if those were not given.
    quality: Logistic | None
    #: The least relevance at which a comment can count for a frame.
    threshold: float
    #: The slope and intercept that turn relevance into the chance of grade 2 or more, both as log-odds.
    #: Weights before version 3 have none.
    calibration: list[float] | None = None

    def counted(self, relevance: np.ndarray) -> np.ndarray:
        """Which of a topic's comments count for its frame: the best, as many as their chances add up to."""
        possible = np.minimum(relevance, _strength(relevance)) >= self.threshold
        if self.calibration is None:
            return possible
        slope, intercept = self.calibration
        expected = round(sigmoid(slope * log_odds(relevance) + intercept).sum())
        # By value and not by place, so that equal comments get the same answer.
        return possible & (relevance >= (np.sort(relevance)[-expected] if expected else np.inf))

    @property
    def features(self) -> list[str]:
        return [*(self.relevance.weights | (self.quality.weights if self.quality else {}))]


@dataclass(frozen=True, repr=False)
class Combination:
    about: str
    #: score = relevance ** exponent * quality
    exponent: float
    fit: Fit
    #: The encoder behind the features, as `Bundle.card` gives it.
    card: dict[str, str] = field(default_factory=dict)
    #: The collection and the discussions that it was fitted on. Only evaluation reads them.
    data: str = ""
    discussions: tuple[str, ...] = ()
    #: The rows that `Combine.fit` was given, so that evaluation can fit again. They are not saved.
    labelled: "pd.DataFrame | None" = field(default=None, compare=False)

    @property
    def checksum(self) -> str:
        return hashlib.sha256(repr((self.exponent, self.fit)).encode()).hexdigest()

    def __repr__(self) -> str:
        return f"<weights {self.checksum[:8]}>"

    def save(self, path: Path) -> None:
        stored = asdict(replace(self, labelled=None))
        del stored["labelled"]
        rounded = json.loads(json.dumps(stored), parse_float=lambda text: float(f"{float(text):.6g}"))
        lines = json.dumps({"version": _VERSION, **rounded}, indent=1)
        files.write_text(path, _LIST.sub(lambda numbers: "".join(numbers[0].split()), lines) + "\n")


def load(path: Path) -> Combination:
    try:
        stored = json.loads(files.read_text(path))
        files.check_version(path, stored["version"], _VERSION)
        fit = _fit(stored["fit"])
        if stored["version"] == 1:  # it also held a fit without each discussion
            about = stored["about"].replace(
                ", whose discussions are each scored by a fit that left them out", ""
            )
            data = about.removeprefix("fitted on ").partition(";")[0]
            return Combination(about, stored["exponent"], fit, {}, data, tuple(stored["folds"]))
        origin = stored["card"], stored["data"], tuple(stored["discussions"])
        return Combination(stored["about"], stored["exponent"], fit, *origin)
    except (ValueError, KeyError, TypeError) as error:
        raise FramesError(f"{path}: not weights made by `pt-frames train default`: {error!r}.") from error


def _fit(stored: dict[str, Any]) -> Fit:
    quality = stored["quality"] and Logistic(**stored["quality"])
    return Fit(Logistic(**stored["relevance"]), quality, stored["threshold"], stored.get("calibration"))


def log_odds(shares: np.ndarray) -> np.ndarray:
    shares = np.clip(shares, 1e-9, 1 - 1e-9)
    return np.log(shares / (1 - shares))


def _strength(relevance: np.ndarray) -> float:
    """The evidence that a thread discusses a frame: the mean of its best three, or fewer in a tiny one."""
    return float(np.sort(relevance)[-min(3, max(1, len(relevance) // 10)) :].mean())
