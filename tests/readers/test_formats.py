import bz2
import gzip
import io
import json
import lzma
import random
import re
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
import zstandard
from hypothesis import given, settings
from hypothesis import strategies as st

from transformers_pt.analysis.finding.points import claim_of
from transformers_pt.core.discussion import Comment, Discussion
from transformers_pt.core.errors import FramesError
from transformers_pt.readers import limits, read

FILES = Path(__file__).parent / "files"
TITLE, POST = "Close the high street to cars", "The air would be cleaner."
SHOPS = "Shops & cafés would lose trade."
COMPRESSORS = [gzip.compress, bz2.compress, lzma.compress, zstandard.compress]
seeded = settings(derandomize=True, deadline=None, database=None)


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """Writes bytes, text or a list of records to a file whose name says nothing of its format."""
    path = tmp_path_factory.mktemp("saved") / "input"

    def save(content):
        if isinstance(content, list):
            content = "\n".join(map(json.dumps, content))
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


def record(name, parent="t3_p1", body="Words."):
    return {"id": name, "link_id": "t3_p1", "parent_id": parent, "body": body}


@pytest.mark.parametrize(
    "name",
    ["reddit-listing.json", "winning-arguments.json", "pushshift", "convokit", "convokit/utterances.jsonl"],
)
def test_reddit_in_every_wrapping(name):
    (discussion,) = read(FILES / name)
    link = "https://www.reddit.com/comments/p1/_/{}/".format
    assert (discussion.id, discussion.title, discussion.post) == ("p1", TITLE, POST)
    assert (discussion.community, discussion.left_out, discussion.skipped) == ("changemyview", 2, {})
    assert discussion.comments == (
        Comment("c1", SHOPS, None, "user_1", 12, link("c1")),
        Comment("c2", "> lose trade\n\nWalkers spend more.", "c1", "user_2", -3, link("c2")),
        Comment("c3", "Buses need a way through.", None, None, 1, link("c3")),
    )


@pytest.mark.parametrize("name", ["hn-algolia.json", "hackerweb.json"])
def test_hacker_news(name):
    (discussion,) = read(FILES / name)
    first, reply, deleted = discussion.comments
    assert (discussion.id, discussion.title) == ("10", TITLE)
    assert first == Comment("11", SHOPS, None, "user_1", None, "https://news.ycombinator.com/item?id=11")
    assert (reply.parent, reply.text) == (
        "11",
        "> lose trade\n\nWalkers spend more: https://example.org/long",
    )
    assert deleted.withdrawn == "deleted"


@pytest.mark.parametrize("name", ["kialo-numbered.txt", "kialo-indented.txt"])
def test_kialo(name):
    (discussion,) = read(FILES / name)
    assert (discussion.title, discussion.post) == (TITLE, POST)
    assert discussion.comments == (
        Comment("1.1", SHOPS, stance="con"),
        Comment("1.1.1", "Walkers spend more.", parent="1.1", stance="con"),
        Comment("1.2", "-> See 1.1.1.", stance="pro", withdrawn="link to another claim"),
    )


@pytest.mark.parametrize("above", ["", "1."])
def test_each_rival_kialo_thesis_is_a_discussion(saved, above):
    lines = [f"{above}{each}" for each in ("1. Trams.", "1.1. Pro: Quiet.", "2. Buses.", "2.1. Con: Loud.")]
    found = read(saved("\n".join(["Discussion Title: Which?", above and "1. Which?", *lines])))
    assert [(each.title, each.part, claim_of(each)) for each in found] == [
        ("Which?", "Trams.", "Trams."),
        ("Which?", "Buses.", "Buses."),
    ]
    assert [[(c.text, c.parent, c.stance) for c in each.comments] for each in found] == [
        [("Quiet.", None, "pro")],
        [("Loud.", None, "con")],
    ]


@pytest.mark.parametrize("sources", [FILES / "polis", FILES / "polis/comments.csv", [*FILES.glob("polis/*")]])
def test_polis(sources, caplog):
    (discussion,) = read(sources)
    assert (discussion.id, discussion.title, discussion.post) == ("4example", TITLE, POST)
    assert [(c.votes, c.withdrawn) for c in discussion.comments] == [(6, None), (-1, "rejected"), (2, None)]
    assert not caplog.records


