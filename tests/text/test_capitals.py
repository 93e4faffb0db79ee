from pathlib import Path

import pandas as pd
import pytest

import transformers_pt as tp
from transformers_pt.text.capitals import caseless
from transformers_pt.text.cleaning import drop_reason
from transformers_pt.text.sentences import own_sentences

SURVEY = pd.read_csv(Path(__file__).parents[2] / "docs" / "survey.csv")["Your view"].tolist()
GERMAN = [
    "Die Abgase in der Straße machen unsere Kinder krank.",
    "Ohne Autos wäre die Luft für Kinder viel sauberer.",
    "Die Geschäfte verlieren ohne Parkplätze ihre Kunden.",
    "Viele Läden müssten schließen, weil die Kunden wegbleiben.",
    "Das ist eine Verschwendung von Steuergeld.",
    "Ich bin dafür, denn Fußgänger wären sicherer.",
]


@pytest.mark.parametrize("typed", [str, str.upper, str.lower, str.title])
def test_the_models_read_one_form(typed):
    text = "No! I'm told the NHS, i.e. Dr Große, agrees... so do I"
    assert caseless(typed(text)) == "No! I'm told the nhs, i.e. dr grosse, agrees... so do I"


@pytest.mark.parametrize(
    "text",
    [
        "He said no. It is too far... and too dear, e.g. for us. Why?",
        "We should keep all of the buses and the\nparking in the centre",
    ],
)
def test_capitals_are_cut_into_the_same_sentences(text):
    assert list(own_sentences(text.upper())) == list(own_sentences(text))


def test_a_view_in_capitals_beside_an_attachment_is_kept():
    assert drop_reason("SEE MY ATTACHED LETTER. TRAFFIC IS TERRIBLE HERE.", None, None, True) is None


def analysis(texts, title, **options):
    report = tp.map_arguments(pd.DataFrame({"text": texts}), title=title, **options)
    (found,) = report
    assert all(any(point.text in text for text in texts) for point in found.points)  # quoted as typed
    return (
        [(label.stance, label.frames, label.points) for label in found.labels],
        [point.text.casefold() for point in found.points],
        [(each.subject.label.casefold(), set(each.members)) for each in found.subjects],
    )


@pytest.mark.real_models
@pytest.mark.parametrize(
    ("texts", "title", "language"),
    [(SURVEY, "Close the High Street to cars", "en"), (GERMAN, "Die Straße soll autofrei werden", "de")],
)
def test_a_survey_in_capitals_has_the_same_map(texts, title, language):
    usual = analysis(texts, title, language=language)
    some = [text.upper() if at % 3 else text for at, text in enumerate(texts)]
    assert analysis(some, title, language=language) == usual
    assert analysis([text.upper() for text in texts], title.upper(), language=language) == usual
