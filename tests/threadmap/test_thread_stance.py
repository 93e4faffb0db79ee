from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from measurements.measures.points import stance_scores

from transformers_pt.core.discussion import Comment, Discussion
from transformers_pt.core.ranking import make_topics
from transformers_pt.models.points_model import PointsModel
from transformers_pt.models.reply_tree import ChangeMyView, is_change_my_view, stated, with_authors
from transformers_pt.stages.comments import Comments
from transformers_pt.stages.maps.comment_stance import CommentStance
from transformers_pt.text.claims import is_yes_or_no

TEXT = "Free buses cost too much."
UNSURE = "Maybe free buses would be used by the people who now drive into town, and maybe by others."


def thread(*comments, title="CMV: Buses should be free", **known):
    return Discussion("p", title, comments=comments, **known)


def said(id, parent=None, author=None, text=UNSURE, **known):
    return Comment(id, text, parent, author, **known)


def read(discussion, query="Buses should be free"):
    topics = make_topics([discussion.id], ["map"]).assign(query=query)
    return (Comments([discussion]) >> CommentStance([discussion]))(topics).set_index("docno")


def stances(discussion, **options):
    return read(discussion, **options)["stance"].to_dict()


def test_a_chain_of_strangers_follows_the_chain_rule():
    found = ChangeMyView().p_pro(thread(said("a"), said("b", "a"), said("c", "b")))
    # b = 0.95 * 0.9 + 0.05 * 0.1, and c = 0.14 * 0.9 + 0.86 * 0.1
    assert found == pytest.approx({"a": 0.05, "b": 0.86, "c": 0.212})


def test_the_poster_is_pro_at_any_depth_and_a_reply_to_oneself_keeps_its_side():
    comments = [said("a", None, "u1"), said("b", "a", "u1"), said("c", None, "op"), said("d", "b", "op")]
    assert stances(thread(*comments, author="op")) == {"a": "con", "b": "con", "c": "pro", "d": "pro"}


def test_an_orphan_is_not_top_level_but_its_author_can_place_it():
    comments = [
        said("a", None, "u1"),
        said("b", None, "u1"),
        said("c", "lost", "u1"),
        said("d", "gone", "u2"),
    ]
    assert stances(thread(*comments)) == {"a": "con", "b": "con", "c": "con", "d": "pro"}  # d by its text


@pytest.mark.parametrize("opening", ["Δ for that.", "You're absolutely right.", "I agree, and it is slow."])
def test_the_text_places_a_comment_that_concedes(opening):
    concedes = said("b", "a", text=f"{opening} Buses should not be free.")
    assert stances(thread(said("a"), concedes)) == {"a": "con", "b": "con"}


def test_a_reply_that_says_nothing_on_the_claim_takes_no_side():
    comments = [said("a"), said("b", "a", text="My cat sleeps."), said("c", "b")]
    assert stances(thread(*comments)) == {"a": "con", "b": "none", "c": "con"}


def test_a_deleted_comment_still_counts_as_a_step():
    assert stances(thread(said("a", text="[deleted]"), said("b", "a")))["b"] == "pro"


def test_the_rule_needs_change_my_view_and_a_tree():
    tree, flat = (said("a"), said("b", "a")), tuple(said(str(number)) for number in range(30))
    assert is_change_my_view(thread(*tree))
    assert is_change_my_view(thread(*tree, title="Buses", community="changemyview"))
    assert is_change_my_view(thread(said("a"), community="changemyview"))
    assert not is_change_my_view(thread(*tree, title="Buses should be free", community="transit"))
    assert not is_change_my_view(thread(*flat, community="changemyview"))
    assert not is_change_my_view(thread(*flat[:3]))


def test_stated_stances_compose_and_stop_at_a_gap():
    steps = [
        ("a", None, "con"),
        ("b", "a", "con"),
        ("c", "a", "pro"),
        ("d", "b", "con"),
        ("e", "lost", "pro"),
    ]
    discussion = thread(*(said(id, parent, stance=stance) for id, parent, stance in steps))
    assert stances(discussion) == {"a": "con", "b": "pro", "c": "con", "d": "con", "e": "unclear"}


def test_chains_thousands_deep():
    chain = [said(str(n), str(n - 1) if n else None, f"u{n % 2}") for n in range(5000)]
    assert ChangeMyView().p_pro(thread(*chain))["4999"] > 0.9
    assert stated(thread(*(replace(comment, stance="con") for comment in chain)))["4999"] == 1


def elsewhere(*comments):
    return thread(*comments, title="Buses should be free")


def test_elsewhere_the_text_tells_no_side_from_cannot_tell():
    texts = {
        "pro": TEXT,
        "con": "Buses should not be free.",
        "none": "My cat sleeps.",
        "unclear": "Maybe free.",
    }
    assert stances(elsewhere(*(said(name, text=text) for name, text in texts.items()))) == {
        n: n for n in texts
    }


