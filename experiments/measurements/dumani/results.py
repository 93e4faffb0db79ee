"""Tables 3 to 7, with the published figures beside ours."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from measurements.dumani import published
from measurements.dumani.predictions import (
    DEFAULT,
    HIERARCHIC,
    KEY_POINTS,
    Predictions,
    Setup,
    key_points,
)
from measurements.measures.clustering import by_query, tukey_hsd
from transformers_pt.core.frames import OTHER
from transformers_pt.datasets import argkp21
from transformers_pt.datasets.argument_maps import ARGKP21
from transformers_pt.datasets.subject_splits import TEST
from transformers_pt.evaluation.layout import Page, figure
from transformers_pt.models.classifiers import NAMES
from transformers_pt.models.stance_model import NLI
from transformers_pt.stages.maps.frame_label import FrameLabel
from transformers_pt.text.inventories import builtin

_ALPHA = 0.05
_OTHER_DATA = "paper: as published, from other data (its 49 maps) and stsb-roberta-large."
_LEVELS = {"stance": "Table 5", "frame": "Table 6", "cluster": "Table 7"}


def pages(found: Predictions, data: str, setup: Setup) -> Iterator[Page]:
    yield _table_3(found, _heading(found.truth, data, setup))
    yield _table_4(found)
    for level in _LEVELS:
        yield _clustering(found, level)
    if data == ARGKP21:
        yield _untouched(found)
    yield _with_key_points(found, data)


def _heading(truth: pd.DataFrame, data: str, setup: Setup) -> dict[str, str]:
    queries = truth["query"].nunique()
    folds = min(setup.folds or queries, queries)
    labels = "; its frames are model-labelled" if data == ARGKP21 else ""
    default = FrameLabel().provenance() | {"Stance": f"{NLI}, calibrated in each fold"}
    return {
        "Data": f"{Path(data).name}, {len(truth):,} arguments on {queries} queries{labels}",
        "Encoder": setup.model,
        "Folds": f"{folds}, of whole queries; classifiers see at most {setup.rows:,} sampled training rows",
        "Fine-tuning": f"in each fold, on up to {setup.pairs} pairs of each kind a training query",
        DEFAULT: f"Stance() >> FrameLabel() >> Cluster(). {'. '.join(map(': '.join, default.items()))}",
    }


def _accuracy(found: Predictions, level: str) -> pd.Series:
    return getattr(found, level).eq(found.truth[level], axis=0).mean()


def _by_classifier(columns: dict[str, object]) -> pd.DataFrame:
    table = pd.DataFrame(columns, index=[*NAMES, DEFAULT])
    table = table.dropna(subset=table.columns[0]).sort_values(table.columns[0], ascending=False)
    return table.rename(NAMES).rename_axis("classifier")


def _table_3(found: Predictions, heading: dict[str, str]) -> Page:
    cells = _by_classifier({"accuracy": _accuracy(found, "stance"), "paper": published.STANCE_ACCURACY})
    notes = [_OTHER_DATA, f"{DEFAULT}: made to choose a side, also where it would say unclear."]
    return Page("Table 3: stance accuracy", cells, heading, notes)


def _table_4(found: Predictions) -> Page:
    accuracy = _accuracy(found, "frame")
    if not set(found.truth["frame"]) <= {*builtin(), OTHER}:
        accuracy = accuracy.drop(DEFAULT)  # it names other frames; Table 6 needs no names
    columns: dict[str, object] = {
        "standard": accuracy,
        "fine-tuned": {name: accuracy.get(f"{name} tuned") for name in NAMES},
        "paper standard": published.FRAME_ACCURACY,
        "paper fine-tuned": published.TUNED_FRAME_ACCURACY,
    }
    commonest = f"The commonest frame has {found.truth['frame'].value_counts(normalize=True).iloc[0]:.3f}."
    return Page("Table 4: frame accuracy", _by_classifier(columns), notes=[_OTHER_DATA, commonest])


def _scores(found: Predictions, level: str) -> dict[str, pd.DataFrame]:
    truth = found.truth
    comparisons = {
        HIERARCHIC: found.cluster[HIERARCHIC],
        **{f"ground truth {other}": truth[other] for other in ("stance", "frame") if other != level},
        "SIMPLE 1 cluster": 0,
        "SIMPLE n clusters": np.arange(len(truth)),
    }
    # A table may number its clusters anew under each stance and frame.
    classes = truth.groupby(list(_LEVELS)).ngroup() if level == "cluster" else truth[level]
    return by_query(truth["query"], classes, getattr(found, level).assign(**comparisons))


def _means(scores: dict[str, pd.DataFrame]) -> pd.DataFrame:
    means = pd.DataFrame({name: table.mean() for name, table in scores.items()}).rename_axis("method")
    return means.assign(product=means["Purity"] * means["Rand"]).sort_values("product", ascending=False)


def _clustering(found: Predictions, level: str) -> Page:
    scores = _scores(found, level)
    cells = _means(scores)
    best = next(name for name in cells.index if not name.startswith(("ground truth", "SIMPLE")))
    for name, table in scores.items():
        cells[name] = cells[name].map(figure) + (tukey_hsd(table, best) < _ALPHA).map({True: "*", False: ""})
    paper = pd.DataFrame(published.CLUSTERING[level], ["paper Purity", "paper Rand"]).T
    cells = cells.join(paper.assign(**{"paper product": paper.prod(axis=1)}))
    notes = [_OTHER_DATA, f"*: differs from {best} (Tukey's HSD over the queries, p < {_ALPHA})."]
    return Page(f"{_LEVELS[level]}: clustering, with the {level} as ground truth", cells, notes=notes)


def _untouched(found: Predictions) -> Page:
    truth, seen = found.truth, argkp21.development_topics(found.truth)
    scores = {
        name: table.drop(seen)[[DEFAULT, HIERARCHIC]] for name, table in _scores(found, "cluster").items()
    }
    right = (found.stance[DEFAULT] == truth["stance"])[~truth["query"].isin(seen)]
    notes = [
        f"The constants of both methods were chosen on the other {len(seen)} queries.",
        f"Stance accuracy of {DEFAULT} here: {right.mean():.3f}.",
    ]
    title = f"Table 7 on the {len(scores['Rand'])} queries that no constant was chosen on"
    return Page(title, _means(scores), notes=notes)


def _with_key_points(found: Predictions, data: str) -> Page:
    """The points model was fitted on most of argkp21, so it cannot be a row among all of its topics."""
    truth = found.truth
    if data == ARGKP21:
        topics = argkp21.key_points()
        truth = truth[truth["query"].isin(topics.loc[topics["split"] == TEST, "query"])]
    ours = key_points(truth)
    stance = found.stance.loc[truth.index, [DEFAULT]].assign(**{KEY_POINTS: ours["stance"]})
    clusters = found.cluster.loc[truth.index, [DEFAULT, HIERARCHIC]].assign(**{KEY_POINTS: ours["cluster"]})
    cells = _means(by_query(truth["query"], truth.groupby(list(_LEVELS)).ngroup(), clusters))
    cells.insert(0, "stance accuracy", stance.eq(truth["stance"], axis=0).mean())
    notes = [
        f"{KEY_POINTS}: CommentStance() >> KeyPoints(). An argument in no point is a cluster of its own."
    ]
    return Page(f"Tables 3 and 7 with key points, on {truth['query'].nunique()} queries", cells, notes=notes)
