import math
import pickle
import sqlite3
from contextlib import closing
from dataclasses import replace

import numpy as np
import pandas as pd
import pyterrier as pt
import pytest
import Stemmer
from threads import BUSES, CAMERAS, both, everything, pairs, thread

import transformers_pt as tp
from transformers_pt.index import database, dense, lexical
from transformers_pt.models.vectors import unit
from transformers_pt.text.words import stems


def test_a_hit_has_its_comment_and_its_discussion(built):
    hit = built.retriever().search("ridership doubled").iloc[0]
    assert hit[["qid", "query", "rank", "docno", "text"]].tolist() == [
        "1",
        "ridership doubled",
        0,
        "3",
        BUSES["3"],
    ]
    assert hit[["discussion", "title", "author", "votes"]].tolist() == [
        "buses",
        "Buses should be free",
        "buses_3",
        3,
    ]
    assert hit["url"] == "https://example.org/buses/3"


def test_colliding_ids_get_docnos_and_parents_of_their_own(built):
    hits = everything(built).set_index("docno")
    assert hits["text"].to_dict() == {
        **{key: BUSES[key] for key in "123"},
        **{"cams/1": CAMERAS["1"], "cams/2": CAMERAS["2"], "9": CAMERAS["9"]},
    }
    assert hits["parent"].dropna().to_dict() == {"2": "1", "cams/2": "cams/1"}
    assert hits["replies"][["1", "cams/1", "9"]].tolist() == [1, 1, 0]


def test_no_docno_breaks_a_trec_run_or_repeats(index):
    index.index(
        [
            thread("a", "", {"x": "One.", "b c/x": "Two.", "b%20c/x": "Three."}),
            thread("b c", "", {"x": "Four."}),
        ]
    )
    docnos = everything(index)["docno"]
    assert docnos.nunique() == 4
    assert not docnos.str.contains(r"\s").any()


def test_bm25_is_okapi_over_stems(index):
    texts = ["apples apple pear", "pear plum", "plum fig fig lime", "lime", "the fig"]
    hits = index.index(thread("d", "", dict(zip("abcde", texts, strict=True)))).retriever(method="bm25")
    idf, norm = math.log((5 - 1 + 0.5) / (1 + 0.5)), 1 - 0.75 + 0.75 * 3 / (11 / 5)
    found = hits.search("The Apple")
    assert found["docno"].tolist() == ["a"]
    assert found["score"][0] == pytest.approx(idf * 2 * 2.2 / (2 + 1.2 * norm))


def test_bm25_is_that_of_fts5_after_a_discussion_is_replaced(index):
    threads = tp.collection("sample").discussions
    index.index(threads).index(replace(threads[1], title="New"))
    with closing(sqlite3.connect(":memory:")) as own:
        own.execute("CREATE VIRTUAL TABLE words USING fts5 (stems)")
        rows = [
            (docno, " ".join(stems(text))) for docno, text in everything(index)[["docno", "text"]].to_numpy()
        ]
        own.executemany("INSERT INTO words VALUES (?)", [row[1:] for row in rows])
        expected = {
            rows[at - 1][0]: score
            for at, score in own.execute("SELECT rowid, -bm25(words) FROM words('car OR school OR peopl')")
        }
    hits = index.retriever(method="bm25").search("Cars, schools and people")
    assert len(expected) > 20
    assert dict(zip(hits["docno"], hits["score"], strict=True)) == pytest.approx(expected)


def test_words_are_found_whichever_stemmer_is_installed(index, monkeypatch):
    def found(query):
        return sorted(index.retriever(method="bm25").search(query)["docno"])

    index.index(
        thread("d", "", {"a": "Generously funded.", "b": "A generous plan.", "c": "The general view."})
    )
    assert found("generously") == ["a", "b"]
    porter = Stemmer.Stemmer("porter")  # which makes all three "gener"
    monkeypatch.setattr(Stemmer, "Stemmer", lambda _: porter)
    assert found("generously") == ["a", "b", "c"]


def test_a_form_may_share_only_its_first_letter_with_the_query(index):
    index.index(thread("d", "", {"a": "Shops are dying.", "b": "公交车票价太贵", "c": "Other words."}))
    assert sorted(index.retriever(method="bm25").search("die 票价")["docno"]) == ["a", "b"]


def test_dense_scores_are_the_cosines_of_a_sentence_encoder(built):
    hits = everything(built)
    scored = tp.SBERT("Xenova/all-MiniLM-L6-v2")(hits[["qid", "query", "docno", "text"]]).set_index("docno")
    assert hits["score"].tolist() == pytest.approx(scored["score"][hits["docno"]].tolist(), abs=0.003)


