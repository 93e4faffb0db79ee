import json
import shutil
from math import log2

import pandas as pd
import pyterrier as pt
import pytest
from helpers import POST
from ir_measures import nDCG
from scipy.stats import ttest_rel

import transformers_pt as tp
from transformers_pt.evaluation.table3.published import PUBLISHED
from transformers_pt.system import locations


def table(folder):
    return pd.read_csv(folder / "table3.csv", index_col="name")


def orders(folder):
    return {
        name: tuple(pt.io.read_results(str(folder / "runs" / f"{name}.txt"))["docno"]) for name in PUBLISHED
    }


@pytest.mark.real_models
def test_all_15_variants_run_with_the_real_models_and_differ(cli, tmp_path):
    shutil.copytree(locations.BUNDLED / "topics" / "sample", tmp_path / "one")
    shutil.copytree(locations.BUNDLED / "qrels" / "sample", tmp_path / "one" / "qrels")
    topics = tp.collection("sample").topics.query("discussion == 'voting'")
    topics.to_csv(tmp_path / "one" / "topics.tsv", sep="\t", index=False)
    command = ["table3", "--collection", tmp_path / "one", "--argumentativeness", "stand-in", "--out"]
    status, out, _ = cli(*command, tmp_path / "first")
    assert status == 0
    assert all(
        model in out for model in ("all-mpnet-base-v2", "colbertv2.0", "stand-in", "variants: builtin")
    )
    scores = table(tmp_path / "first")
    assert list(scores.index[:15]) == list(PUBLISHED)
    assert scores.index[15] == "default"
    assert scores["frame_p_best"].dropna().index.tolist() == ["default"]
    assert "frame: default is " in out
    assert list(scores)[:4] == ["frame", "topic", "importance", "joint"]
    assert len(set(orders(tmp_path / "first").values())) == 15
    assert scores["frame"][:3].min() > scores["frame"]["random"]
    for name in PUBLISHED:
        run = pt.io.read_results(str(tmp_path / "first" / "runs" / f"{name}.txt"))
        qrels = tp.collection("sample").qrels["joint"].merge(topics)
        assert pt.Evaluate(run, qrels, [nDCG @ 5])["nDCG@5"] == pytest.approx(scores["joint"][name], abs=1e-5)
    assert cli(*command, tmp_path / "second")[1] == out
    assert r"{IRFr\_BM25\_rr\_overlap} &" in (tmp_path / "first" / "table3.tex").read_text()
    assert "| IRFr_SBERT " in (tmp_path / "first" / "table3.md").read_text()
    assert (tmp_path / "first" / "table3.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("options", "joint"),
    [  # Votes give b, c, a, whose least grades are 0, 1, 2; swapped, they are 0, 1, 1.
        ([], (1 / log2(3) + 2 / 2) / (2 + 1 / log2(3))),
        (["--swap-grades"], (1 / log2(3) + 1 / 2) / (1 + 1 / log2(3))),
    ],
)
def test_joint_by_hand(cli, folder, tmp_path, options, joint):
    cli("table3", "--collection", folder, "--only", "most_voted", "--out", tmp_path, *options)
    assert table(tmp_path)["joint"].to_dict() == pytest.approx({"most_voted": joint}, abs=1e-5)


def test_p_values_are_by_discussion_and_holm_corrected(cli, tmp_path):
    cli("table3", "--collection", "sample", "--only", "IRFr_BM25,random,most_voted", "--out", tmp_path)
    qrels = tp.collection("sample").qrels["frame"]

    def means(name):
        run = pt.io.read_results(str(tmp_path / "runs" / f"{name}.txt"))
        values = pd.DataFrame(pt.Evaluate(run, qrels, [nDCG @ 5], perquery=True)).loc["nDCG@5"]
        return values.groupby(lambda qid: qid.split("||")[0]).mean()

    low, high = sorted(ttest_rel(means("IRFr_BM25"), means(n)).pvalue for n in ("random", "most_voted"))
    assert sorted(table(tmp_path)["frame_p"].dropna()) == pytest.approx(
        [2 * low, max(2 * low, high)], rel=1e-4
    )


def test_judgments_of_comments_that_are_not_there_get_a_warning(cli, folder, tmp_path):
    (folder / "qrels" / "importance.qrels").write_text("p||economic 0 t1_a 3\n")
    (folder / "qrels" / "topic_relevance.qrels").unlink()
    assert "such as t1_a" in cli("table3", "--collection", folder, "--only", "random", "--out", tmp_path)[2]


def test_a_collection_with_one_criterion_leaves_the_others_empty(cli, folder, tmp_path):
    (folder / "qrels" / "frame_relevance.qrels").unlink()
    (folder / "qrels" / "importance.qrels").unlink()
    cli("table3", "--collection", folder, "--only", "random", "--out", tmp_path)
    assert list(table(tmp_path).dropna(axis=1)) == ["topic", "judged@5"]


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        ("discussions/d.ndjson", json.dumps(POST), "discussion p is empty"),
        ("topics.tsv", "qid\np||economic\np||privacy\n", "Unknown frame 'privacy'"),
        ("topics.tsv", "qid\np||economic\nx||economic\n", "topic x||economic has no texts"),
        ("topics.tsv", "qid\np||economic\np\n", "topics.tsv, line 3: the qid is not of the form"),
        ("qrels/importance.qrels", "p||economic 0 a high\n", "importance.qrels, line 1"),
        ("collection.json", '{"version": 2}', "version 2 needs a newer"),
    ],
)
def test_bad_input_exits_2_with_one_message(cli, folder, tmp_path, file, content, message):
    (folder / file).write_text(content)
    status, out, err = cli("table3", "--collection", folder, "--out", tmp_path / "out")
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("name", "independent"),
    [
        ("IRFr_BM25", 0.50),
        pytest.param("IRFr_SBERT", 0.52, marks=[pytest.mark.slow, pytest.mark.real_models]),
        pytest.param("IRFr_ColBERT", 0.59, marks=[pytest.mark.slow, pytest.mark.real_models]),
    ],
)
def test_cmv_agrees_with_an_independent_script(cli, data_dir, tmp_path, name, independent):
    def frame(variants):
        cli("table3", "--collection", "cmv", "--only", name, "--variants", variants, "--out", tmp_path)
        return table(tmp_path)["frame"][name]

    assert frame("builtin") >= frame("sigdial23") == pytest.approx(independent, abs=0.05)
