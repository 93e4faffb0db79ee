"""The judged threads by id, with the real qrels and made-up texts."""

import json
import random

import pandas as pd
import pytest
import zstandard
from loopback import ArcticShift, Reply, refusing, serve

import transformers_pt as tp
from transformers_pt.system import web

ARCHIVE = "PT_FRAMES_ARCTIC_SHIFT_URL"


@pytest.fixture(autouse=True)
def _no_waiting(monkeypatch, empty_cache):
    monkeypatch.setattr(web, "MAX_WAIT", 0)


@pytest.fixture
def archive_at(monkeypatch):
    def point(url):
        monkeypatch.setenv(ARCHIVE, url)
        monkeypatch.delenv("PT_FRAMES_OFFLINE", raising=False)

    return point


def made_up(name):
    """A post for each of a collection's threads, its judged comments in a random tree, and one more."""
    qrels = tp.collection(name).qrels["frame"]
    lines = [variant for frame in tp.inventory().values() for variant in frame.variants]
    draw, posts, comments = random.Random(0), [], []
    for thread, docnos in qrels.groupby(qrels["qid"].str.partition("|")[0])["docno"]:
        posts.append({"id": thread, "title": f"CMV: {draw.choice(lines)}", "selftext": draw.choice(lines)})
        parents = [f"t3_{thread}"]
        for docno in [*docnos.unique(), f"new{thread}"]:
            link = {"link_id": parents[0], "parent_id": draw.choice(parents)}
            comments.append({"id": docno, "body": draw.choice(lines), **link})
            parents.append(f"t1_{docno}")
    return posts, comments


@pytest.fixture
def sigdial(data_dir):
    return made_up("sigdial23")


def test_table3_fetches_sigdial23_and_sets_the_published_figures_beside_ours(
    cli, sigdial, archive_at, tmp_path
):
    posts, comments = sigdial
    with serve(ArcticShift(posts + comments, throttle_every=7)) as url:
        archive_at(url)
        status, out, err = cli("table3", "--only", "IRFr_BM25,random", "--out", tmp_path)
    judged = len(comments) - 30
    assert status == 0
    assert f"found 30 of 30 threads, with the text of {judged:,} of {judged:,} judged comments" in err
    assert "sigdial23, 36 topics on 30 discussions" in out
    row = pd.read_csv(tmp_path / "table3.csv", index_col="name").loc["IRFr_BM25"]
    assert row["frame_published"] == 0.573
    assert row["judged@5"] < 1
    assert row["frame_judged_only"] > row["frame"]
    chance = row[["frame_random_pool", "topic_random_pool", "importance_random_pool"]]
    assert chance.tolist() == pytest.approx([0.544, 0.746, 0.385], abs=0.005)  # by simulation
    assert f"judged pool in random order  {chance.iloc[0]:.3f}" in out


def test_an_interrupted_fetch_resumes(cli, sigdial, archive_at):
    archive = ArcticShift(sigdial[0] + sigdial[1])
    with serve(lambda *ask: archive(*ask) if len(archive.requests) < 20 else Reply(status=503)) as url:
        archive_at(url)
        status, _, err = cli("fetch")
    assert status == 2
    assert "20 of its 30 threads are still to fetch" in err
    archive.requests.clear()
    with serve(archive) as url:
        archive_at(url)
        assert "found 30 of 30" in cli("fetch")[1]
    assert len(archive.requests) == 40


def test_threads_on_which_the_archive_fails_hold_up_no_other(cli, archive_at, monkeypatch, tmp_path):
    monkeypatch.delenv("PT_FRAMES_DATA", raising=False)
    posts, comments = made_up("cmv")
    archive, bad = ArcticShift(posts + comments), [post["id"] for post in posts[:4]]
    table = ["table3", "--collection", "cmv", "--only", "random", "--out", tmp_path]

    def answer(path, query):
        if query.get("link_id", "").removeprefix("t3_") in bad[:3] or query.get("ids") == bad[3]:
            return Reply({"data": None, "error": "Query timed out"}, 422)
        return archive(path, query)

    with serve(answer) as url:
        archive_at(url)
        status, out, err = cli(*table)
    assert status == 0 and "topics on 5 discussions" in out
    assert "Query timed out" in err and f"The archive failed on: {', '.join(bad)}." in err
    with refusing() as url:
        archive_at(url)
        assert "topics on 5 discussions" in cli(*table)[1]
    archive.requests.clear()
    with serve(archive) as url:
        archive_at(url)
        assert "49 topics on 9 discussions" in cli(*table)[1]
    assert len(archive.requests) == 8


def test_the_exit_status_says_whether_a_thread_is_missing(cli, archive_at):
    posts, comments = made_up("cmv")
    whole, bad = ArcticShift(posts + comments), posts[0]["id"]

    def failing(path, ask):
        return Reply(status=500) if ask.get("ids") == bad else whole(path, ask)

    for archive, status in [(failing, 1), (ArcticShift(posts[1:] + comments), 1), (whole, 0)]:
        with serve(archive) as url:
            archive_at(url)
            assert cli("fetch", "cmv")[0] == status


