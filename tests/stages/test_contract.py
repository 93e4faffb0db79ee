"""What holds for every stage."""

import pandas as pd
import pyterrier as pt
import pytest
from helpers import results

import transformers_pt as tp
from transformers_pt.models.encoders.sentence import MINILM

# As source text, since each stage's repr has to read the same.
STAGES = [
    "Clean()",
    "Sentences()",
    "Subjects()",
    "BM25(k1=1.2)",
    "BM25(corpus=Upstream())",
    f"SBERT({MINILM!r})",
    "ColBERT(query_length=64)",
    "Overlap(BM25())",
    "QueryVariants(BM25(), k=10)",
    "SuperFrame(tau=1)",
    "ByTopic(BM25())",
    "FuseWith(BM25())",
    "ContentScore(markers='builtin')",
    "Argumentativeness('stand-in')",
    "Informativeness(ContentScore(markers='builtin'), Argumentativeness('stand-in'))",
    "Baseline('votes')",
    "FrameSentences()",
    "FrameWords()",
    "FrameModel()",
    "Substance()",
    "Combine()",
    "FeatureVector(['peak'], unknown=-1)",
    "CrossEncoder('cross-encoder/nli-deberta-v3-xsmall', label='entailment')",
    "Distinct(cosine=0.95)",
    "LLMGrader('{llm}', 'small', criterion='topic')",
]


class Upstream(pt.Transformer):
    """Gives other rows when `Upstream.edit` changes, under the same ids and with the same `repr`."""

    edit = ""

    def transform(self, inp):
        texts = [f"Buses cost money.{self.edit}", "Taxes will rise.", f"I like trains.{self.edit}"]
        facts = {"score": [1.0, 2.0, 3.0 - len(self.edit)], "replies": [len(self.edit), 0, 0]}
        facts |= {"votes": [1, 1 + len(self.edit), 2], "peak": 0.3 + len(self.edit), "discussion": "p"}
        return results(texts, query=f"buses{self.edit}", **facts)

    def __repr__(self):
        return "Upstream()"


def built(source):
    return eval(source, {name: getattr(tp, name) for name in tp.__all__} | {"Upstream": Upstream})


@pytest.fixture(params=STAGES)
def source(request, llm):
    return request.param.format(llm=llm)


@pytest.fixture
def stage(source):
    return built(source)


@pytest.fixture
def rows():
    texts = ["Buses cost money.", "Taxes will rise.", "I like trains."]
    return results(
        texts, score=[1.0, 2.0, 3.0], replies=0, votes=1, discussion="p", peak=0.3, mine=list("xyz")
    ).set_axis([7, 7, 3])


def test_repr_reads_like_the_code(source, stage):
    assert repr(stage) == source


def test_input_is_untouched_and_unknown_columns_stay(stage, rows):
    before = rows.copy()
    out = stage(rows)
    pd.testing.assert_frame_equal(rows, before)
    assert dict(zip(out["docno"], out["mine"], strict=True)) == {"a": "x", "b": "y", "c": "z"}


def test_nothing_is_remembered_that_a_parameter_upstream_can_change(source, stage, monkeypatch):
    """The expected rows have ids of their own, so no cache that all instances share can hold them."""
    stage(Upstream()(pd.DataFrame()))
    monkeypatch.setattr(Upstream, "edit", " The law is wrong, because health matters.")
    rows = Upstream()(pd.DataFrame())
    found = stage(rows)
    expected = built(source)(rows.assign(qid=101, discussion="q", docno=rows["docno"] + "2"))
    values = [name for name in found if name not in ("qid", "discussion", "docno", "sentences")]
    pd.testing.assert_frame_equal(found[values], expected[values])


def test_empty_input_gives_the_columns_that_inspect_reports(stage, rows):
    empty = stage(rows.iloc[:0])
    assert empty.empty
    assert list(empty) == list(stage(rows)) == pt.inspect.transformer_outputs(stage, list(rows))


def test_the_inputs_that_inspect_reports_are_needed_and_enough(stage, rows):
    needed = pt.inspect.transformer_inputs(stage)[0]
    features = ["peak"] if isinstance(stage, tp.Combine) else []  # any of its features will do
    assert len(stage(rows[needed + features])) == 3
    with pytest.raises(pt.validate.InputValidationError):
        stage(rows.drop(columns=needed[-1]))


def test_every_variant_can_be_inspected_without_loading_a_model(monkeypatch):
    monkeypatch.setattr("transformers_pt.models.runtime.cache._load", None)
    for pipeline in [*tp.paper_pipelines([]).values(), tp.default_pipeline([])]:
        assert {"qid", "docno", "score", "rank"} <= set(pt.inspect.transformer_outputs(pipeline, ["qid"]))
