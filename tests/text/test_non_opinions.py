import pytest

from transformers_pt.text.cleaning import drop_reason
from transformers_pt.text.non_opinions import non_answer
from transformers_pt.text.overwritten import is_overwritten


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("No comment at this stage", "non-answer"),
        ("N/A - no comment", "non-answer"),
        ("Weiß nicht", "non-answer"),
        ("See PDF", "only an attachment"),
        ("See attached file(s)\n\nA. Writer\nPresident", "only an attachment"),
        ("Please see the attached comments on Docket No. 12.", "only an attachment"),
        ("Nothing works", None),
        ("I find the attached garage ugly", None),
        ("Please consider an enclosed dog park", None),
        ("Letter boxes get attached to walls", None),
        ("See attached.\nStop The Tower", None),
    ],
)
def test_what_stands_in_for_an_answer(text, reason):
    assert non_answer(text) == reason


@pytest.mark.parametrize(
    ("text", "overwritten"),
    [
        ("oak lamp tide This post was mass deleted and anonymized with Redact", True),
        ("[Comment removed by user using Power Delete Suite]", True),
        ('All I see is "This post was mass deleted and anonymized with Redact"', False),
    ],
)
def test_a_tools_signature(text, overwritten):
    assert is_overwritten(text) == overwritten


@pytest.mark.parametrize("text", ["Did not answer", "Didn't respond.", "Participant declined to answer"])
def test_an_exports_note_of_a_blank_is_no_answer(text):
    assert drop_reason(text, None, None, True) == "non-answer"
    assert drop_reason(f"{text} my calls", None, None, True) is None
