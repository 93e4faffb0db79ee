import json
import math
import sqlite3
from contextlib import closing
from itertools import pairwise

import pytest
from studies import qrels, version_1

from transformers_pt.evaluation.agreement import ordinal_alpha
from transformers_pt.judging.assignment import Panel
from transformers_pt.judging.store import Item, Judgment

ITEMS = [Item(f"{number:02}", f"p||{number % 2}", f"c{number}") for number in range(20)]


@pytest.fixture
def study(tmp_path):
    return version_1(tmp_path / "study")


def execute(study, statement):
    with closing(sqlite3.connect(study / "study.sqlite")) as db:
        db.executescript(statement)


def test_version_1_exports_the_lower_median_of_each_judges_last_word(study, cli):
    status, _, err = cli("judge", study, "--export")
    assert status == 0 and "1 of 4 pooled items are not judged yet" in err
    expected = {"topic_relevance": (3, 2, 0), "frame_relevance": (3, 0, 0), "importance": (1, 3, 0)}
    for name, grades in expected.items():
        assert qrels(study, name) == {("p||economic", d): g for d, g in zip("abc", grades, strict=True)}
    assert (study / "judgments.tsv").read_text().splitlines()[-2:] == [
        "p||economic\tb\tjudge2\t2\t1\t3\t0\tmorality,other",
        "p||economic\tc\tjudge2\t\t\t\t1\t",
    ]


def test_the_credit_is_remembered(study, cli):
    credits = []
    for options in ([], ["--labelled-by", "a script"], []):
        cli("judge", study, "--export", *options)
        credits.append(json.loads((study / "collection.json").read_text())["labelled_by"])
    assert credits == ["judge1, judge2, judge3", "a script", "a script"]


@pytest.mark.parametrize("command", [["judge"], ["judge", "--export"], ["agreement"], ["pool"]])
def test_a_later_version_is_refused(study, cli, command):
    execute(study, "PRAGMA user_version = 2")
    status, _, err = cli(*command, study)
    assert status == 2 and "study.sqlite: format version 2 needs a newer" in err


def test_a_damaged_or_missing_store_is_named(study, cli):
    (study / "study.sqlite").write_text("not a database, though long enough to be taken for one" * 9)
    assert "study.sqlite: the store cannot be used" in cli("agreement", study)[2]
    assert "Run `pt-frames pool` first" in cli("judge", study / "absent")[2]


def test_alpha_is_that_of_krippendorffs_worked_example():
    """Computing Krippendorff's Alpha-Reliability (2011): 4 observers, 12 units, missing data."""
    rows = {"A": "123321412...", "B": "1233224125.3", "C": ".3332342251.", "D": "12332441251."}
    grades = [(who, unit, int(v)) for who, row in rows.items() for unit, v in enumerate(row) if v != "."]
    assert ordinal_alpha(grades) == pytest.approx(0.815, abs=5e-4)


def test_alpha_is_undefined_when_every_shared_grade_is_the_same():
    assert math.isnan(ordinal_alpha([("A", 1, 2), ("B", 1, 2), ("A", 2, 2), ("B", 2, 2), ("A", 3, 0)]))


def test_little_overlap_is_told(study, cli):
    status, _, err = cli("agreement", study)
    assert status == 0 and "Only 2 items have two judges" in err
    execute(study, "DELETE FROM judgments WHERE item = '2b'")
    status, _, err = cli("agreement", study)
    assert status == 2 and "at least 2 items that two judges have both judged, and there are 1" in err


@pytest.mark.parametrize(("shared", "common", "each"), [(None, 20, 20), (0, 0, 10), (4, 4, 12), (99, 20, 20)])
def test_items_are_shared_or_dealt_out(shared, common, each):
    panel = Panel(("judge1", "judge2"), shared)
    one, two = (panel.queue(judge, ITEMS, []) for judge in panel.judges)
    assert (len({*one} & {*two}), len({*one, *two}), len(one), len(two)) == (common, 20, each, each)
    assert one != two


def test_setting_judges_aside_moves_only_their_items():
    names = ("judge1", "judge2", "judge3", "judge4")
    panels = [Panel(names, 0, names[1 : 1 + gone]) for gone in range(4)]
    lists = [{name: set(panel.queue(name, ITEMS, [])) for name in panel.active} for panel in panels]
    for before, after in pairwise(lists):
        assert all(before[name] <= own for name, own in after.items())
        assert sorted(item for own in after.values() for item in own) == [item.id for item in ITEMS]
    assert sorted(map(len, lists[1].values())) == [6, 7, 7]


def test_a_judge_who_joins_is_not_dealt_what_is_judged():
    done = [Judgment("judge1", item.id, {}, noisy=True) for item in ITEMS[:10]]
    panel = Panel(("judge1", "judge2"), 0)
    assert sorted(panel.queue("judge2", ITEMS, done)) == ["11", "13", "15", "17", "19"]
    assert len(panel.queue("judge1", ITEMS, done)) == 15
