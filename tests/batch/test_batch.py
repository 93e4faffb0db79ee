import json
import ntpath
import posixpath
import signal
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import joblib
import pandas as pd
import pytest
import zstandard
from browser import chromium
from loopback import refusing

import transformers_pt as tp
from transformers_pt.batch import on_ray, task
from transformers_pt.system import software

NEW_YEAR = 1577836800  # 2020-01-01, UTC
DAY = 86400
LINES = [variant for frame in tp.inventory().values() for variant in frame.variants]


def write_dumps(folder, threads):
    """`threads` maps an id to its subreddit, day and size. Comments are interleaved, as in a dump."""
    posts, comments = [], []
    for number, (name, (subreddit, day, size)) in enumerate(threads.items()):
        common = {"subreddit": subreddit, "created_utc": str(NEW_YEAR + day * DAY + DAY - 1)}
        posts.append({"id": name, "title": f"=Thread <b>{number}</b>", "selftext": "", **common})
        for n in range(size):
            link = {"link_id": f"t3_{name}", "parent_id": f"t3_{name}", "created_utc": NEW_YEAR + 9 * DAY}
            body = f"{LINES[(7 * number + n) % len(LINES)]} I have said so {number * 100 + n} times."
            comments.append((n, {**common, "id": f"{number}c{n}", "body": body, **link}))
    folder.mkdir(exist_ok=True)
    lines = "".join(json.dumps(comment) + "\n" for _, comment in sorted(comments, key=lambda pair: pair[0]))
    (folder / "RC.zst").write_bytes(zstandard.compress(lines.encode()))
    (folder / "RS").write_text("".join(json.dumps(post) + "\n" for post in posts))
    return folder


@pytest.fixture
def dumps(tmp_path):
    threads = {
        "a": ("Debate", 0, 12),
        "b": ("debate", 30, 5),
        "old": ("debate", -1, 6),
        "cats": ("aww", 3, 6),
    }
    return write_dumps(tmp_path / "dumps", threads)


@pytest.fixture
def many(tmp_path):
    return write_dumps(tmp_path / "many", {f"t{n}": ("debate", 0, 20) for n in range(16)})


def done(out):
    return sorted(path.stem for path in out.glob("*.json"))


def contents(out):
    return {str(path.relative_to(out)): path.read_bytes() for path in out.rglob("*") if path.is_file()}


def start(*arguments):
    code = "import sys; from transformers_pt.cli import main; sys.exit(main())"
    return subprocess.Popen([sys.executable, "-c", code, "batch", *map(str, arguments)])


def wait_for_results(process, out):
    while len(done(out)) < 2:
        assert process.poll() is None
        time.sleep(0.01)


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        ([], ["a", "b", "cats", "old"]),
        (["--subreddit", "r/DEBATE"], ["a", "b", "old"]),
        (["--since", "2020-01-01", "--until", "2020-01-31"], ["a", "b", "cats"]),
        (["--until", "2020-01-30", "--min-comments", 6, "--subreddit", "debate"], ["a", "old"]),
        (["--subreddit", "none"], []),
    ],
)
def test_filters(cli, dumps, tmp_path, filters, expected):
    assert cli("batch", dumps, "-o", tmp_path / "out", *filters)[0] == 0
    assert done(tmp_path / "out") == expected
    assert sorted(pd.read_csv(tmp_path / "out" / "frames.csv")["discussion"]) == expected


def test_a_result_is_what_summarize_gives(cli, dumps, tmp_path):
    cli("batch", dumps, "-o", tmp_path / "out", "-k", 2)
    result = json.loads((tmp_path / "out" / "a.json").read_text())
    del result["made_from"]
    assert result == json.loads(cli("summarize", dumps, "--discussion", "a", "-k", 2, "--format", "jsonl")[1])
    row = pd.read_csv(tmp_path / "out" / "frames.csv", index_col="discussion").loc["a"]
    assert row["title"] == "'=Thread <b>0</b>"
    assert row["economic"] == next(f["comments"] for f in result["frames"] if f["frame"] == "economic")


