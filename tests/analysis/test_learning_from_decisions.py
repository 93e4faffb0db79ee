"""Decisions improve the labels of other comments. The answers are made up, and their themes are known."""

import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import transformers_pt as tp
from transformers_pt.analysis.decisions import NO, YES, Decision
from transformers_pt.analysis.learning.vectors import Vectors

CLAIM = "Buses should be free"
#: A theme's name, and two ways of putting it. The stand-in models go by shared words, so they find only one.
THEMES = {
    "Fares cost workers money": ("fares cost workers money", "tickets drain my wallet"),
    "Traffic makes dirty air": ("traffic makes dirty air", "exhaust fumes choke lungs"),
    "Drivers arrive late": ("drivers arrive late", "timetable delays annoy commuters"),
}
FARES, AIR, LATE = THEMES
PLACES = ["harbour", "market", "school", "bridge", "station", "castle", "library", "hospital", "park", "mill"]
LETTER = "Our whole street has signed this letter, since nobody here can pay for a journey into town."
COPIES = [f"letter{n}" for n in range(4)]


def written():
    rng, texts, truth = np.random.default_rng(0), {}, {}
    for n in range(150):
        theme = [*THEMES, None][n % 4]
        said = THEMES[theme][rng.integers(2)] if theme else "pigeons nest happily"
        texts[f"r{n}"] = f"Hello there. Around {rng.choice(PLACES)} {n}, {said}."
        truth[f"r{n}"] = [theme] * bool(theme)
    return texts | dict.fromkeys(COPIES, LETTER), truth | {name: [FARES] for name in COPIES}


TEXTS, TRUTH = written()
_SAVED = []


@pytest.fixture
def analysis(tmp_path):
    if not _SAVED:
        table, path = pd.DataFrame(TEXTS.items(), columns=["id", "text"]), tmp_path / "a.frames"
        tp.map_arguments(table, title=CLAIM, points=pd.DataFrame({"point": list(THEMES)}), analysis=path)
        _SAVED.append(tp.Analysis(path))
    return tp.Analysis.of(_SAVED[0].options, _SAVED[0].findings)


def changed(analysis, **fields):
    return analysis.changed(findings=(replace(analysis.findings[0], **fields),))


def answer(analysis, rows):
    analysis.record(rows.assign(points=rows["comment"].map(TRUTH)))
    return set(rows["comment"])


def pick(analysis, theme, value, names):
    (labelled,) = analysis.labelled()
    code = next(each for each in labelled.points if each.label == theme)
    analysis.add(Decision(labelled.keys[name], code.key, value, theme, "", "") for name in names)


def members(analysis):
    (labelled,) = analysis.labelled()
    return {code.label: {each.comment for each in labelled.members(code)} for code in labelled.points}


def f1(analysis, without=()):
    found = {(name, x) for x, own in members(analysis).items() for name in own if name not in without}
    truth = {(name, x) for name, own in TRUTH.items() for x in own if name not in without}
    return 2 * len(found & truth) / (len(found) + len(truth))


def saying(words):
    return [name for name, text in TEXTS.items() if words in text]


@pytest.mark.parametrize("has_vectors", [True, False])
def test_checks_teach_the_wordings_that_the_models_miss(analysis, has_vectors):
    analysis = analysis if has_vectors else changed(analysis, vectors=Vectors())
    before, done = f1(analysis), answer(analysis, analysis.to_check(40))
    assert before < 0.7 and f1(analysis, done) > 0.95
    (found,) = tp.map_arguments(analysis)
    shown = {x.comment.id: x.text for point in found.points if point.text == AIR for x in point.sentences}
    assert all("exhaust fumes" in shown[name] for name in set(saying("exhaust fumes")) - done)
    assert {label.comment.id for label in found.labels if label.corrected} <= done


