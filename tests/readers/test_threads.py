"""Trees, votes, authors and counts of replies, in the spellings that forums and their exporters use."""

import json

import pytest
from views import AIR, FAIR, SHOPS, by_title, texts

from transformers_pt.analysis.finding.cleaned import Cleaned
from transformers_pt.readers import read

SAID = [f"{text[:-1]}, {more}." for more in ("I think", "they say") for text in (SHOPS, AIR, FAIR)]


def table(**columns):
    """Comments with the ids 1, 2 and so on, and these columns."""
    cells = zip(*columns.values(), strict=True)
    rows = [["id", "body", *columns], *([at + 1, SAID[at], *row] for at, row in enumerate(cells))]
    return "".join(",".join(f'"{cell}"' for cell in row) + "\n" for row in rows)


def parents(discussion):
    return [comment.parent for comment in discussion.comments]


def authors(discussion):
    return [comment.author for comment in discussion.comments]


@pytest.mark.parametrize(
    ("name", "paths"),
    [
        ("ancestry", "|1|1/2||4"),
        ("ancestry", "NULL|1.0|1/2|NULL|4.0"),
        ("ancestry", "/|/1/|/1/2/|/|/4/"),
        ("Ancestor IDs", "[]|[1]|[1, 2]|[]|[4]"),
        ("parent_ids", "0|1|1,2|0|4"),
        ("parent_path", "1/|1/2/|1/2/3/|4/|4/5/"),
        ("path", "0.1|0.1.2|0.1.2.3|0.4|0.4.5"),
        ("path", "{1}|{1,2}|{1,2,3}|{4}|{4,5}"),
        ("path", "p9 > 1|p9 > 1 > 2|p9 > 1 > 2 > 3|p9 > 4|p9 > 4 > 5"),
        ("mpath", "1.|1.2.|1.2.3.|4.|4.5."),
        ("materialized_path", "1|1-2|1-2-3|4|4-5"),
        ("tree_path", "0001|0001/0002|0001/0002/0003|0004|0004/0005"),
        ("path", "0001|00010001|000100010001|0002|00020001"),
        ("lineage", "1|1.1|1.1.1|2|2.1"),
    ],
)
def test_paths_give_the_tree(read_as, name, paths):
    content = table(**{name: paths.split("|")})
    (discussion,) = read_as(content)
    assert (parents(discussion), discussion.left_out) == ([None, "1", "2", None, "4"], 0)


def test_a_path_whose_ancestors_are_missing(read_as):
    (discussion,) = read_as(table(ancestry=["", "1", "1/20", "30/31"]))
    assert (parents(discussion), discussion.left_out) == ([None, "1", "20", "31"], 3)


def test_a_path_may_be_named_as_the_parent(read_as):
    assert parents(read_as(table(above=["", "1", "1/2"]), parent="above")[0]) == [None, "1", "2"]


def test_a_path_of_ids_that_hold_hyphens(read_as):
    paths = [[], ["a-1"], ["a-1", "a-2"]]
    records = [{"id": f"a-{at + 1}", "body": SAID[at], "ancestors": path} for at, path in enumerate(paths)]
    assert parents(read_as(records)[0]) == [None, "a-1", "a-2"]


@pytest.mark.parametrize(
    "column",
    [
        {"path": ["/blog", "/blog/cars", "/blog/cars/2"]},
        {"path": ["/post/2/comment/1", "/post/1/comment/2", "/post/1/comment/3"]},
        {"path": ["/posts/1", "/posts/1", "/posts/1"]},
        {"ancestry": [1, 1, 2]},
        {"ancestry": ["Irish", "Irish/Welsh", "Welsh"]},
    ],
)
def test_other_paths_give_no_tree(read_as, column):
    (discussion,) = read_as(table(**column))
    assert (parents(discussion), discussion.left_out) == ([None] * 3, 0)


@pytest.mark.parametrize(
    "names",
    [
        "cached_votes_up cached_votes_down",
        "upVoteCount downVoteCount",
        "yes_votes no_votes",
        "n_agree n_disagree",
        "comment_votes_for comment_votes_against",
        "thumbs_up_count thumbs_down_count",
        "numpositivevotes numnegativevotes",
    ],
)
def test_votes_for_and_against(read_as, names):
    up, down = names.split()
    (discussion,) = read_as(table(**{"cached_votes_total": [4, 2], up: [3, 0], down: [1, 2]}))
    assert [(c.agrees, c.disagrees) for c in discussion.comments] == [(3, 1), (0, 2)]
    assert discussion.comments[0].votes in (2, 3)  # never the sum


