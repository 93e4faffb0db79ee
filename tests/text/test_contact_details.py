import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from transformers_pt.text.contact_details import Masking, masked

MASKED = {
    "e-mail address": [
        "Write to <resident1@example.org>.",
        "Write to <First.Last+town@mail.example.co.uk>, please",
        "<o'neill@example.ie>",
        r"It is <first\_last@example.org>",
        "Use <resident (at) example (dot) org> or",
        "Use <resident at example dot org> or",
        "Use <resident @ example.org> or",
        "请写信给<resident@example.cn>谢谢",
        "[Write](<mailto:resident@example.org>)",
    ],
    "phone number": [
        "Ring me on <07700 900123> or write.",
        "Mine is <07700900123>.",
        "Try <+44 (0)20 7946 0123> after six",
        "Try <(020) 7946 0123>.",
        "Try <01632\xa0960123>.",
        "Mine is <(202) 555-0143>.",
        "Mine is <555-555-0143>.",
        "Mine is <2025550143>.",
        "Call me on <960123>.",
        "Tel: <555-0143>",
        "Erreichbar unter <030/23125 123>.",
        "Au <01 99 00 12 34> le soir",
        "Au <01.99.00.12.34> le soir",
        "Es el <612 345 678>.",
        "我的是<13812345678>谢谢",
        "Either <07700 900123> or <07700 900456>",
        "Either <07700 900123> / <07700 900456>",
    ],
    "address": [
        "I live at <14 Example Road>, near the school.",
        "We are <Flat 2, 14b Upper Example Street>.",
        "Outside <221 St. Example's Close> it floods",
        "i live at <14 example road> and it is loud",
        "I LIVE AT <14 EXAMPLE ROAD> AND IT IS LOUD",
        "My house, <7 Example lane>, shakes.",
        "We run <1200 W 42nd St> ourselves",
        "I live at <2014 Example Avenue>.",
        "I live at <3 The Crescent>.",
        "<12-14 Example Way> has no ramp",
        "Ich wohne in der <Beispielstraße 14a> und",
        "Ich wohne <Berliner Str. 5> und",
        "J'habite au <14 rue de l'Exemple> depuis",
        "Vivo en la <calle del Ejemplo, 14> y",
        "I live at <45 Exampleway> and",
        "By <14 Example Road>-the worst",
        "J'habite au <14 rue du bel exemple>.",
        "Write to <PO Box 123>.",
    ],
    "postcode": [
        "We are in <ZZ9 9ZZ>.",
        "we are in <zz99zz> too",
        "At <ZZ1A 1AA>, yes",
        "At <K1A 0B1>, yes",
        "In Exampleton, KY <42101>.",
        "In Exampleton, Kentucky <42101>.",
        "In <1012 AB> Amsterdam",
        "My zip code is <42101>.",
        "Wir wohnen in <22765> Hamburg.",
    ],
}
UNTOUCHED = [
    "It cost £1,250,000, or 100 000 000 over 2019-2024, and 650.000.000 in all.",
    "Closed on 01/02/2024 and 2024-02-01 from 0800-0930, or 08.00-09.30 15.00-16.30.",
    "At [381360.908047] from 172.30.254.10, ffff88060796123456 was 0000000000014440 in 2013 13200 times.",
    "Call 999 or 101. The ratio is 0.123456789.",
    "A 20 mph road, a 2 lane road, a 10 minute drive and a 2 way street.",
    "Example Road is busier, like the A40 Western Avenue and the M1 2nd exit.",
    "In 2019 Example Street was closed. All 9 Supreme Court justices agreed.",
    "There are 3 on my street, and 20 people walk there.",
    "See https://example.org/status/07700900123/zz99zz and @name@example.social.",
    "Meet @ 5.30 at example.org, as I said at the start.",
    "Die Straße ist auf der Hauptstraße 30 km/h schnell, mit 50000 Menschen.",
]


@pytest.mark.parametrize(("kind", "text"), [(kind, text) for kind, texts in MASKED.items() for text in texts])
def test_a_detail_gives_way_to_its_label(kind, text):
    parts = text.replace(">", "<").split("<")
    assert masked("".join(parts)) == "".join(f"[{kind}]" if at % 2 else x for at, x in enumerate(parts))


def test_a_whole_address_loses_its_street_and_its_code():
    assert masked("At 14 Example Road, ZZ9 9ZZ.") == "At [address], [postcode]."
    assert masked("Beispielweg 3, 22765 Hamburg") == "[address], [postcode] Hamburg"
    assert masked("Am Beispiel 3, 22765 Hamburg") == "[address], [postcode] Hamburg"
    assert masked("14 example close zz9 9zz") == "[address] [postcode]"


@pytest.mark.parametrize("text", UNTOUCHED)
def test_figures_dates_and_streets_stay(text):
    assert masked(text) == text


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.sampled_from(["Word", "ZZ9 9ZZ", "a@example.org", "07700 900123"]), min_size=1), st.data())
def test_a_span_keeps_its_words(words, data):
    first = data.draw(st.integers(0, len(words) - 1))
    last = data.draw(st.integers(first + 1, len(words)))
    text, part = "; ".join(words), "; ".join(words[first:last])
    start = sum(len(word) + 2 for word in words[:first])
    masking = Masking(text)
    assert masking.text[slice(*masking.span((start, start + len(part))))] == masked(part)


def test_a_span_that_ends_inside_a_detail_takes_its_whole_label():
    masking = Masking("At 1 St. Example Road now")
    assert masking.text[slice(*masking.span((0, 8)))] == "At [address]"
    assert masking.text[slice(*masking.span((9, 25)))] == "[address] now"
