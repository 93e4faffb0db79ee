"""Field names here follow each source's own documentation."""

import json
import shutil
from pathlib import Path

import pandas as pd
import pytest
from views import AIR, FAIR, SHOPS, texts, tree

from transformers_pt.analysis.finding.cleaned import Cleaned
from transformers_pt.readers import read

FILES = Path(__file__).parent / "files"
STORY = {"id": 1, "type": "story", "by": "a", "time": 0, "title": "Cars", "kids": [2, 4], "descendants": 5}
ITEMS = [
    {"id": 3, "type": "comment", "by": "c", "time": 0, "parent": 2, "text": SHOPS},
    {"id": 2, "type": "comment", "by": "b", "time": 0, "parent": 1, "text": f"<i>{AIR}</i>", "kids": [3]},
    {"id": 4, "type": "comment", "deleted": True, "time": 0, "parent": 1},
]


def test_firebase_items_join_across_files_in_any_order(tmp_path):
    for number, item in enumerate([*ITEMS, STORY]):
        (tmp_path / f"{number}.json").write_text(json.dumps(item))
    (discussion,) = read(tmp_path)
    assert (discussion.title, discussion.left_out) == ("Cars", 2)
    assert tree(discussion) == {AIR: None, SHOPS: AIR, "": None}
    assert Cleaned.of(discussion).dropped == {"deleted": 1}


def test_firebase_items_without_their_story(read_as):
    (discussion,) = read_as([*ITEMS, None])
    assert (discussion.id, tree(discussion)) == ("1", {AIR: None, SHOPS: AIR, "": None})


def test_urs(read_as):
    reply = {"id": "b", "link_id": "t3_p1", "parent_id": "t1_a", "author": "u/AutoModerator", "body": SHOPS}
    comment = {"id": "a", "link_id": "t3_p1", "parent_id": "t3_p1", "author": "u/user_1", "body": AIR}
    post = {"title": "Cars", "selftext": FAIR, "permalink": "/r/town/comments/p1/cars/", "subreddit": "town"}
    data = {"submission_metadata": post, "comments": [comment | {"replies": [reply]}]}
    (discussion,) = read_as({"scrape_settings": {"style": "structured"}, "data": data})
    assert (discussion.id, discussion.title, discussion.post) == ("p1", "Cars", FAIR)
    assert (tree(discussion), Cleaned.of(discussion).dropped) == ({AIR: None, SHOPS: AIR}, {"bot": 1})


METAS = [
    ({"retrieved_2nd_on": 1}, None),
    ({"was_deleted_later": True}, "deleted"),
    ({"was_deleted_later": True, "removal_type": "deleted"}, "deleted"),
    ({"was_deleted_later": True, "removal_type": "removed by reddit"}, "removed"),
    ({"removal_type": "removed"}, "removed"),
    ({"was_initially_deleted": True, "removal_type": "removed"}, None),
]


def test_what_arctic_shift_found_gone_later(read_as):
    records = [{"id": f"c{n}", "link_id": "t3_p", "body": AIR, "_meta": m} for n, (m, _) in enumerate(METAS)]
    for discussions in (read_as(records), read(pd.DataFrame(records)), read(pd.json_normalize(records))):
        assert [c.withdrawn for c in discussions[0].comments] == [reason for _, reason in METAS]


@pytest.mark.parametrize("missing", ["\\N", "N/A", "<NA>", "NULL"])
def test_a_tables_word_for_a_missing_value_is_no_removal(read_as, missing):
    (discussion,) = read_as(f"id,body,removal_type\na,{AIR},{missing}\nb,{SHOPS},removed\n", "comments.csv")
    assert [c.withdrawn for c in discussion.comments] == [None, "removed"]


def test_a_post_that_was_deleted_later_is_not_quoted(read_as):
    post = {"id": "p", "title": "Cars", "selftext": FAIR, "_meta": {"was_deleted_later": True}}
    assert read_as(post)[0].post == ""


def test_a_later_crawl_withdraws_a_comment(read_as):
    record = {"id": "c", "link_id": "t3_p", "body": AIR}
    (discussion,) = read_as([record, record | {"_meta": {"was_deleted_later": True}}])
    assert [comment.withdrawn for comment in discussion.comments] == ["deleted"]