def test_hybrid_scores_are_the_reciprocal_ranks_of_the_two(built):
    expected = {}
    for method in ("dense", "bm25"):
        for rank, docno in enumerate(built.retriever(method=method).search("police money")["docno"], 1):
            expected[docno] = expected.get(docno, 0) + 1 / (60 + rank)
    hits = built.retriever().search("police money")
    assert dict(zip(hits["docno"], hits["score"], strict=True)) == pytest.approx(expected)
    assert hits["docno"][0] == max(expected, key=expected.get)
    assert set(hits.dropna(subset="bm25")["docno"]) == {"1", "cams/1", "cams/2"}


def test_the_scan_agrees_with_numpy_across_blocks_and_gaps(tmp_path):
    random = np.random.default_rng(0)
    vectors, marks = unit(random.normal(size=(3000, 32))), random.random((3000, 2)) > 0.5
    query, expected = vectors[7].astype(np.float32), np.full(3000, np.nan)
    with database.writing(tmp_path) as stored:
        for start, stop in [(1, 4), (9, 10), (10, 2500), (2600, 3000)]:
            dense.add(stored, start, vectors[start:stop], marks[start:stop])
            expected[start:stop] = np.where(marks[start:stop, 1], vectors[start:stop] @ query, np.nan)
        np.testing.assert_allclose(
            dense.cosines(stored, query, 3000, [range(3000)], [1]), expected, atol=0.01
        )


def test_past_the_budget_the_commonest_words_go_but_never_the_last(tmp_path):
    with database.writing(tmp_path) as stored:
        lexical.add(stored, 1, ["bus fare", "bus", "bus tram", "tram"])
        lexical.finish(stored)

        def found(query, budget):
            return set(np.flatnonzero(lexical.bm25(stored, query, 5, budget) > 0))

        assert [found("bus tram fare", budget) for budget in (6, 5, 2)] == [{1, 2, 3, 4}, {1, 3, 4}, {1}]
        assert found("bus zebra", 1) == {1, 2, 3}


@pytest.mark.parametrize(
    "noise",
    [
        '"',
        "AND OR NOT",
        "NEAR(a b",
        "stems: x*",
        "'; DROP TABLE words; --",
        "^-+{}\\%_",
        "\0",
        "\udcff",
        "税 😀",
    ],
)
def test_a_query_is_only_text(built, noise):
    assert built.retriever(method="bm25").search(f"{noise} ridership {noise}")["docno"].tolist() == ["3"]
    assert len(built.retriever().search(noise)) == 6


def test_frames_are_those_that_a_summary_counts(built):
    for summary in tp.summarize(both()):
        counts = {section.frame.id: section.comments for section in summary.sections}
        assert counts
        for frame in tp.inventory("builtin"):
            hits = built.retriever(frames=frame, discussion=summary.discussion.id).search("money")
            assert len(hits) == counts.get(frame, 0)
            assert all(frame in own for own in hits["frames"])


def test_frame_scores_are_the_default_pipelines(built):
    run = tp.default_pipeline(both())(pd.DataFrame({"qid": ["buses||morality"]})).set_index("docno")
    hits = built.retriever(discussion="buses").search("money").set_index("docno")
    assert {d: s["morality"] for d, s in hits["frame_scores"].items()} == pytest.approx(
        run["relevance"].to_dict()
    )


@pytest.mark.parametrize("method", ["hybrid", "dense", "bm25"])
def test_limits_apply_before_the_cut(built, method):
    def best(**limits):
        return pairs(
            built.retriever(num_results=1, method=method, **limits).search("ridership doubled police")
        )

    assert best() == [("buses", "3")]
    assert best(discussion="t3_cams") == best(frames=["crime_and_punishment"]) == [("cams", "1")]


def test_the_least_cosine_holds_for_word_matches_too(built):
    hits = built.retriever().search("police money")
    least = hits["cosine"].nlargest(2).iloc[-1]
    kept = built.retriever(min_cosine=least).search("police money")
    assert set(kept["docno"]) == set(hits.nlargest(2, "cosine")["docno"])


def test_each_topic_can_name_its_own_discussion_and_frame(built):
    topics = pd.DataFrame(
        {"qid": list("abc"), "query": "money", "discussion": ["cams", None, "buses"], "mine": [7, 8, 9]},
        index=[5, 5, 0],
    ).assign(frame=[None, None, "morality"])
    assert len(built.retriever()(topics[2:])) == 3
    hits = built.retriever(by_frame=True)(topics)
    assert hits.groupby("qid")["rank"].agg(list).to_dict() == {"a": [0, 1, 2], "b": list(range(6)), "c": [0]}
    assert pairs(hits[hits["mine"] == 9]) == [("buses", "2")]
    assert set(hits[hits["qid"] == "a"]["discussion"]) == {"cams"}


