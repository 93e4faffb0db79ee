import pytest

from transformers_pt.text.names import Names, Users

SAID = [
    "Mill Road is much busier.",
    "traffic on mill rd is awful",
    "Mill Lane is busier, and the old mill is shut.",
    "I avoid Coldharbour Lane and the A40.",
    "I queue on Coldharbour daily.",
    "coldharbor lane is jammed",
    "The road is busier, and staff on the 43 bus are rude.",
    "We moved from Leeds for the mental health care.",
]


@pytest.mark.parametrize(
    ("wording", "expected"),
    [
        ("Mill Road is busier.", {0, 1}),
        ("Close Mill Road to cars", {0, 1}),
        ("There is more traffic on Mill Lane.", {2}),
        ("Coldharbour Lane is busier", {3, 4, 5}),
        ("Mill Lane and the A40 are busier.", {2, 3}),
        ("Route 43 is slow.", {6}),
        ("Leeds does it better.", {7}),
        ("Oak Avenue is busier.", set()),
        ("It is worse than in Paris.", set()),
        ("Traffic is worse.", None),
        ("Road Safety", None),
        ("Mental Health & Staff Attitudes", None),
        ("High Street is dying.", None),
    ],
)
def test_the_sentences_with_a_points_name(wording, expected):
    assert Names(SAID, "Should High Street be closed?").having(wording) == expected


def test_a_german_noun_is_no_name():
    names = Names(["Auf der Bahnhofstraße ist mehr Verkehr.", "Zu viele Autos."], "", "de")
    assert names.having("Es gibt zu viel Verkehr.") is None
    assert names.having("Die Bahnhofstraße ist zu laut.") == {0}


def test_a_user_is_named_by_a_mention_a_handle_or_an_address():
    users = Users(["Sam", "tax_nerd42", "parking", "7"])
    named = ["@kim is right.", "As u/kim said.", "Sam, taxes are high.", "I think tax_nerd42 has it."]
    assert all(map(users.are_named, named))
    assert not any(map(users.are_named, ["The parking is bad.", "It takes 7 days.", "Write to a@b.org."]))
