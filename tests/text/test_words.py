from hypothesis import given, strategies

from transformers_pt.text.words import has_words, words


@given(strategies.text(strategies.characters(codec="ascii")))
def test_ascii_text_is_cut_as_any_other_is(text):
    assert [*words(text), "é"] == words(f"{text} é")


@given(strategies.text())
def test_has_words_agrees_with_words(text):
    assert has_words(text) == bool(words(text))
