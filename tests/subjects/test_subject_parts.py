import numpy as np
import pytest
from measurements.loaders import ottensen
from measurements.measures.best_match import best_match
from measurements.measures.coverage import coverage
from scipy.sparse import csr_array

import transformers_pt as tp
from transformers_pt.models.clustering.word_clusters import word_clusters
from transformers_pt.models.subjects.headings import headings
from transformers_pt.models.vectors import unit
from transformers_pt.text.phrases import anonymous, phrases
from transformers_pt.text.terms import Terms, initials


@pytest.mark.parametrize(
    ("language", "text", "terms"),
    [
        (
            "en",
            "The city's schools don't need 20 buses, see https://example.org/plan",
            {"citi", "school", "buse"},
        ),
        ("de", "Die Radwege und der Radweg", {"radweg"}),
        ("fr", "L'école et les écoles", {"écol"}),
        ("zh", "計程車 UberX", {"計程車", "uberx"}),
        ("ja", "駐車場 UberX", {"駐車", "車場", "uberx"}),
        ("tlh", "Qapla batlh", {"qapla", "batlh"}),
    ],
)
def test_terms_are_the_stems_of_content_words(language, text, terms):
    assert Terms(language).of(text) == terms


@pytest.mark.parametrize(
    ("language", "text", "nouns", "others"),
    [
        (
            "en",
            "We must cut the cost of living, it is very unfair.",
            {"cost", "living", "cost of living"},
            {"unfair"},
        ),
        ("en", "The bus driver shouted.", set(), {"shouted", "driver shouted", "bus driver shouted"}),
        ("es", "El transporte público es lento.", {"transporte", "transporte público"}, {"lento"}),
        ("de", "Die breiten Radwege sind sehr teuer.", {"Radwege", "breiten Radwege"}, {"teuer"}),
    ],
)
def test_the_words_around_a_phrase_tell_its_kind(language, text, nouns, others):
    found = list(phrases(text, Terms(language)))
    assert {each.written for each in found if each.noun > 0} >= nouns
    assert {each.written for each in found if each.noun < 0} >= others


def test_a_phrase_does_not_cross_a_comma_or_a_small_word():
    found = {each.written for each in phrases("Parks, bus lanes and trees", Terms("en"))}
    assert found == {"Parks", "bus", "lanes", "bus lanes", "trees"}


def test_users_names_are_taken_out():
    text = "+Ann Lee thanks, as u/kim_9, @jo.b and Max Power say of max speed: see https://example.org/x"
    assert anonymous(text, {"Max Power", "speedy"}) == "… thanks, as …, … and … say of max speed: see …"


def test_initials():
    assert initials("Does Teach for America help?") >= {"tfa"}
    assert initials("Improving Elm Creek") == {"ie", "ec", "iec"}


def test_clusters_grow_from_the_words_that_alike_sentences_share():
    planted = np.repeat([0, 1, 2], [12, 8, 5])
    noise = np.random.default_rng(0).normal(scale=0.04, size=(30, 300))
    vectors = unit(np.eye(300)[[*planted, *range(10, 15)]] + noise).astype(np.float32)
    uses = np.zeros((30, 5), np.float32)
    uses[np.arange(0, 25, 2), planted[::2]] = 1  # every other sentence has its cluster's word
    uses[[1, 3], 3] = 1  # a second word of the first cluster
    uses[25:, 4] = 1  # one that unrelated sentences share
    found = sorted(rows.tolist() for rows in word_clusters(vectors, csr_array(uses)))
    assert found == [np.flatnonzero(planted == each).tolist() for each in range(3)]


@pytest.mark.parametrize(
    ("texts", "telling", "expected"),
    [
        (["They listened to me.", "Nobody listens."], "listened", ["Being listened to"]),
        (["They listened to me.", "Nobody cares."], "listened", []),
        (["They listened to me.", "Nobody listens."], "nobody", []),
        (["It is my right.", "Our rights matter.", "I vote.", "Go and vote."], "rights", []),
        (["My right to vote.", "Voting is a right."], "right", ["Right to vote"]),
    ],
    ids=["borne out", "one sentence", "no telling word", "words apart", "words together"],
)
def test_a_heading_needs_sentences_that_use_its_words(texts, telling, expected):
    assert headings(texts, [telling]) == expected


def test_best_match_by_hand():
    truth = [{"a"}, {"a"}, {"a", "b"}, {"a", "b"}, {"b"}, {"rare"}]
    found = [{1}, {1}, {1, 2}, set(), {2}, {3}]
    a, b = 2 * 3 / (4 + 3), 2 * 2 / (3 + 2)
    expected = {
        "F1": (a + b) / 2,
        "by size": (4 * a + 3 * b) / 7,
        "reverse": (a + b) / 3,
        "covered": 5 / 6,
        "found": 3,
    }
    assert best_match(truth, found) == pytest.approx(expected)
    assert set(best_match(truth, [set()] * 6).values()) == {0}


def test_coverage_by_hand():
    truth = {"1": {"a"}, "2": {"a", "b"}, "3": {"b"}, "4": {"c"}, "5": set()}
    # Both are taken for a. That gives it to four comments, of which two have it; five pairs are true.
    assert coverage(truth, [["1", "2", "5"], ["1", "4"]]) == {"precision": 2 / 4, "recall": 2 / 5}


def test_words_that_are_no_list_are_refused(tmp_path):
    (path := tmp_path / "subjects.jsonl").write_text('{"frame": "bees", "words": "bees, honey"}')
    with pytest.raises(tp.FramesError, match=r"line 1: the \"words\" of 'bees' must be a list"):
        tp.inventory(path)


def test_ottensen_has_the_posts_and_themes_of_its_paper(data_dir):
    posts = ottensen.comments()
    assert (len(posts), len(frozenset().union(*posts["themes"]))) == (697, 12)
