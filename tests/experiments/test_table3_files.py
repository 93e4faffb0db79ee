"""What a paper needs of Table 3: the script, sound statistics, a record, LaTeX and valid runs."""

import json
import runpy
import shlex
import shutil
import subprocess
import sys
from importlib.metadata import version
from itertools import permutations
from pathlib import Path
from types import SimpleNamespace

import ir_measures
import numpy as np
import pandas as pd
import pyterrier as pt
import pytest
import statsmodels.api as sm
from ir_measures import AP, P, nDCG

import transformers_pt as tp
from transformers_pt.evaluation.measures import random_pool
from transformers_pt.models.runtime.hub import PINNED

SCRIPT = Path(__file__).parents[2] / "experiments" / "table3.py"


def script(monkeypatch, *arguments):
    monkeypatch.setattr(sys, "argv", [str(SCRIPT), *map(str, arguments)])
    with pytest.raises(SystemExit) as stop:
        runpy.run_path(str(SCRIPT), run_name="__main__")
    return stop.value.code


def made_up(count):
    """Discussions with one to four topics each. Votes follow the grades, and lengths are noise."""
    draw, discussions, qrels = np.random.default_rng(0), [], []
    for number in range(count):
        grades = draw.integers(0, 4, 12)
        comments = [
            tp.Comment(f"c{n}", "word " * draw.integers(1, 40), votes=g) for n, g in enumerate(grades)
        ]
        discussions.append(tp.Discussion(f"d{number}", "Buses", comments=tuple(comments)))
        for frame in list(tp.inventory())[: 1 + number % 4]:
            noisy = np.clip(grades + draw.integers(-1, 2, 12), 0, 3)
            qrels += [(f"d{number}||{frame}", f"c{n}", grade) for n, grade in enumerate(noisy)]
    qrels = pd.DataFrame(qrels, columns=["qid", "docno", "label"])
    collection = tp.Collection(
        "made up", "chance", qrels[["qid"]].drop_duplicates(), {"frame": qrels}, discussions
    )
    return collection, {name: tp.Comments(discussions) >> tp.Baseline(name) for name in ("length", "votes")}


def test_the_script_has_the_pipelines_of_paper_pipelines():
    sample, frames = tp.collection("sample"), tp.Inventory([tp.Frame("a", "A", "x", ("x",))], "mine")
    parts = {
        "superframe": tp.SuperFrame(tau=0.5),
        "informativeness": tp.BM25(k1=2),
        "depth": 7,
        "frames": frames,
    }
    written = runpy.run_path(str(SCRIPT))["variants"](SimpleNamespace(collection=sample, **parts))
    assert repr(written) == repr(tp.paper_pipelines(sample.discussions, **parts))


def test_the_scripts_pt_experiment_gives_the_commands_left_out_table(cli, capsys, monkeypatch, tmp_path):
    (tmp_path / "bundle").mkdir()
    assert cli("train", "default", "--data", "sample", "-o", tmp_path / "bundle" / "default.json")[0] == 0
    flags = ["--collection", "sample", "--only", "IRFr_BM25,default", "--models", tmp_path / "bundle"]
    flags += ["--measures", "nDCG@5", "AP", "--out"]
    assert script(monkeypatch, *flags, tmp_path / "script") == 0
    assert capsys.readouterr().out == cli("table3", *flags, tmp_path / "command")[1]
    ours, theirs = (
        pd.read_csv(tmp_path / name / "table3.csv", index_col=0) for name in ("script", "command")
    )
    pd.testing.assert_frame_equal(ours, theirs)
    sample = tp.collection("sample")
    in_sample = tp.default_pipeline(sample.discussions, models=tmp_path / "bundle")(sample.topics)
    assert abs(pt.Evaluate(in_sample, sample.qrels["frame"], [AP])["AP"] - ours["frame_AP"]["default"]) > 1e-4


def test_an_ir_datasets_copy_is_still_scored_left_out():
    sample = tp.collection("sample")
    pipelines = {"mine": tp.default_pipeline(sample.discussions)}
    pipelines["mine"].fit(sample.topics, sample.qrels)
    direct, copied = (tp.evaluate(source, pipelines) for source in (sample, "frames/sample/frame"))
    assert "left it out" in copied.heading["Cross-validation"]
    assert copied.scores["frame"].tolist() == direct.scores["frame"].tolist()


