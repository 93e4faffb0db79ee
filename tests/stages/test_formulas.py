"""Each stage against a calculation by hand."""

import numpy as np
import pandas as pd
import pyterrier as pt
import pytest
from helpers import results, scores
from ir_measures import RR

import transformers_pt as tp
from transformers_pt.core.discussion import Comment, Discussion
from transformers_pt.core.frames import Frame, Inventory
from transformers_pt.stages.syed.superframe import nucleus

THREAD = tp.Discussion(
    "p",
    "CMV: Free buses",
    "> a quote\n\nFares **hurt**.",
    (
        tp.Comment("a", "Buses cost money.", votes=3),
        tp.Comment("b", "> Buses cost money.\n\nSo do roads.", parent="a"),
        tp.Comment("c", "[deleted]", parent="a"),
        tp.Comment("d", "Confirmed.", parent="b", author="DeltaBot"),
    ),
)


def inventory(*variants):
    return Inventory([Frame("economic", "", "", variants)], "test")


def fixed(**by_docno):
    return pt.apply.doc_score(lambda row: by_docno[row["docno"]])


def test_comments_are_cleaned_and_deleted_replies_still_count():
    out = (tp.Comments([THREAD]) >> tp.Clean())(pd.DataFrame({"qid": ["p||economic", "p||morality"]}))
    assert out[["frame", "docno", "text", "replies"]].to_numpy().tolist() == [
        ["economic", "a", "Buses cost money.", 2],
        ["economic", "b", "So do roads.", 1],
        ["morality", "a", "Buses cost money.", 2],
        ["morality", "b", "So do roads.", 1],
    ]
    assert set(out["query"]) == {"CMV: Free buses\nFares hurt."}


def test_a_topic_keeps_its_own_query():
    out = tp.Comments([THREAD])(pd.DataFrame({"qid": ["p||economic"], "query": ["mine"]}))
    assert set(out["query"]) == {"mine"}


@pytest.mark.parametrize(
    ("qid", "message"),
    [("x||economic", "has no texts"), ("1", "<post id>"), ("p||economy", "Did you mean 'economic'")],
)
def test_a_bad_topic_is_named(qid, message):
    with pytest.raises(tp.FramesError, match=message):
        tp.paper_pipelines([THREAD])["IRFr_BM25"](pd.DataFrame({"qid": [qid]}))


def test_an_empty_discussion_warns_and_gives_no_rows(caplog):
    for pipeline in tp.paper_pipelines([tp.Discussion("p")]).values():
        assert pipeline(pd.DataFrame({"qid": ["p||economic"]})).empty
    assert "Discussion p has no comments" in caplog.text


def test_variants_are_fused_and_unmatched_comments_are_not_ranked():
    rows = results(["tax tax", "tax jobs", "jobs are what matters", "cats", "dogs"])
    out = tp.QueryVariants(tp.BM25(matches_only=True), frames=inventory("tax", "jobs"))(rows)
    assert scores(out) == pytest.approx({"b": 1 / 62 + 1 / 61, "a": 1 / 61, "c": 1 / 62})
    assert out[["docno", "rank", "query"]].to_numpy().tolist() == [
        [d, r, "buses"] for r, d in enumerate("bac")
    ]


def test_any_pyterrier_scorer_can_score_the_variants():
    count = pt.apply.doc_score(lambda row: row["text"].count(row["query"]))
    out = tp.QueryVariants(count, frames=inventory("x", "y"))(results(["xxx y", "xx yyy", "x yy"]))
    assert scores(out) == pytest.approx({"a": 1 / 61 + 1 / 63, "b": 1 / 62 + 1 / 61, "c": 1 / 63 + 1 / 62})


def test_fusion_with_the_incoming_ranking():
    out = tp.FuseWith(fixed(a=0, b=9, c=5))(results(["", "", ""], score=[3, 2, 1]))
    assert scores(out) == pytest.approx({"a": 1 / 61 + 1 / 63, "b": 1 / 62 + 1 / 61, "c": 1 / 63 + 1 / 62})


def test_ties_are_shown_in_the_order_that_is_scored():
    out = tp.ByTopic(fixed(a=1.0, b=1 + 1e-9, c=1.0))(results(["", "", ""]))
    for docno, rank in zip(out["docno"], out["rank"], strict=True):
        qrels = pd.DataFrame({"qid": ["p||economic"], "docno": [docno], "label": [1]})
        assert pt.Evaluate(out, qrels, [RR])["RR"] == pytest.approx(1 / (rank + 1))


def test_reranking_keeps_what_the_scorer_leaves_out():
    out = tp.ByTopic(tp.BM25(matches_only=True))(results(["buses", "cats", "dogs"]))
    assert out["docno"].tolist() == ["a", "c", "b"]


@pytest.mark.parametrize(
    ("tau", "assigned"),
    [(0, [0, 1, 0, 0]), (0.6, [0, 1, 0, 0]), (0.9, [0, 1, 0, 1]), (0.91, [1, 1, 0, 1]), (1, [1, 1, 1, 1])],
)
def test_nucleus_is_the_smallest_set_that_reaches_tau(tau, assigned):
    assert nucleus(np.array([[0.07, 0.6, 0.03, 0.3]], dtype="f4"), tau)[0].tolist() == assigned


@pytest.mark.real_models
def test_superframe_keeps_only_the_assigned_comments():
    texts = ["Higher taxes and lower wages will cost the economy billions.", "It is a sin against God."]
    assert tp.SuperFrame(tau=0.5)(results(texts))["docno"].tolist() == ["a"]
    with pytest.raises(tp.FramesError, match="Unknown frame 'privacy'"):
        tp.SuperFrame()(results(texts, frame="privacy"))


def test_overlap_is_jaccard_plus_the_semantic_score():
    out = tp.Overlap(fixed(a=0.5, b=0.1))(results(["Buses, buses cost money", "no"], query="free buses"))
    assert scores(out) == pytest.approx({"a": 1 / 4 + 0.5, "b": 0.1})


@pytest.mark.real_models
@pytest.mark.parametrize(("scale", "replies"), [(False, 4), (True, 1)])
def test_content_score(scale, replies):
    # 7 tokens, 6 words. Entity: Paris. Noun phrases: Paris, the old cars. Marker: should.
    rows = results(["Paris should ban the old cars."], replies=4)
    out = tp.ContentScore(markers="builtin", scale_replies=scale)(rows)
    assert out["score"][0] == pytest.approx(1 / 7 + 4 / 7 + 1 / 6 + replies)


@pytest.mark.real_models
def test_argumentativeness_is_the_mean_over_sentences_given_the_title():
    first, second = "Free buses would cut pollution and help the poor.", "Posted on Tuesday."
    scorer = tp.Argumentativeness("stand-in")
    alone = scores(scorer(results([first, second], query="Buses should be free")))
    both = scorer(results([f"{first} {second}"], query="CMV: Buses should be free\nMy long post."))
    assert alone["a"] > 0.5 > alone["b"]
    assert both["score"][0] == pytest.approx((alone["a"] + alone["b"]) / 2)


def test_informativeness_is_the_sum():
    assert scores(tp.Informativeness(fixed(a=2), fixed(a=0.25))(results([""]))) == {"a": 2.25}


def test_a_confidential_comment_is_kept_and_stays_marked():
    comments = (Comment("a", "It costs too much.", confidential=True), Comment("b", "It is fair."))
    out = (tp.Comments([Discussion("p", "T", "", comments)]) >> tp.Clean())(
        pd.DataFrame({"qid": ["p||economic"]})
    )
    assert out["confidential"].tolist() == [True, False]
