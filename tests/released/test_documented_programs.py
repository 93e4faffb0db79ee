"""Programs that follow the manual of version 0.1.0 still run."""

import pandas as pd
import pyterrier as pt
import pytest
import released_surface as surface

import transformers_pt as tp

THREAD = surface.POOLED[3]


def lacks(thing, attributes):
    return [name for name in attributes.split() if not hasattr(thing, name)]


@pytest.fixture(scope="module")
def sample():
    """The discussions, and the topics of one of them."""
    collection = tp.collection("sample")
    return collection.discussions, collection.topics[collection.topics["discussion"] == "carfree"]


def test_attributes_of_a_summary(sample):
    report = tp.summarize(sample[0][0], k=1)
    assert not lacks(report, "render save _repr_html_") and sample[0][0].title in str(report)
    assert not lacks(report[0], "discussion read kept dropped absent warnings sections")
    section = report[0].sections[0]
    assert isinstance(section.comments, int) and not lacks(section, "frame arguments")
    assert not lacks(section.arguments[0], "comment score highlight parent")


def test_attributes_of_the_other_results(folder):
    assert not lacks(tp.map_arguments(THREAD), "render save _repr_html_ __getitem__")
    assert not lacks(tp.inventory("builtin")["economic"], "label description variants")
    collection = tp.collection(folder)
    assert not lacks(collection, "topics qrels discussions")
    longest = tp.Comments(collection.discussions) >> tp.Clean() >> tp.Baseline("length")
    table = tp.evaluate(collection, {"longest": longest})
    assert not lacks(table, "save") and "longest" in str(table)
    assert hasattr(table, "_repr_markdown_") or hasattr(table, "_repr_html_")
    with pytest.raises(tp.FramesError):
        tp.read(folder / "absent")


def test_the_columns_of_comments(sample):
    columns = "qid query discussion frame docno text author votes url parent replies withdrawn"
    assert set(columns.split()) <= set(tp.Comments(sample[0])(sample[1]))


def test_the_default_pipeline_written_by_hand(sample):
    discussions, topics = sample
    thread = tp.Comments(discussions) >> tp.Clean()
    features = tp.FrameSentences() >> tp.FrameWords() >> tp.FrameModel() >> tp.Substance()
    by_hand = (thread >> features >> tp.Combine() >> tp.Distinct())(topics)
    assert {"relevance", "discusses", "score", "rank"} <= set(by_hand)
    assert set(by_hand["qid"]) == set(topics["qid"])
    named = tp.default_pipeline(discussions)(topics)
    both = named.merge(by_hand, on=["qid", "docno"])
    assert len(both) and both["score_x"].tolist() == pytest.approx(both["score_y"].tolist())


def test_the_papers_pipelines_written_by_hand(sample):
    discussions, topics = sample
    thread = tp.Comments(discussions) >> tp.Clean()
    irframe = (thread >> tp.QueryVariants(tp.BM25(matches_only=True))) % 20
    by_hand = {"IRFr_BM25": irframe, "IRFr_BM25_rr_BM25": irframe >> tp.ByTopic(tp.BM25(corpus=thread))}
    named = tp.paper_pipelines(discussions)
    for name, pipeline in by_hand.items():
        assert pipeline(topics)["docno"].tolist() == named[name](topics)["docno"].tolist()
    table = pt.Experiment(by_hand, topics, tp.collection("sample").qrels["joint"], ["ndcg_cut_5"])
    assert table["ndcg_cut_5"].between(0.1, 1).all()


def test_the_map_written_by_hand():
    texts = ["Uniforms cost parents too much.", "Uniforms prevent bullying, so we should keep them."]
    rows = pd.DataFrame(
        {"qid": "1", "query": "We should abandon school uniforms", "docno": ["a", "b"], "text": texts}
    )
    mapped = (tp.Stance() >> tp.FrameLabel() >> tp.Cluster())(rows)
    assert sorted(mapped["docno"]) == ["a", "b"]
    assert {"stance", "p_pro", "frame", "cluster", "centrality"} <= set(mapped)


def test_the_papers_map_written_by_hand():
    labelled = pd.concat(surface.rows([f"{text} ({n})" for text in surface.TEXTS[:2]]) for n in range(6))
    labelled = labelled.assign(stance=["con", "pro"] * 6, frame=["economic", "morality"] * 6).reset_index()
    stance = tp.Stance(classifier="SVM", confidence=0.5).fit(labelled)
    chain = stance >> tp.FrameLabel(classifier="NB").fit(labelled) >> tp.Cluster(method="merge")
    mapped = chain(surface.rows(surface.TEXTS[:2]).drop(columns="frame")).sort_values("docno")
    assert mapped["stance"].tolist() == ["con", "pro"] and "cluster" in mapped