def test_intervals_are_statsmodels_clustered_ones():
    table = tp.evaluate(*made_up(9), baseline="length")
    rows = {name: own.set_index("qid") for name, own in table.per_topic.groupby("name")}
    votes, groups = rows["votes"]["frame"], pd.factorize(rows["votes"]["discussion"])[0]
    for prefix, values in {"frame": votes, "frame_gain": votes - rows["length"]["frame"]}.items():
        fit = sm.OLS(values, np.ones(len(values))).fit(
            cov_type="cluster", cov_kwds={"groups": groups}, use_t=True
        )
        found = table.scores.loc["votes", [f"{prefix}_low", f"{prefix}_high"]]
        assert found.tolist() == pytest.approx(fit.conf_int().iloc[0].tolist())


@pytest.mark.parametrize(("count", "starred"), [(5, False), (6, True)])
def test_too_few_discussions_get_no_stars(count, starred, tmp_path):
    table = tp.evaluate(*made_up(count), baseline="length")
    table.save(tmp_path)
    assert table.scores["frame_p"]["votes"] < 0.05
    assert ("*" in str(table), "^{*}" in (tmp_path / "table3.tex").read_text()) == (starred, starred)
    assert ("No stars: a test needs 6 discussions" in str(table)) != starred


@pytest.mark.real_models
def test_hartmann19_has_strong_cheap_baselines_and_no_significance(cli, data_dir, tmp_path):
    only = "IRFr_BM25,IRFr_BM25_stopwords,IRFr_MiniLM,default"
    out = cli("table3", "--collection", "hartmann19", "--only", only, "--out", tmp_path)[1]
    scores = pd.read_csv(tmp_path / "table3.csv", index_col="name")
    assert scores["frame"][["IRFr_BM25_stopwords", "IRFr_MiniLM"]].tolist() == pytest.approx(
        [0.713, 0.741], abs=0.02
    )
    assert "on the best baseline, IRFr_MiniLM" in out
    assert "*" not in out and scores["frame_p"]["default"] > 0.05


def test_other_measures_are_those_of_pt_experiment(tmp_path):
    collection, pipelines = made_up(6)
    pipelines["nothing"] = pipelines["votes"] % 0
    table = tp.evaluate(collection, pipelines, measures=["map", P(rel=2) @ 3, "nDCG@10"])
    expected = pt.Evaluate(
        pipelines["votes"](collection.topics), collection.qrels["frame"], [AP, P(rel=2) @ 3, nDCG @ 10]
    )
    for measure, value in expected.items():
        assert table.scores[f"frame_{measure}"][["votes", "nothing"]].tolist() == pytest.approx([value, 0])
        assert measure in str(table)
    table.save(tmp_path)
    means = pd.read_csv(tmp_path / "per_topic.csv").groupby("name", sort=False).mean(numeric_only=True)
    np.testing.assert_allclose(means, table.scores[list(means)], atol=1e-5)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"baseline": "BM25"}, "Choose from: length, votes"),
        ({"measures": ["nDGC@5"]}, "Unknown measure 'nDGC@5'"),
        ({"measures": ["P"]}, "Unknown measure 'P'"),
    ],
)
def test_an_unknown_baseline_or_measure_is_refused(options, message):
    with pytest.raises(tp.FramesError, match=message):
        tp.evaluate(*made_up(1), **options)


@pytest.mark.parametrize("labels", [[3, 0, 0, 1, 2, 0], [0, 2], [0]])
def test_the_random_pool_is_the_mean_over_all_orders(labels):
    qrels = pd.DataFrame({"qid": "p||x", "docno": list("abcdef"[: len(labels)]), "label": labels})
    runs = {
        str(n): dict(zip(qrels["docno"], order, strict=True))
        for n, order in enumerate(permutations(range(len(labels))))
    }
    judged = {name: dict(zip(qrels["docno"], labels, strict=True)) for name in runs}
    assert random_pool(qrels, qrels) == pytest.approx((nDCG @ 5).calc_aggregate(judged, runs))


