"""Lists, "None" and a user's own points, as `map_arguments` gives them."""

import pandas as pd
import pytest

import transformers_pt as tp

pytestmark = pytest.mark.real_models

NONE = ["None", "none", "None", "Nothing at all", "There are no benefits.", "None, it is a waste of money"]
BENEFITS = [*NONE, "n/a", "No comment", "No traffic", "Cleaner air", "The air is cleaner.", "Quiet streets"]
DRAWBACKS = [
    "Traffic displacement; longer journeys",
    "- Displaced traffic\n- Longer journey times",
    "Noise, longer journeys and displaced traffic",
    "Mill Road is much busier now.",
    "There is far more traffic on mill rd.",
    "Oak Avenue is much busier now.",
    "The main road is much busier now.",
]


def made(question, answers, **options):
    """By each point, the positions of the answers that make it."""
    table = pd.DataFrame({question: answers})
    (found,) = tp.map_arguments(table, title=question, columns={"text": question}, **options)
    place = {label.comment.id: label.comment.row for label in found.labels}
    return {point.text: {place[each.comment.id] for each in point.sentences} for point in found.points}


def given(*points, **columns):
    return {"points": pd.DataFrame({"point": points, **columns})}


def test_none_is_a_point_and_no_comment_is_not():
    question = "What is the main benefit of the scheme?"
    found = made(question, BENEFITS)
    assert next(iter(found.items())) == ("None", set(range(6)))
    assert not set().union(*found.values()) & {6, 7}
    counted = made(question, BENEFITS, **given("There is no benefit.", "The streets are quieter."))
    assert counted["There is no benefit."] == set(range(6))
    assert 11 in counted["The streets are quieter."] and not counted["The streets are quieter."] & set(
        range(6)
    )


def test_each_item_of_a_list_makes_a_point():
    found = made("What are the drawbacks?", [*DRAWBACKS[:3], "It costs too much.", "No parking"])
    for word in ("displace", "journey"):
        assert any(word in text.lower() and own >= {0, 1, 2} for text, own in found.items()), found


def test_a_points_name_is_matched():
    assert made("What are the drawbacks?", DRAWBACKS, **given("Mill Road is busier.")) == {
        "Mill Road is busier.": {3, 4}
    }


def test_a_points_matches_do_not_depend_on_the_other_points(tmp_path):
    def matches(*points):
        path = tmp_path / f"{len(points)}.frames"
        made("What are the drawbacks?", DRAWBACKS, analysis=path, **given(*points))
        (found,) = tp.Analysis(path).findings
        (key,) = (code.key for code in found.codes if code.label == "There is more traffic.")
        return found.matches[key], found.entries[key]

    alone = matches("There is more traffic.")
    assert alone[0] and alone == matches(
        "Traffic is displaced.", "There is more traffic.", "Roads are busier."
    )


def test_an_example_shows_what_a_label_means():
    label = "Knock-on effects."
    assert not made("What are the drawbacks?", DRAWBACKS, **given(label))[label] >= {5, 6}
    taught = given(label, examples=["Other roads have become busier."])
    assert made("What are the drawbacks?", DRAWBACKS, **taught)[label] >= {5, 6}
