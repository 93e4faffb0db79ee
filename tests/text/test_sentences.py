import pytest
from hypothesis import given
from hypothesis import strategies as st

from transformers_pt.text.claims import claim
from transformers_pt.text.sentences import own_sentences
from transformers_pt.text.words import stems


def sentences(text):
    return list(own_sentences(text).values())


@pytest.mark.parametrize(
    "expected",
    [
        ["It costs $3.50, e.g. in the U.S. today.", 'Is that "fair?"', "No"],
        ["1. Cost matters...", "So does time!"],
        ["Smith et al. found that rents, etc. cost more.", "Ask Sen. Warren (p. 3) about it."],
        ["Tax the rich, eg. landlords.", "it is only fair.", "😀 Really."],
        [],
    ],
)
@pytest.mark.parametrize("between", [" ", "\n", "\r\n", "\n\n", "<br>", "<br/><BR />", "</p><p>"])
def test_sentences(expected, between):
    assert sentences(between.join(expected)) == expected


@pytest.mark.parametrize(
    "wrapped",
    [
        "Having read the plan I think that it will\ncost the shops money and that many\njobs will go.",
        "The council has been told many times that\nMarket Street cannot take the traffic.",
        "Closing the street will cost the shops money and\r\nnobody has asked them",
        "This was first shown in a study by Smith et al.\nand nobody has refuted it.",
        "I think\nthat it is wrong.",
    ],
)
def test_a_hard_wrap_does_not_end_a_sentence(wrapped):
    assert own_sentences(wrapped) == {(0, len(wrapped)): " ".join(wrapped.split())}


@pytest.mark.parametrize(
    "text",
    [
        "more buses\nlower fares",
        "I would like more buses in the evening\nLower fares would help everyone in town",
        "- buses that run late into the evening\n- fares that everyone can afford.",
        "What I would like the council to do:\nrun more buses.",
        "# A heading that is long enough to wrap\nand the text below it.",
    ],
)
def test_a_list_or_heading_is_cut_at_its_lines(text):
    assert len(sentences(text)) == 2


def test_markup_and_addresses_are_not_cut_apart():
    text = "> Not mine.\n\nIt is **wrong.** See https://example.org/a.Html?b=1 for more."
    assert [text[a:b] for a, b in own_sentences(text)] == [
        "It is **wrong.**",
        "See https://example.org/a.Html?b=1 for more.",
    ]


@given(st.text('ab A.!?\n\r>*<br>"(é😀1', max_size=60))
def test_spans_are_in_order_and_never_overlap(text):
    edges = [edge for span in own_sentences(text) for edge in span]
    assert edges == sorted(edges)
    assert all(0 <= edge <= len(text) for edge in edges)


def test_stems_join_the_forms_of_a_word_and_keep_other_words_apart():
    assert stems("the taxes") == stems("a tax")
    assert stems("police") != stems("policy") == stems("policies")


@pytest.mark.parametrize("title", ["CMV: Tea is best", "[cmv] Tea is best\nThe post.", "Tea is best - CMV"])
def test_a_claim_is_the_title_without_its_tag(title):
    assert claim(title) == "Tea is best"


@pytest.mark.parametrize("space", "\xa0\u202f\u2009\u3000\x85\u2028")
@pytest.mark.parametrize("language", ["en", "fr", "zh"])
def test_a_capital_and_an_unusual_space_before_a_stop(space, language):
    first, second = f"I prefer plan B{space}.", f"It costs{space}less."
    text = f"{first} {second}"
    plain = text.replace(space, " ")
    assert own_sentences(text, language) == own_sentences(plain, language)
    assert " ".join(text[start:end] for start, end in own_sentences(text, language)) == text
