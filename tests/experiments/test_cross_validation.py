"""No discussion is scored by what was fitted or tuned on it."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pyterrier as pt
import pytest
from sklearn.ensemble import RandomForestRegressor
from sklearn.tree import DecisionTreeRegressor
from xgboost import XGBRanker

import transformers_pt as tp


@pytest.fixture(scope="module")
def collection():
    """Six discussions whose topics have numbers for ids. Votes follow the grades, and lengths are noise."""
    draw, discussions, qrels = np.random.default_rng(0), [], []
    for number in range(6):
        grades, lengths = draw.integers(0, 4, 20), draw.integers(1, 500, 20)
        votes = grades + draw.integers(0, 2, 20)
        comments = [tp.Comment(f"c{n}", "x" * lengths[n], votes=int(votes[n])) for n in range(20)]
        discussions.append(tp.Discussion(f"d{number}", "Buses", comments=tuple(comments)))
        qrels += [(number, f"c{n}", grade) for n, grade in enumerate(grades)]
    topics = pd.DataFrame({"qid": range(6), "discussion": [d.id for d in discussions], "frame": "economic"})
    qrels = pd.DataFrame(qrels, columns=["qid", "docno", "label"])
    return tp.Collection("made up", "chance", topics, {"frame": qrels}, discussions)


@pytest.fixture(scope="module")
def rows(collection):
    return tp.Comments(collection.discussions) >> pt.apply.generic(
        lambda rows: rows.assign(noise=rows["text"].str.len())
    )


def ltr(learner, *columns, **options):
    return tp.FeatureVector(columns) >> pt.ltr.apply_learned_model(learner, **options)


def scores(run):
    return run.set_index(["qid", "docno"])["score"].to_dict()


def by_hand(build, collection):
    """PyTerrier's own `fit`, without one discussion at a time."""
    found = {}
    for _, own in collection.topics.groupby("discussion"):
        pipeline = build()
        pipeline.fit(collection.topics.drop(own.index), collection.qrels["frame"])
        found |= scores(pipeline(own))
    return found


@pytest.mark.parametrize(
    "learner",
    [
        lambda: ltr(RandomForestRegressor(3, random_state=0, warm_start=True), "noise", "votes"),
        lambda: tp.Combine(features=["noise", "votes"]),
    ],
)
def test_a_fitted_pipeline_is_fitted_again_without_each_discussion(collection, rows, learner):
    pipeline = rows >> learner()
    pipeline.fit(collection.topics, collection.qrels["frame"])
    before = scores(pipeline(collection.topics))
    held_out = tp.cross_validate(pipeline, collection.topics, collection.qrels, folds=6)
    table = tp.evaluate(collection, {"mine": held_out, "votes": rows >> tp.Baseline("votes")})
    assert scores(table.runs["mine"]) == pytest.approx(by_hand(lambda: rows >> learner(), collection))
    assert table.heading["Cross-validation"].endswith("left it out (mine)")
    assert scores(pipeline(collection.topics)) == before


def test_another_discussion_gets_the_fit_on_all_and_no_claim_of_cross_validation(collection, rows):
    train, test = collection.topics[:4], replace(collection, topics=collection.topics[4:])
    pipeline = rows >> ltr(DecisionTreeRegressor(random_state=0), "noise")
    table = tp.evaluate(test, {"mine": tp.cross_validate(pipeline, train, collection.qrels)})
    pipeline.fit(train, collection.qrels["frame"])
    assert scores(table.runs["mine"]) == scores(pipeline(test.topics))
    assert "Cross-validation" not in table.heading


class Wrapper(pt.Transformer):
    def __init__(self, model):
        self.under_another_name = model

    def transform(self, inp):
        return self.under_another_name(inp)


@pytest.mark.parametrize(
    "around", [lambda x: x % 20, lambda x: x + 0 * tp.Baseline("votes"), tp.ByTopic, Wrapper]
)
def test_an_estimator_is_found_at_any_depth(collection, rows, around):
    def learner():
        return ltr(DecisionTreeRegressor(random_state=0), "noise")

    pipeline = rows >> around(learner())
    with pytest.raises(tp.FramesError, match=r"might be in-sample.*cross_validate"):
        tp.evaluate(collection, {"mine": pipeline})
    held_out = tp.cross_validate(pipeline, collection.topics, collection.qrels, folds=6)
    assert scores(held_out(collection.topics)) == by_hand(lambda: rows >> learner(), collection)


def test_lambdamart_gets_validation_topics_and_an_earlier_learners_results(collection, rows):
    mart = ltr(XGBRanker(n_estimators=5, n_jobs=1), "score", form="ltr", fit_kwargs={"verbose": False})
    pipeline = rows >> tp.Combine(features=["votes"]) % 15 >> mart
    held_out = tp.cross_validate(pipeline, collection.topics, collection.qrels, folds=2)
    table = pt.Experiment([held_out], collection.topics, collection.qrels["frame"], ["ndcg_cut_5"])
    assert table["ndcg_cut_5"].item() > 0.85


def test_a_parameter_is_chosen_as_by_pyterriers_k_fold_grid_search(collection, rows):
    order = tp.Baseline("random", seed=99)
    grid, topics = {order: {"seed": list(range(5))}}, collection.topics
    part = dict(zip(topics["discussion"], "aabbcc", strict=True))
    held_out = tp.cross_validate(rows >> order, topics, collection.qrels, grid=grid, folds=part)
    assert order.seed == 99
    folds = [topics[:2], topics[2:4], topics[4:]]
    run, settings = pt.KFoldGridSearch(rows >> order, grid, folds, collection.qrels["frame"], "ndcg_cut_5")
    assert scores(held_out(topics)) == scores(run)
    assert len({setting[0][2] for setting in settings}) > 1


def test_a_learner_is_not_tuned_on_its_own_training_topics(collection, rows):
    """There, a tree that memorises the noise is perfect."""
    pipeline = rows >> ltr(DecisionTreeRegressor(max_depth=1), "noise")
    grid = {
        pipeline[-2]: {"columns": [["noise"], ["votes"]]},
        pipeline[-1]: {"learner": [DecisionTreeRegressor()]},
    }
    held_out = tp.cross_validate(pipeline, collection.topics, collection.qrels, grid=grid, folds=3)
    assert (held_out.pipeline[-2].columns, held_out.pipeline[-1].learner.max_depth) == (["votes"], None)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"folds": 1}, "folds must be a whole number of 2 or more"),
        ({"folds": {"d0": 0}}, "no part to the discussion 'd1'"),
        ({"grid": {tp.BM25(): {"k1": [1]}}}, "not a stage of the pipeline"),
        ({}, "no estimator to fit and no grid"),
    ],
)
def test_what_cannot_be_cross_validated_is_refused(collection, rows, options, message):
    with pytest.raises(tp.FramesError, match=message):
        tp.cross_validate(rows >> tp.Baseline("votes"), collection.topics, collection.qrels, **options)


def test_a_feature_stage_that_a_union_would_pass_over_is_refused(collection, rows):
    union = rows >> tp.Baseline("votes") >> tp.BM25() ** tp.FrameWords() >> tp.Combine()
    with pytest.raises(tp.FramesError, match=r"FeatureVector\(\['lexical'\]\)"):
        tp.cross_validate(union, collection.topics, collection.qrels)
