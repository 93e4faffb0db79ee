"""The rules of matching and of finding points, with a model whose answers are set by hand."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np

from transformers_pt.models.clustering import key_points
from transformers_pt.models.clustering.key_points import Finder
from transformers_pt.models.clustering.matching import Corpus, Matcher
from transformers_pt.models.vectors import unit

X, Y = [1.0, 0], [0, 1.0]


def matcher(texts, vectors, odds, *, alone=0.9, whole=(), sides=None):
    """`odds` are by pair or by sentence. Any other match is sure."""
    voices = [frozenset([text]) for text in texts]
    sides = np.array(sides or [0] * len(texts))
    corpus = Corpus(texts, unit(np.array(vectors, float)), sides, voices, frozenset(whole))
    model = SimpleNamespace(
        matches=lambda pairs: np.array([odds.get(pair, odds.get(pair[0], 5)) for pair in pairs]),
        headlines=lambda sentences, _: np.full(len(sentences), alone),
    )
    return Matcher(corpus, model, 0.5, 6)


def given(search, points, sides=None):
    found = search.given(list(points), np.array(list(points.values())), sides or [0] * len(points))
    return [sorted(search.corpus.texts[at] for at in members) for members in found]


def test_of_two_equal_matches_only_the_near_one_is_a_member():
    assert given(matcher(["near", "far"], [X, Y], {"near": 1, "far": 1}), {"point": X}) == [["near"]]


def test_nearness_alone_makes_no_member():
    assert given(matcher(["denial"], [X], {"denial": -5}), {"point": X}) == [[]]


def test_a_doubtful_sentence_joins_if_it_is_near_the_other_members():
    def joins(members):
        search = matcher([*"abc", "doubtful"], [members] * 3 + [Y], {"doubtful": 2})
        return "doubtful" in given(search, {"point": X})[0]

    assert joins([0.6, 0.8]) and not joins(X)


def test_a_sentence_makes_two_given_points_only_if_neither_fits_much_worse():
    search = matcher(["both", "one"], [[1, 1]] * 2, {("one", "second"): -1})
    assert given(search, {"first": X, "second": Y}) == [["both", "one"], ["both"]]


def test_a_comment_on_the_other_side_is_no_member():
    search = matcher(["pro", "con", "unclear"], [X] * 3, {}, sides=[1, -1, 0])
    assert given(search, {"point": X}, [1]) == [["pro", "unclear"]]


def test_a_side_helps_a_doubtful_member_less_where_chatter_has_one_too():
    search = matcher(["doubtful"], [Y], {"doubtful": 3}, sides=[1])
    assert given(search, {"point": X}, [1]) == [["doubtful"]]
    search.corpus = replace(search.corpus, on_claim=0.2)
    assert given(search, {"point": X}, [1]) == [[]]


def points(texts, vectors, odds, **options):
    found = Finder(matcher(texts, vectors, odds, **options), "Buses").points()
    return {texts[point.headline]: sorted(texts[at] for at in point.members) for point in found}


def headlines(texts, **options):
    return list(points(texts, [X] * len(texts), {}, **options))


FARES = ["Fares cost plenty.", "Tickets are priced high.", "Prices keep rising."]
DELAYS = ["Drivers arrive late.", "Timetables mean nothing."]


def test_a_vague_headline_does_not_swallow_another_group():
    found = points(FARES + DELAYS, [X] * 3 + [[0.15, 1]] * 2, {})
    assert sorted(found.values()) == [sorted(DELAYS), sorted(FARES)]


def test_a_neighbour_that_the_model_rejects_is_in_no_point():
    assert points(FARES, [X] * 3, {FARES[2]: -5}) == {FARES[0]: sorted(FARES[:2])}


def test_two_groups_merge_only_if_each_headline_restates_the_other(monkeypatch):
    monkeypatch.setattr(key_points, "_LINKED", 0.9)
    monkeypatch.setattr(key_points, "_LINKED_AGAIN", 0.9)
    texts, vectors = FARES + DELAYS, [X] * 3 + [[1, 1]] * 2
    assert len(points(texts, vectors, {})) == 1
    assert len(points(texts, vectors, {(one, other): -3 for one in FARES for other in DELAYS})) == 2


def test_one_text_does_not_head_a_point_on_each_side():
    search = matcher([FARES[0], "They do."] * 2, [X] * 4, {}, sides=[1, 1, -1, -1])
    assert len(Finder(search, "Buses").points()) == 1


def test_sentences_outside_the_grouped_sample_are_still_counted(monkeypatch):
    monkeypatch.setattr(key_points, "_GROUPED", 5)
    texts = [f"Fares cost {number} pounds." for number in range(50)]
    assert list(points(texts, [X] * 50, {}).values()) == [sorted(texts)]


def test_a_sentence_that_leans_on_another_heads_a_point_last_or_never():
    never, last, plain = "They cost far too much.", "But fares cost too much.", "Fares cost too much."
    assert headlines([never, last, plain]) == [plain]
    assert headlines([never, last]) == [last]
    assert headlines([never, "Those cost too much."]) == []
    assert headlines(["Yes, I agree.", "I agree, yes, about buses."]) == []


def test_small_talk_heads_no_point():
    search = matcher(["Exactly my whole point.", "Precisely my own point."], [X] * 2, {})
    assert Finder(search, "Buses").points() and not Finder(search, "Buses", {0, 1}).points()


def test_a_whole_answer_heads_a_point_more_readily_than_part_of_one():
    texts = ["Too expensive for taxpayers.", "Costs taxpayers plenty."]
    assert headlines(texts, alone=0.2) == []
    assert headlines(texts, alone=0.2, whole=[1]) == texts[1:]
