"""A qid is any id, and a run is scored without texts."""

import json
import shutil
import subprocess
from math import log2

import ir_measures
import pandas as pd
import pyterrier as pt
import pytest
from ir_measures import nDCG

import transformers_pt as tp
from transformers_pt.evaluation import commit

#: Of the order b, c, a, whose frame grades are 0, 1 and 3.
BY_VOTES = (1 / log2(3) + 3 / 2) / (3 + 1 / log2(3))
RUN = pd.DataFrame({"qid": 101, "docno": list("bca"), "score": [3, 2, 1], "rank": range(3)})


@pytest.fixture
def own_ids(folder):
    """Two topics on one discussion and frame, of which one has a qid that seems to name others."""
    (folder / "topics.tsv").write_text(
        "qid\tdiscussion\tframe\tquery\n101\tp\teconomic\t\nx||y\tp\teconomic\tridership\n"
    )
    for path in (folder / "qrels").iterdir():
        path.write_text("".join(path.read_text().replace("p||economic", qid) for qid in ("101", "x||y")))
    return folder


def test_every_row_of_the_table_keeps_the_ids_of_the_users_qrels(cli, own_ids, tmp_path):
    rows = ["IRFr_BM25_rr_BM25", "default", "default_as_shown", "most_voted"]
    assert cli("table3", "--collection", own_ids, "--only", ",".join(rows), "--out", tmp_path)[0] == 0
    table = pd.read_csv(tmp_path / "table3.csv", index_col="name")["frame"]
    for name in rows:
        qrels = ir_measures.read_trec_qrels(str(own_ids / "qrels" / "frame_relevance.qrels"))
        run = ir_measures.read_trec_run(str(tmp_path / "runs" / f"{name}.txt"))
        assert (nDCG @ 5).calc_aggregate(qrels, run) == pytest.approx(table[name], abs=1e-5)
    assert table["most_voted"] == pytest.approx(BY_VOTES, abs=1e-5) and table["default"] > 0
    assert "Query variants: builtin (ours, not the authors')" in (tmp_path / "table3.tex").read_text()


def test_topics_have_their_own_query_or_their_discussions_and_keep_it_in_an_export(cli, own_ids, tmp_path):
    assert cli("export", own_ids, "-o", tmp_path / "out")[0] == 0
    for source in (own_ids, tmp_path / "out"):
        assert tp.collection(source).topics.to_numpy().tolist() == [
            ["101", "p", "economic", "CMV: Buses should be free\nFares keep people at home."],
            ["x||y", "p", "economic", "ridership"],
        ]


def test_a_study_keeps_a_collections_ids(own_ids, tmp_path):
    for path in (own_ids / "qrels").iterdir():
        path.write_text("101 0 a 1\n")
    added = tp.pool(tmp_path / "study", collection=own_ids, pipelines=["most_voted"], depth=1)
    assert added.to_numpy().tolist() == [["101", "b"], ["x||y", "b"]]
    assert tp.collection(tmp_path / "study", judged=False).topics["qid"].tolist() == ["101", "x||y"]


def test_a_run_is_scored_without_texts_as_a_table_or_a_file(cli, own_ids, tmp_path):
    shutil.rmtree(own_ids / "discussions")
    pt.io.write_results(RUN, str(path := tmp_path / "mine.res.gz"))
    table = tp.evaluate(own_ids, {"table": RUN, "file": path})
    assert table.scores["frame"].tolist() == pytest.approx([BY_VOTES / 2] * 2)
    command = ["table3", "--collection", own_ids, "--run", path, "--out", tmp_path / "out", "--only"]
    assert f"{BY_VOTES / 2:.3f}" in cli(*command, "mine")[1]
    assert "only runs can be scored" in cli(*command, "mine,random")[2]


def test_the_papers_qrels_are_enough_to_score_a_run(cli, data_dir, empty_cache, tmp_path):
    qrels = tp.collection("sigdial23").qrels["frame"]
    pt.io.write_results(qrels.assign(score=qrels["label"], rank=0), str(path := tmp_path / "ext.txt"))
    flags = ["--run", path, "--only", "ext", "--baseline", "ext", "--out", tmp_path / "out"]
    status, out, err = cli("table3", "--collection", "sigdial23", *flags)
    assert status == 0 and "36 topics on 30 discussions" in out and "fetch" not in err
    assert pd.read_csv(tmp_path / "out" / "table3.csv")["frame"].item() == 1


@pytest.mark.parametrize(
    ("run", "message"),
    [
        (RUN.drop(columns="score"), "lack the column score"),
        (RUN.assign(score=[1, None, 2]), "a score is not a number"),
        (RUN.assign(docno="a"), "a is ranked twice for 101"),
        (RUN.assign(qid=7), "none of its qids is a topic"),
        ([RUN], "a list is not a pipeline"),
    ],
)
def test_a_faulty_run_is_refused(own_ids, run, message):
    with pytest.raises(tp.FramesError, match=f"mine: .*{message}"):
        tp.evaluate(own_ids, {"mine": run})


def test_the_manifest_has_the_commit_of_a_checkout_and_of_a_git_install(own_ids, tmp_path, monkeypatch):
    def recorded():
        code = tp.evaluate(own_ids, {"mine": RUN}).manifest["code"]
        return code["commit"], code["modified"]

    def git(*words):
        command = ["git", "-C", root, "-c", "user.name=test", "-c", "user.email=test@example.org", *words]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()

    root = tmp_path / "root"
    (root / "transformers_pt").mkdir(parents=True)
    monkeypatch.setattr(commit, "_ROOT", root)
    git("init")
    git("commit", "--allow-empty", "-m", "A user's own repository")
    assert recorded() == (None, None)

    (installed := root / "pyterrier_frames-0.3.0.dist-info").mkdir()
    (installed / "direct_url.json").write_text(json.dumps({"vcs_info": {"vcs": "git", "commit_id": "abc"}}))
    assert recorded() == ("abc", False)

    (root / "CITATION.cff").touch()
    assert recorded() == (git("rev-parse", "HEAD"), False)
    (root / "transformers_pt" / "new.py").touch()
    assert recorded() == (git("rev-parse", "HEAD"), True)
