"""The parts of other PyTerrier packages fit ours: scorers, caches and re-rankers."""

import pandas as pd
import pytest
from helpers import scores

import transformers_pt as tp

MODEL = "sentence-transformers/all-MiniLM-L6-v2"


@pytest.fixture(scope="module")
def theirs():
    from pyterrier_dr import SBertBiEncoder  # it takes seconds, so not while tests are collected

    return SBertBiEncoder(MODEL).text_scorer()


@pytest.fixture(scope="module")
def rows():
    sample = tp.collection("sample")
    thread = tp.Comments(sample.discussions) >> tp.Clean()
    return thread(sample.topics.drop_duplicates("discussion")[:2]).groupby("qid").head(12)


@pytest.mark.real_models
@pytest.mark.parametrize("stage", [tp.QueryVariants, tp.ByTopic])
def test_their_scorer_gives_our_ranking(stage, theirs, rows, monkeypatch):
    monkeypatch.setenv("PT_FRAMES_PRECISION", "full")
    found, ours = stage(theirs)(rows), stage(tp.SBERT(MODEL))(rows)
    assert len(found) == 24
    assert found.drop(columns="score").equals(ours.drop(columns="score"))
    assert scores(found) == pytest.approx(scores(ours), abs=1e-5)


@pytest.mark.parametrize("stage", [tp.QueryVariants, tp.ByTopic])
def test_a_scorer_cache_gives_our_scorers_ranking_again_without_it(stage, rows, tmp_path):
    from pyterrier_caching import ScorerCache

    scorer = tp.SBERT("Xenova/all-MiniLM-L6-v2")
    expected = scores(stage(scorer)(rows))
    for behind in (scorer, None):
        with ScorerCache(tmp_path / "cache", behind) as cache:
            assert scores(stage(cache)(rows)) == pytest.approx(expected)


def test_caches_around_whole_rankings_keep_a_discussions_frames_apart(tmp_path):
    from pyterrier_caching import RetrieverCache, ScorerCache

    sample, irframe = tp.collection("sample"), tp.QueryVariants(tp.BM25())
    thread = tp.Comments(sample.discussions) >> tp.Clean()
    pipelines = {
        "plain": thread >> irframe,
        "scores": thread >> ScorerCache(tmp_path / "scores", irframe, group="qid"),
        "results": RetrieverCache(tmp_path / "results", thread >> irframe),
    }
    for _ in ("cold", "warm"):
        assert tp.evaluate(sample, pipelines).scores["frame"].round(6).nunique() == 1
    with pytest.raises(tp.FramesError, match='group="qid"'):
        tp.evaluate(sample, {"by query": thread >> ScorerCache(tmp_path / "by query", irframe)})
    with pytest.raises(tp.FramesError, match="every fold the same results"):
        tp.cross_validate(pipelines["results"], sample.topics, sample.qrels, grid={irframe: {"k": [1, 60]}})


@pytest.fixture
def mono_t5(tmp_path):
    """The re-ranker of `pyterrier_t5`, on an untrained T5 that reads letters."""
    import torch
    from pyterrier_t5 import MonoT5ReRanker
    from transformers import T5Config, T5ForConditionalGeneration, T5Tokenizer

    pieces = ["<pad>", "</s>", "<unk>", "▁true", "▁false", "▁", *"abcdefghijklmnopqrstuvwxyz"]
    T5Tokenizer(vocab=[(piece, -1.0) for piece in pieces], extra_ids=0).save_pretrained(tmp_path)
    torch.manual_seed(0)
    size = {"d_model": 16, "d_kv": 8, "d_ff": 16, "num_layers": 1, "num_heads": 2, "n_positions": 128}
    config = T5Config(vocab_size=len(pieces), decoder_start_token_id=0, **size)
    T5ForConditionalGeneration(config).save_pretrained(tmp_path)
    return MonoT5ReRanker(str(tmp_path), str(tmp_path), batch_size=1, device="cpu", verbose=False)


def test_mono_t5_reranks_after_our_stages_and_inside_them(mono_t5, folder):
    collection = tp.collection(folder)
    first = (tp.Comments(collection.discussions) >> tp.Clean() >> tp.Baseline("votes")) % 2
    table = tp.evaluate(collection, {"after": first >> mono_t5, "inside": first >> tp.ByTopic(mono_t5)})
    texts = ["It is morally wrong to leave people stranded.", "Our town tried it. Ridership doubled."]
    query = "CMV: Buses should be free\nFares keep people at home."
    expected = scores(mono_t5(pd.DataFrame({"qid": "1", "query": query, "docno": ["b", "c"], "text": texts})))
    assert scores(table.runs["after"]) == scores(table.runs["inside"]) == pytest.approx(expected)
    assert expected["b"] != expected["c"] and "pyterrier-t5" in table.manifest["packages"]
