"""`tree-cut/` holds what R's cutreeDynamic 1.63-1 gives for synthetic points; 0 is unassigned."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import pdist, squareform

from transformers_pt.models.clustering.tree_cut import dynamic_tree_cut

FOLDER = Path(__file__).parent / "tree-cut"
CASES = pd.read_csv(FOLDER / "labels.tsv", sep="\t")


def partition(labels):
    """The labels renumbered by first appearance, 0 staying 0."""
    return pd.factorize(np.r_[0, labels])[0].tolist()


def test_there_are_300_cases():
    assert len(CASES.drop_duplicates()) == 300


@pytest.mark.parametrize("name", CASES["set"].unique())
def test_the_partition_is_that_of_r(name):
    distances = squareform(pdist(np.loadtxt(FOLDER / "points" / f"{name}.csv", delimiter=",")))
    for case in CASES[CASES["set"] == name].itertuples():
        labels = dynamic_tree_cut(distances, min_size=case.minClusterSize, deep_split=case.deepSplit)
        assert partition(labels) == partition(np.array(case.labels.split(), dtype=int)), case


@pytest.mark.parametrize("count", [0, 1, 30])
def test_no_point_one_point_and_identical_points_have_no_cluster(count):
    assert dynamic_tree_cut(np.zeros((count, count)), min_size=1).tolist() == [0] * count
