import pandas as pd
import pytest
from measurements.dumani import experiment, intruders, predictions
from measurements.measures.clustering import by_query

from transformers_pt import FramesError
from transformers_pt.datasets import argkp21
from transformers_pt.datasets.argument_maps import labelled_arguments
from transformers_pt.models.encoders.sentence import Encoder
from transformers_pt.stages.maps.cluster import Cluster
from transformers_pt.stages.maps.frame_label import FrameLabel
from transformers_pt.stages.maps.stance import Stance
from transformers_pt.training import frame_encoder
from transformers_pt.training.splits import topic_folds

POINTS = [
    ("pro", "health", "because it helps"),
    ("pro", "health", "because it heals"),
    ("con", "money", "it fails there"),
    ("con", "money", "hello it fails"),
]


@pytest.fixture
def table():
    rows = [(q, f"{q} {text}", *labels, 1) for q in ("topic", "hello") for *labels, text in POINTS]
    return pd.DataFrame(rows, columns=["query", "argument", "stance", "frame", "cluster"])


def cells(text, title, method):
    page = next(page for page in text.split("# ") if page.startswith(title))
    line = next(line for line in page.splitlines() if line.startswith(f"| {method} "))
    return [cell.strip(" \\*") for cell in line.split("|")[2:-1]]


def test_the_tables_of_a_users_maps(table, tiny_bert, tmp_path, monkeypatch):
    tuned_on, fine_tune = [], frame_encoder.fine_tune

    def watched(rows, *arguments, **options):
        tuned_on.append(set(rows["query"]))
        fine_tune(rows, *arguments, **options)

    monkeypatch.setattr(frame_encoder, "fine_tune", watched)
    table.to_csv(tmp_path / "maps.csv", index=False)
    text = experiment.run(str(tmp_path / "maps.csv"), predictions.Setup(tiny_bert, None), tmp_path / "s.csv")
    assert sorted(map(list, tuned_on)) == [["hello"], ["topic"]]
    assert tiny_bert in text and text.count("from other data") == 5
    assert cells(text, "Table 3", "Support Vector Machine")[1] == "0.863"
    assert cells(text, "Table 4", "Logistic Regression")[2:] == ["0.684", "0.960"]
    assert cells(text, "Table 5", "ground truth frame") == ["1.000"] * 3 + ["0.603", "0.000", "0.000"]
    assert cells(text, "Table 6", "SIMPLE n clusters")[:3] == ["1.000", "0.000", "0.000"]
    assert cells(text, "Table 7", "SIMPLE 1 cluster")[:3] == ["0.500", "0.000", "0.000"]
    assert cells(text, "Table 7", "(SVM, NB tuned, SKIP)")[3:] == ["0.542", "0.329", "0.179"]
    with pytest.raises(FramesError, match="exists already"):
        experiment.run("unread", predictions.Setup(), tmp_path / "s.csv")


def test_fine_tuning_parts_the_frames(table, tiny_bert, tmp_path, monkeypatch):
    monkeypatch.setattr(frame_encoder, "LEARNING_RATE", 0.003)
    monkeypatch.setattr(frame_encoder, "BATCH_SIZE", 4)
    rows = pd.concat([table.rename(columns={"argument": "text"})] * 3)
    frame_encoder.fine_tune(rows, tmp_path, base=tiny_bert, pairs=30)

    def gap(model):
        helps, heals, fails, _ = Encoder(model).encode(table["argument"][:4].tolist())
        return helps @ heals - helps @ fails

    assert gap(str(tmp_path)) > gap(tiny_bert) + 0.2


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda t: t.drop(columns="frame"), "no column is named 'frame'"),
        (lambda t: t.replace("con", "meh"), "maps.csv, line 4: the stance should be"),
        (lambda t: t.assign(query="one"), "maps.csv: every row has the same query"),
        (lambda t: t.assign(frame="one"), "maps.csv: every row has the same frame"),
    ],
)
def test_a_bad_table_is_named(table, tmp_path, change, message):
    change(table).to_csv(tmp_path / "maps.csv", index=False)
    with pytest.raises(FramesError, match=message):
        labelled_arguments(str(tmp_path / "maps.csv"))


@pytest.fixture
def sheet(tmp_path):
    arguments = pd.DataFrame({"query": "q", "text": ["=cat 1", "=cat 2", "=dog 1", "=dog 2"]})
    clusterings = pd.DataFrame({"good": [0, 0, 1, 1], "bad": [0, 1, 0, 1], "lump": 0, "dust": range(4)})
    intruders.write_sheet(arguments, clusterings, tmp_path / "sheet.csv")
    return tmp_path / "sheet.csv"


def test_the_sheet_hides_the_methods_and_runs_no_formula(sheet):
    written = pd.read_csv(sheet)
    assert list(written) == ["item", "query", "A", "B", "C", "intruder"]
    assert {text[:2] for text in written[list("ABC")].to_numpy().flat} == {"'="}


def test_a_reader_who_spots_the_odd_animal_scores_the_good_clustering(sheet):
    filled = pd.read_csv(sheet)
    animals = filled[list("ABC")].map(lambda text: text[2:5])
    filled["intruder"] = [row.drop_duplicates(keep=False).index[0].lower() for _, row in animals.iterrows()]
    filled.to_csv(sheet, index=False)
    assert intruders.score_sheet(sheet).cells.T.to_dict("list") == {"bad": [0, 2], "good": [1, 2]}


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ({}, "no row has an answer"),
        ({"intruder": "D"}, "line 2: the intruder should be"),
        ({"item": 99}, "line 2: the item is not in"),
        ({"item": 1}, "line 3: the item occurs twice"),
    ],
)
def test_a_bad_sheet_is_named(sheet, columns, message):
    pd.read_csv(sheet).assign(**columns).to_csv(sheet, index=False)
    with pytest.raises(FramesError, match=message):
        intruders.score_sheet(sheet)


@pytest.mark.real_models
@pytest.mark.slow
def test_the_default_keeps_its_lead_on_topics_that_nothing_was_chosen_on(data_dir):
    truth = labelled_arguments("argkp21")
    out = pd.concat(
        (Stance().fit(training) >> FrameLabel() >> Cluster())(test[["qid", "query", "docno", "text"]])
        for training, test in topic_folds(truth, 3)
    )
    truth = truth[~truth["query"].isin(argkp21.development_topics(truth))]
    out, plain = out.loc[truth.index], Cluster(method="sequential")(truth.drop(columns=["stance", "frame"]))
    methods = pd.DataFrame({"ours": out["cluster"], "plain": plain["cluster"]})
    purity, rand = (table.mean() for table in by_query(truth["query"], truth["cluster"], methods).values())
    assert ((out["p_pro"] >= 0.5) == (truth["stance"] == "pro")).mean() >= 0.88
    assert rand["ours"] >= 0.32
    assert (purity * rand)["ours"] >= 2 * (purity * rand)["plain"]