def test_a_moderator_who_argues_both_sides_is_not_pulled_to_one():
    seeds = np.array([0.95] * 9 + [0.1] * 3 + [0.4])
    assert with_authors(seeds, ["moderator"] * 13) == pytest.approx(seeds)
    assert with_authors(np.delete(seeds, [9, 10]), ["partisan"] * 11)[-1] > 0.65


def test_an_authors_other_comments_count_and_nobody_elses_do():
    unsure = said("x", author="u1", text="Maybe free.")
    alone = read(elsewhere(unsure))["p_pro"]["x"]
    crowd = [said(str(n), author=f"other{n}") for n in range(20)]
    assert read(elsewhere(unsure, *crowd))["p_pro"]["x"] == pytest.approx(alone)
    assert stances(elsewhere(unsure, said("a", None, "u1", TEXT), said("b", None, "u1", TEXT)))["x"] == "pro"
    anonymous = [replace(unsure, author="Anonymous"), said("a", author="Anonymous")]
    assert read(elsewhere(*anonymous))["p_pro"]["x"] == pytest.approx(alone)


def test_a_reply_is_read_with_its_parent(monkeypatch):
    asked, answer = [], PointsModel.stances
    monkeypatch.setattr(
        PointsModel, "stances", lambda model, pairs: asked.extend(pairs) or answer(model, pairs)
    )
    stances(elsewhere(said("a", text=TEXT), said("b", "a", text="I agree.")))
    assert sorted(TEXT in text and "I agree." in text for text, _ in asked) == [False, True]


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("Should buses be free?", True),
        ("Fares rose again. Do you support free buses? Why or why not?", True),
        ("Should people who drive pay more?", True),
        ("When fares rise, should the council step in?", True),
        ("What should the council do about buses?", False),
        ("How, if at all, should fares change?", False),
        ("In your view, why do fares rise?", False),
        ("Do you have any other comments?", False),
        ("Is there anything else you would like to tell us?", False),
        ("Buses should be free", None),
        ("Free buses?", None),
    ],
)
def test_a_yes_or_no_question_is_a_claim_and_an_open_one_is_not(title, expected):
    assert is_yes_or_no(title) is expected


def test_no_claim_no_stance():
    assert stances(thread(said("a"), said("b", "a")), query="") == {"a": "unclear", "b": "unclear"}


def test_accuracy_is_over_the_sided_comments_that_get_a_stance():
    labelled, given = "pro pro con con none none", "pro con con unclear pro unclear"
    rows = pd.DataFrame({"discussion": "p", "stance": labelled.split() * 3, "given": given.split() * 3})
    expected = {"comments": 12, "accuracy": 2 / 3, "coverage": 3 / 4, "share error": 0, "no side": 1 / 2}
    assert stance_scores(rows) == pytest.approx(expected)
    assert stance_scores(rows.assign(given="pro"))["share error"] == 0.5


def surveyed(monkeypatch, sides):
    """The stances of the texts of `sides`, from a model that knows them, and how many of them it read."""
    truth, asked = {text.lower(): side for text, side in sides}, []

    def answers(_, pairs):
        asked.extend(pairs)
        return np.array(
            [[0.9, 0.05, 0.05] if truth[x.lower()] == "pro" else [0.05, 0.9, 0.05] for x, _ in pairs]
        )

    monkeypatch.setattr(PointsModel, "stances", answers)
    comments = (said(str(n), text=text) for n, (text, _) in enumerate(sides))
    return list(stances(thread(*comments, title="Buses should be free")).values()), set(asked)


PLAIN_SIDES = [(f"Taxes cost money {n}", "con") for n in range(300)] + [
    (f"Judges read the law {n}", "pro") for n in range(100)
]


def test_the_model_reads_a_part_of_a_survey_whose_sides_show_in_its_words(monkeypatch):
    found, asked = surveyed(monkeypatch, PLAIN_SIDES)
    assert (found, len(asked) < 250) == ([side for _, side in PLAIN_SIDES], True)
    assert surveyed(monkeypatch, PLAIN_SIDES[::-1]) == (found[::-1], asked)


def test_the_model_reads_nearly_all_of_a_survey_whose_sides_do_not(monkeypatch):
    sides = [(text, "pro" if n % 5 == 0 else "con") for n, (text, _) in enumerate(PLAIN_SIDES)]
    found, _ = surveyed(monkeypatch, sides)
    assert sum(given != side for given, (_, side) in zip(found, sides, strict=True)) <= 0.02 * len(sides)


def test_a_form_letter_is_never_left_to_the_learner(monkeypatch):
    letters = [(f"Taxes cost money {n}", "pro") for n in (300, 301, 302)] * 2
    assert surveyed(monkeypatch, PLAIN_SIDES + letters)[0][-6:] == ["pro"] * 6
