import csv
import io
import json
from pathlib import Path

import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from transformers_pt.core.discussion import Comment, Discussion
from transformers_pt.core.errors import FramesError
from transformers_pt.readers import read

CLEAN = Path(__file__).parent / "files" / "thread.csv"
ROWS = list(csv.reader(io.StringIO(CLEAN.read_text(encoding="utf-8"))))
EXPECTED = Discussion(
    "p1",
    "Close the high street to cars",
    "The air would be cleaner.",
    (
        Comment("c1", "Shops & cafés would lose trade.", None, "user_1", 12),
        Comment("c2", "> lose trade\n\nWalkers spend more.", "c1", "user_2", -3),
        Comment("c3", "Buses need a way through.", None, None, 1),
    ),
    author="user_0",
)


def written(rows, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(rows)
    return out.getvalue()


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    path = tmp_path_factory.mktemp("tables") / "table.csv"

    def read_table(text, encoding="utf-8", /, **columns):
        path.write_bytes(text.encode(encoding))
        return read(path, columns=columns)

    return read_table


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_saved_another_way(table, separator, encoding):
    header = [f" {name.upper().replace('_', ' ')}" for name in ROWS[0]]
    rows = [["Comments"], ["Saved on Monday, by us"], [], header, [""] * 6, *ROWS[1:], []]
    assert table(written(rows, delimiter=separator), encoding) == [EXPECTED]


def test_workbook_with_notes_on_another_sheet(tmp_path):
    workbook = openpyxl.Workbook()
    workbook.active.append(["Saved on Monday"])
    sheet = workbook.create_sheet()
    for row in [["Our thread"], [], *ROWS]:
        sheet.append([None, *(int(cell) if cell.lstrip("-").isdigit() else cell for cell in row)])
    workbook.save(tmp_path / "book")
    assert read(tmp_path / "book") == [EXPECTED]


def test_dataframe_and_its_json(table):
    frame = pd.read_csv(CLEAN)
    assert read(frame) == read(frame.set_index("id")) == table(frame.to_json(orient="records")) == [EXPECTED]


def test_numeric_ids_with_gaps_stay_whole():
    (discussion,) = read(pd.DataFrame({"id": [12, 13], "parent": [None, 12], "text": ["One.", "Two."]}))
    assert discussion.comments == (Comment("12", "One."), Comment("13", "Two.", "12"))


def test_nested_json_of_no_known_site(table):
    thread = {
        "title": "Trams",
        "text": "Why not?",
        "comments": [{"text": "Cost.", "replies": [{"text": "No."}]}],
    }
    (discussion,) = table(json.dumps(thread))
    first, reply = discussion.comments
    assert (discussion.title, discussion.post, first.parent, reply.parent) == (
        "Trams",
        "Why not?",
        None,
        first.id,
    )


@settings(derandomize=True, deadline=None, database=None)
@given(
    st.lists(st.text("ab é蔽,;|\t\"'\n", min_size=1).map(str.strip).filter(bool), min_size=1, max_size=6),
    st.sampled_from(",;\t|"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_any_text_comes_back(table, texts, separator, quoting):
    rows = [["id", "text"], *enumerate(texts)]
    (discussion,) = table(written(rows, delimiter=separator, quoting=quoting))
    assert [comment.text for comment in discussion.comments] == texts


@pytest.mark.parametrize(
    ("text", "comments"),
    [
        ("comment\nYes, but when?\nNever.\n", ["Yes, but when?", "Never."]),
        ('id\ttext\n1\t"Free" is not free.\n', ['"Free" is not free.']),
        ('id, text\n1, "Yes, now."\n', ["Yes, now."]),
        (
            "id,text\n1,None\n2,A stray\0 zero in a long enough line.\n",
            ["None", "A stray zero in a long enough line."],
        ),
        ("comments,body\n3,It is too far to walk.\n", ["It is too far to walk."]),
    ],
)
def test_awkward_cells(table, text, comments):
    assert [comment.text for comment in table(text)[0].comments] == comments


@pytest.mark.parametrize(
    ("cell", "votes"),
    [
        ("1,234", 1234),
        ("1.234", 1234),
        ("1 234", 1234),
        ("12,0", 12),
        ("1.2k", 1200),
        ("−3", -3),
        ("n/a", None),
    ],
)
def test_votes(table, cell, votes):
    assert table(f"text;votes\nWords.;{cell}\n")[0].comments[0].votes == votes


def test_bad_votes_and_unsafe_links_are_left_out(table, caplog):
    assert table("text,votes,url\nWords.,many,javascript:go()\n")[0].comments == (Comment("1", "Words."),)
    assert "line 2: 'many' is not a number" in caplog.text


@pytest.mark.parametrize("column", ["discussion", "topic"])
def test_several_discussions(table, column):
    discussions = table(f"{column},text\nx,One.\ny,Two.\nx,Three.\n,Four.\n")
    assert [[c.text for c in each.comments] for each in discussions] == [
        ["One.", "Three.", "Four."],
        ["Two."],
    ]


def test_ids_of_branches_do_not_split_a_discussion(table):
    assert len(table("id,parent,thread_id,text\na,,x,One.\nb,a,y,Two.\n")) == 1


def test_a_table_of_posts_joins_a_table_of_comments():
    posts = pd.DataFrame({"id": ["p1"], "title": ["Trams"], "selftext": ["Why not?"]})
    comments = pd.DataFrame({"id": ["c1"], "link_id": ["t3_p1"], "parent_id": ["t3_p1"], "body": ["Cost."]})
    comment = Comment("c1", "Cost.", url="https://www.reddit.com/comments/p1/_/c1/")
    assert read([comments, posts]) == [Discussion("p1", "Trams", "Why not?", (comment,))]


@pytest.mark.parametrize(("first", "second"), [("text", "body"), ("item", "original_item")])
def test_two_text_columns_are_listed_and_can_be_chosen(table, first, second):
    text = f"id,{first},{second}\n1,it is too far,It is too far!\n"
    with pytest.raises(FramesError, match=f"'{first}', '{second}'. Name one with --text-column"):
        table(text)
    assert table(text, text=second.upper())[0].comments[0].text == "It is too far!"


@pytest.mark.parametrize(
    ("text", "columns", "message"),
    [
        ("id,text\n1,Words.\n", {"author": "who"}, r"no column 'who' \(--author-column\).*'id', 'text'"),
        ("id,text\n1,Words.\n", {"mood": "id"}, "cannot play the role 'mood'"),
        ("id,text\n1,Yes, but when?\n", {}, "line 2: 3 cells under a header of 2"),
        ("id,text\n", {}, "header but no rows"),
        ("id,text\n1,\n", {}, "column 'text' is empty"),
        ("12\n14\n", {}, "no column holds comments"),
    ],
)
def test_messages(table, text, columns, message):
    with pytest.raises(FramesError, match=message):
        table(text, **columns)


ONE, TWO = "Shops will lose trade.", "The air will be cleaner."


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (f"ID,Area,Comment\n1,North,{ONE}\nAsk any trader.\n2,South,{TWO}\n", 3),
        (f"ID,Area,Comment\n1,North,{ONE}\n\nThanks\n2,South,{TWO}\n", 4),
        (f"ID,Area,Comment\n1,North,{TWO}\n2,South,{ONE}\nAsk any trader.\n", 4),
        (f"ID,Area,Comment\n1,North,{ONE}\nAsk, if you like, a trader.\n2,South,{TWO}\n3,East,{TWO}\n", 3),
        (f"ID,Comment,Area\n1,{ONE}\nAsk any trader.,North\n2,{TWO},South\n", 3),
        (f"Area\tComment\nNorth\t{ONE}\nAsk any trader.\nSouth\t{TWO}\n", 3),
        (f"Comment,Area\n{ONE}\nAsk any trader.,North\n{TWO},South\n{TWO},East\n{TWO},West\n", 2),
    ],
)
def test_a_line_break_without_quotes(table, text, line):
    with pytest.raises(FramesError, match=f"line {line}: .* put quotes around it"):
        table(text)


@pytest.mark.parametrize("footer", ["", "\nWe thank all who took part.\n", "Source: the portal\n"])
def test_short_rows_and_footers_are_no_broken_lines(table, footer):
    (discussion,) = table(f"ID,Comment,Area\n1,{ONE}\n2,{TWO},South\n{footer}")
    assert [comment.text for comment in discussion.comments] == [ONE, TWO]
