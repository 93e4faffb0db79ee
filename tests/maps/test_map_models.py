import sys

import numpy as np
import pandas as pd
import pytest
from measurements.dumani.lsa_frames import lsa_frames, topic_words
from measurements.dumani.x_means import bic, x_means
from measurements.measures.clustering import by_query, purity, tukey_hsd
from scipy import stats
from sklearn.datasets import make_blobs
from sklearn.linear_model import Ridge
from sklearn.metrics import adjusted_rand_score

from transformers_pt import FramesError
from transformers_pt.models import classifiers, stance_model
from transformers_pt.models.clustering import agglomeration
from transformers_pt.models.clustering.neighbourhood import Neighbourhood
from transformers_pt.models.vectors import unit
from transformers_pt.training.frame_encoder import frame_pairs
from transformers_pt.training.splits import topic_folds


def test_equation_1_by_hand(monkeypatch):
    class Fixed:
        def encode(self, texts):
            return np.array([{"q": [0.5, 0.5, -0.5, 0.5], "p": [1, 0, 0, 0]}[text] for text in texts])

    monkeypatch.setattr(classifiers, "encoder", lambda name: Fixed())
    assert classifiers.equation_1(["q"], ["p"], "any").reshape(4, 4).tolist() == [
        [2, 0, 0, 0],
        [2, 0, 0, 0],
        [3, 1, -1, 1],
        [1, 1, 1, 1],
    ]


def test_a_missing_xgboost_names_its_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "xgboost", None)
    with pytest.raises(FramesError, match=r"pyterrier-frames\[xgboost\]"):
        classifiers.estimator("XGB")


def test_the_closed_form_equals_leaving_each_row_out():
    random = np.random.default_rng(0)
    vectors, values = random.normal(size=(8, 5)), random.normal(size=(8, 3))
    vectors -= vectors.mean(axis=0)
    ridge = Ridge(1.5, fit_intercept=False)
    expected = [
        ridge.fit(np.delete(vectors, i, 0), np.delete(values, i, 0)).predict(vectors[[i]])[0]
        for i in range(8)
    ]
    np.testing.assert_allclose(stance_model._from_the_others(vectors, values), expected)


def test_smoothing_averages_and_never_crosses_sides():
    vectors = unit(np.random.default_rng(0).normal(size=(40, 4)))
    near = Neighbourhood(vectors, np.array([1.0, 0, 0, 0]), ["pro"] * 37 + ["con"] * 3)
    values = np.r_[np.ones(37), np.zeros(3)][:, None]
    np.testing.assert_allclose(near.smooth(values), values, atol=1e-5)


@pytest.mark.parametrize("count", [2, 5, 8])
def test_x_means_finds_how_many_blobs_there_are(count):
    points, blobs = make_blobs(40 * count, 6, centers=count, cluster_std=0.3, random_state=0)
    assert adjusted_rand_score(blobs, x_means(points)) == 1
    assert len(set(x_means(points, most=3))) == min(count, 3)


def test_bic_by_hand():
    # Two centres, 1 and 11; the variance is 4 / (4 - 2); there are four parameters.
    likelihood = 4 * (np.log(0.5) + stats.norm.logpdf(1, scale=2**0.5))
    points = np.array([[0.0], [2], [10], [12]])
    assert bic(points, np.array([0, 0, 1, 1])) == pytest.approx(likelihood - 2 * np.log(4))


def test_topic_words_by_hand():
    # TF-IDF: 0.5, 0.6, 0.2, 0 in the first topic and 0.1, 0, 0.3, 1.2 in the second.
    counts = np.array([[5, 3, 2, 0], [1, 0, 3, 6]])
    assert topic_words(counts, np.array([0, 1]), 0.55).tolist() == [[0, 1, 0, 0], [0, 0, 0, 1]]


@pytest.mark.parametrize("texts", [["One."], ["Same."] * 4, ["?", "!"]])
def test_lsa_leaves_together_what_it_cannot_tell_apart(texts):
    assert lsa_frames("", texts).tolist() == [0] * len(texts)


def test_a_tree_grown_on_a_sample_labels_every_point(monkeypatch):
    monkeypatch.setattr(agglomeration, "_MOST", 50)
    monkeypatch.setattr(agglomeration, "_BLOCK", 20)
    points, blobs = make_blobs(300, centers=np.eye(3), cluster_std=0.05, random_state=0)
    assert adjusted_rand_score(blobs, agglomeration.constant_cut(unit(points), 0.5)) == 1
    assert adjusted_rand_score(blobs, agglomeration.dynamic_cut(points, 5, 0)) == 1


def test_purity_of_the_textbook_example():
    # Manning, Raghavan and Schütze, Introduction to Information Retrieval, figure 16.4.
    assert purity(list("xxxxxo" + "xooood" + "xxddd"), [1] * 6 + [2] * 6 + [3] * 5) == 12 / 17


def test_measures_are_taken_within_each_query():
    methods = pd.DataFrame({"m": [7, 7, 8, 8, 7, 7, 7, 7]})
    scores = by_query(pd.Series(list("aaaabbbb")), pd.Series(list("xxyyxxyy")), methods)
    assert scores["Purity"]["m"].to_dict() == {"a": 1, "b": 0.5}
    assert scores["Rand"]["m"].to_dict() == {"a": 1, "b": 0}


def test_tukey_equals_scipy():
    scores = pd.DataFrame(np.random.default_rng(0).normal([0, 0.5, 2], size=(9, 3)), columns=list("abc"))
    np.testing.assert_allclose(tukey_hsd(scores, "a"), stats.tukey_hsd(*scores.to_numpy().T).pvalue[0])


@pytest.mark.parametrize(("asked", "count"), [(2, 2), (None, 4), (9, 4)])
def test_folds_test_every_row_once_and_never_split_a_query(asked, count):
    rows = pd.DataFrame({"query": list("abcdabcdaa")})
    folds = list(topic_folds(rows, asked))
    assert len(folds) == count
    assert sorted(row for _, test in folds for row in test.index) == list(range(10))
    assert not any(set(training["query"]) & set(test["query"]) for training, test in folds)


def test_pairs_stay_within_a_query():
    rows = pd.DataFrame({"query": list("qqqrr"), "text": list("abcde"), "frame": list("xxyxx")})
    assert sorted(frame_pairs(rows, 9)) == [("a", "b", 1), ("a", "c", 0), ("b", "c", 0), ("d", "e", 1)]
    assert len(frame_pairs(rows, 1)) == 3
