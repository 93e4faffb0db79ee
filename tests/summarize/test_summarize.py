import json
from dataclasses import replace

import pandas as pd
import pyterrier as pt
import pytest

import transformers_pt as tp
from transformers_pt.analysis.shown import Shown
from transformers_pt.analysis.views.leads import distinct_leads
from transformers_pt.core.ranking import make_topics
from transformers_pt.models import sentence_table
from transformers_pt.text.sentences import own_sentences

MONEY = "The scheme would cost taxpayers millions, and shops would lose profit and cut wages."


@pytest.fixture(scope="module")
def threads():
    return tp.collection("sample").discussions


@pytest.fixture(scope="module")
def report(threads):
    return tp.summarize(threads, k=3)


def test_each_frame_is_shown_or_absent_and_the_largest_comes_first(report):
    assert len(report) == 3
    for summary in report:
        frames = [*(section.frame for section in summary.sections), *summary.absent]
        assert sorted(frame.id for frame in frames) == sorted(tp.inventory())
        sizes = [section.comments for section in summary.sections]
        assert sizes == sorted(sizes, reverse=True)
        assert all(1 <= len(s.arguments) <= 3 for s in summary.sections)
        assert (summary.read, summary.kept) == (77, 73)


def test_entries_are_verbatim_and_each_has_the_pipelines_own_score(report, threads):
    run = tp.default_pipeline(threads)(make_topics([thread.id for thread in threads], tp.inventory()))
    scores, moved = run.set_index(["discussion", "frame", "docno"])["score"], 0
    for summary, line in zip(report, report.render("jsonl").splitlines(), strict=True):
        for section, exported in zip(summary.sections, json.loads(line)["frames"], strict=True):
            assert all(argument.comment in summary.discussion.comments for argument in section.arguments)
            given = [entry["score"] for entry in exported["arguments"]]
            expected = [
                scores[summary.discussion.id, section.frame.id, e["id"]] for e in exported["arguments"]
            ]
            assert given == pytest.approx(expected)
            order = [(entry["counted"], entry["score"]) for entry in exported["arguments"][1:]]
            assert order == sorted(order, reverse=True)
            moved += given[0] < max(given)
    assert moved


def test_a_short_list_is_filled_up_with_comments_that_are_marked_as_not_counted(report):
    marked = 0
    for summary in report:
        for section in summary.sections:
            members = {label.comment.id for label in summary.labels if section.frame.id in label.frames}
            entries = section.arguments + section.more
            assert [a.counted for a in entries] == [a.comment.id in members for a in entries]
            assert entries[0].counted and len(entries) <= 10 and section.comments == len(members)
            marked += sum(not argument.counted for argument in section.arguments)
    assert marked
    assert report.render("md").count("Not counted") == marked <= report.render("html").count("Not counted")


def test_a_summary_is_the_same_under_another_id_and_row_order(threads, report):
    fitted_on = tp.Combine().combination.discussions[0]
    (other,) = tp.summarize(replace(threads[0], id=fitted_on, comments=threads[0].comments[::-1]), k=3)
    assert (other.sections, other.absent) == (report[0].sections, report[0].absent)


def test_table_3_scores_the_lists_that_are_shown(threads):
    topics = tp.collection("sample").topics
    run = tp.evaluate(tp.collection("sample"), {"shown": Shown(threads, tp.inventory())}).runs["shown"]
    shown = {
        f"{summary.discussion.id}||{section.frame.id}": [
            argument.comment.id for argument in section.arguments
        ]
        for summary in tp.summarize(threads)
        for section in summary.sections
    }
    assert run.groupby("qid")["docno"].agg(list).to_dict() == {
        q: shown[q] for q in topics["qid"] if q in shown
    }


def test_a_thread_is_cut_and_encoded_once(threads, monkeypatch):
    cut = []
    monkeypatch.setattr(
        sentence_table, "own_sentences", lambda text, *_: cut.append(text) or own_sentences(text)
    )
    tp.summarize(threads[0])
    assert len(cut) == len(set(cut)) > 73


