"""Small model-written files in the shapes of real exports. `expected.tsv` has the right results."""

import csv
import json
import logging
import shlex
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from transformers_pt.analysis.finding.cleaned import Cleaned
from transformers_pt.core.errors import FramesError
from transformers_pt.readers import read
from transformers_pt.text.sentences import own_sentences

EXPORTS = Path(__file__).parent / "exports"
with (EXPORTS / "expected.tsv").open(encoding="utf-8") as table:
    EXPECTED = list(csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE))
REFUSALS = {
    "(refuse: no comment text)": "column 'comments' holds values such as '14'",
    "(refuse: an error answer)": r"a service's error \('Forbidden'\)",
    "(refuse: too many comments)": "past the limit of 1,000,000 comments",
    "(refuse: comment too long)": "line 3: a comment is past the limit of 1,000,000 characters",
}
COUNTED_AFTER_CLEANING = ("non_answers.csv", "overwritten.csv")
SMALL = sorted(path for path in EXPORTS.glob("*.*") if path.stat().st_size < 4000)


def one(name):
    (discussion,) = read(EXPORTS / name)
    return discussion


@pytest.mark.parametrize("row", EXPECTED, ids=lambda row: row["file"])
def test_expected(row):
    words = shlex.split(row["flags"])
    flags = list(zip(words[::2], words[1::2], strict=True))
    texts = [value for flag, value in flags if flag == "--text-column"]
    options = {"title": dict(flags).get("--title"), "columns": {"text": texts}}
    if refusal := REFUSALS.get(row["expected_title"]):
        with pytest.raises(FramesError, match=refusal):
            read(EXPORTS / row["file"], **options)
        return
    discussions = read(EXPORTS / row["file"], **options)
    first = discussions[0]
    comments = Cleaned.of(first).kept if row["file"] in COUNTED_AFTER_CLEANING else first.comments
    if len(texts) > 1:
        comments = [comment for each in discussions for comment in each.comments]
    found = {
        "expected_title": first.title,
        "expected_comments": str(len(comments)),
        "expected_first_text": comments[0].text.replace("\n", r"\n"),
    }
    assert {name: value for name, value in found.items() if row[name]} == {
        name: row[name] for name in found if row[name]
    }
    assert len(discussions) == (2 if row["file"] in ("two_questions.csv", "decidim_comments.csv") else 1)


@pytest.mark.parametrize(
    ("name", "parents", "authors", "votes"),
    [
        ("decidim_comments.csv", [None, "1", None], ["user5", "user6", "user7"], [None] * 3),
        ("yt_dlp.info.json", [None, "Ug1", None], ["@one", "@two", "@three"], [5, 2, 1]),
        (
            "youtube_comment_downloader.jsonl",
            [None, "Ug1", None],
            ["@one", "@two", "@three"],
            [1200, 3, 1100000],
        ),
        ("youtube_api.json", [None, "Ug1", None], ["@Ug1", "@Ug1.r1", "@Ug2"], [2, 2, 2]),
        ("nyt_comments.csv", [None, "11", None], ["Reader A", "Reader B", "Reader C"], [12, 3, 7]),
        ("github_comments.json", [None] * 3, ["user1", "user2", "user3"], [1, 2, 3]),
        ("discourse.json", [None, "12", None], ["user2", "user3", "user4"], [2, 3, 4]),
        ("mastodon_context.json", ["1", "2", "1"], ["user2", "user3", "user4"], [2, 3, 4]),
        ("lemmy_comments.json", [None, "2", None], ["user2", "user3", "user4"], [2, 3, 4]),
        ("polis_api.json", [None] * 4, list("0123"), [7] * 4),
        ("praw_post_and_comment.csv", [None] * 3, [None] * 3, [None] * 3),
        ("json-authorobj.json", [None] * 2, ["Al", "Bo"], [None] * 2),
        ("json-score.json", [None] * 2, [None] * 2, [3, 1]),
        ("ck178", [None, "u1"], ["su1", "su2"], [None] * 2),
    ],
)
def test_tree_authors_and_votes(name, parents, authors, votes):
    comments = read(EXPORTS / name)[0].comments
    assert [(c.parent, c.author, c.votes) for c in comments] == list(
        zip(parents, authors, votes, strict=True)
    )


@pytest.mark.parametrize(
    ("name", "post"),
    [
        ("yt_dlp.info.json", "The council votes next week."),
        ("discourse.json", "The council votes next week."),
        ("json-post-comments.json", "the post"),
        ("ck178", "The council votes."),
        ("kialo-list.txt", "The street should be closed."),
    ],
)
def test_post(name, post):
    assert one(name).post == post


