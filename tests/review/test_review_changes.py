"""Each change that the page sends, as the saved file then has it. The analysis is made, so no model runs."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from analysis.made_analysis import Survey
from reviews import Client
from sklearn.metrics import cohen_kappa_score

import transformers_pt as tp
from transformers_pt.analysis.finding import run
from transformers_pt.system import sqlite

SHOPS, AIR, SLOW = "Shops will close", "The air is cleaner", "Buses are slow"


@pytest.fixture
def truth():
    return Survey(60)


@pytest.fixture
def client(truth, tmp_path, monkeypatch):
    monkeypatch.setattr(run, "find", lambda *_: pytest.fail("a model ran"))
    return Client(truth.saved(tmp_path / "survey.frames").path)


def counts(client):
    """As the command line gives them, which would run a model if the edit had outdated the findings."""
    tp.map_arguments(path := client.review.session.path)
    table = tp.Analysis(path).counts()
    return table[table["kind"] == "point"].set_index("name").sort_index()


def test_a_renamed_point_keeps_its_checks(client, truth):
    for _ in range(5):
        client.check(truth)
    before = counts(client)
    client.post("rename", code=client.key(SHOPS), name="Harm to trade")
    assert counts(client).equals(before.rename({SHOPS: "Harm to trade"}).sort_index())
    assert before["checked"][SHOPS] == 5


def test_a_merged_point_has_the_comments_and_the_checks_of_both(client, truth):
    merge = {"code": client.key(AIR), "into": client.key(SHOPS)}
    client.post("merge", **merge)
    assert counts(client)["matched"][SHOPS] == len({*truth.matched[SHOPS], *truth.matched[AIR]})
    client.undo()
    checked = {client.check(truth) for _ in range(12)}
    client.post("merge", **merge)
    assert counts(client)["checked"].to_dict() == {SHOPS: 12, SLOW: 12}
    answers = client.labelled.answers(client.labelled.code(merge["into"]))
    assert answers == {name: name in truth.points[SHOPS] | truth.points[AIR] for name in checked}


def test_new_words_need_new_checks_of_that_point_alone(client, truth):
    first = client.check(truth)
    picked = next(name for name in truth.matched[SHOPS] if name != first)
    client.decide(SHOPS, picked, "yes")
    client.post("define", code=client.key(SHOPS), must_have="r3, r33")
    assert counts(client)["checked"].to_dict() == {SHOPS: 0, AIR: 1, SLOW: 1}
    members = {each.comment for each in client.labelled.members(client.labelled.code(client.key(SHOPS)))}
    assert picked in members and members <= {picked, "r3", "r33"}
    name, fields = client.shown("A")
    assert name == first and [each.split("=")[0] for each in fields["shown"]] == [client.key(SHOPS)]


def test_everything_is_undone_in_turn_even_after_a_restart(client, truth):
    shops, air, slow = map(client.key, (SHOPS, AIR, SLOW))
    client.check(truth)
    changes = [
        lambda: client.decide(SHOPS, truth.matched[SHOPS][0], "no"),
        lambda: client.decide(SHOPS, truth.matched[SHOPS][0], "yes"),
        lambda: client.post("rename", code=air, name="Less smog"),
        lambda: client.post("define", code=shops, must_not_have="r1"),
        lambda: client.post("merge", code=air, into=shops),
        lambda: client.post("delete", code=slow),
    ]
    states = []
    for change in changes:
        states.append(counts(client))
        change()
    log, resumed = client.review.session.state.analysis.log, Client(client.review.session.path)
    for before in reversed(states):
        resumed.undo()
        assert counts(resumed).equals(before)
    assert resumed.review.status()["last"] is None
    resumed.undo("A")
    assert set(counts(resumed)["checked"]) == {0}
    assert resumed.review.session.state.analysis.log[: len(log)] == log


def test_a_change_that_comes_again_does_nothing(client, truth):
    name, slow = truth.matched[SHOPS][0], client.key(SLOW)
    client.decide(SHOPS, name, "no", id="the-first")
    client.post("delete", code=slow, id="the-second")
    client.decide(SHOPS, name, "yes")
    client.post("undo", change="the-second", id="the-third")
    resumed = Client(client.review.session.path)
    log = resumed.review.session.state.analysis.log
    resumed.decide(SHOPS, name, "no", id="the-first")
    resumed.post("delete", code=slow, id="the-second")
    resumed.post("undo", change="the-second", id="the-third")
    assert tp.Analysis(client.review.session.path).log == log


def test_an_old_tab_answers_only_for_what_it_showed(client, truth):
    shown, air = client.shown("A"), client.key(AIR)
    pick = {"code": air, "meaning": client.labelled.meanings[air], "comment": shown[1]["comment"]}
    client.post("merge", code=air, into=client.key(SHOPS))
    client.check(truth, shown=shown)
    assert counts(client)["checked"].to_dict() == {SHOPS: 0, SLOW: 1}
    assert "no longer there" in client.post("delete", 400, code=air)
    assert "merged, split or deleted" in client.post("decide", 400, value="yes", **pick)


def test_two_checkers_share_the_work_and_every_fifth_comment(client, truth):
    order, said = client.labelled.order, {"A": {}, "B": {}}
    for turn in range(12):
        shown = {by: client.shown(by) for by in said}
        for by, (name, _) in shown.items():
            said[by][name] = "none" if by == "B" and turn % 2 else truth.stances[name]
            client.check(truth, shown=shown[by], stance=said[by][name])
    both = sorted(said["A"].keys() & said["B"].keys())
    assert said["A"].keys() | said["B"].keys() == set(order[:20]) and set(both) == set(order[:20:5])
    sides = [[said[by][name] for name in both] for by in said]
    agreed = sum(one == other for one, other in zip(*sides, strict=True))
    told = client.get("/check/counts").find(id="agreement").text
    assert f"Sides: {agreed} of 4 the same (kappa {cohen_kappa_score(*sides):.2f})" in told


def test_what_another_program_records_is_kept(client, truth):
    other = tp.Analysis(client.review.session.path)
    other.record(truth.answered(other.to_check(4)))
    client.post("delete", code=client.key(SLOW))
    assert counts(client)["checked"].to_dict() == {SHOPS: 4, AIR: 4}
    assert tp.Analysis(other.path).decisions()["comment"].notna().all()


def test_a_locked_file_asks_for_the_change_again(client, monkeypatch):
    monkeypatch.setattr(sqlite.opened.__wrapped__, "__defaults__", (0.01,))
    star = {"comment": client.labelled.keys["r1"], "value": "yes", "id": "the-same"}
    with closing(sqlite3.connect(client.review.session.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "locked" in client.post("star", 503, **star)
    client.post("star", **star)
    assert client.labelled.is_starred("r1")


@pytest.mark.parametrize(
    ("action", "fields", "message"),
    [
        ("rename", {"name": " ?! "}, "needs a word"),
        ("rename", {"name": AIR.upper()}, "already"),
        ("rename", {"code": "frame:economic", "name": "Money"}, "of another kind"),
        ("merge", {"into": "point:p0"}, "another theme"),
        ("define", {"must_have": "--"}, "no word in it"),
        ("define", {"strictness": "nan"}, "not one that this page sends"),
        ("star", {"comment": "gone", "value": "yes"}, "no longer"),
        ("undo", {"change": "never"}, "undone already"),
        ("delete", {"q": "other"}, "no longer"),
        ("rename", {}, "not one that this page sends"),
    ],
)
def test_a_bad_change_is_refused_whole(client, action, fields, message):
    before = client.review.session.path.read_bytes()
    assert message in client.post(action, 400, **{"code": "point:p0"} | fields)
    assert client.review.session.path.read_bytes() == before


def test_a_list_is_searched_by_whole_words_or_by_id(client):
    def found(text):
        return len(client.get(f"/themes?code=rest&list=all&search={text}").select(".item"))

    assert [found(text) for text in ("r1", "r1*", "answe", "answer r22")] == [1, 11, 0, 1]


def test_an_analysis_of_the_first_format_can_be_edited(tmp_path, monkeypatch):
    monkeypatch.setattr(run, "find", lambda *_: pytest.fail("a model ran"))
    path = Path(shutil.copy(Path(__file__).parents[1] / "analysis" / "version-1.frames", tmp_path))
    client, before = Client(path), path.read_bytes()
    for step in ("setup", "themes", "themes/counts", "check", "check/counts", "brief", "brief/preview"):
        client.get(f"/{step}")
    assert path.read_bytes() == before
    sizes = counts(client)["matched"]
    client.post("rename", code=client.key(sizes.index[0]), name="Renamed")
    assert counts(client)["matched"].to_dict() == sizes.rename({sizes.index[0]: "Renamed"}).to_dict()
