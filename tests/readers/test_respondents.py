"""Who wrote a response, whether it may be published, and whether it counts."""

import pytest
from test_surveys import LIKE, WORRY, written
from views import AIR, FAIR, SHOPS, texts

from transformers_pt.analysis.finding.cleaned import Cleaned
from transformers_pt.readers import read

VIEWS = [AIR, SHOPS, FAIR]
NUMBERED = ["respondent 1", "respondent 2", "respondent 3"]
NAMES = ["Name One", "Name Two", "Name Three"]
EMAILS = ["one@example.org", "two@example.org", "three@example.org"]


def table(columns):
    return written([list(columns), *zip(*columns.values(), strict=True)])


def authors(discussion):
    return [comment.author for comment in discussion.comments]


@pytest.mark.parametrize(
    "columns",
    [
        {"ID": "123", "Completion time": ["1/5/26"] * 3, "Email": EMAILS, "Name": NAMES, WORRY: VIEWS},
        {"ID": "123", "Email": ["anonymous"] * 3, "Name": ["Anonymous"] * 3, WORRY: VIEWS},
        {"Timestamp": ["1/5/26"] * 3, "Username": EMAILS, "Comments": VIEWS},
        {"Zeitstempel": ["1.5.26"] * 3, "Name": ["Anonym"] * 3, "Ihre Meinung": VIEWS},
        {"Name": NAMES, "Comment": VIEWS},
        {"Respondent": NAMES, "Representation": VIEWS},
        {"Author": NAMES, "Postcode": ["ZZ9 9ZZ"] * 3, "Comment": VIEWS},
        {"ID": EMAILS, WORRY: VIEWS},
        {"ID": NAMES, WORRY: VIEWS},
        {"user": EMAILS, "text": VIEWS},
        {"Manager's email": [EMAILS[0], *EMAILS[:2]], "Sent to": [EMAILS[2]] * 3, WORRY: VIEWS},
        {"_submitted_by": ["clerk"] * 3, "_index": "123", "_submission_time": ["2026"] * 3, "view": VIEWS},
        {"Name": ["Not Answered"] * 3, "Parent": ["Mother", "Father", "Carer"], WORRY: VIEWS},
        {"Created By": NAMES, "Your feedback": VIEWS},
        {"Name": NAMES, "Email": EMAILS, "Votes": "123", "Comment": VIEWS},
        {WORRY: VIEWS},
    ],
)
def test_respondents_are_numbered(read_as, columns):
    (discussion,) = read_as(table(columns))
    assert [(each.id, each.author) for each in discussion.comments] == list(zip("123", NUMBERED, strict=True))


@pytest.mark.parametrize(
    ("columns", "given"),
    [
        ({"author": NAMES, "text": VIEWS}, {}),
        ({"timestamp": "123", "username": NAMES, "message": VIEWS}, {}),
        ({"name": NAMES, "comment": VIEWS, "likes": "123"}, {}),
        ({"id": "123", "parent": "011", "name": NAMES, "email": EMAILS, "comment": VIEWS}, {}),
        ({"Name": NAMES, WORRY: VIEWS}, {"author": "Name"}),
    ],
)
def test_public_handles_and_a_named_column_stay(read_as, columns, given):
    assert authors(read_as(table(columns), **given)[0]) == NAMES


@pytest.mark.parametrize(
    "who",
    [
        {"Email Address": [*EMAILS[:2], EMAILS[0].upper()]},
        {"Respondent ID": "789", "Email": [*EMAILS[:2], EMAILS[0]]},
        {"First name": "AAA", "Last name": ["One", "Two", "One"]},
        {"Name": [NAMES[0]] * 3, "Email": [*EMAILS[:2], EMAILS[0]]},
        {"Participant": ["p7", "p8", "p7"]},
    ],
)
def test_a_person_has_one_number_in_every_row_and_question(read_as, who):
    like, worry = read_as(table(who | {LIKE: ["", AIR, "It is quieter for us all."], WORRY: VIEWS}))
    assert authors(worry) == ["respondent 1", "respondent 2", "respondent 1"]
    assert authors(like) == ["respondent 2", "respondent 1"]


@pytest.mark.parametrize("kinds", [["Resident", "Resident", "Business"], ["Trader", "Tenant"] * 3])
def test_kinds_of_respondents_are_not_people(read_as, kinds):
    said = [f"My view is number {at}." for at in range(len(kinds))]
    assert len(set(authors(read_as(table({"Respondent": kinds, WORRY: said}))[0]))) == len(kinds)