def test_picks_teach_too_and_are_no_sample(analysis):
    done = set()
    for _ in range(3):
        rows = analysis.to_teach(10)
        assert list(rows) == ["discussion", "comment", "text"] and not done & set(rows["comment"])
        done |= answer(analysis, rows)
    assert len(done) == 30 and len(done & set(COPIES)) <= 1 and f1(analysis, done) > 0.9
    assert not analysis.counts()["checked"].any()


def test_cleaning_a_list_does_not_empty_or_flood_it(analysis):
    before, (found,) = members(analysis), analysis.findings
    key = next(code.key for code in found.codes if code.label == AIR)
    strays = [found.matches[key][0]._replace(comment=name, span=None) for name in saying("pigeons")[:12]]
    analysis = changed(analysis, matches=found.matches | {key: (*found.matches[key], *strays)})
    pick(analysis, AIR, NO, saying("pigeons")[:12])
    pick(analysis, LATE, YES, saying("timetable")[:5])
    pick(analysis, FARES, YES, saying("fares cost")[:5])
    after = members(analysis)
    assert (after[AIR], after[FARES]) == (before[AIR], before[FARES])
    assert before[LATE] < after[LATE] <= {name for name, own in TRUTH.items() if LATE in own}


def test_a_comments_chance_is_made_without_its_own_answers(analysis):
    def chances(flipped):
        own, rows = analysis.changed(), analysis.to_check(30)
        points = [sorted(THEMES.keys() - TRUTH[x]) if x == flipped else TRUTH[x] for x in rows["comment"]]
        own.record(rows.assign(points=points, stance=["pro" if FARES in x else "none" for x in points]))
        for name in picked:
            pick(own, AIR, YES if name == flipped else NO, [name])
        (labelled,) = own.labelled()
        every = [*map(labelled.chances, labelled.points), *map(labelled.stance_chances, ("pro", "none"))]
        return pd.DataFrame(np.transpose(every), labelled.kept)

    order = list(analysis.to_check(200)["comment"])
    picked = [name for name in order[60:] if AIR in TRUTH[name] or name in COPIES][:8]
    usual = chances(None)
    for name in (
        *order[:2],
        *picked[:2],
        next(x for x in order if x in COPIES and x in (*order[:30], *picked)),
    ):
        moved = (chances(name) - usual).abs().max(axis=1)
        assert moved[name] < 1e-5 < 0.01 < moved.max()


def test_a_decision_on_a_form_letter_reaches_its_copies_but_not_one_that_is_decided(analysis):
    analysis.record([{"discussion": "discussion", "comment": COPIES[2], "points": [FARES], "stance": "con"}])
    (found,) = tp.map_arguments(analysis)
    assert set(COPIES) <= members(analysis)[FARES]
    assert [(found.label_of[x].stance, found.label_of[x].corrected) for x in COPIES] == [
        ("con", name == COPIES[2]) for name in COPIES
    ]
    pick(analysis, FARES, NO, COPIES[:1])
    assert members(analysis)[FARES] & {COPIES[0], COPIES[2]} == {COPIES[2]}


def test_a_short_answer_that_many_gave_takes_two_decisions():
    table = pd.DataFrame({"id": list("abcdef"), "text": ["Fares cost workers money."] * 5 + [LETTER]})
    options = {"title": CLAIM, "points": pd.DataFrame({"point": [FARES]})}
    for rejected, left in ((1, 4), (2, 0)):
        sheet = tp.map_arguments(table, **options).labels()
        sheet.loc[: rejected - 1, "points"] = ""
        (found,) = tp.map_arguments(table, corrections=sheet, **options)
        assert (found.tally(found.points[0]).comments, found.corrected) == (left, rejected)


def test_what_is_learnt_obeys_a_codes_words(analysis):
    codes = [replace(x, must_not_have=("harbour",)) for x in analysis.findings[0].codes]
    analysis = changed(analysis, codes=tuple(codes))
    done, learnt = answer(analysis, analysis.to_check(40)), set().union(*members(analysis).values())
    assert set(saying("harbour")) & learnt <= done and len(learnt & set(saying("exhaust")) - done) > 5


