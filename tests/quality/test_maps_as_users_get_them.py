"""Floors under `tp.map_arguments`, on samples that are small enough for every run of the tests.

Each floor is two or three comments under what was measured. They catch a fall, and are not results:
`make test-slow` checks those.
"""

from dataclasses import replace

import pandas as pd
import pytest
from measurements.key_points import argkp21_cases, counted_points, found_points
from measurements.measures.points import stance_scores

import transformers_pt as tp
from transformers_pt.datasets import grades

pytestmark = pytest.mark.real_models

#: The sides of the respondents in docs/survey.csv, model-labelled. The README gives their numbers.
FOR = "1 3 4 5 6 7 9 11 12 13 19 22 23 24 26 30 33 34 36 37 39 41 42 43 48 49 50 54"
AGAINST = "2 8 10 15 16 17 20 21 25 28 29 31 32 35 38 40 44 45 46 47 51 53"


def sides(truth, source, **options):
    """The scores of the maps' stances, against the rows of `truth` that have the same `docno`."""
    given = [
        (each.discussion.id, label.comment.id, label.stance)
        for each in tp.map_arguments(source, **options)
        for label in each.labels
    ]
    return stance_scores(truth.merge(pd.DataFrame(given, columns=["discussion", "docno", "given"])))


def check(measured, **floors):
    assert all(measured[name] >= floor for name, floor in floors.items()), measured


def first_topic(split):
    """With every third of its arguments."""
    discussion, truth = next(argkp21_cases(split))
    comments = discussion.comments[::3]
    yield replace(discussion, comments=comments), {each.id: truth[each.id] for each in comments}


def test_sides_in_the_readmes_survey(pytestconfig):
    path = pytestconfig.rootpath / "docs" / "survey.csv"
    stances = dict.fromkeys(FOR.split(), "pro") | dict.fromkeys(AGAINST.split(), "con")
    ids = [comment.id for comment in tp.read(path)[0].comments]
    truth = pd.DataFrame({"docno": ids, "stance": [stances.get(str(n + 1)) for n in range(len(ids))]})
    check(sides(truth, path, title="Should the high street be closed to cars?"), accuracy=0.92, coverage=0.87)


def test_sides_in_a_thread_with_replies(data_dir):
    (thread,) = (each for each in tp.collection("cmv").discussions if each.id == "2rpfn7")
    check(sides(grades.labels("cmv"), thread), accuracy=0.94, coverage=0.62)


def test_found_points(data_dir):
    check(found_points(first_topic, "test").cells.loc["mean"], precision=0.58, reach=0.48)


def test_given_points(data_dir):
    check(counted_points(first_topic, "test").cells.loc["all"], precision=0.42, recall=0.84)