def test_an_id_of_several_words_stays(read_as):
    ids = ["NORTH PTS 1 - Q1", "NORTH PTS 2 - Q1", "SOUTH PTS 1 - Q1"]
    assert [each.id for each in read_as(table({"Comment ID": ids, WORRY: VIEWS}))[0].comments] == ids


def test_a_respondent_with_several_rows_is_asked_once(read_as):
    said = [*VIEWS, "It will be quieter for us all."]
    (discussion,) = read_as(
        table({"record_id": "1122", "consent_publish": ["1", "", "0", ""], "comments": said})
    )
    assert [each.confidential for each in discussion.comments] == [False, False, True, True]


def test_files_that_add_to_one_discussion_share_no_number(tmp_path):
    for name, text in (("a.csv", AIR), ("b.csv", SHOPS)):
        (tmp_path / name).write_text(table({"question_id": "77", WORRY: [text, f"Also: {text}"]}))
    (discussion,) = read(tmp_path)
    assert len(set(authors(discussion))) == 4


def test_the_guides_survey(pytestconfig):
    first = read(pytestconfig.rootpath / "docs" / "survey.csv")[0].comments[0]
    assert (first.id, first.author) == ("R1", "respondent 1")


@pytest.mark.parametrize(
    ("question", "allows", "refuses"),
    [
        ("May we publish your response?", "Publish without my name", "Do not publish"),
        ("May we publish your response?", "Yes", "No"),
        ("May we publish your response?", "Yes, anonymously", "No, keep it private"),
        ("May we publish your response?", "Anonymously only", "I would rather you didn't"),
        ("May we publish your response?", "Yes, but do not publish my name", ""),
        ("May we publish your response?", "No name, please publish the rest", "No"),
        ("Can we publish your name and response?", "Only my response", "No"),
        ("Are you happy for your comments to be made public?", "Yes", "No"),
        ("Can we quote you in our report?", "Yes", "No thanks"),
        ("Do you consent to publication?", "I consent", "I do not consent"),
        ("Do you object to your response being published?", "No", "Yes"),
        ("We will not publish your name. May we publish your answers?", "Yes", "No"),
        ("Responses may be published. Do you want your response to be confidential?", "No", "Yes"),
        ("Would you like your response to be confidential?", "No", "Yes"),
        ("Would you like your response to be confidential?", "No, you may publish it", "Yes, in part"),
        ("Would you like your response to be confidential?", "Keep my name confidential", "Yes"),
        ("Tick here if you do not want your response to be published", "", "X"),
        ("I agree to my response being published", "Checked", ""),
        (
            "Please indicate your publishing preference",
            "Publish response only (without name)",
            "Do not publish response",
        ),
        ("How should we treat your response?", "Publish it with my name", "Keep it confidential"),
        ("Publish response?", "Yes - anonymously", "No - confidential"),
        ("Publication preference", "Named", "Private"),
        ("Are you happy for us to publish?", "Yes", "No"),
        ("May we use your comments in our report?", "Yes", "No"),
        ("Data protection", "Publish", "Do not publish"),
        ("Q12", "Publish my response", "Do not publish my response"),
        ("Confidential", "FALSE", "TRUE"),
        ("Confidential?", "Non-confidential", "Confidential"),
        ("Do not publish", "", "Y"),
        ("consent_publish", "1", "0"),
        ("okToQuote", "1.0", "0.0"),
        ("Publish?", "Anonymous", "Confidential"),
        ("Consent", "Yes", "No"),
        ("Privacy", "Public", "Private"),
        ("Status", "Received", "Not for publication"),
        ("Dürfen wir Ihre Antwort veröffentlichen?", "Ja, anonym", "Nein"),
        ("Veröffentlichung", "Ohne Namen veröffentlichen", "Nicht veröffentlichen"),
        ("Pouvons-nous publier votre réponse ?", "Oui", "Ne pas publier"),
        ("¿Podemos publicar su respuesta?", "Sí", "No"),
        ("Possiamo pubblicare la sua risposta?", "Sì", "No"),
        ("Mogen we uw reactie publiceren?", "Ja", "Nee"),
        ("是否同意公开您的回答", "同意", "不同意"),
    ],
)
def test_a_response_that_is_not_for_publication_is_marked_and_counted(read_as, question, allows, refuses):
    (discussion,) = read_as(table({question: [allows, refuses, allows], WORRY: VIEWS}))
    assert [each.confidential for each in Cleaned.of(discussion).kept] == [False, True, False]


