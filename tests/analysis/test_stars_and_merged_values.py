"""What only the review page sets, as the command line's reports see it."""

from dataclasses import replace

import pandas as pd
import pytest

import transformers_pt as tp
from transformers_pt.analysis.decisions import Decision, now

STREETS = ["High Street", "high street", "Mill Lane", "Farm Road", ""]


@pytest.fixture
def analysis(tmp_path):
    texts = [f"Free buses help poor workers reach job number {n}." for n in range(5)]
    tp.summarize(
        pd.DataFrame({"Street": STREETS, "text": texts}), by="Street", analysis=tmp_path / "a.frames"
    )
    return tp.Analysis(tmp_path / "a.frames")


def test_a_star_is_kept_and_is_no_correction(analysis):
    keys = list(analysis.labelled()[0].keys.values())
    said = [(keys[1], "yes"), (keys[2], "yes"), (keys[2], "no")]
    analysis.add(Decision(key, "star", value, "", "a test", now()) for key, value in said)
    (summary,) = tp.summarize(analysis.path)
    assert [label.is_starred for label in summary.labels] == [False, True, False, False, False]
    assert summary.corrected == 0


def test_merged_values_are_one_group(analysis, tmp_path):
    merged = {"Street": {"High Street": "Centre", "Mill Lane": "Centre"}}
    changed = analysis.changed(options=replace(analysis.options, merged_values=merged))
    tp.summarize(changed).save(tmp_path / "b.frames")
    groups = [label.groups for label in tp.summarize(tmp_path / "b.frames")[0].labels]
    assert groups[:4] == [("Centre",), ("Centre",), ("Centre",), ("Farm Road",)]
