"""The rules of matching and of finding points, with a model whose answers are set by hand."""

from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

from transformers_pt.models.clustering import key_points
from transformers_pt.models.clustering.corpus import Corpus
from transformers_pt.models.clustering.key_points import Finder
from transformers_pt.models.clustering.matching import Effort, Matcher, Sought
from transformers_pt.models.vectors import unit
from transformers_pt.stages.maps.argument_sentences import ArgumentSentences
from transformers_pt.stages.maps.corpus_rows import CorpusRows
from transformers_pt.text.fragments import Question

X, Y = [1.0, 0], [0, 1.0]


def matcher(texts, vectors, odds, *, alone=0.9, sides=None, title="Buses", voices=None):
    """`odds` are by pair or by sentence. Any other match is sure. `model.asked` lists the pairs."""
    voices = voices or [{text} for text in texts]
    sides = np.array(sides or [0] * len(texts))
    corpus = Corpus(texts, unit(np.array(vectors, float)), sides, voices, title, Question(title))

    def matches(pairs):
        model.asked += pairs
        return np.array([odds.get(pair, odds.get(pair[0], 5)) for pair in pairs])

    model = SimpleNamespace(matches=matches, headlines=lambda own, _: np.full(len(own), alone), asked=[])
    return Matcher(corpus, model, Effort(8, 2, 40))


def given(search, vector=X, side=0, examples=None):
    sought = Sought("point", np.array(vector), search.corpus.open_to("point"), 0.5, side, examples or {})
    (scores,) = search.search([sought])
    return sorted(search.corpus.texts[at] for at, score in scores.items() if score >= 0.5)


def test_of_two_equal_matches_only_the_near_one_is_a_member():
    assert given(matcher(["near", "far"], [X, Y], {"near": 1, "far": 1})) == ["near"]


def test_nearness_alone_makes_no_member():
    assert given(matcher(["denial"], [X], {"denial": -5})) == []


def test_a_comment_on_the_other_side_is_no_member():
    assert given(matcher(["pro", "con", "unclear"], [X] * 3, {}, sides=[1, -1, 0]), side=1) == [
        "pro",
        "unclear",
    ]


def test_a_sentence_like_an_example_is_read_beside_it():
    search = matcher(["like it"], [[0.3, 1]], {("like it", "point"): -5})
    assert given(search) == []
    assert given(search, examples={"example": np.array(Y)}) == ["like it"]


@pytest.mark.parametrize("size", [100, 5000])
def test_a_few_answers_teach_which_of_many_sentences_make_the_point(size):
    """Two kinds of sentence are equally near to the point, and the model accepts one of them."""
    texts = [f"{kind} {n}" for kind in ("yes", "no") for n in range(size)]
    centres = np.repeat([[0.6, 0.8, *[0] * 30], [0.6, -0.8, *[0] * 30]], size, axis=0)
    vectors = centres + np.random.default_rng(0).normal(0, 0.05, centres.shape)
    search = matcher(texts, vectors, dict.fromkeys(texts[size:], -5))
    assert given(search, np.eye(32)[0]) == sorted(texts[:size])
    assert len(search.model.asked) <= 40


def test_what_many_people_wrote_is_read_and_not_guessed():
    texts = [f"text {n}" for n in range(200)]
    voices = [*({text} for text in texts[:-1]), set(map(str, range(300)))]
    search = matcher(texts, [X] * 200, {texts[-1]: -6}, voices=voices)
    assert texts[-1] not in given(search)


def points(texts, vectors, odds, whole=(), **options):
    found = Finder(matcher(texts, vectors, odds, **options), 0.5, whole=whole).points()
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
    monkeypatch.setattr(key_points, "_LINKED", (0.9, 0.9))
    texts, vectors = FARES + DELAYS, [X] * 3 + [[1, 1]] * 2
    assert len(points(texts, vectors, {})) == 1
    assert len(points(texts, vectors, {(one, other): -3 for one in FARES for other in DELAYS})) == 2


def test_one_text_does_not_head_a_point_on_each_side():
    search = matcher([FARES[0], "They do."] * 2, [X] * 4, {}, sides=[1, 1, -1, -1])
    assert len(Finder(search, 0.5).points()) == 1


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


def test_rivals_are_read_only_until_one_stands_alone():
    search, read = matcher(FARES, [X] * 3, {}), []

    def stand_alone(texts, _):
        read.extend(texts)
        return np.array([0.1 if text == FARES[0] else 0.9 for text in texts])

    search.model.headlines = stand_alone
    assert [point.headline for point in Finder(search, 0.5).points()] == [1]
    assert read == FARES[:2]


def test_small_talk_heads_no_point():
    search = matcher(["Exactly my whole point.", "Precisely my own point."], [X] * 2, {})
    assert Finder(search, 0.5).points() and not Finder(search, 0.5, {0, 1}).points()


def test_a_whole_answer_heads_a_point_more_readily_than_part_of_one():
    texts = ["Too expensive for taxpayers.", "Costs taxpayers plenty."]
    assert headlines(texts, alone=0.2) == []
    assert headlines(texts, alone=0.2, whole=[1]) == texts[1:]


def test_one_word_heads_a_point_only_as_a_whole_answer_to_an_open_question():
    texts, asked = ["Parking", "The parking"], "What worries you?"
    assert headlines(texts, alone=0.05, whole=[0, 1], title=asked) == ["Parking"]
    assert headlines(texts, whole=[0, 1]) == headlines(texts, title=asked) == []


@pytest.mark.parametrize(
    ("title", "sentences", "expected"),
    [("Fares rise again", 3, True), ("Fares rise again", 1, False), ("What worries you?", 3, False)],
)
def test_long_comments_under_no_open_question_are_a_thread(title, sentences, expected):
    comments = pd.DataFrame({"docno": ["a", "b"], "text": " ".join(FARES[:sentences])})
    rows = ArgumentSentences()(comments.assign(qid="1", query=title))
    assert CorpusRows(rows, None).is_thread() == expected
