"""Table 2, Table 5 and Figure 2."""

import json
import runpy
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pyterrier as pt
import pytest
from helpers import COMMENTS, POST, results
from measurements.syed.figure2 import coverage, figure2
from measurements.syed.table2 import precision
from measurements.syed.table5 import table5

import transformers_pt as tp
from transformers_pt.training.superframe import train

EXPERIMENTS = Path(__file__).parents[2] / "experiments"


@pytest.fixture
def script(monkeypatch, capsys):
    """Run a script in this process: its exit status, standard output and standard error."""

    def run(name, *arguments):
        monkeypatch.setattr(sys, "argv", [name, *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            runpy.run_path(str(EXPERIMENTS / name), run_name="__main__")
        return stop.value.code, *capsys.readouterr()

    return run


def cells(markdown):
    rows = [[cell.strip() for cell in line.split("|")[1:-1]] for line in markdown.split("\n") if "| " in line]
    return pd.DataFrame(rows[2:], columns=rows[0]).set_index("")


def write_threads(folder, **threads):
    """Discussions of (text, votes) pairs, in place of the folder's own."""
    records = []
    for post, comments in threads.items():
        records.append({**POST, "id": post})
        place = {"link_id": f"t3_{post}", "parent_id": f"t3_{post}"}
        records += [
            {**COMMENTS[0], **place, "id": f"{post}{n}", "body": text, "score": votes}
            for n, (text, votes) in enumerate(comments)
        ]
    (folder / "discussions" / "d.ndjson").write_text("\n".join(map(json.dumps, records)))
    (folder / "topics.tsv").write_text("qid\n" + "".join(f"{post}||economic\n" for post in threads))


def test_precision_by_hand():
    # Two of a's three and none of b's one: 2/4, and the mean of 2/3 and 0.
    assert precision(pd.Series(list("aaab")), pd.Series([True, True, False, False])) == "50.0 / 33.3"


def test_a_second_task_changes_the_shared_layers_and_adds_no_frame(tmp_path):
    (tmp_path / "glove.txt").write_text("tax 1 0 0\nsin 0 1 0\nwar 0 0 1\n")
    first, second = tmp_path / "first.csv", tmp_path / "second.csv"
    first.write_text("text,frame\n" + "".join(f"tax {n},economic\nsin {n},faith\n" for n in range(200)))
    second.write_text("text,frame\nwar,arms\nwar tax,budget\nwar sin,peace\n")
    options = {"vectors": str(tmp_path / "glove.txt")}
    train(str(first), tmp_path / "single", **options)
    card = train(str(first), tmp_path / "multi", second_task=str(second), **options)
    assert (card["frames"], card["second task's texts"]) == (["economic", "faith"], 3)
    single, multi = (tp.SuperFrame(tau=0.5, weights=tmp_path / name) for name in ("single", "multi"))
    assert multi(results(["more tax", "a sin"], frame="faith"))["docno"].tolist() == ["b"]
    # Only the second task has the third word, so nothing else moves the weights that read it.
    war = [stage.classifier.weights.arrays["forwards.weight_ih_l0"][:, 2] for stage in (single, multi)]
    assert not np.array_equal(*war)


@pytest.mark.real_models
def test_table2_has_both_models_beside_the_papers_figures(script, data_dir):
    status, out, _ = script("table2.py")
    table = cells(out)
    assert status == 0
    assert all(words in out for words in ("473 texts of framing19", "868 texts", "1,059 texts", "stand-in"))
    assert table["paper minority"]["single-task, tau 0.9"] == "60.5 / 55.4"
    micro = table.loc[:, "hartmann19":"cmv 3"].map(lambda cell: float(cell.split()[0]))
    assert (micro[:6] > micro.loc["every frame"]).all(axis=None)
    assert (micro["cmv 1+"] > micro["cmv 2+"]).all()
    labelled = json.loads((data_dir / "hartmann19" / "dev_test.json").read_text())
    labels = sum(len(set(each)) for split in ("dev", "test") for each in labelled[split]["label"])
    assert micro["hartmann19"]["every frame"] == pytest.approx(100 * labels / (5 * 868), abs=0.05)


def test_table5_by_hand(folder):
    words = {"economic": "Fares|money|Ridership", "morality": "morally"}

    def assign(rows):
        pairs = zip(rows["frame"], rows["text"], strict=True)
        return rows[
            [frame in words and any(w in text for w in words[frame].split("|")) for frame, text in pairs]
        ]

    table = table5(tp.collection(folder), pt.apply.generic(assign)).cells
    assert table.loc["Economic"].tolist() == ["1 (100%)", "2 (67%)", "33 (33%)", "8,931 (35%)"]
    assert table.loc["Morality"].tolist() == ["0 (0%)", "1 (33%)", "12 (12%)", "4,237 (17%)"]
    assert table.loc["texts"].tolist() == ["1", "3", "100", "25,385"]


def test_table5_names_its_model(script, folder):
    status, out, _ = script("table5.py", "--collection", folder)
    assert (status, len(cells(out))) == (0, 14 + 2)
    assert "stand-in: BiLSTM" in out


def test_coverage_by_hand():
    found = coverage([np.array([1, 4]), np.array([2])], np.arange(1, 6))
    assert found.tolist() == [0.25, 0.75, 0.75, 1, 1]


def test_figure2_by_hand_without_the_thread_that_has_no_votes(script, folder, tmp_path):
    # BM25 finds only the comments about money: the second and third by votes.
    voted = [("Money and taxes.", 3), ("Xyzzy plugh.", 9), ("Plugh xyzzy.", 1), ("Taxes cost money.", 5)]
    write_threads(folder, p=voted, q=[("Money matters.", None), ("It costs money.", None)])
    curves = figure2(tp.collection(folder), ["IRFr_BM25"]).coverage
    assert curves.to_dict("list") == {"IRFr_BM25": [0, 0.5, 1, 1], "chance": [0.25, 0.5, 0.75, 1]}
    plot = tmp_path / "plots" / "figure.png"
    status, out, _ = script("figure2.py", "--collection", folder, "--only", "IRFr_BM25", "--out", plot)
    assert status == 0
    assert "having no votes:** q\n" in out
    assert cells(out).loc["IRFr_BM25"].to_dict() == {"wanted": "2", "to cover all": "3"}
    assert list(plot.parent.iterdir()) == [plot]
    assert plot.read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["table2.py", "--multi", "missing"], "missing: the weights cannot be read"),
        (["table5.py", "--collection", "missing"], "missing: no such collection"),
        (["figure2.py", "--collection", "mine"], "no discussion has votes"),
        (["figure2.py", "--collection", "mine", "--only", "best"], "Unknown pipeline 'best'"),
        (["figure2.py", "--out", "mine"], "it is a folder"),
    ],
)
def test_bad_input_exits_2_with_one_message(script, folder, monkeypatch, arguments, message):
    write_threads(folder, p=[("Money matters.", None), ("It costs money.", None)])
    monkeypatch.chdir(folder.parent)
    status, out, err = script(*arguments)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err
