"""Collections to and from other tools: ir_datasets both ways, exports, and texts from a table."""

import json
import shutil
import subprocess
import sys
from collections import namedtuple

import ir_datasets
import pandas as pd
import pyterrier as pt
import pytest
from ir_datasets.formats import BaseDocs, BaseQrels, BaseQueries, TrecQrel

import transformers_pt as tp
from transformers_pt.readers import stored

Doc = namedtuple("Doc", "doc_id text discussion parent replies votes")
Query = namedtuple("Query", "query_id query discussion frame")
DOCS = [Doc("a", "It costs money.", "p", None, 3, 1), Doc("b", "It is wrong.", "p", "a", 0, 9)]
QUERIES = [Query("7", "Free buses\nFares keep people at home.", "p", "economic")]
QRELS = [TrecQrel("7", "a", 3, "0"), TrecQrel("7", "b", 0, "0")]


def part(base, kind, records):
    """A dataset's docs, queries or qrels, as somebody else would write them."""
    methods = {f"{kind}_iter": lambda _: iter(records), f"{kind}_cls": lambda _: type(records[0])}
    return type(kind, (base,), methods)()


def foreign(docs=DOCS, queries=QUERIES, qrels=QRELS):
    judged = part(BaseQrels, "qrels", qrels) if qrels else None
    return ir_datasets.Dataset(part(BaseDocs, "docs", docs), part(BaseQueries, "queries", queries), judged)


def most_voted(collection):
    return {"most_voted": tp.Comments(collection.discussions) >> tp.Clean() >> tp.Baseline("votes")}


def test_somebody_elses_dataset_is_a_collection_in_every_spelling(cli, tmp_path):
    ir_datasets.registry.register("theirs/test", foreign())
    for source in ("theirs/test", "irds:theirs/test", foreign(), pt.get_dataset("irds:theirs/test")):
        collection = tp.collection(source)
        rows = (tp.Comments(collection.discussions) >> tp.Clean())(collection.topics)
        assert rows[["qid", "query", "docno", "parent", "replies", "votes"]].to_numpy().tolist() == [
            ["7", QUERIES[0].query, "a", None, 3, 1],
            ["7", QUERIES[0].query, "b", "a", 0, 9],
        ]
        assert tp.evaluate(source, most_voted(collection)).scores["frame"].item() == pytest.approx(
            0.6309, abs=1e-4
        )
    assert (
        "0.631" in cli("table3", "--collection", "theirs/test", "--only", "most_voted", "--out", tmp_path)[1]
    )


def test_criteria_come_from_the_datasets_below_one_that_a_module_registers(cli, tmp_path, monkeypatch):
    (tmp_path / "my_datasets.py").write_text(
        f"import ir_datasets\nfrom {__name__} import foreign\n"
        "ir_datasets.registry.register('three', foreign(qrels=None))\n"
        "for criterion in ('frame', 'topic', 'importance'):\n"
        "    ir_datasets.registry.register(f'three/{criterion}', foreign())\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    assert cli("export", "three", "--import", "my_datasets", "-o", tmp_path / "out")[0] == 0
    assert (tmp_path / "out/qrels/joint.qrels").read_text() == "7 0 a 3\n7 0 b 0\n"
    assert list(tp.collection("three/topic").qrels) == ["topic"]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("msmarco-passage/dev", "its docs need the field 'discussion'. They have: doc_id, text"),
        ("no/such", "no such collection"),
        (foreign(qrels=None), "it has no qrels"),
        (foreign(queries=QUERIES * 2), "is there twice"),
        (
            foreign(queries=[ir_datasets.formats.GenericQuery("7", "Buses")]),
            "the fields discussion and frame",
        ),
    ],
)
def test_a_dataset_that_cannot_be_a_collection_says_why(source, message):
    with pytest.raises(tp.FramesError, match=message):
        tp.collection(source)


def test_our_datasets_come_back_whole():
    sample, back = tp.collection("sample"), tp.collection("frames:sample")
    assert (back.discussions, list(back.qrels)) == (sample.discussions, list(sample.qrels))
    assert list(tp.collection("frames/sample/topic").qrels) == ["topic"]


def test_docs_carry_the_tree_and_votes_and_a_query_names_its_frame(folder):
    (folder / "topics.tsv").write_text("qid\np||economic\np||morality\n")
    tp.register(folder, name="fields")
    dataset = ir_datasets.load("frames/fields")
    assert [(d.doc_id, d.parent, d.replies, d.votes) for d in dataset.docs_iter()] == [
        ("a", None, 2, 1),
        ("b", "a", 1, 9),
        ("c", None, 0, 4),
    ]
    economic, morality = (query.default_text() for query in dataset.queries_iter())
    assert economic.startswith("Economic") and morality.startswith("Morality") and "Buses" in morality
    topics = pt.get_dataset("frames:fields").get_topics("text")
    assert topics[["query", "discussion"]].to_numpy().tolist() == [[economic, "p"], [morality, "p"]]


def test_docs_can_be_sliced_by_shares():
    tp.register()
    docs = ir_datasets.load("frames/sample").docs_iter
    thirds = [list(docs()[: 1 / 3]), list(docs()[1 / 3 : 2 / 3]), list(docs()[2 / 3 :])]
    assert [len(third) for third in thirds] == [73, 73, 73]
    assert [doc for third in thirds for doc in third] == list(docs())
    assert list(docs()[10:20][:0.5]) == list(docs())[10:15]