def test_any_name_gives_a_valid_run_of_its_own_inside_the_folder(tmp_path):
    collection, pipelines = made_up(2)
    names = ["my run", "my_run", "MY_RUN", "../up", "a/b >> c", ""]
    table = tp.evaluate(collection, {name: pipelines["votes"] % (n + 1) for n, name in enumerate(names)})
    table.save(tmp_path / "out")
    runs = json.loads((tmp_path / "out" / "manifest.json").read_text())["runs"]
    assert runs["my_run"] == "runs/my_run.txt"
    assert len(list((tmp_path / "out" / "runs").iterdir())) == len(names)
    for name in names:
        run = list(ir_measures.read_trec_run(str(tmp_path / "out" / runs[name])))
        assert len(run) == len(table.runs[name])


def test_the_manifest_records_the_options_and_a_command_that_makes_the_table_again(cli, folder, tmp_path):
    flags = ["--only", "IRFr_SBERT,default", "--depth", 2, "--swap-grades", "--out", tmp_path / "an out"]
    first = cli("table3", "--collection", folder, *flags)[1]
    record = json.loads((tmp_path / "an out" / "manifest.json").read_text())
    assert {"depth": 2, "tau": 0.9, "swap_grades": True, "variants": "builtin"}.items() <= record[
        "options"
    ].items()
    assert record["pipelines"]["IRFr_SBERT"].endswith("QueryVariants(SBERT()) >> RankCutoff(2))")
    for model in ("sentence-transformers/all-mpnet-base-v2", "Xenova/all-MiniLM-L6-v2"):
        assert record["models"][model] == PINNED[model]
    assert (record["precision"], record["packages"]["pyterrier"]) == ("fast", pt.__version__)
    assert cli(*shlex.split(record["command"])[1:])[1] == first


def test_the_manifest_names_an_outside_scorer_with_its_model_and_package(folder):
    from huggingface_hub import hf_hub_download
    from pyterrier_dr import SBertBiEncoder

    name, collection = "sentence-transformers/all-MiniLM-L6-v2", tp.collection(folder)
    path = str(Path(hf_hub_download(name, "config.json", revision=PINNED[name])).parent)
    theirs = SBertBiEncoder(path, device="cpu").text_scorer()
    table = tp.evaluate(collection, {"theirs": tp.Comments(collection.discussions) >> tp.ByTopic(theirs)})
    assert table.manifest["packages"]["pyterrier-dr"] == version("pyterrier-dr")
    assert len(table.manifest["models"][path]) == 64
    assert f"BiScorer ({path})" in table.heading["Other stages"]
    assert " at 0x" not in json.dumps(table.manifest)


@pytest.fixture
def tex(tmp_path):
    collection, pipelines = made_up(6)
    named = {
        "IRFr_BM25": pipelines["length"],
        "most_voted": pipelines["votes"],
        "[a] 50% & $b_{": pipelines["length"],
    }
    tp.evaluate(collection, named).save(tmp_path)
    return (tmp_path / "table3.tex").read_text()


def test_the_latex_has_groups_the_best_in_bold_a_label_and_a_short_caption(tex):
    assert [line.count(r"\textbf") for line in tex.splitlines() if line.startswith(r"\quad")] == [0, 1, 0]
    assert all(rf"\emph{{{group}}}" in tex for group in ("IRFrame", "Baselines", "Other systems"))
    assert r"\label{tab:made-up-ndcg-5}" in tex
    assert len(next(line for line in tex.splitlines() if line.startswith(r"\caption"))) < 200


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_the_latex_compiles(tex, tmp_path):
    document = r"\documentclass{article}\usepackage{booktabs}\begin{document}\input{table3}\end{document}"
    (tmp_path / "paper.tex").write_text(document)
    done = subprocess.run(
        ["pdflatex", "-interaction=nonstopmode", "paper"], cwd=tmp_path, capture_output=True
    )
    assert done.returncode == 0 and b"Overfull" not in done.stdout
