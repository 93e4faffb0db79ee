import numpy as np
import pytest
from measurements.loaders import ottensen
from measurements.measures.best_match import best_match
from scipy.sparse import csr_array

import transformers_pt as tp
from transformers_pt.models.clustering.word_clusters import word_clusters
from transformers_pt.models.vectors import unit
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


def test_a_term_is_written_as_most_write_it_and_in_the_phrase_that_it_is_bound_to():
    texts = ["End the Electoral College.", "The Electoral College is old.", "Colleges, electoral or not"]
    texts.append("WHY AN ELECTORAL COLLEGE?")
    assert Terms("en").wordings("colleg", texts) == ["College", "Electoral College"]
    assert Terms("en").wordings("colleg", [*texts, *["a college"] * 4]) == ["college"]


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


def test_words_that_are_no_list_are_refused(tmp_path):
    (path := tmp_path / "subjects.jsonl").write_text('{"frame": "bees", "words": "bees, honey"}')
    with pytest.raises(tp.FramesError, match=r"line 1: the \"words\" of 'bees' must be a list"):
        tp.inventory(path)


def test_ottensen_has_the_posts_and_themes_of_its_paper(data_dir):
    posts = ottensen.comments()
    assert (len(posts), len(frozenset().union(*posts["themes"]))) == (697, 12)
