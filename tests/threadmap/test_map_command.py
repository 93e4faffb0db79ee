"""`map` from input to JSON. Unless marked, the points model is the word-overlap stand-in."""

import csv
import io
import json
from dataclasses import replace

import pandas as pd
import pyterrier as pt
import pytest
from helpers import results
from hypothesis import given, settings
from hypothesis import strategies as st

import transformers_pt as tp
from transformers_pt.stages.maps import frame_label

CLAIM = "Buses should be free"
COST = "Free buses would not save taxpayers **money**."
FAIR = "Free buses help poor workers reach jobs."
CLEAN = "Free buses make city traffic much cleaner."


def discussion(*said, title=CLAIM):
    """Each of `said` is a text, or an author and a text."""
    pairs = [each if isinstance(each, tuple) else (None, each) for each in said]
    return tp.Discussion(
        "p", title, comments=tuple(tp.Comment(f"c{n}", t, author=a) for n, (a, t) in enumerate(pairs))
    )


def mapped(*said, title=CLAIM, **options):
    return json.loads(tp.map_arguments(discussion(*said, title=title), **options).render("jsonl"))


def points(record, *keys):
    return [tuple(map(cluster.get, keys)) for cluster in record["clusters"] if cluster["is_point"]]


def test_sentences_are_the_authors_own_and_keep_their_place():
    text = f"> {FAIR}\n\nLol. {COST}"
    rows = results([text, "[deleted]", FAIR], query=CLAIM, author=["u", "u", "DeltaBot"])
    pipeline = tp.Clean() >> tp.ArgumentSentences()
    found, start = pipeline(rows), text.index(COST)
    assert found[["docno", "comment", "start", "end", "text"]].to_numpy().tolist() == [
        ["a#1", "a", start - 5, start - 1, "Lol."],
        ["a#2", "a", start, start + len(COST), COST.replace("*", "")],
    ]
    whole = pipeline >> tp.CommentStance() >> tp.KeyPoints()
    assert list(whole(rows)) == pt.inspect.transformer_outputs(whole, list(rows))


def test_points_count_people_and_comments_and_never_sentences():
    record = mapped(
        ("u1", f"{FAIR} Yes, free buses help poor workers reach jobs."),
        ("u1", f"Again: {FAIR} {CLEAN}"),
        ("u2", FAIR),
        ("u3", f"{FAIR} {CLEAN}"),
        ("u4", COST),
        ("u5", COST),
        ("u6", "My cat sleeps."),
        ("u7", "[deleted]"),
    )
    assert sorted(points(record, "text", "stance", "people", "comments")) == [
        (FAIR, "pro", 3, 4),
        (CLEAN, "pro", 2, 2),
        (COST, "con", 2, 2),
    ]
    assert {stance: (n["people"], n["comments"]) for stance, n in record["stances"].items()} == {
        "pro": (3, 4),
        "con": (2, 2),
        "none": (1, 1),
        "unclear": (0, 0),
    }
    assert [len(label["points"]) for label in record["labels"]] == [1, 2, 1, 2, 1, 1, 0, 0]
    assert record["labels"][-1] == {
        "comment": "c7",
        "status": "deleted",
        "stance": None,
        "frames": [],
        "points": [],
    }
    assert record["covered"]["comments"] == 6


def test_one_person_repeating_themselves_makes_no_point():
    assert points(mapped(*[("u1", FAIR)] * 5, ("u2", COST))) == []


def test_the_opposite_of_a_point_is_no_member_even_without_sides():
    record = mapped(FAIR, FAIR, FAIR.replace("help", "never help"), title="What about buses?")
    assert points(record, "text", "stance", "comments", "people") == [(FAIR, "unclear", 2, None)]
    assert (record["claim"], record["stances"], record["evidence"]) == ("", {}, "none")


def test_a_headline_stands_alone():
    leaning = "That would help poor workers reach jobs, free buses."
    assert points(mapped(leaning, leaning, leaning, FAIR), "text", "comments") == [(FAIR, 4)]


@pytest.mark.parametrize("text", [COST, "No.", "Lol."])
def test_one_comment_however_short_is_listed(text):
    record = mapped(text)
    assert [(cluster["text"], cluster["is_point"]) for cluster in record["clusters"]] == [(text, False)]
    assert record["sentences"] == {"read": 1, "kept": 1, "dropped": 0}