@pytest.mark.parametrize("compress", COMPRESSORS)
def test_compressed_in_several_parts(compress, saved):
    parts = [compress(path.read_bytes()) for path in FILES.glob("pushshift/*")]
    assert read(saved(b"".join(parts))) == read(FILES / "pushshift")


def test_standard_input(monkeypatch):
    path = FILES / "reddit-listing.json"
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(gzip.compress(path.read_bytes()))))
    assert read("-") == read(path)


def test_ready_discussions_get_the_title_and_distinct_ids():
    assert read([Discussion("a"), Discussion("a")], title="T") == [
        Discussion("a", "T"),
        Discussion("a~2", "T"),
    ]


def test_a_folder_may_hold_other_files(tmp_path, caplog):
    shutil.copytree(FILES / "pushshift", tmp_path, dirs_exist_ok=True)
    (tmp_path / "notes.txt").write_text("These were saved on a rainy day.")
    (tmp_path / "photo.png").write_bytes(b"\x89PNG\r\n\x1a\n" + random.Random(0).randbytes(30_000))
    assert read(tmp_path) == read(FILES / "pushshift")
    notes, photo = caplog.messages
    assert "notes.txt" in notes and "photo.png, byte 0: an image" in photo


def test_a_null_permalink_gives_no_link(saved):
    assert read(saved([record("a") | {"permalink": None}]))[0].comments[0].url is None


def test_duplicates_orphans_and_records_with_no_body(saved):
    records = [record("a", body="[deleted]"), record("a"), record("a"), record("a", body="Other.")]
    (discussion,) = read(saved([*records, record("b", "t1_absent"), record("c", body=None)]))
    assert [(c.id, c.text, c.parent) for c in discussion.comments] == [
        ("a", "Words.", None),
        ("a~2", "Other.", None),
        ("b", "Words.", "absent"),
    ]
    assert discussion.skipped == {"duplicate": 2, "no id or body": 1}


@seeded
@given(st.lists(st.tuples(st.integers(0, 7), st.integers(0, 9), st.text(max_size=3)), min_size=1))
def test_any_records_give_unique_ids_no_cycle_and_a_full_count(saved, triples):
    (discussion,) = read(saved([record(f"c{own}", f"t1_c{parent}", body) for own, parent, body in triples]))
    parents = {comment.id: comment.parent for comment in discussion.comments}
    assert len(parents) == len(discussion.comments) == len(triples) - sum(discussion.skipped.values())
    for at in parents:
        for _ in parents:
            at = parents.get(at)
        assert at not in parents


def nested(depth):
    """A Hacker News chain: each comment adds two levels of JSON."""
    opening = '{"id": %d, "type": "%s", "author": "user_1", "text": "Words.", "children": ['
    return "".join(opening % (n, "comment" if n else "story") for n in range(depth)) + "]}" * depth


def test_nesting_up_to_the_stated_limit(saved):
    (discussion,) = read(saved(nested(450)))
    assert [c.parent for c in discussion.comments] == [None, *map(str, range(1, 449))]


def test_nesting_past_the_limit(saved):
    with pytest.raises(FramesError, match="input, line 2: the JSON is nested past the limit of 900 levels"):
        read(saved("\n" + nested(200_000)))


def test_the_dirt_of_real_dumps(saved):
    line = '{"id": "%s", "link_id": "t3_p1", "body": "Half \\ud83d an\temoji\x01"}\n'
    (discussion,) = read(saved("\0\0" + line % "a" + "\0" * 500 + line % "b"))
    assert [c.text for c in discussion.comments] == ["Half \ufffd an\temoji\x01"] * 2


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("name", ["kialo-numbered.txt", "thread.csv"])
def test_encodings(name, encoding, tmp_path, caplog):
    (tmp_path / name).write_bytes((FILES / name).read_bytes().decode().encode(encoding))
    assert read(tmp_path / name) == read(FILES / name)
    assert ("read as windows-1252" in caplog.text) == (encoding == "cp1252")