def test_a_text_that_a_stage_changed_is_cut_again(threads):
    thread = tp.Comments(threads) >> tp.Clean() >> tp.Sentences()
    changed = thread >> pt.apply.text(lambda row: MONEY) >> tp.FrameSentences()
    assert changed(make_topics([threads[0].id], ["economic"]))["peak"].std() < 1e-6


def test_a_contested_lead_goes_to_the_frame_that_it_fits_better():
    assert distinct_leads({"x": {"a": 0.5, "b": 0.4}, "y": {"a": 0.9, "c": 0.4}}) == {
        "x": ["b", "a"],
        "y": ["a", "c"],
    }


def test_a_frame_with_no_other_comment_keeps_its_lead():
    rankings = {"x": {"a": 0.3}, "y": {"a": 0.9, "c": 0.4}, "z": {"a": 0.3}}
    assert distinct_leads(rankings) == {"x": ["a"], "y": ["c", "a"], "z": ["a"]}


@pytest.mark.real_models
def test_even_a_pipeline_that_ignores_frames_gets_different_leads(threads):
    (summary,) = tp.summarize(threads[0], pipeline=tp.Baseline("votes"))
    leads = [section.arguments[0].comment.id for section in summary.sections]
    assert len(set(leads)) == len(leads) > 3


@pytest.mark.real_models
def test_the_highlight_is_the_authors_own_sentence():
    text = f"> Taxes, prices and budgets cost money.\n\nI was there on Sunday. {MONEY} Anyway, good night."
    (summary,) = tp.summarize(pd.DataFrame({"text": [text]}), title="Close the street")
    assert summary.sections[0].frame.id == "economic"
    assert text[slice(*summary.sections[0].arguments[0].highlight)] == MONEY
    assert "health_and_safety" in [frame.id for frame in summary.absent]


def test_choosing_frames_does_not_change_their_comments(threads, report):
    (summary,) = tp.summarize(threads[0], k=3, frames="economic")
    (alone,), (among_all,) = summary.sections, [s for s in report[0].sections if s.frame.id == "economic"]
    assert [a.comment for a in alone.arguments] == [a.comment for a in among_all.arguments]
    assert alone.comments == among_all.comments
    assert summary.absent == ()


@pytest.mark.real_models
def test_small_talk_fills_no_frame():
    (summary,) = tp.summarize(
        pd.DataFrame({"text": ["lol", "Same here.", "Thanks for sharing!"]}), title="My cat"
    )
    assert (summary.sections, len(summary.absent)) == ((), 14)


@pytest.mark.real_models
@pytest.mark.parametrize("pipeline", ["default", "IRFr_BM25_rr_overlap", "SupFr_rr_BM25_post"])
def test_no_title_warns_and_ranks_by_frame(caplog, pipeline):
    (summary,) = tp.summarize(pd.DataFrame({"text": ["What a lovely day it is.", MONEY]}), pipeline=pipeline)
    assert "--title" in caplog.text
    assert summary.sections[0].arguments[0].comment.text == MONEY


def test_a_discussion_with_nothing_left_says_so():
    (summary,) = tp.summarize(tp.Discussion("p", "Title", comments=(tp.Comment("a", "[removed]"),)))
    assert (summary.kept, summary.dropped, summary.sections) == (0, {"removed": 1}, ())
    assert "nothing to summarize" in summary.warnings[0]


@pytest.mark.real_models
def test_a_chain_thousands_deep():
    comments = tuple(
        tp.Comment(str(n), MONEY if n % 1000 == 500 else "No.", parent=str(n - 1)) for n in range(5000)
    )
    (summary,) = tp.summarize(tp.Discussion("p", "Close the street", comments=comments), frames=["economic"])
    assert summary.kept == 5000
    assert [(a.comment.text, a.parent.text) for a in summary.sections[0].arguments] == [(MONEY, "No.")]
