"""Which comments count for a frame, and the model of graded comments behind that."""

import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from helpers import results
from measurements.frame_counts import count_scores
from sklearn.linear_model import LogisticRegression

import transformers_pt as tp
from transformers_pt.evaluation.left_out import features
from transformers_pt.models import frame_head
from transformers_pt.models.combination import Fit
from transformers_pt.system import locations


@pytest.mark.parametrize(
    ("relevance", "calibration", "count"),
    [
        ([0.9, 0.7, 0.5, 0.4, 0.3, 0.2], [1, 0], 3),
        ([0.9, 0.7, 0.5, 0.4, 0.3, 0.2], None, 6),  # older weights have only the threshold
        ([0.9, 0.5, 0.5, 0.1], [1, 0], 3),  # copies stay together
        ([0.9] * 3 + [0.1] * 100, [1, 0], 3),  # faint chances do not add up to comments
        ([0.5] + [0.01] * 50, [1, 0], 0),  # nor does a stray remark make a frame
        ([0.25, 0.1], [1, 0], 0),
        ([0.5, 0.4, 0.3, 0.2], [1, np.log(4)], 3),  # chances of 0.8, 0.73, 0.63 and 0.5
    ],
)
def test_the_best_comments_count_as_far_as_their_chances_add_up(relevance, calibration, count):
    counted = Fit(None, None, 0.2, calibration).counted(np.array(relevance))
    assert counted.tolist() == [at < count for at in range(len(relevance))]


def test_a_fit_counts_about_as_many_comments_as_have_the_frame():
    random = np.random.default_rng(0)
    signal = random.normal(size=4000) + np.repeat([-1, 1], 2000)
    truth = random.random(4000) < 1 / (1 + np.exp(-2 * signal))
    rows = pd.DataFrame({"qid": np.repeat(["d||a", "d||b"], 2000), "docno": np.arange(4000).astype(str)})
    combine = tp.Combine().fit(rows := rows.assign(discussion="d", x=signal), rows.assign(label=3 * truth))
    shares = combine(rows).groupby("qid")["discusses"].mean()
    np.testing.assert_allclose(shares, truth.reshape(2, -1).mean(axis=1), atol=0.02)


def test_the_scores_of_counts():
    rows = pd.DataFrame({"qid": np.repeat(list("abcd"), 10), "truth": False, "discusses": False})
    rows.loc[[0, 1, 2, 3, 4, 10], "truth"] = True
    rows.loc[[0, 1, 10, 11, 20], "discusses"] = True
    expected = {
        "error": 20,
        "bias": -10,
        "rare": 5,
        "precision": 0.6,
        "recall": 0.5,
        "hidden": 0.5,
        "shown": 1,
    }
    assert count_scores(rows) == pytest.approx(expected)


def test_a_comments_odds_are_the_mean_of_its_sentences():
    bags = frame_head.Bags(np.log([[9.0], [1.0], [2.0]]), np.array([0.25, 0.75, 1]), np.array([2, 1]))
    np.testing.assert_allclose(np.exp(frame_head.logits(np.array([[1], [0]]), bags)), [[3], [2]])


def test_on_single_sentences_the_fit_is_scikit_learns():
    random = np.random.default_rng(0)
    vectors = random.normal(1, 1, (200, 3))
    yes = vectors @ [1, -1, 0] + random.logistic(size=200) > 1
    bags = frame_head.Bags(vectors, np.ones(200), np.ones(200, int))
    theirs = LogisticRegression(C=1 / 0.3).fit(vectors, yes)
    ours = frame_head.fit([frame_head.Examples(bags, yes[:, None])])
    np.testing.assert_allclose(ours[:, 0], [*theirs.coef_[0], *theirs.intercept_], atol=0.02)


def test_the_fit_finds_the_sentence_that_earned_the_grade():
    """The second kind of sentence is in most comments that have the frame, but never alone."""
    bags = frame_head.Bags(np.eye(3)[[0, 1, 0, 1, 0, 2, 1, 2] * 50], np.full(400, 0.5), np.full(200, 2))
    model = frame_head.fit([frame_head.Examples(bags, np.tile([1, 1, 1, 0], 50)[:, None])])
    assert ((model[:3, 0] + model[3]) > 0).tolist() == [True, False, False]


def test_a_discussions_grades_never_reach_its_pooled_feature(cli, tmp_path):
    scores = []
    for spoil in (False, True):
        root = shutil.copytree(locations.BUNDLED / "topics" / "sample", tmp_path / str(spoil) / "own")
        labels = pd.read_csv(
            shutil.copytree(locations.BUNDLED / "qrels" / "sample", root / "qrels") / "labels.tsv", sep="\t"
        )
        own = (labels["discussion"] == "voting") & spoil
        labels.loc[own, "frames"] = labels.loc[own, "frames"].to_numpy()[::-1]
        labels.to_csv(root / "labels.tsv", sep="\t", index=False)
        assert cli("train", "frames", "--data", root, "-o", root.parent / "frames.safetensors")[0] == 0
        judged = tp.collection(root)
        pipeline = tp.default_pipeline(judged.discussions, models=root.parent)
        table = tp.evaluate(judged, {"mine": pipeline})
        assert "not seen its subject" in table.heading["Cross-validation"]
        evaluated = table.runs["mine"].merge(judged.topics).groupby("discussion")["score"].sum()
        trained_on = features(judged.discussions, root.parent).groupby("discussion")["pooled"].sum()
        scores.append(pd.concat([evaluated, trained_on], axis=1))
    assert (scores[0] == scores[1]).sum(axis=1).to_dict() == {"voting": 2, "carfree": 0, "phones": 0}


def test_released_frame_weights_leave_pooled_unknown(tmp_path):
    path = Path(__file__).parents[1] / "released" / "fixtures" / "weights" / "frames.safetensors"
    shutil.copy(path, tmp_path)
    out = tp.FrameModel(models=tmp_path)(results(["It costs a lot."], discussion="p"))
    assert out["pooled"].isna().all() and out["supervised"].notna().all()
