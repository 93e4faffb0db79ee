"""The names in these model-written sentences stand for nobody."""

import pytest

from transformers_pt.text.identifying import flags, without_names


@pytest.mark.parametrize(
    ("text", "flagged"),
    [
        ("Please thank Dr Example and nurse Placeholder.", ["Example", "Placeholder"]),
        ("I saw Firstname Lastname at the meeting.", ["Firstname Lastname"]),
        ("Firstname was very kind.", ["Firstname"]),
        ("Mill Road is busier than ever.", ["Mill Road"]),
        ("It is loud outside Oakfield primary.", ["Oakfield primary"]),
        ("I live opposite the bakery and hear it all.", ["I live opposite the bakery and"]),
        ("My disabled daughter cannot cross.", ["My disabled daughter"]),
        ("I'm 83 and need my car.", ["I'm 83"]),
        ("Write to a@example.org, or ask u/somebody.", ["a@example.org", "u/somebody"]),
        ("The High Street is dead on Sundays. I think the NHS suffers. This road is loud.", []),
    ],
)
def test_what_could_identify_someone_is_flagged(text, flagged):
    assert [text[start:end] for start, end, _ in flags(text)] == flagged


def test_only_an_announced_name_is_taken_out_of_a_headline():
    assert without_names("Cllr Example ignored Mill Road.") == "Cllr [name] ignored Mill Road."
