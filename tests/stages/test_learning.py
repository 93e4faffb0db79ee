"""`fit`, `pt.ltr`, and features that are not there."""

import numpy as np
import pyterrier as pt
import pytest
from sklearn.linear_model import LinearRegression

import transformers_pt as tp


@pytest.fixture(scope="module")
def sample():
    return tp.collection("sample")


@pytest.fixture(scope="module")
def thread(sample):
    return tp.Comments(sample.discussions) >> tp.Clean()


@pytest.fixture(scope="module")
def features(thread):
    return (
        thread
        >> tp.Sentences()
        >> tp.FrameSentences()
        >> tp.FrameWords()
        >> tp.FrameModel()
        >> tp.Substance()
    )


@pytest.fixture(scope="module")
def rows(sample, features):
    return features(sample.topics)


@pytest.fixture(scope="module")
def split(sample):
    held = sample.topics["discussion"] == "voting"
    return sample.topics[~held], sample.topics[held]


def oracle(qrels, column="oracle"):
    """A stage whose feature is the grade itself."""
    grades = qrels.rename(columns={"label": column})
    return pt.apply.generic(lambda rows: rows.merge(grades, on=["qid", "docno"]))


def ndcg(pipeline, topics, qrels):
    return pt.Evaluate(pipeline(topics), qrels.merge(topics[["qid"]]), ["ndcg_cut_5"])["ndcg_cut_5"]


def test_fit_learns_from_the_qrels_that_it_is_given(sample, split):
    """Grades that favour short comments, against what the shipped weights believe."""
    pipeline = tp.default_pipeline(sample.discussions)
    lengths = pipeline(sample.topics)
    qrels = lengths[["qid", "docno"]].assign(label=(lengths["length"].rank(pct=True) < 0.2).astype(int))
    assert ndcg(pipeline, split[1], qrels) < 0.3
    pipeline.fit(split[0], qrels)
    assert ndcg(pipeline, split[1], qrels) > 0.9


@pytest.mark.parametrize("as_array", [False, True])
def test_fit_takes_in_a_new_feature_and_the_weights_can_be_saved(sample, features, split, tmp_path, as_array):
    qrels, combine = sample.qrels["frame"], tp.Combine()
    extended = features >> oracle(qrels, "label" if as_array else "oracle")
    if as_array:
        extended = extended >> pt.apply.doc_features(lambda row: np.array([0, row["label"]]))
    (extended >> combine >> tp.Distinct()).fit(split[0], qrels)
    assert ndcg(extended >> combine, split[1], qrels) > 0.99
    combine.save(tmp_path / "mine.json")
    loaded = extended >> tp.Combine(weights=tmp_path / "mine.json")
    np.testing.assert_allclose(loaded(split[1])["score"], (extended >> combine)(split[1])["score"], rtol=1e-3)
    with pytest.raises(tp.FramesError, match=r"needs the feature '(oracle|features\[0\])'"):
        (features >> combine)(split[1])


def test_fit_on_three_criteria_learns_quality_too(sample, rows):
    merit = sample.qrels["topic"].assign(
        label=np.minimum(sample.qrels["topic"]["label"], sample.qrels["importance"]["label"])
    )
    weights = tp.Combine().fit(oracle(merit)(rows), sample.qrels).combination.fit.quality.weights
    assert max(weights, key=weights.get) == "oracle"


def test_evaluation_leaves_out_what_fit_saw(sample, features, tmp_path):
    qrels, combine = sample.qrels["frame"], tp.Combine()
    pipeline = features >> combine
    pipeline.fit(sample.topics, qrels)
    table = tp.evaluate(sample, {"mine": pipeline})
    assert "scored by a fit that left it out" in table.heading["Cross-validation"]
    for name, own in sample.topics.groupby("discussion"):
        others = features >> tp.Combine()
        others.fit(sample.topics.drop(own.index), qrels)
        expected = others(own).merge(table.runs["mine"], on=["qid", "docno"])
        np.testing.assert_allclose(expected["score_x"], expected["score_y"], rtol=1e-6, err_msg=name)
    combine.save(tmp_path / "w.json")
    saved = {"mine": features >> tp.Combine(weights=tmp_path / "w.json")}
    with pytest.raises(tp.FramesError, match=r"knows 3 of the discussions.*cross_validate"):
        tp.evaluate(sample, saved)
    others[-1].save(tmp_path / "w.json")  # fitted on all but the last discussion
    assert set(tp.evaluate(sample, saved).per_topic["discussion"]) == {name}


def test_fit_refuses_qrels_of_other_topics_and_unknown_features(sample, rows):
    with pytest.raises(tp.FramesError, match="nothing to learn"):
        tp.Combine().fit(rows, sample.qrels["frame"].assign(qid="x||y"))
    with pytest.raises(tp.FramesError, match=r"needs the feature 'peek'.*'peak'"):
        tp.Combine(features=["peek", "mass"]).fit(rows, sample.qrels["frame"])
    with pytest.raises(tp.FramesError, match="Call `fit` first"):
        tp.Combine(features=["peak"])(rows)


def test_combine_refuses_no_features_and_a_misspelt_one(sample, thread, rows):
    with pytest.raises(tp.FramesError, match="found none of its features"):
        (thread >> tp.Combine())(sample.topics)
    with pytest.raises(tp.FramesError, match=r"needs the feature 'lexical'.*'lexcial'"):
        tp.Combine()(rows.rename(columns={"lexical": "lexcial"}))


def test_a_stage_that_was_taken_out_is_announced_once(rows, caplog):
    combine = tp.Combine()
    unknown = combine(rows.assign(supervised=np.nan))
    assert not caplog.text
    for _ in range(2):
        assert combine(rows.drop(columns="supervised"))["score"].tolist() == unknown["score"].tolist()
    assert caplog.text.count("estimates supervised") == 1


def test_the_features_go_into_ltr(sample, features, split):
    qrels, learner = sample.qrels["frame"], LinearRegression()
    pipeline = features >> oracle(qrels) >> tp.FeatureVector() >> pt.ltr.apply_learned_model(learner)
    pipeline.fit(split[0], qrels)
    np.testing.assert_allclose(learner.coef_, [0] * 13 + [1], atol=1e-6)
    table = pt.Experiment([pipeline], split[1], qrels, ["ndcg_cut_5"], validate="error")
    assert table["ndcg_cut_5"][0] == pytest.approx(1)


def test_ltr_can_follow_the_whole_default_pipeline(sample, split):
    learner = LinearRegression()
    ranker = tp.FeatureVector(["score"]) >> pt.ltr.apply_learned_model(learner)
    ranker.fit((tp.default_pipeline(sample.discussions) % 20)(split[0]), sample.qrels["frame"])
    assert learner.n_features_in_ == 1 and learner.coef_[0] > 0


def test_feature_stages_join_scorers_in_a_feature_union(thread, split):
    topic = split[1][:1]
    words = tp.FrameWords() >> tp.FeatureVector(["lexical"])
    model = tp.FrameModel() >> tp.FeatureVector(["supervised", "pooled"])
    joined = (thread >> words ** tp.Baseline("length") ** model)(topic)
    apart = (thread >> tp.FrameWords() >> tp.Baseline("length") >> tp.FrameModel())(topic).set_index("docno")
    expected = apart.loc[joined["docno"], ["lexical", "score", "supervised", "pooled"]]
    np.testing.assert_allclose(np.stack(joined["features"]), expected)
