import csv
import io
import logging
import re
import shlex

import openpyxl
import pandas as pd
import pytest
from views import AIR, FAIR, SHOPS, by_title, texts

from transformers_pt.analysis.finding.cleaned import Cleaned
from transformers_pt.core.errors import FramesError
from transformers_pt.readers import read

LIKE, WORRY = "What do you like about the plan?", "What worries you?"
ANSWERS = {LIKE: [AIR], WORRY: [SHOPS, FAIR]}
QUALTRICS = [
    ["StartDate", "Status", "ResponseId", "Q1", "Q2", "Q3", "Q3_4_TEXT"],
    ["Start Date", "Response Type", "Response ID", LIKE, WORRY, "How do you travel?", "How? - Other - Text"],
    [
        f'{{"ImportId":"{name}"}}'
        for name in ["startDate", "status", "_recordId", "QID1_TEXT", "QID2_TEXT", "QID3", "QID3_4_TEXT"]
    ],
    ["2025-03-01", "IP Address", "R_1", AIR, SHOPS, "By bus", ""],
    ["2025-03-01", "IP Address", "R_2", "", FAIR, "Other", "on my old scooter"],
]
SURVEY_MONKEY = [
    [
        "Respondent ID",
        "Collector ID",
        LIKE,
        "How do you travel?",
        "",
        "",
        WORRY,
        "What is your name?",
        "",
        "",
    ],
    [
        "",
        "",
        "Open-Ended Response",
        "Bus",
        "Car",
        "On foot",
        "Open-Ended Response",
        "First",
        "Middle",
        "Last",
    ],
    ["100", "7", AIR, "Bus", "", "", SHOPS, "", "", ""],
    ["101", "7", "", "", "Car", "On foot", FAIR, "", "", ""],
]
GOOGLE = [
    ["Timestamp", LIKE, "Do you agree with the plan?", WORRY, "What is the name of your organisation?"],
    ["3/1/2025 10:00:00", AIR, "Neither agree nor disagree", SHOPS, "friends of the old town"],
    ["3/1/2025 10:05:00", "", "Tend to agree", FAIR, "league of the market traders"],
]


def written(rows):
    out = io.StringIO()
    csv.writer(out).writerows(rows)
    return out.getvalue()


@pytest.mark.parametrize(
    "rows", [QUALTRICS, QUALTRICS[:2] + QUALTRICS[3:], SURVEY_MONKEY, GOOGLE], ids=["q", "q2", "sm", "google"]
)
def test_each_open_question_is_a_discussion(rows, read_as, tmp_path):
    workbook = openpyxl.Workbook()
    for row in [["Our survey"], [], *rows]:
        workbook.active.append(row)
    workbook.save(tmp_path / "book.xlsx")
    frame = pd.read_csv(io.StringIO(written(rows)))
    for discussions in (read_as(written(rows)), read(tmp_path / "book.xlsx"), read(frame)):
        assert by_title(discussions) == ANSWERS


def test_a_respondents_row_stays_with_each_answer(read_as):
    like, worry = read_as(written(SURVEY_MONKEY))
    assert like.comments[0].columns == worry.comments[0].columns
    assert dict(worry.comments[1].columns)["How do you travel? - Car"] == "Car"
    assert [comment.id for comment in worry.comments] == ["100", "101"]


@pytest.mark.parametrize("names", [["Q2", "Q1"], [WORRY, LIKE], ["#5", "#4"]])
def test_questions_are_named_by_code_wording_or_position(read_as, names):
    assert texts(read_as(written(QUALTRICS), text=names)) == [[SHOPS, FAIR], [AIR]]


def test_one_title_for_several_questions_leaves_each_as_the_post(tmp_path):
    (tmp_path / "form").write_text(written(GOOGLE))
    assert [(d.title, d.post) for d in read(tmp_path / "form", title="T")] == [("T", LIKE), ("T", WORRY)]


def test_a_preview_is_no_response(read_as):
    preview = ["2025-03-01", "Survey Preview", "R_0", "just trying this out", "", "", ""]
    assert Cleaned.of(read_as(written([*QUALTRICS, preview]))[0]).dropped == {"test response": 1}


def test_ticked_options_are_no_answers(read_as):
    options = ["I walk to work", "I take the bus", "I drive my own car", "I ride a bike"]
    rows = [[f"{one};{other}", one, f"My view is number {n}."] for n, (one, other) in
            enumerate((one, other) for one in options for other in options)]  # fmt: skip
    assert [d.title for d in read_as(written([["Which apply?", "Which most?", WORRY], *rows]))] == [WORRY]


def test_a_row_for_each_answer(read_as):
    rows = [["Name", "Protests"], ["Date", "June 25, 2024"], ["Participant Count", "2"], ["", ""]]
    rows += [["Question ID", "Question Text", "Participant ID", "Thought ID", "Thought Text"]]
    rows += [["q1", LIKE, "p1", "t1", AIR], ["q2", WORRY, "p1", "t2", SHOPS], ["q2", WORRY, "p2", "t3", FAIR]]
    assert by_title(read_as(written(rows))) == ANSWERS
    assert (
        by_title(read_as(written([["question", "answer"], [LIKE, AIR], [WORRY, SHOPS], [WORRY, FAIR]])))
        == ANSWERS
    )


