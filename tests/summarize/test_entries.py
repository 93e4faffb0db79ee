"""Which comments and sentences a summary shows: by side, by subject, and never in another's words."""

import json

import pandas as pd
import pytest

import transformers_pt as tp

MONEY = "The scheme would cost taxpayers millions, and shops would lose profit and cut wages."
OWN = "That price is too high for me."


def test_each_side_has_its_own_top_k():
    con = [f"Free buses would not pay: {MONEY} It is {n} million in tax." for n in ("two", "ten")]
    texts = [
        *con,
        "Free buses would not cut the budget, the tax or the cost.",
        "Free buses save money and cost.",
    ]
    options = {"title": "Buses should be free", "k": 1, "frames": "economic"}
    (plain,), (sided,) = (
        tp.summarize(pd.DataFrame({"text": texts}), stance=x, **options) for x in (False, True)
    )
    assert len(plain.sections[0].arguments) == 1
    assert sorted(sided.map.stance_of(each.comment) for each in sided.sections[0].arguments) == ["con", "pro"]


@pytest.mark.parametrize(
    "reply", [f"“{MONEY}”\n\n{OWN}", f'You said "{MONEY}"\n\n{OWN}', f"*{MONEY}*\n\n{OWN}"]
)
def test_a_highlight_or_a_point_is_no_quotation(reply):
    above = MONEY if reply.startswith("*") else "Buses are slow."
    comments = (tp.Comment("a", above, author="u1"), tp.Comment("b", reply, "a", "u2"))
    (summary,) = tp.summarize(tp.Discussion("d", "Buses", comments=comments), frames="economic", stance=True)
    assert reply[slice(*summary.highlights[summary.sections[0].frame.id]["b"])] == OWN
    mapped = [each for point in (*summary.map.points, *summary.map.unmatched) for each in point.sentences]
    assert [each.text for each in mapped if each.comment.id == "b"] == [OWN]


def test_a_map_names_no_frame_that_its_summary_lacks():
    for summary in tp.summarize(tp.collection("sample").discussions[:1], stance=True):
        for point in (*summary.map.points, *summary.map.unmatched):
            counted = {frame for label in summary.map.members(point) for frame in label.frames}
            assert point.frame.id in {"other", *counted}


def test_a_subject_stands_alone_or_before_the_frames_and_changes_no_other_count(cli):
    def frames(*options):
        record = json.loads(cli("summarize", "--sample", "--format", "jsonl", *options)[1])
        return {each["frame"]: each for each in record["frames"]}, record["absent"]

    alone, absent = frames("--about", "Night buses", "--about", "zzzz")
    assert (list(alone), absent) == (["night_buses"], ["zzzz"])
    best = alone["night_buses"]["arguments"][0]
    assert "night bus" in best["text"][slice(*best["highlight"])].lower()
    both, _ = frames("--about", "Night buses", "--frames", "economic")
    assert both == alone | frames("--frames", "economic")[0]


def test_a_subject_needs_a_word():
    with pytest.raises(tp.FramesError, match="no word"):
        tp.summarize(pd.DataFrame({"text": [MONEY]}), about="?")


@pytest.mark.real_models
def test_a_subject_is_found_in_other_words():
    on = [
        "The roads are jammed with cars every morning.",
        "Traffic is awful.",
    ]
    off = ["The library should open on Sundays.", "We need more teachers.", "Rents are far too high."]
    (summary,) = tp.summarize(pd.DataFrame({"text": on + off}), about="traffic")
    assert [label.comment.text for label in summary.in_frame("traffic")] == on