def test_identical_comments_are_one_point_and_their_copies_are_counted():
    letter = f"{FAIR[:-1]}, and I urge the council to vote for the plan at its next meeting."
    record = mapped(*[letter] * 6)
    assert points(record, "stance", "comments", "copies") == [("pro", 6, 5)]
    assert (record["stances"]["pro"]["comments"], record["stances"]["con"]["comments"]) == (6, 0)
    assert len({argument["id"] for argument in record["arguments"]}) == 6


@pytest.mark.parametrize("texts", [(), ("[deleted]",)])
def test_no_text_gives_an_empty_map(texts):
    assert mapped(*texts)["arguments"] == []


@pytest.mark.parametrize("title", ["", "Council votes on buses"])
def test_no_claim_asks_for_one_and_takes_no_side(caplog, title):
    record = mapped(COST, FAIR, title=title)
    assert [argument["stance"] for argument in record["arguments"]] == ["unclear", "unclear"]
    assert "--title" in caplog.text


def test_mostly_unclear_stances_come_with_a_warning():
    assert "do not show which side prevails" in mapped("Maybe free.", "Maybe buses.", FAIR)["warnings"][0]


def test_given_points_are_counted_in_place_of_found_ones(tmp_path):
    path = tmp_path / "points.csv"
    path.write_text(
        "Point;Stance\nHelps poor workers reach jobs;Pro\nCity traffic cleaner;\nDrivers strike;against\n"
    )
    record = mapped(FAIR, f"{FAIR[:-1]} and make city traffic cleaner.", COST, COST, points=path)
    assert points(record, "cluster", "text", "stance", "comments") == [
        (0, "Helps poor workers reach jobs", "pro", 2),
        (1, "City traffic cleaner", "pro", 1),
        (2, "Drivers strike", "con", 0),
    ]
    assert [label["points"] for label in record["labels"]] == [[0], [0, 1], [], []]
    assert len({argument["id"] for argument in record["arguments"]}) == 5
    assert record["sentences"] == {"read": 4, "kept": 4, "dropped": 0}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("point,stance\nA,sideways\n", "line 2: the stance should be"),
        ("point\nCost\ncost\n", "line 3: this point is listed twice"),
        ("reason,stance\nA,pro\n", "no column is named 'point'"),
        ("point\n" + "".join(f"Point {n}\n" for n in range(201)), "line 202: past the limit"),
    ],
)
def test_a_bad_list_of_points_is_named(cli, tmp_path, content, cause):
    (tmp_path / "points.csv").write_text(content)
    status, _, error = cli("map", "--sample", "--points", tmp_path / "points.csv")
    assert (status, "points.csv" in error, cause in error) == (2, True, True), error


def test_a_very_long_discussion_is_framed_in_parts_whatever_its_order(monkeypatch):
    monkeypatch.setattr(frame_label, "_NEIGHBOURS_AMONG", 4)
    texts = [f"{words} {n}" for words in ("Taxes cost money", "Judges read the law") for n in range(5)]
    rows = results(texts, query=CLAIM)
    found = tp.FrameLabel()(rows)["frame"].tolist()
    assert (found[:5], len(set(found))) == (["economic"] * 5, 2)
    assert tp.FrameLabel()(rows[::-1])["frame"].tolist() == found[::-1]


SAID = st.tuples(
    st.sampled_from([None, "u1", "u2", "u3"]),
    st.lists(st.sampled_from([COST, FAIR, CLEAN, "Lol."]), min_size=1, max_size=3).map(" ".join),
)


@settings(max_examples=10, deadline=None)
@given(st.lists(SAID, min_size=1, max_size=8))
def test_every_count_follows_from_the_labels_whatever_the_id_and_order(said):
    thread = discussion(*said)
    report = tp.map_arguments(thread)
    record, authors = json.loads(report.render("jsonl")), {c.id: c.author for c in thread.comments}
    sheet = {
        row["cluster"]: row["point_comments"] for row in csv.DictReader(io.StringIO(report.render("csv")))
    }
    for number, comments, people in points(record, "cluster", "comments", "people"):
        members = {label["comment"] for label in record["labels"] if number in label["points"]}
        own = [each for each in record["arguments"] if each["cluster"] == number]
        assert members == {each["comment"] for each in own}
        assert (comments, people or 0) == (len(members), len({authors[name] for name in members} - {None}))
        assert sheet[str(number)] == str(comments)
        assert len({(each["stance"], each["frame"]) for each in own}) == 1
    assert sum(n["people"] or 0 for n in record["stances"].values()) == len(set(authors.values()) - {None})
    (other,) = tp.map_arguments(replace(thread, id="q", comments=thread.comments[::-1]))
    assert other.points == report[0].points


