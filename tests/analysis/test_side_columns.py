"""Which closed question gives the sides, and what it counts. The surveys are model-written; no model runs."""

import csv
import json

import pytest

import transformers_pt as tp
from transformers_pt.analysis.arguments import options_of
from transformers_pt.analysis.options import Options
from transformers_pt.analysis.views import side_columns, sides

WHY = [
    "The air would be cleaner for the children.",
    "Shops would lose their passing trade.",
    "My journey to work would take much longer.",
    "It would be safer to walk to school.",
    "Disabled people could not reach the bank.",
    "There would be less noise at night.",
]
YES_NO = ["Yes", "No", "No", "Yes", "No", "Don't know"]
AGREE = ["Strongly agree", "Disagree", "Strongly disagree", "Agree", "Disagree", "Neither agree nor disagree"]
SUPPORT = ["Support", "Object", "Object", "Support", "Object", "Neutral"]
KEEP = [
    "Keep the scheme",
    "Remove the scheme",
    "Remove the scheme",
    "Keep the scheme",
    "Remove the scheme",
    "Unsure",
]
CLOSE = "Close the high street to cars"
AS_TICKED, REVERSED = (2, 3, 1, 0), (3, 2, 1, 0)


@pytest.fixture
def found(tmp_path):
    """The sides of each question of a table, given as columns or as rows."""

    def read(table, name="survey.csv", **given):
        rows = [table, *zip(*table.values(), strict=True)] if isinstance(table, dict) else table
        with (tmp_path / name).open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows(rows)
        options = options_of(Options(stance=True), **given)
        discussions = tp.read(tmp_path / name, title=options.title)
        sides.check(discussions, discussions, options)
        return [sides.sides_of(each, options) for each in discussions]

    return read


def split(own):
    """Pro, con, no side and no clear answer."""
    return own.headline and tuple(each.people for each in own.headline.sides.values())


@pytest.mark.parametrize(
    ("title", "question", "answers"),
    [
        (None, "Do you support the proposal?", YES_NO),
        (None, "Q3. Overall, to what extent do you agree or disagree with the proposed changes?", AGREE),
        (None, "Should the high street be closed to cars?", YES_NO),
        (None, "Are you in favour of a 20 mph limit on Mill Road?", YES_NO),
        (None, "How do you feel about the plans?", SUPPORT),
        (None, "Stance", SUPPORT),
        (None, "Support/Object", SUPPORT),
        (CLOSE, "Do you support the proposal?", YES_NO),
        (CLOSE, "Do you support or oppose the scheme?", SUPPORT),
        (CLOSE, "support_proposal", YES_NO),
        (CLOSE, "Your position", SUPPORT),
        (CLOSE, "Do you support closing the High Street to traffic?", YES_NO),
        (CLOSE, "Do you agree with the proposal to pedestrianise the High Street?", AGREE),
        (CLOSE, "How far do you agree: the high street should be closed to motor vehicles", AGREE),
        (CLOSE, "Do you think the high street should be closed to cars?", YES_NO),
        ("Should the high street close to cars?", "Do you support the proposed closure?", YES_NO),
        ("Keep the scheme", "Do you agree that the scheme should be made permanent?", AGREE),
        ("Keep the scheme", "Do you support the scheme?", YES_NO),
        ("Remove the scheme", "Do you agree that the scheme should be removed?", AGREE),
        ("Mill Road bus gate", "Do you support the bus gate?", YES_NO),
        ("Mill Road consultation 2024", "Do you support the bus gate?", YES_NO),
        ("The scheme has reduced noise", "Do you agree that the scheme has reduced noise?", AGREE),
        ("Buses should be free", "Buses should be free", AGREE),
        ("Buses should be free", "Do you support free buses?", YES_NO),
        (
            "Autofreie Innenstadt",
            "Unterstützen Sie den Vorschlag?",
            ["Ja", "Nein", "Nein", "Ja", "Nein", "Weiß nicht"],
        ),
        (None, "Êtes-vous favorable au projet ?", ["Oui", "Non", "Non", "Oui", "Non", "Sans avis"]),
        (None, "¿Está de acuerdo con la propuesta?", ["Sí", "No", "No", "Si", "No", "No sé"]),
        (None, "您是否支持该方案？", ["支持", "反对", "反对", "支持", "反对", "中立"]),
    ],
)
def test_a_column_that_plainly_asks_about_the_proposal_is_used(found, title, question, answers):
    others = {"Do you live here?": ["Yes", "No"] * 3, "I agree to the privacy policy": ["Yes"] * 6}
    (own,) = found({**others, question: answers, "Any other comments?": WHY}, title=title)
    assert split(own) == AS_TICKED
    assert (own.headline.column, own.headline.is_named, own.warnings) == (question, False, ())


