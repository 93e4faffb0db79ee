"""What keeps a study's table right: whose answers count, how it grows, and what is scored."""

import json
import shlex
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pandas as pd
import pyterrier as pt
import pytest
from servers import ask
from studies import GRADES, qrels, served, version_1

import transformers_pt as tp
from transformers_pt.datasets import built_in
from transformers_pt.datasets.collection import BUILT_IN
from transformers_pt.judging.store import Judgment, Store

SMALL = {"min_comments": 3, "frames": ["economic"], "depth": 1}
RELEASED = Path(__file__).parents[1] / "released" / "fixtures" / "study"


def thread(name, size=3):
    """The first comment is the longest, and the last has the most votes."""
    comments = (
        tp.Comment(f"{name}{n}", "Fares rise. " * (size - n) + f"Point {n}.", votes=n) for n in range(size)
    )
    return tp.Discussion(name, "Buses", comments=tuple(comments))


@pytest.fixture
def study(tmp_path):
    return tmp_path / "study"


def judge_all(study, judge="judge1", grades=GRADES):
    store = Store(study)
    for item in store.items():
        store.record(Judgment(judge, item.id, grades))


def next_command(err):
    return shlex.split(err.partition("Next: pt-frames ")[2].splitlines()[0])


def test_a_judge_is_set_aside_and_restored(study, cli):
    version_1(study)
    err = cli("judge", study, "--export")[2]
    assert "still counts 1 answer by judge3" in err and "--set-aside judge3" in err
    assert "Set judge2 aside, with 3 answers" in cli("judge", study, "--set-aside", "judge2,judge3")[2]
    assert "Set aside, and not counted: judge2, judge3" in cli("judge", study, "--export")[2]
    assert qrels(study, "importance") == {("p||economic", "a"): 0, ("p||economic", "b"): 3}
    assert "judge2" not in (study / "judgments.tsv").read_text() + (study / "collection.json").read_text()
    assert "there are 0" in cli("agreement", study)[2]
    assert "judge2 is set aside" in cli("judge", study, "--judges", "judge1,judge2")[2]
    assert (
        "no judge jugde2. Its judges: judge1, judge2, judge3" in cli("judge", study, "--restore", "jugde2")[2]
    )
    cli("judge", study, "--restore", "judge2,judge3", "--export")
    assert list(qrels(study, "importance").values()) == [1, 3, 0]


def test_the_items_of_a_judge_who_is_set_aside_go_to_the_others(study, cli):
    with served(Store(version_1(study)), ("judge2", "real"), shared=0) as server:
        assert server.pages.progress("real")[0] == ["4d"]
        cli("judge", study, "--set-aside", "judge1,judge2,judge3")
        assert sorted(server.pages.progress("real")[0]) == ["1a", "2b", "3c", "4d"]
        assert ask(server.address, "/judge2/4d", GRADES)[0] == 404


def test_a_new_discussion_is_pooled_as_the_others_were(study, cli, tmp_path):
    tp.pool(study, thread("a"), pipelines=["most_voted"], **SMALL)
    tp.pool(study, pipelines=["longest_first"])
    added = tp.pool(study, thread("b"))
    assert added.to_numpy().tolist() == [["b||economic", "b0"], ["b||economic", "b2"]]
    (path := tmp_path / "c.csv").write_text(
        "id,text,votes\nx,Fares rise a lot.,1\ny,Fares fall.,2\nz,No way.,3\n"
    )
    assert "Pooling most_voted, longest_first to depth 1" in cli("pool", study, path)[2]
    assert sorted(item.docno for item in Store(study).items() if item.qid.startswith("c")) == ["x", "z"]


def test_a_pipeline_that_comes_with_a_discussion_joins_the_others(study):
    tp.pool(study, thread("a"), pipelines=["most_voted"], **SMALL)
    assert tp.pool(study, thread("b"), pipelines=["longest_first"])["docno"].tolist() == ["a0", "b0", "b2"]


def test_a_run_that_lacks_the_new_topics_is_named(study, caplog):
    tp.pool(study, thread("a"), transformers={"mine": tp.Baseline("length")}, **SMALL)
    with pytest.raises(tp.FramesError, match="No pipeline is chosen"):
        tp.pool(study, thread("b"))
    tp.pool(study, thread("b"), pipelines=["random"])
    assert "score 0 on the 1 new topic: mine" in caplog.text


def test_a_released_study_keeps_its_frames_and_asks_for_its_pipelines(study, cli, caplog):
    shutil.copytree(RELEASED, study)
    assert "--only" not in next_command(cli("judge", study, "--export")[2])
    added = tp.pool(study, thread("new"), pipelines=["most_voted"], min_comments=1)
    assert set(added["qid"]) == {"new||economic"} and "no record of the pipelines" in caplog.text