def test_kialo_is_mapped_against_its_thesis(cli, tmp_path):
    path = tmp_path / "debate.txt"
    lines = ["Discussion Title: Who pays?", "", "1. Buses should be free.", f"1.1. Con: {COST}"]
    path.write_text("\n".join([*lines, f"1.1.1. Con: {FAIR}"]))
    record = json.loads(cli("map", path, "--format", "jsonl")[1])
    assert record["claim"] == "Buses should be free."
    assert {each["comment"]: each["stance"] for each in record["arguments"]} == {"1.1": "con", "1.1.1": "pro"}


def test_the_sample_is_verbatim_and_labelled_as_its_summary_is(cli):
    record, plain, sided = (
        json.loads(cli(*command, "--sample", "--format", "jsonl")[1])
        for command in (["map"], ["summarize"], ["summarize", "--stance"])
    )
    texts = {c.id: c.text for d in tp.collection("sample").discussions for c in d.comments}
    arguments = pd.DataFrame(record["arguments"])
    assert [texts[row.comment][slice(*row.span)] for row in arguments.itertuples()] == list(arguments["text"])
    assert {c["cluster"]: c["size"] for c in record["clusters"]} == dict(arguments["cluster"].value_counts())
    assert "language model" in record["note"]
    assert sided.pop("labels") == record["labels"]
    counted = pd.Series([frame for label in plain.pop("labels") for frame in label["frames"]]).value_counts()
    assert counted.to_dict() == {frame["frame"]: frame["comments"] for frame in plain["frames"]}
    assert {"pro", "con"} <= {
        argument.pop("stance") for frame in sided["frames"] for argument in frame["arguments"]
    }
    assert sided.pop("map")["clusters"] == record["clusters"]
    assert [each["comments"] for each in sided.pop("frames")] == [
        each["comments"] for each in plain.pop("frames")
    ]
    assert sided | {"votes": {}} == plain


def test_a_bundles_own_stance_weights_leave_the_map_as_it_is(cli, tmp_path):
    rows = [
        f"{claim},{text},{side}"
        for claim in ("Tea", "Buses")
        for text, side in (("Good", "pro"), ("Bad", "con"))
    ]
    (tmp_path / "own.csv").write_text("\n".join(["query,argument,stance", *rows]))
    assert (
        cli("train", "stance", "--data", tmp_path / "own.csv", "-o", tmp_path / "stance.safetensors")[0] == 0
    )
    assert mapped(FAIR, COST, models=tmp_path) == mapped(FAIR, COST)


@pytest.mark.real_models
def test_own_frames(tmp_path):
    frames = {"money": "It costs taxpayers money.", "justice": "It helps the poor and reduces inequality."}
    path = tmp_path / "frames.jsonl"
    path.write_text("\n".join(json.dumps({"frame": id, "sentences": [text]}) for id, text in frames.items()))
    found = {each["text"]: each["frame"] for each in mapped(COST, FAIR, variants=path)["arguments"]}
    assert found == {COST: "money", FAIR: "justice"}


@pytest.mark.real_models
@pytest.mark.parametrize(
    ("title", "against"),
    [("Should buses be free?", {"con"}), ("Make buses free", {"con"}), (CLAIM, {"con", "unclear"})],
)
def test_the_real_model_maps_a_small_survey(title, against):
    """Under the plain statement, the model is not sure enough of objections that do not name their object."""
    poor = ["Free buses would help poor people get to work.", "People on low incomes could reach their jobs."]
    cost = ["It would cost taxpayers too much.", "The scheme is far too expensive for the taxpayer."]
    record = mapped(*poor, *cost, "I have never been to this town.", title=title)
    stances = [label["stance"] for label in record["labels"]]
    assert (stances[:2], stances[4]) == (["pro", "pro"], "none") and set(stances[2:4]) <= against
    assert sorted(points(record, "comments")) == [(2,), (2,)]


@pytest.mark.real_models
@pytest.mark.parametrize("title", ["Transit agency names a new chief executive", "Transport in our region"])
def test_the_real_model_finds_no_claim_in_news_or_a_subject(title):
    assert mapped(FAIR, title=title)["claim"] == ""
