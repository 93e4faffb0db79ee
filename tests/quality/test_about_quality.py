"""`--about` on subjects that are raised and on subjects that are not. `pytest -s` prints the figures.

`about.tsv` is model-labelled. It lists the comments on each subject, among a source's `first` statements.
The constants were chosen on `dev`.
"""

from pathlib import Path

import pandas as pd
import pytest

import transformers_pt as tp

pytestmark = pytest.mark.real_models

SURVEY = Path(__file__).parents[2] / "docs" / "survey.csv"


def counted(comments, subjects):
    (summary,) = tp.summarize(comments, about=list(subjects))
    return {
        s.frame.label: {each.comment.id for each in summary.in_frame(s.frame.id)} for s in summary.sections
    }


def test_a_subject_that_nobody_raises_counts_nobody_and_one_in_other_words_is_found():
    absent = ["night buses", "water pollution", "parking fees", "trams"]
    assert set(counted(SURVEY, [*absent, "outdoor dining", "road safety"])) == {
        "outdoor dining",
        "road safety",
    }


def test_one_mention_does_not_bring_in_the_comments_on_its_neighbours():
    texts = [*pd.read_csv(SURVEY)["Your view"], "There are no night buses after my shift."]
    found = counted(pd.DataFrame({"id": range(55), "text": texts}), ["night buses"])["night buses"]
    assert "54" in found
    assert found <= {"54", "19", "27", "34"}  # the others that speak of buses


def statements(data_dir, source, first):
    if source == "survey":
        return pd.DataFrame({"id": range(1, first + 1), "text": pd.read_csv(SURVEY)["Your view"]})
    table = pd.read_csv(data_dir / source / "comments.csv").query("moderated >= 0").sort_values("comment-id")
    return table[["comment-id", "comment-body"]].set_axis(["id", "text"], axis=1).dropna().head(first)


def measured(data_dir, split):
    labels, rows = pd.read_csv(Path(__file__).with_name("about.tsv"), sep="\t", na_filter=False), []
    for (source, first), own in labels[labels["split"] == split].groupby(["source", "first"]):
        found = counted(statements(data_dir, source, first), own["subject"])
        for subject, comments in zip(own["subject"], own["comments"], strict=True):
            true, given = set(comments.split()), found.get(subject, set())
            rows.append((subject, len(true), len(given), len(true & given)))
    table = pd.DataFrame(rows, columns=["subject", "true", "given", "right"])
    raised, absent = table.query("true > 0"), table.query("true == 0")
    return {
        "absent, with nobody counted": (absent["given"] == 0).mean(),
        "raised, and found": (raised["right"] > 0).mean(),
        "recall": (raised["right"] / raised["true"]).mean(),
        "precision": raised["right"].sum() / raised["given"].sum(),
    }


@pytest.mark.slow
def test_on_unseen_discussions(data_dir):
    print(figures := measured(data_dir, "test"))
    floors = [0.94, 0.97, 0.78, 0.56]
    assert all(figure >= floor for figure, floor in zip(figures.values(), floors, strict=True)), figures
