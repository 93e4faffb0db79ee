"""Floors under the published figures of maps, and under the stages of Dumani et al.

No constant was chosen on these topics of argkp21. But the 14 coefficients of the shipped stance calibration
were fitted on all of argkp21, these arguments included. `make test-slow` fits them again without each topic.
"""

import pandas as pd
import pytest
from measurements.key_points import PARTS
from measurements.measures.clustering import purity
from measurements.thread_stance import thread_stance
from sklearn.metrics import adjusted_rand_score

import transformers_pt as tp
from transformers_pt.datasets import argkp21
from transformers_pt.datasets.argument_maps import labelled_arguments

pytestmark = [pytest.mark.real_models, pytest.mark.slow]

INPUT = ["qid", "query", "docno", "text"]


@pytest.fixture(scope="module")
def truth(data_dir):
    """Every fourth topic that no constant was chosen on, with its arguments that match one key point."""
    rows = labelled_arguments("argkp21")
    untouched = sorted(set(rows["query"]) - set(argkp21.development_topics(rows)))
    return rows[rows["query"].isin(untouched[::4])]


def test_stance_on_argkp21(truth):
    out = tp.Stance()(truth[INPUT])
    clear = out["stance"] != "unclear"
    assert ((out["p_pro"] >= 0.5) == (truth["stance"] == "pro")).mean() >= 0.91
    assert clear.mean() >= 0.94
    assert (out["stance"] == truth["stance"])[clear].mean() >= 0.93


def test_clusters_on_argkp21(truth):
    out = (tp.Stance() >> tp.FrameLabel() >> tp.Cluster())(truth[INPUT])
    topics = pd.DataFrame({"true": truth["cluster"], "found": out["cluster"]}).groupby(truth["query"])

    def mean(measure):
        return topics.apply(lambda topic: measure(topic["true"], topic["found"])).mean()

    assert mean(adjusted_rand_score) >= 0.25
    assert mean(purity) >= 0.59


def test_stance_from_the_reply_tree_on_cmv(data_dir):
    """It reads a thousand comments with the points model."""
    cells = thread_stance(tp.collection("cmv"), text=False).cells
    for row, (accuracy, coverage, no_side) in {
        "map": (0.93, 0.81, 0.31),
        "map, test": (0.91, 0.8, 0.28),
    }.items():
        assert cells.loc[row, "accuracy"] >= accuracy
        assert cells.loc[row, "coverage"] >= coverage
        assert cells.loc[row, "no side"] <= no_side


@pytest.mark.parametrize(
    ("part", "row", "floors"),
    [
        ("argkp21", "mean", {"precision": 0.76, "reach": 0.58}),
        ("substance", "all", {"F1": 0.39}),
        ("nhs-fft", "nhs-fft: found", {"precision": 0.57, "recall": 0.38}),
        ("nhs-fft", "nhs-fft: given", {"F1": 0.46}),
        ("stance", "room-for-debate", {"accuracy": 0.82, "coverage": 0.81}),
    ],
)
def test_the_points_model_on_unseen_subjects(data_dir, part, row, floors):
    measured = PARTS[part]("test", None).cells.loc[row]
    assert all(measured[name] >= floor for name, floor in floors.items()), measured