@pytest.mark.parametrize("name", ["cached_votes_up", "cached_votes_score", "comment_like_count", "n_upvotes"])
def test_one_column_of_votes(read_as, name):
    assert [c.votes for c in read_as(table(**{name: [3, 0]}))[0].comments] == [3, 0]


def test_scores_of_sentiment_are_no_votes(read_as):
    (discussion,) = read_as(table(positive=[0.9, 0.2], negative=[0.1, 0.8]))
    assert [c.votes for c in discussion.comments] == [None, None]


@pytest.mark.parametrize(
    "name", ["comment_author_name", "Commenter Display Name", "commentUser", "creator_name", "author.handle"]
)
def test_names_for_the_author(read_as, name):
    assert authors(read_as(table(user_id=[7, 8], **{name: ["user_a", "user_b"]}))[0]) == ["user_a", "user_b"]


def test_the_comments_author_comes_before_the_posts(read_as):
    content = table(author=["user_p"] * 2, comment_author_name=["user_a", "user_b"])
    assert authors(read_as(content)[0]) == ["user_a", "user_b"]


def test_the_page_that_all_comments_are_on_is_not_their_author(read_as):
    assert authors(read_as(table(account_name=["town_hall"] * 3))[0]) == [None] * 3


NAMES, ACCOUNTS = ["same", "same", "old", "new"], [5, 6, 7, 7]
APART = ["same (1)", "same (2)", "new", "new"]


@pytest.mark.parametrize(
    ("name", "account"),
    [("author_name", "author_id"), ("userDisplayName", "userID"), ("comment_author", "user_id")],
)
def test_people_are_told_apart_by_id(read_as, name, account):
    assert authors(read_as(table(**{account: ACCOUNTS, name: NAMES}))[0]) == APART


def test_decidims_people(read_as):
    kind, page = ["Decidim::Proposals::Proposal"] * 4, ["https://example.org/p/70"] * 4
    columns = {"author/id": ACCOUNTS, "author/name": NAMES, "commentable_id": [70] * 4}
    assert authors(read_as(table(**columns, commentable_type=kind, root_commentable_url=page))[0]) == APART


def test_disqus_people(read_as):
    people = [*zip(NAMES, ACCOUNTS, strict=True), ("new", ""), ("guest@example.org", "")]
    posts = "".join(
        f'<post dsq:id="{at}"><message>{SAID[at]}</message><thread dsq:id="9"/><author><name>{name}</name>'
        f"<email>u{at}@example.org</email><username>{account}</username></author></post>"
        for at, (name, account) in enumerate(people)
    )
    spaces = 'xmlns="http://disqus.com" xmlns:dsq="http://disqus.com/disqus-internals"'
    (discussion,) = read_as(f"<disqus {spaces}>{posts}</disqus>")
    assert authors(discussion) == ["same (1)", "same (2)", "new (1)", "new (1)", "new", "unnamed"]


@pytest.mark.parametrize(
    "accounts", [{"owner_id": [5] * 3}, {"author_id": ["1.2E+17"] * 3}, {"author_id": [0] * 3}]
)
def test_an_id_that_is_no_ones_own_joins_nobody(read_as, accounts):
    assert authors(read_as(table(author=list("abc"), **accounts))[0]) == list("abc")


def test_a_named_column_of_authors_is_taken_as_it_is(read_as):
    content = table(body_of=["club", "club"], author_id=[5, 6])
    assert authors(read_as(content, author="body_of")[0]) == ["club", "club"]


def test_an_e_mail_address_is_no_name(read_as):
    content = table(author=["a@example.org", "b@example.org", "A@example.org", "@handle"])
    assert authors(read_as(content)[0]) == ["unnamed (1)", "unnamed (2)", "unnamed (1)", "@handle"]


@pytest.mark.parametrize(
    ("columns", "left_out"),
    [
        ({"parent_id": ["", 1, 2], "reply_count": [1, 1, 0]}, 0),
        ({"parent_id": ["", 1, 2], "reply_count": [2, 1, 0]}, 0),  # it may count replies to replies
        ({"parent_id": ["", 1, ""], "Number of replies": [40, "n/a", 2]}, 41),
        ({"parent_id": ["", 1, 9], "children_count": [3, 0, 0]}, 1),  # the orphan may be one of the three
        ({"reply_count": [2, 0, 0]}, 0),  # with no tree, so may any row
        ({"reply_count": [40, 0, 0]}, 38),
        ({"parent_id": ["", "", ""], "reply_count": [3, 3, 3]}, 0),  # the post's, in every row
        ({"num_comments": [10, 10, 10]}, 7),
        ({"num_comments": [10, 20, 30]}, 0),  # a list of posts
        ({"children": [4, 0, 9], "num_children": [4, 0, 9]}, 0),
    ],
)
def test_replies_that_a_table_counts(read_as, columns, left_out):
    assert read_as(table(**columns))[0].left_out == left_out