def test_topics_can_be_registered_before_they_are_judged_and_again_after(folder, tmp_path):
    shutil.move(folder / "qrels", tmp_path / "later")
    tp.register(folder, name="growing")
    assert pt.get_dataset("frames:growing").get_topics()["qid"].tolist() == ["p||economic"]
    assert len(tp.collection("frames/growing", judged=False).discussions) == 1
    with pytest.raises(tp.FramesError, match="it has no qrels"):
        pt.get_dataset("frames:growing").get_qrels()
    assert ir_datasets.load("frames/growing").docs_count() == 3

    shutil.move(tmp_path / "later", folder / "qrels")
    (folder / "topics.tsv").write_text("qid\np||economic\np||morality\n")
    (folder / "discussions" / "more.ndjson").write_text('{"id": "z", "link_id": "t3_p", "body": "One more."}')
    tp.register(folder, name="growing")
    dataset = pt.get_dataset("frames:growing/joint")
    assert (len(dataset.get_topics()), dataset.get_qrels()["label"].tolist()) == (2, [2, 0, 1])
    assert ir_datasets.load("frames/growing").docs_count() == 4


def test_an_export_gives_the_tables_figures_in_the_ir_measures_command(cli, tmp_path):
    out, sample = tmp_path / "sample", tp.collection("sample")
    assert cli("export", "sample", "-o", out)[0] == 0
    table = tp.evaluate(out, most_voted(sample))
    table.save(tmp_path / "table")
    command = [
        sys.executable,
        "-m",
        "ir_measures",
        out / "qrels/joint.qrels",
        tmp_path / "table/runs/most_voted.txt",
    ]
    printed = subprocess.run([*command, "nDCG@5"], capture_output=True, text=True, check=True).stdout
    assert printed.split() == [
        "nDCG@5",
        f"{tp.evaluate(sample, most_voted(sample)).scores['joint'].item():.4f}",
    ]
    assert tp.collection(out).discussions == sample.discussions
    assert len([json.loads(line) for line in (out / "docs.jsonl").read_text().splitlines()]) == 219
    assert [line.count("\t") for line in (out / "queries.tsv").read_text().splitlines()] == [1] * 20
    assert (out / "labels.tsv").exists()
    assert "exists already" in cli("export", "sample", "-o", out)[2]


def test_qrels_are_exported_where_the_texts_cannot_be_had(cli, data_dir, empty_cache, tmp_path):
    status, _, err = cli("export", "sigdial23", "-o", tmp_path / "out")
    assert status == 0 and "qrels only" in err
    assert len((tmp_path / "out/qrels/joint.qrels").read_text().splitlines()) > 1800


def test_sigdial23_runs_on_the_texts_of_any_table(cli, data_dir, empty_cache, tmp_path):
    qrels = tp.collection("sigdial23").qrels["frame"]
    pool = {"Query": qrels["qid"], "comment": "t1_" + qrels["docno"], "Post Title": "CMV: Buses"}
    pd.DataFrame(pool | {"Argument Text": "Money, " + qrels["docno"]}).to_csv(tmp_path / "pool.csv", sep=";")
    status, out, _ = cli("table3", "--texts", tmp_path / "pool.csv", "--only", "random", "--out", tmp_path)
    assert status == 0
    assert "sigdial23, 36 topics on 30 discussions" in out
    assert f"Texts: {qrels['docno'].nunique():,} judged comments are from pool.csv. 30 of 30" in out
    assert "no title" not in out


def test_a_table_fills_only_the_texts_that_are_missing(folder, tmp_path):
    with (folder / "qrels" / "importance.qrels").open("a") as qrels:
        qrels.write("p||economic 0 d 1\np||economic 0 z 1\n")
    (tmp_path / "t.csv").write_text(
        "parent,which,said\na,d,Restored.\na,z,Added.\n,a,Edited.\n,y,Unjudged.\n"
    )
    with pytest.raises(tp.FramesError, match="Name it with --text-column: said"):
        tp.collection(folder, texts=tmp_path / "t.csv")
    collection = tp.collection(folder, texts=tmp_path / "t.csv", columns={"text": "said"})
    comments = {comment.id: comment for comment in collection.discussions[0].comments}
    assert (comments["d"].text, comments["d"].parent, comments["z"].text) == ("Restored.", "a", "Added.")
    assert comments["a"].text.startswith("Free buses") and "y" not in comments
    assert collection.note == "2 judged comments are from t.csv"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("id,text\nx,Hello there.\n", "no column holds the id of a judged comment"),
        ("id,text\na,One.\na,Two.\n", "t.csv, line 3: an earlier row gives this comment another text"),
    ],
)
def test_a_table_that_does_not_fit_is_refused(folder, tmp_path, content, message):
    (tmp_path / "t.csv").write_text(content)
    with pytest.raises(tp.FramesError, match=message):
        tp.collection(folder, texts=tmp_path / "t.csv")


def test_the_bars_in_a_lone_qid_column_separate_nothing(folder):
    frames = ["economic", "morality", "political", "public_opinion"]
    (folder / "topics.tsv").write_text("qid\n" + "".join(f"p||{frame}\n" for frame in frames))
    assert tp.collection(folder).topics["frame"].tolist() == frames


def test_an_export_holds_no_unused_column_and_nothing_confidential(folder, cli, tmp_path):
    comments = (
        tp.Comment("a", "Taxes would rise.", columns=(("Email", "someone@example.org"),)),
        tp.Comment("b", "My secret is safe.", confidential=True),
    )
    (folder / "discussions" / "d.ndjson").write_text(stored.lines([tp.Discussion("p", comments=comments)]))
    assert cli("export", folder, "-o", tmp_path / "out")[0] == 0
    held = "".join(path.read_text() for path in (tmp_path / "out").rglob("*.*"))
    assert [word in held for word in ("Taxes would", "someone@", "secret")] == [True, False, False]
