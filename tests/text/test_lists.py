import pytest

from transformers_pt.text.lists import items


def read(sentence):
    return [f"{each.lead} {sentence[slice(*each.span)]}".strip() for each in items(sentence)]


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Traffic displacement; longer journeys", ["Traffic displacement", "longer journeys"]),
        ("• Noise • Longer journeys", ["Noise", "Longer journeys"]),
        ("- noise - longer journeys - fumes", ["noise", "longer journeys", "fumes"]),
        ("- Longer journeys.", ["Longer journeys."]),
        ("1) noise 2) longer journeys", ["noise", "longer journeys"]),
        ("Noise, pollution and longer journeys.", ["Noise", "pollution", "longer journeys"]),
        ("Noise, pollution, and cost etc.", ["Noise", "pollution", "cost"]),
        ("Lack of time, poor planning", ["Lack of time", "poor planning"]),
        ("Lärm, Abgase und längere Wege", ["Lärm", "Abgase", "längere Wege"]),
        ("噪音、污染；停车难", ["噪音", "污染", "停车难"]),
        ("The bus was late, the driver was rude.", ["The bus was late", "the driver was rude"]),
        ("Staff were kind, calm and quick.", ["Staff were kind", "Staff were calm", "Staff were quick"]),
        ("None, it just moves the traffic.", ["None", "it just moves the traffic"]),
        ("No benefit - just more fumes", ["No benefit", "just more fumes"]),
        ("No parking, more traffic and noise", ["No parking", "more traffic", "noise"]),
    ],
)
def test_a_list_has_items(sentence, expected):
    assert read(sentence) == expected


@pytest.mark.parametrize(
    ("sentence", "last"),
    [
        (
            "It will not reduce noise, fumes or the number of crashes.",
            "It will not reduce the number of crashes",
        ),
        ("No benefit to residents, shops or visitors", "No benefit to visitors"),
        ("It isn't cheap, safe or fair.", "It isn't fair"),
        ("No buses, trams or trains", "No trains"),
    ],
)
def test_no_item_is_parted_from_its_denial(sentence, last):
    assert read(sentence)[-1] == last


@pytest.mark.parametrize(
    "sentence",
    [
        "Health and safety",
        "Yes, I agree.",
        "If it rains, nobody comes.",
        "It is cheap, but slow.",
        "Cheap, clean buses",
        "Cheap, clean and quiet buses are needed.",
        "More laws, more lawsuits, are not the answer.",
        "It costs 1,500 pounds.",
        "The fumes (diesel; petrol, dust) are bad",
        "Fish &amp; chips",
        "The bus - which I take daily - is late.",
        "Nothing, except the food.",
        "Ich finde, dass es zu laut ist.",
        ";;;",
    ],
)
def test_anything_else_stays_whole(sentence):
    assert read(sentence) == [sentence]
