import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pyterrier as pt
import pytest
from helpers import results
from measurements.frame_counts import frame_counts

import transformers_pt as tp
from transformers_pt.core.ranking import make_topics
from transformers_pt.models.combination import Logistic

MONEY = "Higher taxes would cost every household hundreds of dollars."
CHATTER = "I saw this thread yesterday and have been meaning to write back. "


def rows(texts, **columns):
    return results(texts, discussion="p", **columns)


def test_the_end_of_a_long_comment_is_read():
    run_on = CHATTER.replace(".", "") * 30
    out = tp.FrameSentences()(rows([CHATTER * 60 + MONEY, MONEY, CHATTER * 60, run_on + MONEY * 9, run_on]))
    assert out["peak"][0] == pytest.approx(out["peak"][1])
    assert out["peak"][0] > out["peak"][2] + 0.2
    assert out["peak"][3] > out["peak"][4] + 0.2


def test_kin_is_the_mean_over_parent_and_replies():
    texts = [MONEY, CHATTER, "It is a sin.", "Nobody answers me."]
    contrast = [tp.FrameSentences()(rows([text]))["thread"][0] for text in texts]
    out = tp.FrameSentences()(rows(texts, parent=[None, "a", "b", "gone"]))
    expected = [contrast[1], (contrast[0] + contrast[2]) / 2, contrast[1], np.nan]
    np.testing.assert_allclose(out["kin"], expected, atol=1e-6)


def test_the_pipeline_runs_only_the_stages_that_its_weights_read(tmp_path):
    sample = tp.collection("sample")
    features = tp.Comments(sample.discussions) >> tp.Clean() >> tp.FrameSentences()
    combine = tp.Combine(features=["kin", "thread"]).fit(features(sample.topics), sample.qrels["frame"])
    combine.save(tmp_path / "default.json")
    pipeline = tp.default_pipeline(sample.discussions, models=tmp_path)
    found, expected = pipeline(sample.topics), (features >> combine >> tp.Distinct())(sample.topics)
    assert not {"lexical", "pooled", "length"} & set(found)
    np.testing.assert_allclose(found["score"], expected["score"], rtol=1e-3)


def test_a_missing_feature_is_estimated_from_the_others():
    model = Logistic({"x": 1.0, "y": 2.0}, -1.0, [10, 0], [2, 1], [[1, 0.5], [0.5, 1]])
    predicted = model.predict({"x": np.array([14, 14, np.nan]), "y": np.array([0, np.nan, np.nan])})
    np.testing.assert_allclose(np.log(predicted / (1 - predicted)), [2 - 1, 2 + 2 * 0.5 * 2 - 1, -1])


@pytest.mark.real_models
def test_repeats_give_way_to_the_better_comment():
    texts = [MONEY, MONEY.replace("every", "each"), "It is a sin.", MONEY]
    assert tp.Distinct()(rows(texts, score=[3, 4, 2, 1]))["docno"].tolist() == ["b", "c"]


@pytest.mark.real_models
def test_own_frames_work_with_no_training_votes_or_tree(tmp_path):
    frames = {"weather": "Rain, snow and the weather.", "disability": "Wheelchair users and disabled people."}
    path = tmp_path / "frames.jsonl"
    path.write_text("\n".join(json.dumps({"frame": f, "description": d}) for f, d in frames.items()))
    thread = tp.collection("sample").discussions[0]
    flat = [replace(comment, parent=None, votes=None) for comment in thread.comments]
    wet = tp.Comment("wet", "Nobody will cycle to the shops in heavy rain or snow, and our winters are long.")
    pipeline = tp.default_pipeline([replace(thread, comments=(*flat, wet))], frames=tp.inventory(path))
    assert pipeline(make_topics([thread.id], ["weather"]))["docno"][0] == "wet"


@pytest.mark.real_models
@pytest.mark.parametrize(
    ("collection", "name", "floors"),
    [
        ("cmv", "default", {"frame": 0.805, "joint": 0.745}),
        ("cmv", "default_as_shown", {"frame": 0.79, "joint": 0.725}),
        ("hartmann19", "default", {"frame": 0.805}),
    ],
)
def test_ranking_quality(cli, data_dir, tmp_path, collection, name, floors):
    assert cli("table3", "--collection", collection, "--only", name, "--out", tmp_path)[0] == 0
    row = pd.read_csv(tmp_path / "table3.csv", index_col="name").loc[name]
    assert all(row[criterion] >= floor for criterion, floor in floors.items()), row


@pytest.mark.real_models
def test_counts_on_cmv_and_by_peoples_labels(data_dir):
    scores = frame_counts(["cmv", "hartmann19"]).cells
    assert (scores.loc[["cmv", "hartmann19"], "error"] < 8.5).all()
    assert scores.loc["cmv", "hidden"] >= 0.7 and scores.loc["cmv", "shown"] >= 0.95


@pytest.mark.real_models
def test_padding_lowers_relevance_and_length_alone_counts_for_nothing():
    rambles = [CHATTER * 12, CHATTER * 12 + "I had no money on me.", CHATTER * 12 + MONEY]
    comments = tuple(tp.Comment(str(at), text) for at, text in enumerate([MONEY, *rambles]))
    pipeline = tp.default_pipeline([tp.Discussion("p", "Free buses", comments=comments)])
    out = pt.Compose(*list(pipeline)[:-1])(make_topics(["p"], ["economic"]))
    assert out.sort_values("relevance", ascending=False)["docno"].tolist() == ["0", "3", "2", "1"]
    assert out["docno"].tolist()[2:] == ["2", "1"] and not out["discusses"].iloc[-1]


@pytest.mark.slow
@pytest.mark.real_models
def test_training_gives_the_shipped_weights_again(cli, data_dir, tmp_path):
    assert cli("train", "default", "-o", tmp_path / "again.json")[0] == 0
    again, shipped = tp.Combine(weights=tmp_path / "again.json").combination, tp.Combine().combination
    assert again.fit.relevance.weights == pytest.approx(shipped.fit.relevance.weights, abs=0.01)


@pytest.mark.real_models
def test_a_frame_model_can_be_fitted_on_two_frames_of_ones_own(cli, tmp_path):
    (tmp_path / "t.csv").write_text(
        "text,frame\nIt rains,weather\nSnow fell,weather\nI ate,food\nA pie,food\n"
    )
    assert cli("train", "frames", "--data", tmp_path / "t.csv", "-o", tmp_path / "w")[0] == 0
    stage = tp.FrameModel(weights=tmp_path / "w")
    assert (stage(rows(["A storm", "Dinner"], frame="weather"))["supervised"] > 0).tolist() == [True, False]
    assert stage(rows(["A storm"]))["supervised"].isna().all()