def test_pooling_while_serving_takes_no_item_from_a_judge(study):
    tp.pool(study, thread("a", 20), pipelines=["random"], frames=["economic"], depth=20)
    with served(Store(study), shared=6) as server:
        one, two = (set(server.pages.progress(judge)[0]) for judge in ("judge1", "judge2"))
        tp.pool(study, thread("b", 20))
        first, second = (set(server.pages.progress(judge)[0]) for judge in ("judge1", "judge2"))
    assert one < first and two < second and first & second == one & two
    assert (len(first), len(second), len(first | second)) == (23, 23, 40)


def test_two_runs_at_once_lose_no_discussion(study, caplog):
    caplog.set_level("INFO", "transformers_pt")
    began, waits = threading.Event(), threading.Event()
    caplog.handler.addFilter(lambda record: "Waiting for another" not in record.msg or waits.set())

    def slow(rows):
        began.set()
        assert waits.wait(30)
        return tp.Baseline("length")(rows)

    with ThreadPoolExecutor() as threads:
        first = threads.submit(
            tp.pool, study, thread("a"), transformers={"s": pt.apply.generic(slow)}, **SMALL
        )
        assert began.wait(30)
        tp.pool(study, thread("b"), pipelines=["most_voted"])
        first.result()
    assert [each.id for each in tp.read(study / "discussions")] == ["a", "b"]
    assert [qid for qid, _, _ in Store(study).topics()] == ["a||economic", "b||economic"]


@pytest.mark.parametrize("change", ["answer", "set aside"])
def test_an_export_that_is_older_than_the_judgments_is_told(study, cli, tmp_path, caplog, change):
    tp.pool(study, thread("a"), pipelines=["most_voted"], **SMALL)
    judge_all(study), judge_all(study, "trial")
    table = [*next_command(cli("judge", study, "--export")[2]), "--out", tmp_path / "out"]
    assert "are older" not in cli(*table)[2]
    if change == "answer":
        judge_all(study, grades=GRADES | {"topic": 1})
    else:
        cli("judge", study, "--set-aside", "trial")
    assert "the exported qrels are older than its judgments" in cli(*table)[2]
    caplog.clear()
    tp.collection(study)
    assert "are older" in caplog.text
    cli("judge", study, "--export")
    assert "are older" not in cli(*table)[2]


def test_a_released_export_is_not_outdated(study, caplog):
    tp.collection(shutil.copytree(RELEASED, study))
    assert "are older" not in caplog.text


@pytest.mark.parametrize("votes", [None, 1])
def test_most_voted_without_votes_is_told(study, cli, tmp_path, votes):
    flat = replace(thread("b"), comments=tuple(replace(c, votes=votes) for c in thread("b").comments))
    tp.pool(study, [thread("a"), flat], pipelines=["most_voted"], **SMALL)
    judge_all(study)
    err = cli(*next_command(cli("judge", study, "--export")[2]), "--out", tmp_path / "out")[2]
    assert err.count("No votes tell the comments of b apart") == 1


@pytest.mark.parametrize("name", ["sample", "cmv", "sigdial23", "-v"])
def test_the_next_command_scores_the_study_and_what_it_pooled(cli, tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    tp.pool(
        name, thread("a"), pipelines=["most_voted"], transformers={"mine": tp.Baseline("length")}, **SMALL
    )
    judge_all(Path(name))
    status, out, _ = cli(*next_command(cli("judge", f"./{name}", "--export")[2]), "--out", "out")
    assert status == 0 and "1 topics on 1 discussions" in out
    table = pd.read_csv("out/table3.csv", index_col="name")
    assert list(table.index) == ["most_voted", "mine"] and "frame_published" not in table
    assert f"--collection ./{name} " in json.loads(Path("out/manifest.json").read_text())["command"]


def test_a_built_in_name_that_hides_a_study_is_told(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(RELEASED, "sample")
    assert "give --collection ./sample" in cli("table3", "--collection", "sample", "--only", "random")[2]
    assert set(BUILT_IN) == set(built_in.NAMED)


def test_joint_qrels_alone_give_topics_but_no_grades(study, caplog):
    judged = pd.DataFrame({"qid": ["a||economic"], "docno": ["a2"], "label": [3]})
    joint = tp.Collection("joint", "a script", judged[["qid"]], {"joint": judged}, [thread("a")])
    assert tp.pool(study, collection=joint, pipelines=["most_voted"], depth=1)["docno"].tolist() == ["a2"]
    assert "joint qrels only" in caplog.text