@pytest.mark.parametrize(
    "question",
    [
        "Do you object to the proposal?",
        "Are you against the plan?",
        "Do you have any objections to the plan?",
    ],
)
def test_yes_is_against_where_the_question_asks_for_objections(found, question):
    assert split(found({question: YES_NO, "Comments": WHY}, title=CLOSE)[0]) == REVERSED


@pytest.mark.parametrize("title", [None, CLOSE])
@pytest.mark.parametrize(
    ("question", "answers"),
    [
        ("Do you live here?", YES_NO),
        ("Do you live on the high street?", YES_NO),
        ("Are you a member of a group that supports the proposal?", YES_NO),
        ("Have you read the proposal?", YES_NO),
        ("Will the proposal affect you?", YES_NO),
        ("Do you agree to take part in this survey?", YES_NO),
        ("Do you agree with the terms and conditions?", YES_NO),
        ("I agree that the council may store my personal data", AGREE),
        ("Would you like to be kept informed about the proposal?", YES_NO),
        ("Should we contact you about the scheme?", YES_NO),
        ("Do you support a family member?", YES_NO),
        ("Do you need any support to travel?", YES_NO),
        ("Would you recommend our service?", YES_NO),
        ("The staff were helpful", AGREE),
        ("Do you agree that the proposal was easy to understand?", AGREE),
        ("To what extent do you agree with the following statement: I feel safe at night", AGREE),
        ("Do you agree that the scheme has reduced traffic?", AGREE),
        ("How satisfied are you with the service?", ["Satisfied", "Dissatisfied"] * 3),
        ("Disabled", YES_NO),
        ("I agree", ["Yes"] * 6),
        ("Technical support", YES_NO),
        ("Do you provide unpaid support to anyone?", YES_NO),
        ("Was your support worker on time?", YES_NO),
        ("I know what I should do in an emergency", AGREE),
        ("Do you agree or disagree that the service is reliable?", AGREE),
        ("stance", ["pro", "con"] * 3),
        ("Officer recommendation", ["Approve", "Object"] * 3),
    ],
)
def test_other_closed_questions_give_no_sides(found, title, question, answers):
    assert split(found({question: answers, "Any other comments?": WHY}, title=title)[0]) is None


@pytest.mark.parametrize("question", ["Do you live here?", "Would you recommend our service?"])
def test_nor_do_they_for_their_follow_ups(found, question):
    assert split(found({question: YES_NO, "Please explain your answer": WHY})[0]) is None


@pytest.mark.parametrize(
    ("title", "columns"),
    [
        ("Keep the scheme", {"Do you agree that the scheme should be removed?": AGREE}),
        ("Remove the scheme", {"Do you support the scheme?": YES_NO}),
        ("Save the library", {"Do you support the proposal?": YES_NO}),
        ("Stop the bypass", {"Do you support the plans?": YES_NO}),
        ("The high street should not be closed", {"Should the high street be closed?": YES_NO}),
        ("Reopen the high street to cars", {"Do you support closing the high street to cars?": YES_NO}),
        ("Raise parking charges", {"Do you support parking charges?": YES_NO}),
        ("Sell the town hall", {"Should the town hall be kept?": YES_NO}),
        ("Build homes on the green", {"Should the green be protected from new homes?": YES_NO}),
        (CLOSE, {"Do you support closing the high street to cars on Sundays only?": YES_NO}),
        (CLOSE, {"Do you support option B?": YES_NO}),
        ("Close the library on Mondays", {"Should the library close on Fridays?": YES_NO}),
        ("Close the library on Mondays", {"Should the library close?": YES_NO}),
        ("Raise parking charges", {"Do you support lower parking charges?": YES_NO}),
        ("A 20 mph limit on Mill Road", {"Do you support a 30 mph limit on Mill Road?": YES_NO}),
        (CLOSE, {"Do you support planting trees on the high street?": YES_NO}),
        (CLOSE, {"Do you support the proposal?": YES_NO, "Do you support the alternative scheme?": YES_NO}),
        (None, {"Do you support the bus gate?": YES_NO, "Do you support the cycle lane?": YES_NO}),
        (None, {"Are you for or against the proposal?": YES_NO}),
        (None, {"What should happen next?": KEEP}),
        (None, {"Do you support the proposal?": ["1", "2", "2", "1", "2", "3"]}),
    ],
)
def test_in_doubt_the_candidates_are_named_and_none_is_used(found, title, columns):
    (own,) = found({**columns, "Any other comments?": WHY}, title=title)
    assert own.headline is None
    assert all(f"--side-column '{each}'" in own.warnings[0] for each in columns)