@pytest.mark.parametrize(
    "text",
    [
        f"Response,Reasons\nSupport,{AIR}\nObject,{SHOPS}\n",
        f"Comments,Reasons\n14,{AIR}\n2,{SHOPS}\n",
        f"Who,Kind,Reasons\nuser,Comment,{AIR}\nauthor,Message,{SHOPS}\n",
        f"Exported:,1 March\nRef,Reasons,Ward\n1,{AIR},North\n2,{SHOPS},South\n",
        f"Comments\n\nWard,Reasons\nNorth,{AIR}\nSouth,{SHOPS}\n",
        f"Title,Reasons\nDirector,{AIR}\nShop owner,{SHOPS}\n",
        f"Address,Reasons\n1 rue de la gare,{AIR}\n2 rue de la paix,{SHOPS}\n",
        f"Message,Details\nComplaint,{AIR}\nPraise,{SHOPS}\n",
        f"Title,Comment\nComment on X-1,{AIR}\nComment from a trader,{SHOPS}\n",
        f"id;title/en;body/en;body/ca;supports\n1;Ban the cars;{AIR};;3\n2;Let them park;;{SHOPS};4\n",
        f"Author,Us\nSource,Web\nid,text\n1,{AIR}\n2,{SHOPS}\n",
        f"Ward, Reasons\nNorth, {AIR}\nSouth, {SHOPS}\n",
        f"Reasons,likes\n{AIR},1\n{SHOPS},2\nTotal,3\n",
        f"Reasons\n{AIR}\n{SHOPS}\n",
        f"{AIR}\n\n{SHOPS}",
        f'"{AIR}"\n"{SHOPS}"\n',
    ],
)
def test_the_text_is_found_by_what_it_holds(read_as, text):
    assert by_title(read_as(text)) == {"": [AIR, SHOPS]}


def test_lines_keep_their_commas_and_quotation_marks(read_as):
    lines = ["Too costly", '"Free" is not free, is it', "It costs 1,000 a year; no, thanks", "Why, and when?"]
    assert texts(read_as("\n".join(lines), "views.txt")) == [lines]


@pytest.mark.parametrize("header", ["Role,Feedback", "Group,View"])
def test_a_row_of_usual_names_is_still_a_row(read_as, header):
    assert texts(read_as(f"{header}\nuser,{AIR}\nauthor,Comment\nuser,{SHOPS}\n")) == [
        [AIR, "Comment", SHOPS]
    ]


def test_job_titles_split_a_table_only_on_request(read_as, caplog):
    text = f"Title,Comment\nBaker,{AIR}\nHead of Roads,{SHOPS}\nBaker,{FAIR}\nHead of Roads,Yes.\n"
    assert len(read_as(text)) == 1 and "--title-column 'Title'" in caplog.text
    assert len(read_as(text, title="Title")) == 2


def test_headlines_do_not_split_a_table(read_as):
    assert len(read_as(f"title,text\n,{AIR}\nNo,{SHOPS}\n,{FAIR}\n,Yes.\nCosts,Too dear.\n")) == 1


def test_a_post_that_is_repeated_beside_its_comments(read_as):
    (discussion,) = read_as(f"title,body,comment\nCars,{FAIR},{AIR}\nCars,{FAIR},{SHOPS}\n")
    assert (discussion.post, texts([discussion])) == (FAIR, [[AIR, SHOPS]])


def test_a_table_with_no_header_loses_no_row(read_as):
    with pytest.raises(FramesError, match="line 1: this row looks like data"):
        read_as(f"1,{AIR}\n2,{SHOPS}\n3,{FAIR}\n")


def test_notes_on_another_sheet_are_no_discussion(tmp_path, caplog):
    workbook = openpyxl.Workbook()
    for row in [["About"], ["We asked all residents."], ["The form was open for a month."]]:
        workbook.active.append(row)
    sheet = workbook.create_sheet()
    for row in GOOGLE:
        sheet.append(row)
    workbook.save(tmp_path / "book.xlsx")
    assert by_title(read(tmp_path / "book.xlsx")) == ANSWERS
    assert "Passed over" in caplog.text


ODD_NAMES = [
    "reasons_" + "x" * 120,
    "Resident's_view",
    'The "$5" toll\'s `cost`',
    "Two\nlines",
    "--dash",
    "same",
    "Same!",
    "",
    "\x1b[31mred",
]


def suggested(message):
    """The names in a message, as a shell would pass them on."""
    return [shlex.split(name)[0] for name in re.findall(r"""(?<=\s)(?:'[^']*'|"[^"]*")""", message)]


@pytest.mark.parametrize("given", [{}, {"text": "absent"}])
def test_every_name_that_a_message_suggests_works(read_as, given):
    cells = [[f"This is view {row} in column {at}." for at in range(len(ODD_NAMES))] for row in range(2)]
    with pytest.raises(FramesError, match="--text-column") as refusal:
        read_as(written([ODD_NAMES, *cells]), **given)
    names = [name for name in suggested(str(refusal.value)) if name != "absent"]
    assert not any(name.startswith("-") for name in names)
    assert [texts(read_as(written([ODD_NAMES, *cells]), text=name))[0][0] for name in names] == cells[0]


@pytest.mark.parametrize(
    ("text", "given", "first"),
    [
        (f"view,view\n{AIR},{SHOPS}\n", {"text": "view"}, AIR),
        ("Ward,Mood\nNorth,Angry\nNorth,Glad\n", {}, "North"),
        (f"id,comment,Officer's notes\n1,{AIR},{SHOPS}\n", {}, SHOPS),
        (f"{WORRY},In a word?\n{AIR},Noise\n{SHOPS},Trade\n", {}, "Noise"),
        (f"1,The plan for the street.\n2,{AIR}\n3,{SHOPS}\n", {}, AIR),
    ],
)
def test_other_suggestions_work(read_as, caplog, text, given, first):
    try:
        with caplog.at_level(logging.INFO, "transformers_pt"):
            read_as(text, **given)
        advice = caplog.text.partition("Not read:")[2]
    except FramesError as error:
        advice = re.split("of one:|among|give --text-column", str(error))[1]
    assert texts(read_as(text, text=suggested(advice)[0]))[0][0] == first
