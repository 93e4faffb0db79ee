"""A language model as a re-ranker, as rows of Table 3 and as a judge."""

import json

import pandas as pd
from helpers import results
from loopback import completion

import transformers_pt as tp
from transformers_pt.judging.assignment import Panel
from transformers_pt.judging.store import Judgment, Store


def test_it_ranks_by_grade_and_then_as_before_and_no_answer_is_no_zero(model):
    model.fault = lambda text: completion("?") if "lost" in text else None
    texts = ["one!", "also one!", "three!!!", "lost", "private!!!", "two!!"]
    rows = results(texts, score=[1.0, 2, 3, 4, 0, 6], confidential=[x == "private!!!" for x in texts])
    ranked = tp.LLMGrader(model.url, "large-cloud")(rows.assign(frame="economic"))
    assert list(ranked["text"]) == ["three!!!", "two!!", "lost", "private!!!", "also one!", "one!"]
    assert list(ranked["grade"].fillna(-1)) == [3, 2, -1, -1, 1, 1]
    assert "private" not in model.sent and "Economic" in model.sent


def test_table_3_has_its_rows_and_keeps_no_secret(model, cli, folder, tmp_path):
    flags = ["--llm", f"{model.url}?key=tok3n", "--llm-model", "small", "--out", tmp_path / "out"]
    status, out, told = cli("table3", "--collection", folder, "--only", "LLM_frame,LLM_importance", *flags)
    assert status == 0, told
    assert "LLM_frame" in out and "How important" in model.sent
    assert not any(b"tok3n" in each.read_bytes() for each in (tmp_path / "out").rglob("*.*"))


def test_as_a_judge_it_is_compared_with_people_and_fills_only_their_gaps(model, cli, tmp_path):
    store, names = Store.create(tmp_path), "abcd"
    store.add(
        frames=[("economic", "Economic", "Costs.")],
        posts=[("p", "Buses should be free", "")],
        topics=[("p||economic", "p", "economic")],
        items=[(name, "p||economic", name, "Yes" + "!" * grade) for grade, name in enumerate(names)],
    )
    for name, frame in zip("abc", (0, 1, 2), strict=True):
        store.record(Judgment("judge1", name, {"frame": frame, "topic": 2 - frame, "importance": frame}))
    assert cli("judge", tmp_path, *model.flags, "--export")[0] == 0
    qrels = pd.read_csv(tmp_path / "qrels" / "topic_relevance.qrels", sep=" ", header=None)
    assert list(qrels[3]) == [2, 1, 0, 3]
    credit = json.loads((tmp_path / "collection.json").read_text())["labelled_by"]
    assert credit == "judge1; model-labelled by small (1 of the items)"
    assert "d" in Panel(("judge1",), 0).queue("judge1", store.items(), store.judgments())
    out = cli("agreement", tmp_path)[1]
    alpha = {
        line.split()[0]: line.split()[1] for line in out.splitlines() if line.startswith(("frame", "topic"))
    }
    assert "model:small" in out and float(alpha["frame"]) == 1 and float(alpha["topic"]) < 0
    cli("judge", tmp_path, "--set-aside", "model:small", "--export")
    assert json.loads((tmp_path / "collection.json").read_text())["labelled_by"] == "judge1"