def test_of_two_candidates_the_one_on_the_title_is_used(found):
    table = {
        "Do you support the cycle lane?": YES_NO[::-1],
        "Do you support the bus gate?": YES_NO,
        "Comments": WHY,
    }
    assert found(table, title="A bus gate")[0].headline.column == "Do you support the bus gate?"


def test_each_follow_up_takes_the_question_that_it_follows(found):
    header = [
        "Do you support the bus gate?",
        "Why?",
        "Do you agree with the new fees?",
        "Please explain",
        "Anything else?",
    ]
    gate, fees, rest = found([header, *zip(YES_NO, WHY, ["Yes"] * 5 + [""], WHY[::-1], WHY, strict=True)])
    assert (split(gate), split(fees), split(rest)) == (AS_TICKED, (5, 0, 0, 1), None)


@pytest.mark.parametrize(
    ("cells", "pro", "con", "expected"),
    [
        (
            ["KEEP  it", "remove it ", "Remove It", "keep it", "Remove it.", ""],
            "Keep it",
            "remove it",
            (2, 3, 0, 1),
        ),
        (["5.0", "4", "1", "2,0", "3", "-99"], [4, 5], ["1", "02"], (2, 2, 1, 1)),
        (["1", "-1", "-1", "+1", "0", "N/A"], 1, -1, (2, 2, 1, 1)),
        (["Don’t keep", "Keep", "Keep", "Don't know", "Keep", "Keep"], "keep", "Don't keep", (4, 1, 1, 0)),
        (
            ["Keep;", "Keep;Extend;", "Keep;Remove;", "Remove;", "Other;Remove;", "Other;"],
            ["Keep", "Extend"],
            "Remove",
            (2, 2, 1, 1),
        ),
        (
            ["Keep", "Keep, Remove", "Remove", "Keep, with changes", "Remove", "Keep"],
            "Keep",
            "Remove",
            (2, 2, 1, 1),
        ),
        (
            ["Yes", "Yes, with changes", "No", "No, with changes", "No", "Yes"],
            ["Yes", "No, with changes"],
            "No",
            (3, 2, 1, 0),
        ),
        (["Yes", "Yes", "Not sure", "Yes", "Yes", "Yes"], "Yes", None, (5, 0, 1, 0)),
        (["Yes", "no", "Yes, No", "yes, but slowly", "Not answered", "Maybe"], None, None, (2, 1, 1, 2)),
        (["Agree", "Partly agree", "Disagree", "Agree", "Agree", ""], None, None, (3, 1, 1, 1)),
        (["Agree", "Partly agree", "Disagree", "Partly disagree", "Agree", ""], None, None, (3, 2, 0, 1)),
        (["pro", "con", "pro", "pro", "con", "neutral"], None, None, (3, 2, 1, 0)),
    ],
)
def test_answers_are_matched_as_people_mean_them(found, cells, pro, con, expected):
    assert split(found({"Q1": cells, "Comments": WHY}, side_column="q1", pro=pro, con=con)[0]) == expected


def test_a_named_column_that_asks_the_reverse_is_turned_round(found):
    table = {"Do you agree that the scheme should be removed?": AGREE, "Comments": WHY}
    assert split(found(table, side_column="#1", title="Keep the scheme")[0]) == REVERSED
    assert split(found(table, side_column="#1", title="Keep the scheme", pro="Agree", con="Disagree")[0]) == (
        1,
        2,
        3,
        0,
    )


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (
            {},
            r"They are 'Remove the scheme' \(3\), 'Keep the scheme' \(2\), .* with --pro",
        ),
        (
            {"pro": "Keep", "con": "Remove the scheme"},
            "--pro 'Keep': nobody .* Did you mean 'Keep the scheme'",
        ),
        ({"pro": "Keep the scheme", "con": "Remvoe the schme"}, "Did you mean 'Remove the scheme'"),
        ({"pro": "Keep the scheme"}, r"Give --con too\. The other answers are 'Remove the scheme' \(3\)\."),
        ({"pro": "Unsure", "con": "unsure"}, "both --pro and --con"),
        (
            {"side_column": "Q2"},
            r"survey\.csv: no column 'Q2' \(--side-column\)\. The columns are 'Q1', 'Comments'",
        ),
        ({"side_column": None, "pro": "Unsure"}, "Name it with --side-column"),
    ],
)
def test_flags_that_do_not_fit_are_refused(found, given, message):
    with pytest.raises(tp.FramesError, match=message):
        found({"Q1": KEEP, "Comments": WHY}, **{"side_column": "Q1"} | given)


