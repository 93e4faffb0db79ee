"""PyTerrier's own workflows: operators, grid search, batches, inspection and other people's scorers."""

import numpy as np
import pandas as pd
import pyterrier as pt
import pytest
from helpers import results, scores
from stand_ins import transformers_models

import transformers_pt as tp
from transformers_pt.models.frame_classifier import SHIPPED, SHIPPED_MULTI_TASK

NLI = "cross-encoder/nli-deberta-v3-xsmall"


@pytest.fixture(scope="module")
def sample():
    return tp.collection("sample")


@pytest.fixture
def topics(sample):
    return sample.topics.query("discussion == 'carfree'")[:3]


@pytest.fixture
def thread(sample):
    return tp.Comments(sample.discussions) >> tp.Clean()


@pytest.fixture
def sides(thread):
    return (thread >> tp.Baseline("votes")) % 4, (thread >> tp.Baseline("length")) % 4


def test_operators_give_pyterriers_own_classes():
    a, b = tp.BM25(), tp.Baseline("length")
    for combined in (a >> b, a % 5, 2 * a, a + b, a**b, a | b, a & b, a ^ b, tp.default_pipeline([])):
        assert type(combined).__module__ == "pyterrier._ops"


def test_a_sum_that_is_cut_afterwards_keeps_every_text(thread, topics):
    votes, length = thread >> tp.Baseline("votes"), (thread >> tp.Baseline("length")) % 4
    left, right = scores(votes(topics[:1])), scores(length(topics[:1]))
    expected = {docno: left[docno] + 2 * right.get(docno, 0) for docno in left}
    hybrid = (votes + 2 * length) % 5
    found = scores(hybrid(topics[:1]))
    assert found.items() <= expected.items() and sorted(found.values()) == sorted(expected.values())[-5:]
    assert scores((hybrid >> tp.ByTopic(tp.BM25()))(topics[:1])).keys() == found.keys()


@pytest.mark.parametrize("stage", [tp.ByTopic(tp.BM25()), tp.FuseWith(tp.Baseline("length"))])
def test_a_stage_refuses_the_gaps_that_a_sum_of_two_cuts_leaves(sides, topics, stage):
    a, b = sides
    with pytest.raises(tp.FramesError, match=r"is empty in \d+ rows.*\(a \+ b\) % 20"):
        (a + 2 * b >> stage)(topics)


def test_the_manifest_names_both_sides_of_an_operator(sample, thread):
    table = tp.evaluate(sample, {"mine": thread >> (tp.Baseline("votes") + tp.Baseline("length"))})
    assert table.manifest["pipelines"]["mine"].endswith(
        "Clean() >> (Baseline('votes') + Baseline('length')))"
    )


def test_every_variant_is_drawn(sample, monkeypatch):
    monkeypatch.setattr(pt.documentation, "objects_inv", dict)  # PyTerrier would download it
    discussions = sample.discussions
    for pipeline in [*tp.paper_pipelines(discussions).values(), tp.default_pipeline(discussions)]:
        html = pt.schematic.draw(pipeline)
        assert ">Comments<" in html and "carfree" in html and "Discussion(" not in html


def test_a_grid_scan_over_weights_scores_each_model(sample, thread, topics):
    stage, weights, qrels = tp.SuperFrame(tau=1), [SHIPPED, SHIPPED_MULTI_TASK], sample.qrels["frame"]
    qrels = qrels.merge(topics[["qid"]])
    scanned = pt.GridScan(thread >> stage, {stage: {"weights": weights}}, topics, qrels, ["ndcg"])
    fresh = [(thread >> tp.SuperFrame(tau=1, weights=each))(topics) for each in weights]
    assert scanned["ndcg"].tolist() == pytest.approx(
        [pt.Evaluate(run, qrels, ["ndcg"])["ndcg"] for run in fresh]
    )
    assert scanned["ndcg"].nunique() == 2


class Shorten(pt.Transformer):
    """Its `repr`, and so its hash, does not show its parameter."""

    def __init__(self, words):
        self.words = words

    def transform(self, inp):
        return inp.assign(text=[" ".join(text.split()[: self.words]) for text in inp["text"]])


def test_grid_searches_over_a_stage_in_bm25s_corpus_give_what_fresh_pipelines_do(sample, thread):
    def pipeline(stage):
        return thread >> tp.BM25(corpus=thread >> stage)

    topics, stage = sample.topics.drop_duplicates("discussion"), Shorten(2)
    qrels, grid = sample.qrels["topic"].merge(topics[["qid"]]), {stage: {"words": [2, 500]}}
    fresh = [pt.Evaluate(pipeline(Shorten(n))(topics), qrels, ["ndcg"])["ndcg"] for n in (2, 500)]
    assert pt.GridScan(pipeline(stage), grid, topics, qrels, ["ndcg"])["ndcg"].tolist() == pytest.approx(
        fresh
    )
    assert fresh[0] != fresh[1]
    run, settings = pt.KFoldGridSearch(pipeline(stage), grid, [topics[:1], topics[1:]], qrels, "ndcg")
    assert scores(run).items() >= scores(pipeline(Shorten(settings[1][0][2]))(topics[1:])).items()


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("BM25(stop_words=None)", "stop_words must be a list or 'english', not None"),
        ("BM25(matches_only='no')", "True or False"),
        ("BM25(corpus=['a text'])", "corpus must be a PyTerrier transformer"),
        ("SBERT(None)", "model must be a string"),
        ("Baseline('random', seed=0.5)", "whole number"),
        ("FeatureVector('peak')", "columns must be a list"),
        ("FrameWords(frames=['economic'])", 'frames must be "builtin"'),
        ("FrameSentences(frames='sigdail23')", "sigdail23: cannot be read"),
        ("FrameModel(weights='nowhere')", "no such file"),
        ("Substance(models='nowhere')", "not a bundle"),
        ("ContentScore(markers='nowhere')", "cannot be read"),
        ("Stance(confidence='high')", "confidence must be a number"),
        ("Comments(collection('sample'))", "discussions must be a list"),
        ("Comments('thread.csv')", "discussions must be a list"),
        ("paper_pipelines([], depth='20')", "depth must be a whole number"),
        ("default_pipeline([], frames=['economic'])", 'frames must be "builtin"'),
    ],
)
def test_a_wrong_argument_is_refused_at_once(source, message):
    with pytest.raises(tp.FramesError, match=message):
        eval(source, {name: getattr(tp, name) for name in tp.__all__})


