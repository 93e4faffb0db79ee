"""`--weight-column`: reading it, refusing it and keeping it. The models are the stand-ins."""

import pandas as pd
import pytest

import transformers_pt as tp

TEXTS = ["Free buses help poor workers reach jobs.", "Free buses would not save taxpayers money.", "N/A"]


def survey(path, weights, **others):
    pd.DataFrame({"Shoe": "quux", "Wt": weights, "text": TEXTS, **others}).to_csv(path, index=False, sep=";")
    return path


def weights(report):
    return [label.weight for label in report[0].labels]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["0.5", "2", "0"], [0.5, 2, 0]),
        (["0,875", "1,250", "1"], [0.875, 1.25, 1]),
        (["1,250", "2,000", "1"], [1.25, 2, 1]),
        (["980", "1,250", "12,000"], [980, 1250, 12000]),
        (["1,250.5", "1.250,5", "1 250"], [1250.5, 1250.5, 1250]),
        (["1,2E-01", ".5", "+3"], [0.12, 0.5, 3]),
    ],
)
def test_weights_are_read_as_spreadsheets_write_them(tmp_path, cells, expected):
    assert weights(tp.summarize(survey(tmp_path / "s.csv", cells), weight_column="wt")) == expected


@pytest.mark.parametrize(
    ("cell", "cause"),
    [("", "blank"), ("-1", "negative"), ("heavy", "no number"), ("nan", "no number"), ("1e999", "no number")],
)
def test_a_bad_weight_is_refused_with_its_place(tmp_path, cell, cause):
    with pytest.raises(tp.FramesError, match=rf"s\.csv, line 3: the weight in 'Wt' is .*{cause}"):
        tp.summarize(survey(tmp_path / "s.csv", ["1", cell, "1"]), weight_column="Wt")


def test_a_rejected_response_needs_no_weight_but_someone_must_count(tmp_path):
    status = ["approved", "rejected", "approved"]
    assert (
        weights(tp.summarize(survey(tmp_path / "s.csv", [2, "", 3], status=status), weight_column="Wt"))[0]
        == 2
    )
    with pytest.raises(tp.FramesError, match="every weight"):
        tp.summarize(survey(tmp_path / "s.csv", [0, 0, 0]), weight_column="Wt")


def test_an_analysis_keeps_the_column_and_no_other(tmp_path, cli):
    saved = tmp_path / "s.frames"
    assert (
        cli("summarize", survey(tmp_path / "s.csv", [2, 0.5, 1]), "--weight-column", "#2", "-o", saved)[0]
        == 0
    )
    assert weights(tp.summarize(saved)) == [2, 0.5, 1]
    assert b"quux" not in saved.read_bytes()
    assert str(tmp_path).encode() not in saved.read_bytes()
    with pytest.raises(tp.FramesError, match="give the input again"):
        tp.summarize(saved, weight_column="Shoe")