def test_a_github_issue_joins_its_comments(tmp_path):
    page, api = "https://github.com/o/r/issues/1", "https://api.github.com/repos/o/r/issues/1"
    issue = {"id": 9, "title": "Cars", "body": FAIR, "html_url": page, "comments_url": api, "comments": 3}
    comments = [
        {"id": 1, "body": f"> {FAIR}\n\n{AIR}", "html_url": page, "issue_url": api, "user": {"type": "User"}},
        {
            "id": 2,
            "body": "This issue is stale.",
            "html_url": page,
            "issue_url": api,
            "user": {"type": "Bot"},
        },
    ]
    for name, value in {"issue": issue, "comments": comments}.items():
        (tmp_path / name).write_text(json.dumps(value))
    (discussion,) = read(tmp_path)
    intake = Cleaned.of(discussion)
    assert (discussion.title, discussion.post, discussion.left_out) == ("Cars", FAIR, 1)
    assert (intake.texts, intake.dropped) == ([AIR], {"bot": 1})


def test_discourse_quotations_and_notices(read_as):
    quote = f'<aside class="quote"><div class="title">a:</div><blockquote><p>{FAIR}</p></blockquote></aside>'
    posts = [
        {"id": 7, "post_number": 2, "topic_id": 5, "cooked": f"{quote}\n<p>&gt;50% * 2 agree.</p>"},
        {"id": 8, "post_number": 3, "topic_id": 5, "cooked": "<p>This topic was closed.</p>", "post_type": 3},
    ]
    intake = Cleaned.of(read_as({"post_stream": {"posts": posts}})[0])
    assert (intake.texts, intake.dropped) == ([">50% * 2 agree."], {"notice": 1})


def test_replies_that_youtube_counts_but_does_not_send(read_as):
    comment = {"id": "a", "snippet": {"videoId": "v", "textDisplay": "It&#39;s dear.<br>Stop."}}
    (discussion,) = read_as(
        {"items": [{"id": "a", "snippet": {"topLevelComment": comment, "totalReplyCount": 7}}]}
    )
    assert (discussion.left_out, discussion.comments[0].text) == (7, "It's dear.\nStop.")


def test_disqus(read_as):
    threads = (
        '<thread dsq:id="1"><title>Cars</title></thread><thread dsq:id="9"><title>Unread</title></thread>'
    )
    post = '<post dsq:id="{}"><message>{}</message><isSpam>{}</isSpam><thread dsq:id="1"/>{}</post>'.format
    posts = post(2, AIR, "false", "") + post(3, SHOPS, "true", '<parent dsq:id="2"/>')
    spaces = 'xmlns="http://disqus.com" xmlns:dsq="http://disqus.com/disqus-internals"'
    (discussion,) = read_as(f"<disqus {spaces}>{threads}{posts}</disqus>")
    assert (discussion.title, tree(discussion)) == ("Cars", {AIR: None, SHOPS: AIR})
    assert Cleaned.of(discussion).dropped == {"spam": 1}


def test_a_polis_report_is_downloaded_over_several_minutes(tmp_path, caplog):
    shutil.copy(FILES / "polis/comments.csv", tmp_path / "2025-03-01-1030-4example-comments.csv")
    shutil.copy(FILES / "polis/summary.csv", tmp_path / "2025-03-01-1029-4example-summary.csv")
    for extra in ("comment-groups", "participant-votes", "participant-importance"):
        (tmp_path / f"2025-03-01-1031-4example-{extra}.csv").write_text(f"comment-id,comment\n0,{AIR}\n")
    assert read(tmp_path) == read(sorted(tmp_path.iterdir())) == read(FILES / "polis")
    assert not caplog.records


def test_a_kialo_list_before_a_rival_thesis(read_as):
    text = "Discussion Title: Which?\n\n1. Trams.\n1.1. Pro: One reason:\n1. quiet\n"
    text += "2. Buses.\n2.1. Pro: Cheap.\n"
    assert texts(read_as(text)) == [["One reason:\n1. quiet"], ["Cheap."]]


@pytest.mark.parametrize("suffix", [".txt", ".md"])
def test_a_folder_of_letters(tmp_path, suffix):
    letters = {
        "a": f"Dear council,\n\n{AIR}\n{SHOPS}",
        "b": f"Comment\n{FAIR}",
        "README": "We got these by post.",
    }
    for name, text in letters.items():
        (tmp_path / f"{name}{suffix}").write_text(text)
    (discussion,) = read(tmp_path)
    assert [(c.id, c.text) for c in discussion.comments] == list(letters.items())[:2]