def test_the_index_links_to_each_report(cli, dumps, tmp_path):
    cli("batch", dumps, "-o", tmp_path / "out")
    with chromium() as browser:
        page = browser.new_page()
        page.goto((tmp_path / "out" / "index.html").as_uri())
        page.get_by_role("link", name="=Thread <b>1</b>").click()
        assert page.locator("h1").inner_text() == "=Thread <b>1</b>"
        page.get_by_role("link", name="All discussions").click()
        assert page.locator("h1").inner_text() == "4 discussions"


def test_only_new_records_or_settings_make_work_again(cli, dumps, tmp_path):
    command = ["batch", dumps, "-o", tmp_path / "out"]
    cli(*command)
    assert cli(*command)[1].startswith("0 summarized, 4 already done")
    (dumps / "more").write_text(json.dumps({"id": "new", "link_id": "t3_b", "body": "Me too."}))
    assert cli(*command)[1].startswith("1 summarized, 3 already done")
    assert cli(*command, "-k", 1)[1].startswith("4 summarized, 0 already done")


def test_damage_and_failures_are_reported_and_the_rest_go_on(cli, dumps, tmp_path, monkeypatch):
    posts = (dumps / "RS").read_text().splitlines()
    (dumps / "RS").write_text("\n".join(["\x01 junk", posts[0], '{"id": "cut', '{"x": 1}', *posts[1:]]))
    real = task.discussion_of
    monkeypatch.setattr(
        task, "discussion_of", lambda lines, name: 1 / 0 if name == "b" else real(lines, name)
    )
    status, _, err = cli("batch", dumps / "RS", dumps / "RC.zst", "-o", tmp_path / "out")
    assert (status, done(tmp_path / "out")) == (1, ["a", "cats", "old"])
    for problem in ("RS, line 1", "RS, line 3", "RS, line 4", "discussion b failed: ZeroDivisionError"):
        assert problem in err
        assert problem in (tmp_path / "out" / "problems.txt").read_text()


@pytest.mark.parametrize("content", ["", "id,text\n1,hello\n" * 30])
def test_a_file_that_is_no_dump_exits_2(cli, tmp_path, content):
    (tmp_path / "table").write_text(content)
    status, _, err = cli("batch", tmp_path / "table", "-o", tmp_path / "out")
    assert (status, err.count("\n")) == (2, 1)
    assert "table, line 1: not a dump" in err


def test_an_id_cannot_name_a_file_outside_the_folder(cli, tmp_path):
    cli("batch", write_dumps(tmp_path / "dumps", {"../x": ("debate", 0, 2)}), "-o", tmp_path / "out")
    assert done(tmp_path / "out") == ["%2E%2E%2Fx"]


def test_a_rerun_after_kill_9_skips_what_is_done(cli, many, tmp_path):
    with start(many, "-o", tmp_path / "out") as process:
        wait_for_results(process, tmp_path / "out")
        process.kill()
    finished = len(done(tmp_path / "out"))
    assert finished < 16
    assert cli("batch", many, "-o", tmp_path / "out")[1].startswith(
        f"{16 - finished} summarized, {finished} al"
    )
    cli("batch", many, "-o", tmp_path / "whole")
    assert contents(tmp_path / "out") == contents(tmp_path / "whole")


@pytest.mark.parametrize("paths", [posixpath, ntpath])
def test_a_local_ray_finds_the_file_that_keeps_it_from_probing_clouds(tmp_path, monkeypatch, paths):
    found = []

    def init(*_, **__):
        found.append(Path(paths.expanduser("~/ray_bootstrap_config.yaml")).is_file())

    monkeypatch.setitem(sys.modules, "ray", SimpleNamespace(init=init, shutdown=lambda: None))
    with on_ray.connected("local", tmp_path):
        assert found == [True]