@pytest.mark.parametrize("evidence", ["text", "stated"])
def test_sides_are_learnt_unless_they_are_stated(analysis, evidence):
    read = dict.fromkeys(TEXTS, ("pro", 0.7))
    analysis = changed(analysis, map=replace(analysis.findings[0].map, stances=read, evidence=evidence))
    truth = {x: "con" if LATE in own else "pro" if own else "none" for x, own in TRUTH.items()}
    rows = analysis.to_check(70)
    analysis.record(rows.assign(stance=rows["comment"].map(truth)))
    rest = [x for x in analysis.labelled()[0].labels if x.comment.id not in set(rows["comment"])]
    expected = truth if evidence == "text" else dict.fromkeys(truth, "pro")
    assert np.mean([x.stance == expected[x.comment.id] for x in rest]) > (
        0.9 if evidence == "text" else 0.999
    )


def test_a_sheet_carries_its_decisions_but_not_what_they_taught(analysis):
    def decided(sheet):
        report = tp.map_arguments(analysis, corrections=sheet)
        return report, {(x.comment, x.label, x.value) for x in report._analysis.log}

    sheet = tp.map_arguments(analysis).labels().set_index("id", drop=False)
    sheet.loc[COPIES[0], "points"], sheet.loc[COPIES[1], "stance"] = FARES, "con"
    report, first = decided(sheet)
    assert len(first) == 2 and decided(report.labels())[1] == first
    sheet = report.labels().set_index("id", drop=False)
    sheet.loc[COPIES[3], "points"] = ""  # back to what the models said
    report, second = decided(sheet)
    assert len(second) == 3 and decided(report.labels())[1] == second


def test_the_lists_for_a_code_hold_only_undecided_comments_with_a_sentence(analysis):
    pick(analysis, AIR, YES, saying("exhaust")[:1])
    (labelled,), own = analysis.labelled(), members(analysis)[AIR]
    code = next(each for each in labelled.points if each.label == AIR)
    near, doubtful = labelled.near_misses(code), labelled.to_teach(code)
    assert all("exhaust" in TEXTS[x.comment][slice(*x.span)] and x.comment not in own for x in near[:5])
    assert [x.comment in own for x in doubtful[:4]] == [True, False, True, False]
    assert saying("exhaust")[0] not in {x.comment for x in (*near, *doubtful)}


def test_the_order_of_the_input_plays_no_part(analysis):
    discussion = analysis.discussions[0]
    other = changed(analysis, discussion=replace(discussion, comments=discussion.comments[::-1]))
    for each in (analysis, other):
        answer(each, each.to_check(12))
        pick(each, LATE, YES, saying("timetable")[:2])
    assert members(analysis) == members(other)


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("texts", [["N/A", "n/a"], ["Buses are good."], ["the the", "👍 x"]])
def test_next_to_nothing_can_be_learnt_from(texts):
    table = pd.DataFrame({"text": texts})
    sheet = tp.map_arguments(table, title=CLAIM, language="en").labels()
    sheet.loc[0, ["status", "stance", "points"]] = "kept", "con", "Mine"
    report = tp.map_arguments(table, title=CLAIM, language="en", corrections=sheet)
    assert (report[0].points[0].text, report[0].labels[0].stance) == ("Mine", "con")
    assert len(report._analysis.to_teach(3)) <= len(texts)


def test_an_analysis_of_format_1_learns_with_no_model_library(tmp_path):
    old = tp.Analysis(shutil.copy(Path(__file__).with_name("version-1.frames"), tmp_path))
    old.record(old.to_teach(2).assign(stance="con", frames=[["Economic"], []]))
    script = "import sys; from transformers_pt.cli import main; main(sys.argv[1:]); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", script, "map", old.path], capture_output=True, text=True)
    modules = set(done.stdout.split())
    assert "scipy.sparse" in modules and not modules & {"torch", "onnxruntime", "pyterrier", "sklearn"}