@pytest.mark.parametrize("is_released", [False, True])
def test_a_damaged_thread_is_fetched_again(cli, archive_at, empty_cache, monkeypatch, is_released):
    monkeypatch.delenv("PT_FRAMES_DATA", raising=False)
    posts, comments = made_up("cmv")
    with serve(archive := ArcticShift(posts + comments)) as url:
        archive_at(url)
        before = tp.collection("cmv").discussions
        path = empty_cache / "threads" / "cmv" / f"{posts[0]['id']}.ndjson"
        path.write_text(damaged := path.read_text().replace("CMV", "\0\0\0" if is_released else "CMW"))
        if is_released:
            path.with_name(".pt-frames-written").unlink()
        archive.requests.clear()
        assert tp.collection("cmv").discussions == before
    assert len(archive.requests) == 2
    assert [aside.read_text() for aside in path.parent.glob("*.damaged-*")] == [damaged]


def test_posts_that_always_fail_are_asked_for_last(cli, archive_at):
    posts, comments = made_up("cmv")
    archive, bad = ArcticShift(posts + comments), [post["id"] for post in posts[:3]]
    with serve(lambda path, ask: Reply(status=500) if ask.get("ids") in bad else archive(path, ask)) as url:
        archive_at(url)
        assert "9 of its 9 threads are still to fetch" in cli("fetch", "cmv")[2]
        cli("fetch", "cmv")
    assert len(archive.requests) == 12


def test_a_dump_replaces_a_removed_title(cli, tmp_path):
    posts, comments = made_up("cmv")
    removed = [post | {"title": "[ Removed by moderator ]"} for post in posts]
    for records, found in ((removed + comments, 0), (posts, 9)):
        (tmp_path / "dump").write_text("\n".join(map(json.dumps, records)))
        assert f"found {found} of 9" in cli("fetch", "cmv", "--dump", tmp_path / "dump")[1]


@pytest.mark.parametrize("command", [["fetch", "cmv", "--dump"], ["summarize"], ["batch", "-o", "out"]])
def test_a_zst_blocks_file_gets_a_hint(cli, tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    block = zstandard.compress(b'{"id": "a"}')
    (dump := tmp_path / "RC_2023-05.zst_blocks").write_bytes(len(block).to_bytes(4, "little") + block)
    status, _, err = cli(*command, dump)
    assert status and "Download the dump as .zst" in err


def test_dumps_can_come_one_at_a_time_and_a_missing_thread_is_reported(cli, sigdial, tmp_path):
    posts, comments = sigdial
    (tmp_path / "RS").write_text("\n".join(map(json.dumps, posts[1:])))
    (tmp_path / "RC.zst").write_bytes(zstandard.compress("\n".join(map(json.dumps, comments)).encode()))
    assert "found 0 of 30" in cli("fetch", "--dump", tmp_path / "RC.zst")[1]
    assert "found 29 of 30" in cli("fetch", "--dump", tmp_path / "RS")[1]
    status, out, err = cli("table3", "--collection", "sigdial23", "--only", "random", "--out", tmp_path)
    assert status == 0
    assert "of its 36 topics on 29 discussions" in out
    assert f"Left out, having no texts: {posts[0]['id']}||" in err


def test_cmv_by_id_is_limited_to_the_judged_comments(archive_at, monkeypatch):
    monkeypatch.delenv("PT_FRAMES_DATA", raising=False)
    posts, comments = made_up("cmv")
    with serve(ArcticShift(posts + comments)) as url:
        archive_at(url)
        cmv = tp.collection("cmv")
        rows = (tp.Comments(cmv.discussions) >> tp.Clean())(cmv.topics)
    assert set(rows["docno"]) == set(cmv.qrels["frame"]["docno"])


@pytest.mark.parametrize("at_hand", ["cmv", "sample"])
def test_a_refusing_archive_falls_back_only_without_a_named_collection(
    cli, data_dir, archive_at, tmp_path, monkeypatch, at_hand
):
    (tmp_path / "data").mkdir()
    for name in {"sigdial23", at_hand} - {"sample"}:
        (tmp_path / "data" / name).symlink_to(data_dir / name)
    monkeypatch.setenv("PT_FRAMES_DATA", str(tmp_path / "data"))
    with refusing() as url:
        archive_at(url)
        named = cli("table3", "--collection", "sigdial23", "--out", tmp_path)
        default = cli("table3", "--only", "random", "--out", tmp_path)
    assert named[:2] == (2, "")
    assert default[0] == 0
    assert f"Collection: {at_hand}" in default[1]
    for _, _, err in (named, default):
        assert "refused the connection" in err
        assert "--dump" in err