def test_replies_that_json_counts_or_lists(read_as):
    comments = [{"id": 1, "text": AIR, "replies": [17]}, {"id": 17, "text": SHOPS, "replies": []}]
    assert read_as(comments)[0].left_out == 0
    assert read_as({"title": "Cars", "comment_count": 9, "comments": comments})[0].left_out == 7


def skeet(number, count, *replies):
    author = {"did": f"did:plc:{number}", "handle": f"user{number}.example"}
    post = {"uri": f"at://x/app.bsky.feed.post/{number}", "author": author, "replyCount": count}
    return {"post": post | {"record": {"text": SAID[number]}}} | ({"replies": replies} if replies else {})


@pytest.mark.parametrize(("counts", "left_out"), [((1, 1, 0), 0), ((50, 4, 2), 49 + 3 + 2)])
def test_bluesky_counts_direct_replies(read_as, counts, left_out):
    (discussion,) = read_as({"thread": skeet(0, counts[0], skeet(1, counts[1], skeet(2, counts[2])))})
    assert (len(discussion.comments), discussion.left_out) == (2, left_out)


@pytest.mark.parametrize(
    ("counts", "left_out"),
    [
        ({"0.1": 2, "0.1.2": 1, "0.1.2.3": 0}, 0),
        ({"0.1": 30, "0.1.2": 10, "0.4": 0}, 29),
        ({"0.1": 3, "0.1.2.3": 1, "0.7.8": 0}, 3),  # 2, 7 and a reply to 3
    ],
)
def test_lemmy_counts_a_whole_branch(read_as, counts, left_out):
    views = [
        {
            "comment": {"id": int(path[-1]), "content": SAID[at], "path": path, "post_id": 1},
            "counts": {"child_count": count},
        }
        for at, (path, count) in enumerate(counts.items())
    ]
    (discussion,) = read_as({"comments": views})
    assert parents(discussion) == [None if len(path) == 3 else path[-3] for path in counts]
    assert discussion.left_out == left_out


@pytest.mark.parametrize(("count", "left_out"), [(3, 0), (45, 42)])
def test_discourse_counts_a_topics_posts(read_as, count, left_out):
    """Its `reply_count` takes in the posts that only quote one."""
    posts = [
        {"id": 10 + n, "post_number": n, "topic_id": 5, "cooked": f"<p>{SAID[n]}</p>", "reply_count": 3 - n}
        for n in (1, 2, 3)
    ]
    topic = {"title": "Cars", "posts_count": count, "reply_count": 1, "post_stream": {"posts": posts}}
    (discussion,) = read_as([topic, topic])
    assert (len(discussion.comments), discussion.left_out) == (2, left_out)


def test_a_mass_mailing_is_more_than_the_letter_that_was_posted(read_as):
    rows = [f"X-1-{at},X-1,{SAID[at]!r},{count}".replace("'", '"') for at, count in enumerate([0, 1, 1200])]
    (discussion,) = read_as("\n".join(["Document ID,Docket ID,Comment,Duplicate Comments", *rows]))
    assert (len(discussion.comments), discussion.left_out) == (3, 1199)


def test_an_edited_comment_counts_once(read_as):
    record = {"id": "c", "link_id": "t3_p", "author": "user_a", "body": AIR}
    (discussion,) = read_as([record, record | {"body": SHOPS}])
    assert (texts([discussion]), discussion.skipped) == ([[SHOPS]], {"duplicate": 1})
    # In a table of no known source, the id may be the writer's.
    assert texts(read_as(f"id,author,text\n1,user_a,{AIR}\n1,user_a,{SHOPS}")) == [[AIR, SHOPS]]


def test_a_moderators_notice_is_no_opinion(read_as):
    marks = [("user_m", "moderator"), ("DeltaBot", "moderator"), ("user_m", None)]
    records = [
        {"id": f"c{at}", "link_id": "t3_p", "author": name, "distinguished": mark, "body": SAID[at]}
        for at, (name, mark) in enumerate(marks)
    ]
    assert Cleaned.of(read_as(records)[0]).reasons == {"c0": "notice", "c1": "bot"}


def toot(number, parent, count):
    account = {
        "id": f"9{number}",
        "acct": f"user{number}@social.example",
        "fields": [{"name": "a", "value": "b"}],
    }
    return {
        "id": str(number),
        "in_reply_to_id": parent and str(parent),
        "content": f"<p>{SAID[number]}</p>",
        "replies_count": count,
        "account": account,
        "mentions": [{"id": "90", "acct": "user0"}],
        "media_attachments": [{"id": "5", "description": "A street that is full of cars."}],
    }


