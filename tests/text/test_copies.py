import random

from transformers_pt.analysis.finding.cleaned import Cleaned
from transformers_pt.core.discussion import Comment, Discussion
from transformers_pt.text.copies import copies

LETTER = (
    "I urge the council to reject this plan, because it will cost local shops money and put jobs at risk."
)
TEXTS = {
    "1": f"Dear councillors, {LETTER} Yours, a resident",
    "2": LETTER,
    "10": LETTER.upper().replace(",", ""),
    "11": LETTER.replace("local", "our"),
    "12": "I urge the council to go ahead, because cleaner air would mean fewer children with asthma.",
    "13": "Yes",
    "14": "Yes",
    "15": "I do not agree with this plan at all.",
    "16": "I do not agree with this plan at all.",
}


def test_edited_letters_are_copies_of_the_commonest_wording_and_short_answers_are_not():
    assert copies(TEXTS) == {"1": "2", "10": "2", "11": "2"}


def test_the_order_of_rows_plays_no_part():
    for seed in range(5):
        assert copies(dict(random.Random(seed).sample(list(TEXTS.items()), len(TEXTS)))) == copies(TEXTS)


def test_a_campaign_in_which_every_letter_is_signed():
    rng = random.Random(0)
    own = {f"own{n}": " ".join(f"w{rng.randrange(50)}" for _ in range(30)) for n in range(300)}
    signed = {str(n): f"{LETTER} Resident {n}, house {n + 1}" for n in range(300)}
    assert copies(own | signed) == {str(n): "0" for n in range(1, 300)}


def test_nothing_to_compare():
    assert copies({}) == copies({"1": LETTER}) == {}


def test_copies_stay_kept_and_a_dropped_comment_is_no_original():
    comments = (Comment("a", LETTER, withdrawn="rejected"), Comment("b", LETTER), Comment("c", LETTER))
    intake = Cleaned.of(Discussion("d", comments=comments))
    assert (len(intake.kept), intake.copies) == (2, {"c": "b"})