def test_a_yes_that_may_be_against_must_be_named(found):
    with pytest.raises(tp.FramesError, match=r"They are 'No' \(3\), 'Yes' \(2\)"):
        found({"Are you worried about the plan?": YES_NO, "Comments": WHY}, side_column="#1")


def test_qualtrics_with_previews_silent_respondents_and_weights(found):
    asked = ["Response Type", "Response ID", "Do you support the bus gate? - Selected Choice"]
    asked += ["What do you like about it?", "What concerns you?", "Weight"]
    codes = ["Status", "ResponseId", "Q1", "Q2", "Q3", "wt"]
    rows = [codes, asked, [json.dumps({"ImportId": each.lower()}) for each in codes]]
    rows += [
        ["IP Address", f"R_{n}", side, WHY[n] * (n % 2), WHY[n] * (n > 2), 1] for n, side in enumerate(YES_NO)
    ]
    rows += [["Survey Preview", "R_8", "Yes", "", "", ""], ["IP Address", "R_9", "Yes", "", "", 4]]
    likes, concerns = found(rows, title="A bus gate", weight_column="Weight")
    assert likes.headline == concerns.headline
    assert (split(likes), likes.headline.sides["pro"].share) == ((3, 3, 1, 0), 0.6)
    assert (likes.invited, concerns.invited) == ("pro", "con")


def test_surveymonkey_with_someone_who_answered_twice(found):
    rows = [["Respondent ID", "Email Address", "Do you support the plan?", "Tell us your view"]]
    rows += [["", "", "Response", "Open-Ended Response"]]
    rows += [[100 + n, f"p{n}@example.org", side, WHY[n]] for n, side in enumerate(YES_NO)]
    rows += [[200, "p1@example.org", "No", ""], [201, "P0@example.org", "", "And it would look nicer too."]]
    (own,) = found(rows)
    assert split(own) == AS_TICKED
    assert own.stances["201"] == "pro"


def test_a_row_for_each_answer_counts_each_person_once(found):
    rows = [["respondent_id", "Do you support the proposal?", "question", "answer"]]
    rows += [[n, YES_NO[n], "What is the biggest benefit?", WHY[n]] for n in range(4)]
    rows += [[n, YES_NO[n], "Biggest problem", WHY[n - 1]] for n in range(2, 6)]
    benefit, problem = found(rows)
    assert (split(benefit), benefit.headline, problem.invited) == (AS_TICKED, problem.headline, "con")


def test_each_application_of_a_register_has_its_own_count(found):
    titles = ["Ten homes at Elm Farm"] * 4 + ["A new school hall"] * 2
    table = {"title": titles, "Stance": [*SUPPORT[:4], "Support", "Support"], "comment": WHY}
    for given in ({}, {"side_column": "Stance", "pro": "Support", "con": "Object"}):
        assert [split(each) for each in found(table, **given)] == [(2, 2, 0, 0), (2, 0, 0, 0)]


def test_exports_that_overlap_count_a_response_once(tmp_path):
    rows = [f"7,{n},{side},{why * (n != 3)}" for n, (side, why) in enumerate(zip(SUPPORT, WHY, strict=True))]
    for name, own in (("a.csv", rows[:4]), ("b.csv", rows[2:])):
        (tmp_path / name).write_text("\n".join(["proposal_id,id,Stance,comment", *own]))
    (whole,) = tp.read([tmp_path / "a.csv", tmp_path / "b.csv"])
    assert split(sides.sides_of(whole, Options())) == AS_TICKED


def test_a_follow_up_to_a_one_sided_question_is_one_sided(found):
    assert found({"Do you have any concerns?": YES_NO, "Please give details": WHY})[0].invited == "con"
    (own,) = found({"Do you support the plan?": YES_NO, "If not, why not?": WHY})
    assert (split(own), own.invited) == (AS_TICKED, "con")


def test_the_candidates_come_with_their_answers(found, tmp_path):
    found({"Age": ["18-30", "31-60"] * 3, "Which option do you prefer?": KEEP, "Comments": WHY})
    (only,) = side_columns.candidates(tp.read(tmp_path / "survey.csv")[0])
    assert (only.column, only.signs) == ("Which option do you prefer?", None)
    assert only.answers == {"Remove the scheme": 3, "Keep the scheme": 2, "Unsure": 1}
