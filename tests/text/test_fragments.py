import pytest

from transformers_pt.text.fragments import Question

BENEFIT = "What is the main benefit of the low traffic scheme?"


@pytest.mark.parametrize(
    "answer",
    ["None", "NONE!", "Nothing at all.", "No benefit", "There are no advantages.", "I can't see any benefits",
     "Absolutely none whatsoever", "No benefit to me."],
)  # fmt: skip
def test_these_all_say_none(answer):
    assert Question(BENEFIT).read(answer) == "No benefit."


@pytest.mark.parametrize(
    "answer",
    ["No traffic", "No problems", "No noise at all", "It is a benefit to me", "Not no benefit", "No"],
)
def test_these_say_something_else(answer):
    assert not Question(BENEFIT).denies(answer)


def test_none_answers_only_a_question_that_asks_for_things():
    assert not Question("Any other comments?").denies("None")


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        (BENEFIT, "Good: Parking"),
        ("What did you like about your stay?", "Good: Parking"),
        ("What are the disadvantages?", "Problem: Parking"),
        ("What worries you about the plan?", "Problem: Parking"),
        ("What are the benefits and drawbacks?", "Parking"),
        ("What would solve the problem?", "Parking"),
        ("Traffic is a problem", "Parking"),
    ],
)
def test_a_fragment_is_read_with_what_the_question_asks_for(question, expected):
    assert Question(question).read("Parking") == expected
    assert Question(question).read("Parking is easy") == "Parking is easy"
