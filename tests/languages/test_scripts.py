"""Rules about words and sentences, on text that is not English or has no spaces."""

import pytest

from transformers_pt.text.claims import is_yes_or_no
from transformers_pt.text.copies import copies
from transformers_pt.text.non_opinions import non_answer, says_none
from transformers_pt.text.sentences import own_sentences
from transformers_pt.text.terms import Terms
from transformers_pt.text.words import identifier, opening, stems, word_count, words


@pytest.mark.parametrize(
    ("language", "sentences", "gap"),
    [
        ("zh", ["我同意。", "但是太貴了！", "為什麼?", "他說「不行。」", "真的"], ""),
        ("ja", ["高すぎます。", "バスを増やしてください。"], ""),
        ("de", ["Am 3. Mai kam z.B. kein Bus.", "Das sind ca. 5 km."], " "),
    ],
)
def test_sentences(language, sentences, gap):
    text = gap.join(sentences)
    found = own_sentences(text, language)
    assert list(found.values()) == [text[start:end] for start, end in found] == sentences


def test_a_run_on_sentence_without_spaces_is_cut_at_a_comma():
    text = "這條路每天都塞車，" * 60
    pieces = list(own_sentences(text, "zh").values())
    assert "".join(pieces) == text
    assert all(len(piece) <= 181 and piece.endswith("，") for piece in pieces)


def test_words():
    assert words("किसानों की मदद") == ["किसानों", "की", "मदद"]
    assert word_count("我覺得 Uber 應該向政府納稅") == 7  # 我 覺得 Uber 應該 向 政府 納稅
    assert identifier("計程車 司機") == "計程車_司機"
    assert 20 < len(opening("這條路每天都塞車" * 50, 16)) < 32


def test_stems_find_a_word_in_another_form():
    assert stems("Parkplätze", "de") == stems("Parkplatz", "de")
    assert set(stems("保險")) < set(stems("司機應該買保險才對"))


def test_a_subject_is_not_named_by_function_words_of_any_of_the_languages():
    assert Terms("de", "fr").of("Wir sollten pour les Radwege") == Terms("de").of("Radweg")


def test_a_chinese_subject_is_named_by_whole_words():
    assert Terms("zh").of("我觉得Uber的出租车司机应该买保险") == {"uber", "出租车", "司机", "保险"}


def test_an_edited_form_letter_without_spaces_is_a_copy():
    letter = "我們強烈反對在這個社區興建焚化爐因為它會污染空氣並且傷害孩子的健康"
    texts = {"a": letter, "b": letter.replace("強烈", "堅決") + "謝謝", "c": "我完全不同意這個提案的內容"}
    assert copies(texts | {"d": texts["c"]}) == {"b": "a"}


@pytest.mark.parametrize(
    "text", ["Keine Ahnung.", "Rien à signaler", "Não sei", "Non lo so", "沒有意見", "特になし"]
)
def test_non_answers(text):
    assert non_answer(text) == "non-answer" or says_none(text)


@pytest.mark.parametrize("text", ["Nein", "Keine Autos", "Non", "不同意", "沒有停車位", "Nada de coches"])
def test_answers(text):
    assert non_answer(text) is None


@pytest.mark.parametrize(
    ("language", "title", "expected"),
    [
        ("de", "Was soll mit dem Platz geschehen?", False),
        ("de", "Soll die Straße gesperrt werden?", True),
        ("de", "Haben Sie weitere Anmerkungen?", False),
        ("de", "Wenn Sie wählen könnten, was würden Sie ändern?", None),
        ("fr", "Qu'en pensez-vous ?", False),
        ("fr", "Faut-il fermer la rue ?", True),
        ("es", "¿Por qué usa el coche?", False),
        ("es", "¿Está a favor de cerrar la calle?", True),
        ("it", "Come migliorare il quartiere?", False),
        ("zh", "您認為應該如何改善交通？", False),
        ("zh", "應不應該開放自用車載客？", True),
        ("de", "Die Straße sperren", None),
        ("fi", "Mitä mieltä olet?", None),
    ],
)
def test_questions(language, title, expected):
    assert is_yes_or_no(title, language) is expected
