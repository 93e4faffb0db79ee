"""Points under subjects, from findings that are written out by hand."""

import csv
import io
import json

import pytest
from browser import chromium
from playwright.sync_api import expect

from transformers_pt.analysis.findings import Findings, MapFindings, MappedSentence, Match
from transformers_pt.analysis.options import Options
from transformers_pt.analysis.views.argument_map import argument_map
from transformers_pt.analysis.views.labels import Labelled
from transformers_pt.core.codes import FRAME, POINT, SUBJECT, Code
from transformers_pt.core.discussion import Comment, Discussion
from transformers_pt.core.languages import Language
from transformers_pt.report import Report

TEXTS = {
    "a": "Trade will fall. The air will be clean.",
    "b": "Trade will suffer. We can breathe at last.",
    "c": "Shops gain from walkers.",
    "d": "Walkers spend more.",
    "e": "The shops are pretty.",
    "f": "Ask us first.",
    "g": "Nobody asked us.",
    "h": "Nice weather.",
}
#: A comment, and which of its sentences.
SUBJECTS = {"Shops": "a0 b0 c0 d0 e0", "Air": "a1 b1"}
POINTS = {"fall": ("con", "a0 b0"), "clean": ("pro", "a1 b1"), "gain": ("pro", "c0 d0"), "ask": ("", "f0 g0")}


def span(name):
    text = TEXTS[name[0]]
    stop = text.index(".") + 1
    return (0, stop) if name[1] == "0" else (stop + 1, len(text))


def made(beside_frames=True, subjects=SUBJECTS):
    own = {Code(x.lower(), x, "", (x,), kind=SUBJECT, words=(x,)): names for x, names in subjects.items()}
    own |= {Code(x, x, "", (), kind=POINT, side=side): names for x, (side, names) in POINTS.items()}
    own |= {Code("economic", "Economic", "", ("Money.",), kind=FRAME): "a0"} if beside_frames else {}
    matches = {
        code.key: tuple(Match(x[0], 0.9, span(x)) for x in names.split()) for code, names in own.items()
    }
    sentences = [*(f"{name}0" for name in TEXTS), "a1", "b1"]
    mapped = MapFindings(
        claim="Ban cars",
        evidence="text",
        stances=dict.fromkeys(TEXTS, ("pro", 0.9)),
        sentences=tuple(MappedSentence(x, x[0], span(x), "") for x in sentences),
        sentences_read=len(sentences),
        models={},
        warnings=(),
    )
    thread = Discussion("d", "Ban cars", comments=tuple(Comment(*each) for each in TEXTS.items()))
    found = Findings(
        thread, "", Language(), {}, (), {}, {}, codes=tuple(own), matches=matches, entries={}, map=mapped
    )
    return argument_map(Labelled(found, Options(stance=True)))


def outline(found):
    return {each.subject and each.subject.label: [x.text for x in each.points] for each in found.outline}


@pytest.mark.parametrize("beside_frames", [True, False])
def test_a_point_stands_under_the_subject_of_its_own_sentences(beside_frames):
    found = made(beside_frames)
    assert outline(found) == {
        "Shops": ["Trade will fall.", "Shops gain from walkers."],
        "Air": ["The air will be clean."],
        None: ["Ask us first."],
    }
    assert [each.id for each in found.unplaced] == ["h"]


@pytest.mark.parametrize("beside_frames", [True, False])
@pytest.mark.parametrize("format", ["text", "md"])
def test_the_main_points_come_first_and_then_each_subject_with_its_own(format, beside_frames):
    rest = Report([made(beside_frames)]).render(format)
    main = ["Points for", "The air will be clean.", "Points against", "Trade will fall.", "Ask us first."]
    shops = ["Shops", "5 comments", "Against:", "Trade will fall.", "For:", "Shops gain from walkers."]
    end = ["Air", "2 comments", "For:", "The air will be clean.", "In no subject or point: 1 comment", "Nice"]
    for part in [*main, "Subjects and their points", *shops, *end]:
        _, found, rest = rest.partition(part)
        assert found, part


def test_the_tables_name_each_points_subject():
    report = Report([made()])
    rows = csv.DictReader(io.StringIO(report.render("csv")))
    assert {(row["point"], row["point_subject"]) for row in rows if row["comment"] in "af"} == {
        ("Trade will fall.", "Shops"),
        ("The air will be clean.", "Air"),
        ("Ask us first.", ""),
    }
    record = json.loads(report.render("jsonl"))
    assert [(x["subject"], x["clusters"]) for x in record["outline"]] == [
        ("shops", [0, 2]),
        ("air", [1]),
        (None, [3]),
    ]
    assert [x["subject"] for x in record["clusters"] if x["is_point"]] == ["shops", "air", "shops", None]


def test_the_page_shows_a_dozen_subjects_and_opens_what_has_no_place():
    many = SUBJECTS | {f"Topic {at}": "e0" for at in range(12)}
    with chromium() as browser:
        page = browser.new_page(offline=True)
        page.set_content(Report([made(subjects=many)]).render("html"))
        expect(page.locator(".outline .label:visible")).to_have_count(12)
        expect(page.locator(".outline .chart > li").first.locator(".mark")).to_have_text(["Against", "For"])
        page.locator(".rest li").filter(has_text="In no subject or point").locator("a").click()
        expect(page.locator(".found .prose")).to_have_text(["Nice weather."])
