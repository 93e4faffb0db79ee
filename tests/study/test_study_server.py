import http.client
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from urllib.parse import urlsplit

import pytest
from servers import ask
from studies import GRADES, served, serving, version_1

from transformers_pt.judging.store import Store
from transformers_pt.web.server import token_for

MANY = [f"x{number}" for number in range(40)]


@pytest.fixture
def store(tmp_path):
    store = Store(version_1(tmp_path / "study"))
    store.add(items=[(item, "p||economic", item, "Text.") for item in MANY])
    return store


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    study = version_1(tmp_path_factory.mktemp("served") / "study")
    with serving(study) as (_, address):
        yield Store(study), address


def test_kill_9_loses_no_confirmed_judgment(store):
    confirmed, enough = [], threading.Event()

    def work(judge):
        with suppress(OSError, http.client.HTTPException):
            for item in MANY:
                assert ask(address, f"/{judge}/{item}", GRADES)[0] == 200
                confirmed.append((judge, item))
                if len(confirmed) >= 15:
                    enough.set()

    with serving(store.folder) as (process, address), ThreadPoolExecutor() as threads:
        working = threads.map(work, ["judge1", "judge2"])
        assert enough.wait(60)
        process.kill()
        list(working)
    assert process.returncode == -9
    with serving(store.folder) as (_, address):
        assert all("You have judged this" in ask(address, f"/{judge}/{item}")[1] for judge, item in confirmed)


def test_two_judges_at_once_overwrite_nothing(store):
    grades = {"judge1": GRADES, "judge2": {"topic": 0, "frame": 3, "importance": 2}}
    both = [(judge, item) for item in MANY for judge in grades]
    with serving(store.folder) as (_, address), ThreadPoolExecutor(4) as threads:
        replies = threads.map(lambda pair: ask(address, "/{}/{}".format(*pair), grades[pair[0]])[0], both)
        assert set(replies) == {200}
    stored = {(each.judge, each.item): each.grades for each in store.judgments() if each.item in MANY}
    assert stored == {(judge, item): grades[judge] for judge, item in both}


@pytest.mark.parametrize(
    ("form", "headers"),
    [
        (GRADES, {"Origin": "http://example.invalid"}),
        (GRADES, {"Origin": "http://127.0.0.1"}),
        (GRADES, {"Origin": "null"}),
        (GRADES, {"Origin": None}),
        (GRADES, {"Host": "example.invalid", "Origin": "http://example.invalid"}),
        (None, {"Host": "localhost.example.invalid"}),
        (None, {"Origin": "http://example.invalid"}),
        (None, {"Sec_Fetch_Site": "cross-site"}),
    ],
)
def test_other_origins_and_hosts_are_refused(running, form, headers):
    store, address = running
    before = store.judgments()
    assert ask(address, "/judge1/4d", form, **headers)[0] == 403
    assert store.judgments() == before


@pytest.mark.parametrize(
    ("path", "form", "status", "message"),
    [
        ("/judge1/4d", {"topic": 3}, 400, "Answer all three"),
        ("/judge1/4d", GRADES | {"topic": 4}, 400, "Answer all three"),
        ("/judge1/4d", GRADES | {"frame": 1}, 400, "at least one frame"),
        ("/judge1/4d", GRADES | {"frame": 1, "other": "economic"}, 400, "at least one frame"),
        ("/judge1/absent", GRADES, 400, "not in the study"),
        ("/judge9/4d", GRADES, 404, "no such judge"),
    ],
)
def test_an_incomplete_answer_is_not_stored(running, path, form, status, message):
    store, address = running
    before = store.judgments()
    reply = ask(address, path, form)
    assert reply[0] == status and message in reply[1]
    assert store.judgments() == before


def test_a_port_in_use_is_told(running, cli):
    store, address = running
    status, _, err = cli("judge", store.folder, "--port", urlsplit(address).port)
    assert status == 2 and "Choose another with --port" in err


@pytest.mark.parametrize("token", ["", "0" * 32])
def test_nothing_is_shown_or_stored_without_the_token(running, token):
    store, address = running
    before, bare = store.judgments(), f"http://{urlsplit(address).netloc}/{token}"
    assert [ask(bare, "/")[0], ask(bare, "/judge1/4d")[0], ask(bare, "/judge1/4d", GRADES)[0]] == [403] * 3
    assert store.judgments() == before


def test_a_study_keeps_its_token_which_only_its_user_can_work_out(tmp_path, empty_cache):
    assert (
        token_for(tmp_path / "one") == token_for(tmp_path / "x" / ".." / "one") != token_for(tmp_path / "two")
    )
    assert [path.stat().st_mode & 0o077 for path in empty_cache.iterdir()] == [0]


def test_a_judge_who_is_set_aside_is_told(store, cli):
    with served(store) as server:
        assert cli("judge", store.folder, "--set-aside", "judge2")[0] == 0
        for form in (None, GRADES):
            assert "judge2 has been set aside" in ask(server.address, "/judge2/4d", form)[1]
