import random

import pytest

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


LONG = (
    "I support the plan to close Mill Lane to cars for 6 months. The fumes are bad for the children who walk "
    "to school there. It is fair to those who have no car, and it will increase trade in the shops."
)
GERMAN = (
    "Ich unterstütze den Plan, weil wir eine neue Brücke über den Fluss brauchen und die alte zu eng ist."
)
FRENCH = (
    "Je suis pour la fermeture de la rue aux voitures, car les enfants y respirent un air pollué le matin."
)
POLISH = "Popieram plan zamknięcia ulicy dla samochodów, bo dzieci oddychają tam brudnym powietrzem co rano."
CHINESE = "我們反對在這個社區興建焚化爐，因為它會污染空氣並且傷害孩子的健康。"


@pytest.mark.parametrize(
    ("letter", "old", "new"),
    [
        (LONG, "I support", "I do not support"),
        (LONG, "I support", "I don't support"),
        (LONG, "I support", "I no longer support"),
        (LONG, "support", "oppose"),
        (LONG, "bad", "good"),
        (LONG, "fair", "unfair"),
        (LONG, "increase", "decrease"),
        (LONG, "have no car", "have a car"),
        (LONG, "6", "9"),
        (LONG, "months", "weeks"),
        (LONG, "Mill", "Hill"),
        (LONG, "to cars", "to buses"),
        (LONG, "months", "months only if parking is free"),
        (LONG, "I support the plan to close", "Never shut"),
        (LONG, "shops.", "shops. I disagree with all of this."),
        (LONG, "shops.", "shops. Not!"),
        (LONG, "shops.", "shops. Even so, I oppose it."),
        (f"{LONG} Build a library.", "Build a library", "Plant more trees"),
        (f"{LONG} Build houses.", "Build houses", "Plant trees"),
        (f"{LONG} Option A", "Option A", "Option B"),
        (f"As a nurse I love it. {LONG}", "love", "hate"),
        (LETTER, "reject", "approve"),
        (GERMAN, "eine", "keine"),
        (GERMAN, "Plan", "Plan nicht"),
        (FRENCH, "pour", "contre"),
        (POLISH, "Popieram", "Nie popieram"),
        (CHINESE, "反對", "支持"),
        (
            "Noise rules should be made and enforced in the villages as they are in the town.",
            "Noise",
            "Parking",
        ),
    ],
)
@pytest.mark.parametrize("typed", [str, str.upper])
def test_a_letter_with_another_meaning_is_a_letter_of_its_own(letter, old, new, typed):
    letter, changed = typed(letter), typed(letter.replace(old, new))
    assert copies({"1": letter, "2": letter, "3": changed, "4": changed}) == {"2": "1", "4": "3"}


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (f"Dear Sir or Madam, {LONG}", f"Dear Cllr. Green,\n{LONG}"),
        (f"{LONG} Yours sincerely, A. Baker", f"{LONG}\nKind regards\nThe Mill Bakery, 4 Mill Lane"),
        (f"{LONG} Flat 2, 14 Elm Street", f"{LONG} Flat 9, 3 Elm Street"),
        (
            LONG,
            LONG.replace("children", "childern").replace("support", "suport").replace("the plan", "teh plan"),
        ),
        (LONG, LONG.replace("support", "strongly support").replace("It is", "It's")),
        (LONG, LONG.replace(".", ",")),
        (LONG, LONG.replace("there.", "there. My son has asthma and cannot play outside.")),
        (LONG, f"{LONG} I have lived here for thirty years and love this town."),
        (LONG, LONG.replace("there.", "there, and my son is one of them.")),
        (LONG, f"{LONG} Two cyclists were hurt there last year."),
        (f"{LONG} I have lived here for 12 years.", f"{LONG} I have lived here for 30 years."),
        (f"{LONG} I cycle to work every day.", f"{LONG} Our baby is woken by lorries."),
        (f"As a nurse, {LONG}", f"As a retired teacher, {LONG}"),
        (f"Sehr geehrte Damen und Herren, {GERMAN}", GERMAN.replace("Brücke", "Bruecke")),
        (FRENCH, f"{FRENCH} Mon fils est asthmatique."),
        (POLISH, f"Szanowni Państwo, {POLISH}"),
        (f"{POLISH} Sklep Rowerowy", f"{POLISH} Rada Osiedla"),
        (CHINESE, f"{CHINESE}我住在附近。"),
    ],
)
def test_a_greeting_a_signature_a_slip_or_a_personal_sentence_leaves_a_copy(one, other):
    assert len(copies({"1": one, "2": other})) == 1


def test_two_signed_campaigns_on_opposite_sides_stay_apart():
    letters = {"for": LONG, "against": LONG.replace("support", "oppose")}
    texts = {f"{side}{n}": f"{text} Resident {n}" for side, text in letters.items() for n in range(100)}
    assert copies(texts) == {f"{side}{n}": f"{side}0" for side in letters for n in range(1, 100)}


def test_the_senders_of_a_letter_and_of_its_negation_are_counted_apart():
    letter = "As a resident who uses the street every day I {} the plan and I urge the council to listen."
    verbs = [*["support"] * 4, *["do not support"] * 2, "oppose"]
    comments = tuple(Comment(str(n), letter.format(verb), plain=True) for n, verb in enumerate(verbs, 1))
    assert Cleaned.of(Discussion("d", comments=comments)).copies == {"2": "1", "3": "1", "4": "1", "6": "5"}