def test_a_ray_address_that_refuses_gets_one_message(cli, dumps, tmp_path):
    with refusing() as url:
        status, _, err = cli("batch", dumps, "-o", tmp_path / "out", "--ray", url.removeprefix("http://"))
    assert (status, err.count("\n")) == (2, 1)
    assert "no Ray cluster answers" in err


@pytest.mark.skipif(joblib.cpu_count() < 2, reason="needs two cores for two workers")
def test_two_ray_workers_give_the_same_files_although_one_is_killed(cli, many, tmp_path, monkeypatch):
    import psutil

    cli("batch", many, "-o", tmp_path / "local")
    monkeypatch.setenv(
        "PT_FRAMES_CACHE", str(tmp_path / "cache")
    )  # so that the workers encode for themselves
    monkeypatch.setenv("OMP_NUM_THREADS", "2")
    with start(many, "-o", tmp_path / "ray", "--ray", "local") as process:
        wait_for_results(process, tmp_path / "ray")
        busy = []
        while len(busy) < 2:
            assert process.poll() is None
            ours = psutil.Process(process.pid).children(recursive=True)
            busy = [child for child in ours if "summarize_thread" in " ".join(child.cmdline())]
        busy[0].send_signal(signal.SIGKILL)
    assert process.returncode == 0
    assert contents(tmp_path / "ray") == contents(tmp_path / "local")


@pytest.mark.parametrize("name", ["index.html", "frames.csv", "problems.txt", "b.json", "reports/b.html"])
@pytest.mark.parametrize("was_ours", [False, True])
def test_a_users_file_stops_the_run_before_any_work(cli, dumps, tmp_path, name, was_ours):
    out = tmp_path / "out"
    if was_ours:
        cli("batch", dumps, "-o", out)
    (out / name).parent.mkdir(parents=True, exist_ok=True)
    (out / name).write_text("my notes")
    before = contents(out)
    status, _, err = cli("batch", dumps, "-o", out, "-k", 1)
    assert (status, str(out / name) in err) == (2, True)
    assert {".lock": b""} | contents(out) == {".lock": b""} | before


def test_results_of_other_options_go_and_a_users_files_stay(cli, dumps, tmp_path):
    out = tmp_path / "out"
    cli("batch", dumps, "-o", out)
    (out / "notes.json").write_text('{"made_from": "me"}')
    (out / ".scratch").mkdir()
    cli("batch", dumps, "-o", out, "--subreddit", "aww")
    assert done(out) == ["a", "b", "cats", "notes", "old"]
    cli("batch", dumps, "-o", out, "--subreddit", "aww", "-k", 1)
    assert done(out) == ["cats", "notes"]
    assert [path.name for path in (out / "reports").iterdir()] == ["cats.html"]
    assert (out / ".scratch").is_dir()


@pytest.mark.parametrize(("name", "value"), [("source_checksum", "other"), ("versions", {"pystemmer": "0"})])
def test_other_code_makes_the_work_again(cli, dumps, tmp_path, monkeypatch, name, value):
    cli("batch", dumps, "-o", tmp_path / "out")
    monkeypatch.setattr(software, name, lambda: value)
    assert cli("batch", dumps, "-o", tmp_path / "out")[1].startswith("4 summarized, 0 already done")


def test_a_panic_fails_one_discussion_and_leaves_no_old_result_of_it(cli, dumps, tmp_path, monkeypatch):
    def panicking(lines, name):
        raise BaseException("panic")

    cli("batch", dumps, "-o", tmp_path / "out")
    (dumps / "more").write_text(json.dumps({"id": "new", "link_id": "t3_b", "body": "Me too."}))
    monkeypatch.setattr(task, "discussion_of", panicking)
    assert cli("batch", dumps, "-o", tmp_path / "out")[0] == 1
    assert done(tmp_path / "out") == ["a", "cats", "old"]
