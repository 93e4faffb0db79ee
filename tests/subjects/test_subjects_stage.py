"""The stage on the real encoder: what a subject is cannot be told with a stand-in."""

import json

import pytest
import town
from town import ANSWERS, TEXTS, discussion, members, rows

import transformers_pt as tp
from transformers_pt.models.subjects import finding, membership, space

pytestmark = pytest.mark.real_models

EXPECTED = {name: set(texts) for name, texts in ANSWERS.items() if name}


def groups(found):
    return sorted(map(sorted, found.values()))


@pytest.fixture(scope="module")
def survey():
    return rows(discussion())


def test_each_subject_holds_the_answers_written_for_it_and_no_others(survey):
    assert groups(members(tp.Subjects()(survey))) == groups(EXPECTED)


def test_subjects_come_largest_first_with_the_discussions_own_words_and_sentences(survey):
    subjects = tp.Subjects().inventory(survey)
    assert isinstance(subjects, tp.Inventory)
    for subject, word, texts in zip(
        subjects.values(), ["Traffic", "School", "Marijuana"], EXPECTED.values(), strict=True
    ):
        assert subject.label.startswith(word)
        assert set(subject.variants) <= texts


def test_the_default_pipeline_ranks_by_them(survey):
    ranking = tp.default_pipeline([discussion()], frames=tp.Subjects().inventory(survey))
    assert (
        set((ranking % 3)(survey[["qid"]].head(1).assign(qid="town||marijuana"))["text"])
        < EXPECTED["marijuana"]
    )


def test_order_ids_and_other_discussions_change_nothing(survey):
    other = discussion(TEXTS[::-1], "other")
    assert dict(tp.Subjects().inventory(rows(other))) == dict(tp.Subjects().inventory(survey))
    together = tp.Subjects()(rows(discussion(TEXTS[:7], "short"), other)).query("discussion == 'other'")
    assert list(together["subjects"])[::-1] == list(tp.Subjects()(survey)["subjects"])


def test_a_long_comment_counts_for_each_subject_by_the_sentence_that_is_about_it():
    parts = ["Traffic near my house is a nightmare.", "Marijuana should be legal."]
    text = f"> Our schools need more teachers.\n\nI have two wishes. {parts[0]} {parts[1]}"
    mentions = tp.Subjects()(rows(discussion([*TEXTS, text])))["subjects"].iloc[-1]
    assert {each.subject: text[slice(*each.span)] for each in mentions} == dict(
        zip(["traffic", "marijuana"], parts, strict=True)
    )


def test_a_word_in_another_sense_does_not_count(survey):
    subjects, text = tp.Subjects().inventory(survey), "That barber's haircuts are old school."
    assert tp.Subjects(frames=subjects)(rows(discussion([*TEXTS, text])))["subjects"].iloc[-1] == ()


@pytest.mark.parametrize(
    ("texts", "sizes"),
    [
        (TEXTS[:1], []),
        ([TEXTS[0], TEXTS[6], TEXTS[11], *TEXTS[-2:]], []),
        ([*TEXTS[11:14], TEXTS[0], TEXTS[6]], [3]),
        ([TEXTS[11]] * 30, [30]),
        (["I agree."] * 30, []),
        (["The and of", "12 34"] * 3, []),
    ],
    ids=["one", "five unrelated", "three of five", "identical", "small talk", "no words"],
)
def test_small_and_repetitive_discussions(texts, sizes):
    out = tp.Subjects()(rows(discussion(texts)))
    names = [mention.subject for own in out["subjects"] for mention in own]
    assert [names.count(name) for name in set(names)] == sizes


def test_a_name_is_a_phrase_of_the_answers():
    waiting = [
        *("The waiting times are far too long.", "Cut the waiting times, please."),
        *("I was waiting for three hours.", "Shorter waiting times would help.", "We had a long wait."),
    ]
    labels = [each.label for each in tp.Subjects().inventory(rows(discussion([*TEXTS, *waiting]))).values()]
    assert "Waiting times" in labels
    assert not any("," in label for label in labels)


def test_what_people_say_with_an_adjective_is_named_by_a_noun():
    said = [
        "Everywhere is so clean.",
        "Very clean and tidy.",
        "It is kept clean.",
        "Nice and clean, spotless.",
    ]
    labels = [each.label for each in tp.Subjects().inventory(rows(discussion([*TEXTS, *said]))).values()]
    assert "Cleanliness" in labels


def test_bare_verdicts_are_one_subject():
    verdicts = [
        "All of it was perfect.",
        "Everything was perfect.",
        "Perfect, no complaints.",
        "Very satisfied.",
    ]
    found = tp.Subjects().inventory(rows(discussion([*TEXTS, *verdicts, "I was satisfied with it all."])))
    assert [each.label for each in found.values() if set(each.variants) & set(verdicts)] == [
        "Overall satisfaction"
    ]


def test_a_users_name_heads_nothing():
    replies = [
        "Max Berger is a legend.",
        "I follow Max Berger everywhere.",
        "Max Berger for mayor.",
        "Ask Max Berger.",
    ]
    comments = rows(discussion([*TEXTS, *replies]))

    def names():
        return " ".join(each.label for each in tp.Subjects().inventory(comments).values())

    assert "Berger" in names()
    comments.loc[0, "author"] = "Max Berger"
    assert "Berger" not in names()


def test_a_form_letter_is_one_subject_and_drowns_no_other():
    letter = "Do not sell the forest to the logging company."
    found = members(tp.Subjects()(rows(discussion(TEXTS + [letter] * 200))))
    assert groups(found) == groups({**EXPECTED, "letter": {letter}})


def test_past_the_samples_every_comment_is_still_counted(survey, monkeypatch):
    monkeypatch.setattr(space, "_SAMPLE", 17)
    monkeypatch.setattr(membership, "_AT_ONCE", 3)
    monkeypatch.setattr(finding, "_COUNTED", 15)
    found = members(tp.Subjects()(survey))
    assert found["traffic"] == EXPECTED["traffic"]
    assert found == members(tp.Subjects()(survey[::-1]))


def test_a_saved_inventory_counts_the_same_and_can_be_edited(survey, tmp_path):
    path = tmp_path / "subjects.jsonl"
    tp.Subjects().save(survey, path)
    assert list(tp.Subjects(frames=tp.inventory(path))(survey)["subjects"]) == list(
        tp.Subjects()(survey)["subjects"]
    )
    traffic, *_ = map(json.loads, path.read_text().splitlines())
    edited = [
        traffic | {"frame": "roads", "label": "Getting about"},
        {"frame": "bees", "words": ["beekeeping"]},
    ]
    path.write_text("\n".join(map(json.dumps, edited)))
    found = members(tp.Subjects(frames=tp.inventory(path))(survey))
    assert found == {"roads": EXPECTED["traffic"], "bees": {town.TEXTS[-1]}}


def test_what_cannot_be_saved_is_refused(survey, tmp_path):
    with pytest.raises(tp.FramesError, match="no subjects"):
        tp.Subjects().save(survey[:1], tmp_path / "none.jsonl")
    with pytest.raises(tp.FramesError, match="2 discussions"):
        tp.Subjects().save(rows(discussion(), discussion(name="other")), tmp_path / "none.jsonl")
    assert not list(tmp_path.iterdir())