@pytest.mark.parametrize(
    ("options", "query", "message"),
    [
        ({"frames": "econ"}, "x", "Did you mean 'economic'"),
        ({"frames": []}, "x", "is empty"),
        ({"discussion": "trams"}, "x", r"no discussion 'trams'.*buses \(Buses should be free\)"),
        ({"method": "sparse"}, "x", "hybrid, dense, bm25"),
        ({"num_results": 0}, "x", "1 or more"),
        ({"min_cosine": 30}, "x", "from -1 to 1"),
        ({}, " ", "query 1 is empty"),
    ],
)
def test_a_bad_search_names_its_cause(built, options, query, message):
    with pytest.raises(tp.FramesError, match=message):
        built.retriever(**options).search(query)


def test_it_can_be_inspected_compiled_and_pickled(built):
    retriever = built.retriever()
    hits = retriever.search("money")
    assert pt.inspect.transformer_outputs(retriever, ["qid", "query"]) == list(hits)
    assert (retriever % 2).compile().num_results == 2
    pd.testing.assert_frame_equal(
        pickle.loads(pickle.dumps((retriever % 2).compile())).search("money"), hits[:2]
    )
    assert built.retriever(method="bm25").search("zebra").dtypes.equals(hits.dtypes)


def test_an_experiment_scores_it_against_qrels_of_comment_ids(built):
    topics = pd.DataFrame({"qid": ["q"], "query": ["constitution courts"]})
    qrels = pd.DataFrame({"qid": ["q"], "docno": ["9"], "label": [1]})
    assert pt.Experiment([built.retriever()], topics, qrels, ["recip_rank"])["recip_rank"][0] == 1


def test_the_text_loader_follows_its_rows(built):
    rows = pd.DataFrame({"docno": ["cams/1", "1", "cams/1"], "text": "old"}, index=[4, 4, 2])
    loaded = pt.text.get_text(built, "text")(rows)
    assert loaded.to_dict("list") == {
        "docno": list(rows["docno"]),
        "text": [CAMERAS["1"], BUSES["1"], CAMERAS["1"]],
    }
    assert built.text_loader()(rows)["discussion"].tolist() == ["cams", "buses", "cams"]
    with pytest.raises(tp.FramesError, match="docno '4'"):
        built.text_loader()(pd.DataFrame({"docno": ["4"]}))
    with pytest.raises(tp.FramesError, match="Unknown field 'body'"):
        built.text_loader("body")


def test_the_stages_of_a_map_label_the_hits(built):
    engine = built.retriever() % 4 >> tp.Stance() >> tp.FrameLabel() >> tp.Cluster()
    rows = engine.search("Taxes should rise")
    assert rows["docno"].tolist() == built.retriever().search("Taxes should rise")["docno"].tolist()[:4]
    assert rows[["stance", "frame", "cluster"]].notna().all(axis=None)
    assert rows.set_index("docno")["frame"]["1"] == "economic"


def test_hits_become_one_discussion_but_not_one_tree(index):
    extra = {"stance": "pro", "plain": True, "columns": (("age", "41"),)}
    index.index([*both(), tp.Discussion("k", comments=(tp.Comment("k1", "5 is *fine*", "1", **extra),))])
    found = index.as_discussion(index.retriever().search("CMV: Taxes\nshould rise"))
    comments = {comment.id: comment for comment in found.comments}
    assert found.title == "Taxes should rise"
    assert {c.id: c.parent for c in found.comments if c.parent in comments} == {"2": "1", "cams/2": "cams/1"}
    assert (comments["cams/1"].author, comments["cams/1"].url) == ("cams_1", "https://example.org/cams/1")
    assert [getattr(comments["k1"], name) for name in ("text", *extra)] == [
        "5 is *fine*",
        None,
        True,
        (),
    ]
    with pytest.raises(tp.FramesError, match="hits of 2"):
        index.as_discussion(pd.DataFrame({"query": ["a", "b"], "docno": "1"}))


@pytest.mark.real_models
def test_it_finds_a_comment_that_shares_no_word_with_the_query(built):
    hit = built.retriever().search("surveillance deters burglars").iloc[0]
    assert (hit["docno"], math.isnan(hit["bm25"])) == ("cams/1", True)