@pytest.mark.parametrize("separator", ";\t|")
def test_a_polis_summary_has_its_own_separator(separator, tmp_path):
    shutil.copytree(FILES / "polis", tmp_path, dirs_exist_ok=True)
    rows = [("topic", "Cars, buses, or trams?"), ("conversation-description", "Be brief, please.")]
    (tmp_path / "summary.csv").write_text("".join(separator.join(row) + "\n" for row in rows))
    (discussion,) = read(tmp_path)
    assert (discussion.title, discussion.post) == (rows[0][1], rows[1][1])


def test_a_chain_of_100_000_comments(saved):
    (discussion,) = read(saved([record(f"c{n}", f"t1_c{n + 1}") for n in range(100_000)]))
    assert len(discussion.comments) == 100_000


@pytest.mark.parametrize("limit", ["MAX_BYTES", "MAX_COMMENTS", "MAX_CHARACTERS"])
@pytest.mark.parametrize("name", ["thread.csv", "reddit-listing.json"])
def test_past_a_limit(limit, name, monkeypatch):
    monkeypatch.setattr(limits, limit, 2)
    with pytest.raises(FramesError, match=f"{name}.*past the limit"):
        read(FILES / name)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "line 1: the input is empty"),
        (b"[]", "line 1: the JSON holds no post"),
        (random.Random(0).randbytes(3000), "line 1: binary"),
        ("id,text\n1,Words.\n".encode("utf-16-le"), "line 1: binary data, or text in an unusual encoding"),
        (b'{"id": "a"}\n{"id": "b', "line 2, column 8: the JSON is cut short"),
        (b'id,text\n1,Words.\n2,"More', "line 3: a quoted cell is not closed"),
        (b"id,text,votes\n1,Words.,4\n2,Mo", "line 3: the last row is cut short"),
        (b"PK\x03\x04broken", "workbook is cut short"),
        (b"<!DOCTYPE html><html>", "line 1: a web page"),
        *[(each(b"text\n" + b"Words.\n" * 99)[:-6], "after .* bytes.*cut short") for each in COMPRESSORS],
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_names_the_file_and_place(content, message, saved):
    path = saved(content)
    with pytest.raises(FramesError, match=f"^{re.escape(str(path))}.*{message}"):
        read(path)


def test_missing_file_and_empty_folder(tmp_path):
    with pytest.raises(FramesError, match="absent: cannot be read"):
        read(tmp_path / "absent")
    with pytest.raises(FramesError, match="holds no discussion"):
        read(tmp_path)


@settings(seeded, max_examples=300)
@given(
    st.sampled_from(sorted(FILES.rglob("*.*"))),
    st.integers(0, 1500),
    st.integers(0, 60),
    st.binary(max_size=4),
)
def test_damage_gives_writable_text_or_a_message(saved, path, start, length, noise):
    content = path.read_bytes()
    start %= len(content)
    with suppress(FramesError):
        for discussion in read(saved(content[:start] + noise + content[start + length :])):
            assert discussion.id
            assert all(c.id and b"\0" not in c.text.encode() for c in discussion.comments)


KEYS = "id link_id parent_id body title selftext kind data children replies comments type author user text"
anything = st.recursive(
    st.sampled_from([None, True, 1, 1.5, "", "t1", "t3_a", "Listing", "comment", "story", "\ud83d"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS.split()), inner),
)


@seeded
@given(st.sampled_from(["reddit-listing.json", "hn-algolia.json", "hackerweb.json"]), anything, st.data())
def test_any_value_in_any_field_gives_discussions_or_a_message(saved, name, value, data):
    objects = []
    document = json.loads((FILES / name).read_bytes(), object_hook=lambda each: objects.append(each) or each)
    target = objects[data.draw(st.integers(0, len(objects) - 1))]
    target[data.draw(st.sampled_from(sorted(target)))] = value
    with suppress(FramesError):
        assert all(c.id.encode() for each in read(saved(json.dumps(document))) for c in each.comments)


def test_importing_loads_no_heavy_library():
    code = (
        "import sys, transformers_pt.readers; print({'pandas', 'openpyxl', 'requests'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
