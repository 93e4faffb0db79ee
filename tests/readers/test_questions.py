"""What a question asks decides its title, and what counts as an answer."""

from itertools import permutations

import pytest
from test_respondents import VIEWS, table
from test_surveys import LIKE, WORRY, written
from views import AIR, FAIR, SHOPS, by_title

from transformers_pt.analysis.finding.cleaned import Cleaned
from transformers_pt.core.errors import FramesError
from transformers_pt.readers import read

CLOSED = "Do you support closing the street?"
VOTES = ["Yes", "No", "No"]


def kept(discussions):
    return [comment.text for comment in Cleaned.of(discussions[0]).kept]


@pytest.mark.parametrize(
    ("question", "is_answer"),
    [
        ("What is the biggest benefit of closing the street?", True),
        ("What do you think we could do better? Please add any comments.", True),
        ("Do you have any concerns?", True),
        ("Is there anything we could improve?", True),
        ("Please list the problems that you foresee", True),
        ("In your opinion, what is the main benefit?", True),
        ("Biggest benefit", True),
        ("Welche Vorteile sehen Sie?", True),
        ("Any other comments?", False),
        ("Is there anything else you would like to tell us?", False),
        ("What do you think of the plan?", False),
        (CLOSED, False),
        ("comment", False),
    ],
)
def test_whether_none_is_an_answer(read_as, question, is_answer):
    nones = ["None", "nothing.", "None that I can think of", "Keine"]
    discussions = read_as(table({question: [AIR, *nones, "N/A", "Nothing to add"]}), text=question)
    assert kept(discussions) == [AIR, *nones * is_answer]
    assert Cleaned.of(discussions[0]).dropped == {"non-answer": 2 if is_answer else 6}


def test_a_given_title_is_the_question(read_as):
    assert kept(read(read_as(table({"text": [AIR, "None"]})), title=WORRY)) == [AIR, "None"]


def test_a_given_title_does_not_hide_the_question(read_as):
    assert kept(read(read_as(table({WORRY: [AIR, "None"]})), title="Close it")) == [AIR, "None"]


def test_pointers_and_codes_are_no_answers(read_as):
    others = ["Same as Q1", "Ditto.", "See my answer to question 2", "As per previous response", "see below"]
    others += ["Already answered", "Siehe Frage 3", "Voir ci-dessus", "同上", "See our submission"]
    others += ["Please refer to our full response", "See our letter of 3 March"]
    others += ["-999", "-99.0", "9999", "#NAME?", "#DIV/0!", "#WERT!", "#¿NOMBRE?", "#N/A", "Err:502"]
    answers = [AIR, "Same as Q1: it is too dear", "All of the above", "The same", "Earlier", "99", "#NoCars!"]
    assert kept(read_as(table({WORRY: [*answers, *others]}), text=WORRY)) == answers


@pytest.mark.parametrize(
    "follow_up",
    [
        "Please explain your answer",
        "Please explain your answer2",
        "Why?",
        "Why or why not?",
        "Q2b. Why do you say that? (max 200 words)",
        "What makes you say this?",
        "Please give reasons for your answer.",
        "Please provide any further details here",
        "Please use the box below to tell us more",
        "Reasons",
        "How so?",
        f"{CLOSED} - Please explain your answer",
        "Bitte begründen Sie Ihre Antwort",
        "Pourquoi ?",
        "¿Por qué?",
        "请说明原因",
    ],
)
def test_a_follow_up_is_titled_by_the_question_before_it(read_as, follow_up):
    (discussion,) = read_as(table({"ID": "123", CLOSED: VOTES, follow_up: VIEWS}))
    assert (discussion.title, discussion.part) == (CLOSED, "")


@pytest.mark.parametrize(
    ("before", "own"),
    [(CLOSED, WORRY), (CLOSED, "Any more comments?"), (CLOSED, "Why do you drive?"), ("Area", "Why?")],
)
def test_other_questions_keep_their_wording(read_as, before, own):
    assert read_as(table({before: VOTES, own: VIEWS}))[0].title == own


def test_several_follow_ups(read_as):
    other = "Should buses be free?"
    rows = [
        [
            f"1. {CLOSED}",
            "If yes, why?",
            "If no, why not?",
            f"{other} - Selected Choice",
            "Why?",
            "Explain your answer to Q1",
        ]
    ]
    rows += [["Yes", AIR, "", "No", FAIR, SHOPS], ["No", "", SHOPS, "No", AIR, ""]]
    assert [(each.title, each.part) for each in read_as(written(rows))] == [
        (f"1. {CLOSED}", "If yes, why?"),
        (f"1. {CLOSED}", "If no, why not?"),
        (other, ""),
        (f"1. {CLOSED}", "Explain your answer to Q1"),
    ]


OPTIONS = [
    f"More {thing}. For example, some along the whole of the south side."
    for thing in ("trees", "benches", "cycle racks")
]


@pytest.mark.parametrize("name", ["Put these in order. [Rank {}]", "What matters most? - {}", "Q4_{}"])
def test_the_options_of_a_ranking_are_no_answers(read_as, name):
    rows = [[name.format(at) for at in (1, 2, 3)], *list(permutations(OPTIONS))[:5]]
    with pytest.raises(FramesError, match="no column holds comments or written answers"):
        read_as(written(rows))
    rows = [[*row, said] for row, said in zip(rows, [WORRY, *VIEWS, "", ""], strict=True)]
    assert by_title(read_as(written(rows))) == {WORRY: VIEWS}


def test_letters_pasted_into_every_box_are_answers(read_as):
    said = [*OPTIONS[:2] * 3, AIR]
    assert by_title(read_as(table({LIKE: said, WORRY: said}))) == {LIKE: said, WORRY: said}