def test_links_lead_to_pages_and_belong_to_the_comment():
    assert one("github_comments.json").comments[0].url == "https://github.com/o/r/issues/1#issuecomment-1"
    assert one("bluesky_thread.json").comments[0].url == "https://bsky.app/profile/did:plc:x/post/2"
    scraped = one("praw_post_and_comment.csv")
    assert (scraped.id, scraped.url) == ("p1", "https://example.org/news")
    assert [(c.id, c.url) for c in scraped.comments] == [("1", None), ("2", None), ("3", None)]


def test_ids_of_the_source():
    assert one("regulations_gov.csv").comments[0].id == "X-2025-1-0002"
    assert [c.id for c in one("polis_api.json").comments] == list("0123")
    assert "\x1b" not in one("escape-in-id.csv").id


@pytest.mark.parametrize(
    ("name", "dropped"),
    [
        ("non_answers.csv", {"non-answer": 9, "only an attachment": 2, "no text of its own": 1}),
        ("overwritten.csv", {"overwritten": 1}),
        ("regulations_gov.csv", {"only an attachment": 1}),
        ("polis_api.json", {"rejected": 1}),
        ("plain_text_answers.csv", {}),
        ("form_letters.csv", {}),
    ],
)
def test_what_is_dropped(name, dropped):
    assert Cleaned.of(one(name)).dropped == dropped


def test_form_letters():
    assert len(Cleaned.of(one("form_letters.csv")).copies) == 24


def test_plain_answers_reach_the_models_as_typed():
    discussion = one("plain_text_answers.csv")
    assert Cleaned.of(discussion).texts == [comment.text for comment in discussion.comments]


@pytest.mark.parametrize(
    ("name", "count"), [("hard_wrapped.csv", 1), ("abbreviations.csv", 1), ("br_tags.csv", 3)]
)
def test_sentences(name, count):
    comment = one(name).comments[0]
    assert len(own_sentences(comment.text, plain=comment.plain)) == count


def test_a_wrapper_changes_nothing(tmp_path):
    name = "json-wrap-comments.json"
    (tmp_path / name).write_text(json.dumps(json.loads((EXPORTS / name).read_text())["comments"]))
    assert read(tmp_path / name) == read(EXPORTS / name)


def test_a_hidden_sheet_is_named(caplog):
    assert one("hidden.xlsx").comments[0].text == "Shops will lose money."
    assert "sheet 'old': it is hidden" in caplog.text


def test_the_role_of_each_column_is_told(caplog):
    with caplog.at_level(logging.INFO, "transformers_pt"):
        one("nyt_comments.csv")
    assert (
        "line 1: text from 'commentBody'; id from 'commentID'; parent from 'parentID'; "
        "author from 'userDisplayName'; votes from 'recommendations'; discussion from 'articleID'."
    ) in caplog.text


@settings(derandomize=True, deadline=None, database=None, max_examples=400)
@given(st.sampled_from(SMALL), st.integers(0, 1500), st.integers(0, 60), st.binary(max_size=4))
def test_damage_gives_discussions_or_a_message(tmp_path_factory, path, start, length, noise):
    content, damaged = path.read_bytes(), tmp_path_factory.getbasetemp() / "damaged"
    start %= len(content)
    damaged.write_bytes(content[:start] + noise + content[start + length :])
    with suppress(FramesError):
        assert all(each.id.encode() and all(c.id.encode() for c in each.comments) for each in read(damaged))


@settings(derandomize=True, deadline=None, database=None, max_examples=400)
@given(
    st.sampled_from([path for path in SMALL if path.suffix == ".json"]),
    st.sampled_from([None, True, 1.5, "", "\ud83d", [], {}, [1], [[]], [{}], {"text": 1}, ["a b"], [None]]),
    st.data(),
)
def test_any_value_in_any_field_gives_discussions_or_a_message(tmp_path_factory, path, value, data):
    objects = [{"unused": 0}]
    document = json.loads(path.read_bytes(), object_hook=lambda each: objects.append(each) or each)
    target = objects[data.draw(st.integers(0, len(objects) - 1))]
    target[data.draw(st.sampled_from(sorted(target)))] = value
    (changed := tmp_path_factory.getbasetemp() / "changed").write_text(json.dumps(document))
    with suppress(FramesError):
        assert all(c.id.encode() + c.text.encode() for each in read(changed) for c in each.comments)