def test_frames_can_be_given_by_name(data_dir):
    authors, stage = tp.inventory("sigdial23"), tp.QueryVariants(tp.BM25())
    stage.set_parameter("frames", "sigdial23")
    assert stage.frames == tp.FrameWords(frames="sigdial23").frames == authors
    for build in (tp.default_pipeline, tp.paper_pipelines):
        assert repr(build([], frames="sigdial23")) == repr(build([], frames=authors)) != repr(build([]))


@pytest.mark.parametrize(
    ("stage", "name", "value"),
    [
        (tp.SuperFrame(), "tau", 7),
        (tp.Baseline("votes"), "order", "newest"),
        (tp.BM25(), "b", 1.5),
        (tp.BM25(), "k1", "1.2"),
        (tp.BM25(), "stop_words", "the"),
        (tp.QueryVariants(tp.BM25()), "k", -1),
        (tp.ByTopic(tp.BM25()), "scorer", "BM25"),
        (tp.ColBERT(), "query_length", 3.5),
        (tp.Distinct(), "depth", 0),
    ],
)
def test_a_parameter_that_is_set_is_validated(stage, name, value):
    before = repr(stage)
    with pytest.raises(tp.FramesError, match=name):
        stage.set_parameter(name, value)
    with pytest.raises(ValueError, match="has no parameter 'transform'"):
        stage.set_parameter("transform", value)
    assert repr(stage) == before


def test_scores_after_a_cut_do_not_depend_on_the_batch(thread, topics):
    features = tp.FrameSentences() >> tp.FrameWords() >> tp.FrameModel() >> tp.Substance()
    pipeline = (thread >> tp.Baseline("random")) % 20 >> features >> tp.Combine()
    together, alone = pipeline(topics), pd.concat(pipeline.transform_gen(topics, batch_size=1))
    assert together["docno"].tolist() == alone["docno"].tolist()
    np.testing.assert_allclose(together["score"], alone["score"], rtol=1e-6)


def test_each_topic_keeps_a_query_of_its_own(thread, topics):
    asked = topics[:2].assign(query=["taxes and money", "health and safety"])
    pipeline = thread >> tp.Substance()
    alone = pd.concat(pipeline.transform_gen(asked, batch_size=1))
    np.testing.assert_allclose(pipeline(asked)["subject"], alone["subject"])


def test_pyterrier_can_copy_comments(sample, topics):
    stage = tp.Comments(sample.discussions)
    pd.testing.assert_frame_equal(pt.inspect.transformer_apply_attributes(stage)(topics), stage(topics))
    fewer = pt.inspect.transformer_apply_attributes(stage, discussions=sample.discussions[:1])
    assert list(fewer.discussions) == [sample.discussions[0].id]


@pytest.mark.parametrize(
    ("scorer", "model", "advice"),
    [
        (tp.SBERT, NLI, "CrossEncoder"),
        (tp.ColBERT, NLI, "CrossEncoder"),
        (tp.SBERT, "colbert-ir/colbertv2.0", "ColBERT"),
    ],
)
def test_a_model_of_another_kind_is_refused(scorer, model, advice):
    with pytest.raises(tp.FramesError, match=rf"use {advice}\('{model}'\)"):
        scorer(model)(results(["Taxes will rise."]))


@pytest.mark.parametrize("labels", [["relevant"], ["no", "yes"]])
def test_the_cross_encoder_gives_sentence_transformers_logits(tmp_path, labels):
    import torch
    from sentence_transformers import CrossEncoder

    transformers_models.deberta(tmp_path, labels)
    texts = ["Taxes will rise.", "It is wrong. " * 60 + "Money is the cost."]
    reference = CrossEncoder(str(tmp_path), activation_fn=torch.nn.Identity())
    logits = reference.predict([("cost", text) for text in texts])
    expected = logits if len(labels) == 1 else logits[:, 1] - logits[:, 0]
    found = scores(tp.CrossEncoder(str(tmp_path))(results(texts, query="cost")))
    np.testing.assert_allclose([found["a"], found["b"]], expected, atol=1e-4)


def test_a_cross_encoder_of_three_labels_must_be_told_which():
    with pytest.raises(tp.FramesError, match=r"label=\. It has: contradiction, entailment, neutral"):
        tp.CrossEncoder(NLI)(results(["Taxes will rise."]))


def test_a_scorer_that_returns_no_text_fits_too(thread, topics):
    bare = tp.BM25() >> pt.apply.generic(lambda rows: rows[["qid", "query", "docno", "score", "rank"]])
    theirs, ours = (thread >> tp.QueryVariants(s) % 9 >> tp.ByTopic(s) for s in (bare, tp.BM25()))
    pd.testing.assert_frame_equal(theirs(topics), ours(topics))
