"""One discussion that comes in several files, and comments that take several lines."""

import json

import pytest
from views import AIR, FAIR, SHOPS, texts, tree

from transformers_pt.core.errors import FramesError
from transformers_pt.readers import read
from transformers_pt.readers.vote_pairs import agreement

POLIS = f"comment-id,author-id,agrees,disagrees,moderated,comment-body\n0,0,567,455,1,{AIR}\n"


@pytest.fixture
def read_folder(tmp_path):
    def save_and_read(files):
        for name, content in files.items():
            (tmp_path / name).write_text(content if isinstance(content, str) else json.dumps(content))
        return read(tmp_path)

    return save_and_read


@pytest.mark.parametrize("apart", [True, False])
def test_youtube_replies_name_no_video(read_folder, apart):
    top = {"id": "U1", "snippet": {"textDisplay": AIR}}
    threads = {"kind": "list", "items": [{"id": "U1", "snippet": {"videoId": "v", "topLevelComment": top}}]}
    reply = {"kind": "comment", "id": "U1.a", "snippet": {"textDisplay": SHOPS, "parentId": "U1"}}
    replies = {"kind": "list", "items": [reply]}
    (discussion,) = read_folder(
        {"a.json": replies, "b.json": threads} if apart else {"a.json": [threads, replies]}
    )
    assert tree(discussion) == {AIR: None, SHOPS: AIR}


def test_a_discourse_reply_to_an_earlier_page(read_folder):
    def page(number, text, **more):
        post = {"id": 100 + number, "post_number": number, "topic_id": 9, "cooked": text, **more}
        return {"post_stream": {"posts": [post]}}

    (discussion,) = read_folder({"1.json": page(2, AIR), "2.json": page(3, SHOPS, reply_to_post_number=2)})
    assert tree(discussion) == {AIR: None, SHOPS: AIR}


def test_two_downloads_of_one_polis_report(read_folder):
    files = {f"2025-01-02-120{minute}-4abc-comments.csv": POLIS for minute in (3, 9)}
    summary = {"2025-01-02-1202-4abc-summary.csv": "topic,Cars\nurl,https://pol.is/4abc\n"}
    assert texts(read_folder(files | summary)) == [[AIR]]


def test_a_remesh_export(read_folder):
    above = "Name,Cars\nFile Type,Export\n,\n"
    answers = "Question ID,Question Text,Participant ID,Thought ID,Thought Text\n"
    answers += f"q,Why?,a,t1,{AIR}\nq,Why?,b,t2,{SHOPS}\n"
    votes = "".join(f"q,p,t1,{vote}\n" for vote in ("Agree", "Agree", "Disagree", "Neutral"))
    (discussion,) = read_folder(
        {
            "cars_verbatim_map.csv": above + answers,
            "cars_binary.csv": above + "Question ID,Participant ID,Thought ID,Vote\n" + votes,
            "cars_participants.csv": f"Participant Id,Why?\na,{AIR}\nb,{SHOPS}\n",
        }
    )
    assert [(c.votes, agreement(c.columns)) for c in discussion.comments] == [(1, (2, 1)), (0, (0, 0))]


@pytest.mark.parametrize(
    ("content", "votes", "both"),
    [
        (POLIS, 112, (567, 455)),
        ([{"txt": AIR, "tid": 0, "agree_count": 567, "disagree_count": 455}], 112, (567, 455)),
        (f"text,Agrees,Disagrees\n{AIR},5,\n", 5, (5, 0)),
        (f"text,Up votes,Down votes\n{AIR},5,2\n", 5, (5, 2)),
        ([{"body": AIR, "reactions": {"+1": 5, "-1": 2}}], 3, (5, 2)),
        (f"text,Agree,Disagree\n{AIR},Yes,No\n", None, None),
        (f"text,ups,downs\n{AIR},5,0\n", 5, None),
    ],
)
def test_agrees_and_disagrees_both_survive(read_as, content, votes, both):
    (comment,) = read_as(content)[0].comments
    assert (comment.votes, agreement(comment.columns)) == (votes, both)


def test_letters_with_a_greeting_are_no_tables(read_folder):
    letters = [
        f"Dear council,\n\nI am afraid, and sad. {FAIR}\n\nYours, A",
        f"1 High Street,Leeds\nLS1,UK\n\n{AIR}",
    ]
    assert texts(read_folder({"1.txt": letters[0], "2.txt": letters[1]})) == [letters]


@pytest.mark.parametrize(
    ("comments", "between"),
    [
        (["It costs £1,000,000 to build.", "Only 2,500 people live here.", AIR], "\n"),
        (["I think that the street is far too busy and\nshould be closed.", AIR], "\n\n"),
        ([AIR, SHOPS, FAIR], "\n\n"),
    ],
)
def test_a_text_file_keeps_each_comment_whole(read_as, comments, between):
    assert texts(read_as(between.join(comments), "views.txt")) == [comments]


def test_lines_of_json_strings(read_as):
    comments = ['It is "unfair".\nStop it.', AIR]
    assert texts(read_as("\n".join(map(json.dumps, comments)), "views.jsonl")) == [comments]


def test_a_refusal_in_plain_words_is_no_comment(read_as):
    with pytest.raises(FramesError, match="expected JSON, but found 'error code: 1020'"):
        read_as("error code: 1020", "thread.json")
