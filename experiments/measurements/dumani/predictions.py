"""Every method's labels for every argument, each from a fold that left the argument's query out."""

import logging
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from measurements.dumani.lsa_frames import lsa_frames
from transformers_pt.core.errors import UnavailableError
from transformers_pt.models.bundle import WITHOUT_ADAPTER, bundle
from transformers_pt.models.classifiers import NAMES, estimator
from transformers_pt.models.encoders.sentence import encoder
from transformers_pt.stages.maps.cluster import Cluster
from transformers_pt.stages.maps.comment_stance import CommentStance
from transformers_pt.stages.maps.frame_label import FrameLabel
from transformers_pt.stages.maps.key_points import KeyPoints
from transformers_pt.stages.maps.labeller import claims
from transformers_pt.stages.maps.stance import Stance
from transformers_pt.training.splits import topic_folds

DEFAULT, HIERARCHIC, KEY_POINTS = "default", "HIERARCHIC", "key points"

_INPUT = ["qid", "query", "docno", "text"]
_METHODS = {"SKIP": "plain", "SEQUENTIAL": "sequential", "MERGE": "merge"}

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Setup:
    model: str = bundle().encoder.checkpoint.name
    #: None leaves one query out.
    folds: int | None = 3
    #: The most rows that a classifier is fitted on.
    rows: int = 1500
    #: Of each kind and query, for fine-tuning.
    pairs: int = 100


@dataclass(frozen=True)
class Predictions:
    """In each table, a row an argument and a column a method."""

    truth: pd.DataFrame
    stance: pd.DataFrame
    frame: pd.DataFrame
    cluster: pd.DataFrame


def predict(truth: pd.DataFrame, setup: Setup) -> Predictions:
    classifiers, folds = _available(), list(topic_folds(truth, setup.folds))
    parts = []
    for number, (training, test) in enumerate(folds, 1):
        logger.info("Fold %d of %d", number, len(folds))
        parts.append(_fold(training, test[_INPUT], classifiers, setup))
    stance, frame, cluster = (pd.concat(level).loc[truth.index] for level in zip(*parts, strict=True))
    frame["LSA"] = _lsa(truth)
    for name in ("NB tuned", "LR tuned", "LR", "LSA"):
        labelled = truth[_INPUT].assign(stance=stance["SVM"], frame=frame[name])
        for step, method in _METHODS.items():
            cluster[f"(SVM, {name}, {step})"] = Cluster(method=method, encoder=setup.model)(labelled)[
                "cluster"
            ]
    cluster[HIERARCHIC] = Cluster(method="sequential", encoder=setup.model)(truth[_INPUT])["cluster"]
    return Predictions(truth, stance, frame, cluster)


def key_points(truth: pd.DataFrame) -> pd.DataFrame:
    """What `map` does, with the shipped points model: `stance` (made to choose a side) and `cluster`."""
    sided = CommentStance()(truth[_INPUT])
    stance = sided["p_pro"].ge(0.5).map({True: "pro", False: "con"})
    clusters = KeyPoints()(sided).set_index(["qid", "docno"])["cluster"]
    return pd.DataFrame(
        {"stance": stance, "cluster": truth.join(clusters.rename("found"), on=["qid", "docno"])["found"]}
    )


def _available() -> list[str]:
    try:
        estimator("XGB")
    except UnavailableError as error:
        logger.warning("%s Its rows are left out.", error)
        return [name for name in NAMES if name != "XGB"]
    return list(NAMES)


def _fold(
    training: pd.DataFrame, test: pd.DataFrame, classifiers: list[str], setup: Setup
) -> tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame]:
    from transformers_pt.training.frame_encoder import fine_tune

    sample = training.sample(min(setup.rows, len(training)), random_state=0)
    stance, frame = {}, {}
    for name in classifiers:
        stance[name] = Stance(classifier=name, encoder=setup.model, confidence=0.5).fit(sample)(test)[
            "stance"
        ]
        frame[name] = FrameLabel(classifier=name, encoder=setup.model).fit(sample)(test)["frame"]
    with tempfile.TemporaryDirectory() as tuned:
        fine_tune(training, Path(tuned), base=setup.model, pairs=setup.pairs)
        for name in classifiers:
            frame[f"{name} tuned"] = FrameLabel(classifier=name, encoder=tuned).fit(sample)(test)["frame"]
    encoder.cache_clear()  # or every fold's encoder would stay in memory

    # The shipped adapter has seen the key points of most topics.
    mapped = (Stance().fit(training) >> FrameLabel(models=WITHOUT_ADAPTER) >> Cluster())(test)
    stance[DEFAULT], frame[DEFAULT] = (
        mapped["p_pro"].ge(0.5).map({True: "pro", False: "con"}),
        mapped["frame"],
    )
    return pd.DataFrame(stance), pd.DataFrame(frame), pd.DataFrame({DEFAULT: mapped["cluster"]})


def _lsa(truth: pd.DataFrame) -> np.ndarray:
    labels = np.empty(len(truth), dtype=int)
    for positions, rows in claims(truth):
        labels[positions] = lsa_frames(rows["query"].iloc[0], rows["text"].tolist())
    return labels
