"""Fitting the default pipeline's two logistic models and the rule for counting."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression

from transformers_pt.core.errors import FramesError
from transformers_pt.models.combination import MOST_FEATURES, QUALITY, RELEVANCE, Fit, Logistic, log_odds
from transformers_pt.models.vectors import sigmoid

#: No comment counts with a lower chance. Chosen on `forums-train`: a higher one makes the counts too low.
_LEAST_CHANCE = 0.2


def with_grades(results: pd.DataFrame, qrels: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """The rows of judged topics with `grade` and, given all three criteria, `merit`, scaled to 0 to 3."""
    if "frame" not in qrels:
        raise FramesError(f"Give one table of qrels, or several with 'frame' among them, not {list(qrels)}.")
    rows = results[results["qid"].isin(qrels["frame"]["qid"])].reset_index(drop=True)

    def grades(criterion: str) -> np.ndarray:
        judged = qrels[criterion].drop_duplicates(["qid", "docno"], keep="last")[["qid", "docno", "label"]]
        labels = rows[["qid", "docno"]].merge(judged, how="left")["label"].fillna(0).clip(lower=0)
        if labels.nunique() < 2:
            raise FramesError(
                f"There is nothing to learn: the qrels give all {len(rows)} rows of their topics the same "
                "grade. Check that they have the qids and docnos of the training topics."
            )
        return 3 * labels.to_numpy(float) / labels.max()

    rows = rows.assign(grade=grades("frame"))
    if {"topic", "importance"} <= qrels.keys():
        return rows.assign(merit=np.minimum(grades("topic"), grades("importance")))
    return rows


def fit(rows: pd.DataFrame, relevance: Sequence[str] = RELEVANCE, quality: Sequence[str] = QUALITY) -> Fit:
    """`rows` hold the features named for each model, with the frame's `grade` and the comment's `merit`.

    A row with no grade counts for quality only.
    """
    if len(relevance) > MOST_FEATURES:
        raise FramesError(
            f"Combine takes {MOST_FEATURES} features, not {len(relevance)}. Use pt.ltr for more."
        )
    comments = rows.drop_duplicates(["discussion", "docno"])
    rows = rows.dropna(subset="grade")
    of_frame = _logistic(rows[list(relevance)], rows["grade"])
    of_comment = _logistic(comments[list(quality)], comments["merit"]) if quality else None
    return Fit(of_frame, of_comment, *_counting(of_frame.predict(rows), rows["grade"].to_numpy() >= 2))


def _logistic(features: pd.DataFrame, grades: pd.Series) -> Logistic:
    """Grade g counts as g/3 of a yes."""
    means, deviations = features.mean().fillna(0), features.std().replace(0, 1).fillna(1)
    scores = ((features - means) / deviations).fillna(0)
    model = _soft_logistic(scores.to_numpy(), grades.to_numpy() / 3, 0.1)
    weights = dict(zip(features, model.coef_[0].tolist(), strict=True))
    correlations = scores.corr().fillna(0).to_numpy().tolist()
    return Logistic(weights, float(model.intercept_[0]), means.tolist(), deviations.tolist(), correlations)


def _soft_logistic(features: np.ndarray, yes: np.ndarray, c: float) -> LogisticRegression:
    """Each row is a share `yes` of a yes, and the rest of a no. `c` is scikit-learn's C."""
    return LogisticRegression(C=c, max_iter=1000).fit(
        np.vstack([features, features]), np.repeat([1, 0], len(yes)), sample_weight=np.r_[yes, 1 - yes]
    )


def _counting(relevance: np.ndarray, counts: np.ndarray) -> tuple[float, list[float] | None]:
    """The threshold and the calibration, by Platt scaling."""
    model = _soft_logistic(log_odds(relevance)[:, None], counts.astype(float), 1)
    slope, intercept = float(model.coef_[0, 0]), float(model.intercept_[0])
    if slope <= 0 or not counts.any():  # relevance tells nothing, so nothing counts
        return 1.0, None
    return float(sigmoid((log_odds(np.array(_LEAST_CHANCE)) - intercept) / slope)), [slope, intercept]