OPENING, REPLIES = toot(1, None, 5), [toot(2, 1, 1), toot(3, 2, 1), toot(4, 3, 0)]
CONTEXT = {"ancestors": [], "descendants": REPLIES}


@pytest.mark.parametrize(
    "files",
    [
        [OPENING, CONTEXT],
        [CONTEXT, OPENING],
        [[OPENING, CONTEXT]],
        [[OPENING, *REPLIES]],
        [OPENING | CONTEXT],
        [OPENING | {"context": CONTEXT}],
        [{"status": OPENING, "context": CONTEXT}],
        [{"status": OPENING} | CONTEXT],
        [REPLIES[1], {"ancestors": [OPENING, REPLIES[0]], "descendants": REPLIES[2:]}],
    ],
)
def test_a_mastodon_status_and_its_context_are_one_discussion(tmp_path, files):
    for number, value in enumerate(files):
        (tmp_path / f"{number}.json").write_text(json.dumps(value))
    (discussion,) = read(tmp_path)
    assert (discussion.title, discussion.author, discussion.left_out) == (SAID[1], "user1@social.example", 4)
    assert {c.id: c.parent for c in discussion.comments} == {"2": None, "3": "2", "4": "3"}


def test_what_a_site_does_not_show_everyone_is_not_quoted(read_as):
    seen_by = ["private", "public", "direct", "unlisted"]
    toots = [each | {"visibility": who} for each, who in zip([OPENING, *REPLIES], seen_by, strict=True)]
    (discussion,) = read_as(toots)
    assert (discussion.title, discussion.post, discussion.author) == ("", "", None)
    assert [c.confidential for c in discussion.comments] == [False, True, False]
    comments = [
        {"id": at + 1, "post": 1, "author_name": "a", "content": {"rendered": SAID[at]}, "status": status}
        for at, status in enumerate(["approved", "hold", "spam"])
    ]
    found = [(c.confidential, c.withdrawn) for c in read_as(comments)[0].comments]
    assert found == [(False, None), (True, None), (False, "spam")]


def test_two_mastodon_threads_and_a_timeline(read_as):
    other = [toot(0, None, 1), toot(5, "0", 0)]
    assert by_title(read_as([OPENING, *other, REPLIES[0]])) == {SAID[1]: [SAID[2]], SAID[0]: [SAID[5]]}
    assert texts(read_as([toot(1, None, 0), toot(2, None, 0)])) == [SAID[1:3]]


@pytest.mark.parametrize(
    ("furniture", "left"),
    [
        (
            '<div class="lightbox-wrapper"><a class="lightbox" href="/a.png"><img src="/a.png">'
            '<div class="meta"><span class="filename">IMG_1</span>'
            '<span class="informations">800×600 90 KB</span></div></a></div>',
            "",
        ),
        ('<p><a class="attachment" href="/plan.pdf">plan.pdf</a> (1.2 MB)</p>', ""),
        ('<div class="poll-info"><p><span>0</span> voters</p></div>', ""),
        (
            '<aside class="onebox" data-onebox-src="https://example.org/a"><h3>Cars are bad</h3></aside>',
            "https://example.org/a",
        ),
        (
            '<p><a href="https://example.org/a" class="inline-onebox">Cars are bad</a></p>',
            "https://example.org/a",
        ),
    ],
)
def test_what_discourse_adds_to_a_post_is_no_text(read_as, furniture, left):
    post = {"id": 7, "post_number": 2, "topic_id": 5, "cooked": f"<p>{AIR}</p>{furniture}<p>{SHOPS}</p>"}
    assert texts(read_as({"post_stream": {"posts": [post]}})) == [
        ["\n\n".join(filter(None, [AIR, left, SHOPS]))]
    ]


def test_a_decidim_question_under_two_numbers(read_as):
    lines = [
        "ID;1. Do you drive?;2. Where do you park?;3. Anything else?;2. Anything else?",
        f"a;Yes;{SAID[0]};{SAID[1]};",
        f"b;No;;;{SAID[2]}",
        f"c;Yes;{SAID[3]};{SAID[4]};",
    ]
    assert texts(read_as("\n".join(lines))) == [[SAID[0], SAID[3]], [SAID[1], SAID[2], SAID[4]]]


def test_two_questions_in_the_same_words_stay_two(read_as):
    lines = ["ID;IP Hash;2. Why is that?;4. Why is that?", f"a;x;{AIR};", f"b;y;;{SHOPS}"]
    assert texts(read_as("\n".join(lines))) == [[AIR], [SHOPS]]