@pytest.mark.parametrize(
    "question",
    [
        "May we publish your name?",
        "Would you like your name to be kept confidential?",
        "Do you wish to remain anonymous?",
        "In your view, should the council publish its accounts?",
        "Should fines be published? Please explain your answer",
        "Do you agree that your council's information should be published?",
        "Public transport",
        "Private car",
        "is_quote",
        "Consent to be contacted",
    ],
)
def test_other_questions_mark_nothing(read_as, question):
    (discussion,) = read_as(table({question: ["Yes", "No", ""], WORRY: VIEWS}))
    assert not any(each.confidential for each in discussion.comments)


@pytest.mark.parametrize(
    "columns",
    [
        {"Status": ["Private tenant", "Owner", "Private landlord"]},
        {"Sector": ["Private", "Public", "Private"]},
        {"What should happen to the list?": ["Publish", "Do not publish", "Publish"]},
    ],
)
def test_other_options_mark_nothing(read_as, columns):
    assert not any(each.confidential for each in read_as(table(columns | {WORRY: VIEWS}))[0].comments)


def test_an_open_question_about_privacy_is_read(read_as):
    said = ["No", AIR, SHOPS]
    assert texts(read_as(table({"Any worries about how we publish your information?": said}))) == [said]


def test_qualtrics_statuses_in_a_trimmed_export(read_as):
    rows = [["Status", "Q1"], ["Response Type", WORRY], ["0", AIR], ["17", SHOPS]]
    assert Cleaned.of(read_as(written(rows))[0]).dropped == {"test response": 1}


def test_a_request_in_the_response_itself(read_as):
    said = [
        f"Not for publication: {AIR}",
        f"{FAIR} Please do not publish my response.",
        "Do not publish the plan.",
    ]
    assert [each.confidential for each in read_as(table({WORRY: said}))[0].comments] == [True, True, False]


def test_a_refusal_in_a_row_of_its_own(read_as):
    asks = "May we publish your response?"
    rows = [
        ["Respondent", "Question", "Answer"],
        [1, WORRY, AIR],
        [1, asks, "No"],
        [2, WORRY, FAIR],
        [2, asks, "Yes"],
    ]
    (discussion,) = read_as(written(rows))
    assert [(c.author, c.confidential) for c in discussion.comments] == [
        (NUMBERED[0], True),
        (NUMBERED[1], False),
    ]


@pytest.mark.parametrize(
    ("column", "kept", "dropped", "reason"),
    [
        ("moderation_status", "accepted", "rejected", "rejected"),
        ("Moderation", "Pending", "Rejected: abusive", "rejected"),
        ("Moderator decision", "Approved", "Removed by moderator", "removed"),
        ("Status", "Published", "Declined", "rejected"),
        ("status", "not spam", "spam", "spam"),
        ("Moderation", "passed", "failed", "rejected"),
        ("Rejection reason", "", "Abusive", "rejected"),
        ("moderated", "1", "-1", "rejected"),
        ("Approved?", "Yes", "No", "rejected"),
        ("is_rejected", "False", "True", "rejected"),
        ("comment_approved", "1", "trash", "removed"),
        ("_validation_status", "", "validation_status_not_approved", "rejected"),
        ("ReviewState", "hasIssues", "rejected", "rejected"),
        ("Moderationsstatus", "freigegeben", "abgelehnt", "rejected"),
        ("Statut de modération", "Publié", "Refusé", "rejected"),
    ],
)
def test_what_a_moderator_took_down_is_dropped(read_as, column, kept, dropped, reason):
    intake = Cleaned.of(read_as(table({"text": VIEWS, column: [kept, dropped, kept]}))[0])
    assert (intake.texts, intake.dropped) == ([AIR, FAIR], {reason: 1})


@pytest.mark.parametrize(
    "column", ["Decision", "Response", "Was your application approved?", "Permit status"]
)
def test_other_verdicts_drop_nothing(read_as, column):
    discussions = read_as(table({WORRY: VIEWS, column: ["Approved", "Rejected", "Approved"]}))
    assert texts(discussions) == [Cleaned.of(discussions[0]).texts] == [VIEWS]


@pytest.mark.parametrize(
    ("status", "reason"),
    [
        *((code, None) for code in ("0", "4", "16", "32", "48", "256", "IP Address", "Imported", "Offline")),
        *(
            (code, "test response")
            for code in ("1", "2.0", "17", "Offline Survey Preview", "Umfragevorschau")
        ),
        *((code, "spam") for code in ("8", "9", "12", "40", "Survey Preview Spam", "Imported Spam")),
    ],
)
def test_qualtrics_statuses(read_as, status, reason):
    columns = {"StartDate": ["2026-01-05"], "Status": [status], "ResponseId": ["R_1"], WORRY: [AIR]}
    assert read_as(table(columns))[0].comments[0].withdrawn == reason
