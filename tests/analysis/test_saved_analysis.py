"""NAME.frames: saving, reopening, deciding and running again. The models are the stand-ins."""

import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pandas as pd
import pyterrier as pt
import pytest

import transformers_pt as tp
from transformers_pt.analysis.finding import run

CLAIM = "Buses should be free"
FAIR, COST = "Free buses help poor workers reach jobs.", "Free buses would not save taxpayers money."
CAT, LATE = "My cat sleeps all day.", "Free buses make city traffic much cleaner."
TEXTS = [FAIR, FAIR, FAIR, COST, COST, CAT, "N/A"]
FORMATS = ["text", "md", "html", "csv", "jsonl"]


def survey(path, texts=TEXTS, ids=True):
    rows = pd.DataFrame(
        {"Area": [("North", "South")[len(x) % 2] for x in texts], "Shoe": "quux", "text": texts}
    )
    (rows.assign(id=[f"r{n}" for n in range(len(texts))]) if ids else rows).to_csv(path, index=False)
    return path


def edited(report, text, **cells):
    sheet = report.labels()
    sheet.loc[sheet.index[sheet["text"] == text][0], list(cells)] = list(cells.values())
    return sheet


def points(report):
    return {point.text: report[0].tally(point).comments for point in report[0].points}


def stances(report):
    return {label.comment.text: label.stance for label in report[0].labels if label.corrected}


@pytest.fixture
def source(tmp_path):
    return survey(tmp_path / "survey.csv")


@pytest.fixture
def saved(source, tmp_path):
    tp.map_arguments(source, title=CLAIM, by="#1", analysis=tmp_path / "survey.frames")
    return tmp_path / "survey.frames"


@pytest.fixture
def no_models(monkeypatch):
    return lambda: monkeypatch.setattr(run, "find", lambda *_: pytest.fail("a model ran"))


@pytest.mark.parametrize(
    "command",
    [
        ["summarize", "--sample", "-k", 2],
        ["summarize", "--sample", "--variants", "found", "--about", "shops"],
        ["summarize", "survey.csv", "--title", CLAIM, "--stance", "--by", "area", "--corrections", "fix.csv"],
        ["summarize", "survey.csv", "--pipeline", "IRFr_BM25", "--frames", "economic"],
        ["map", "survey.csv", "--title", CLAIM, "--points", "points.csv"],
    ],
)
def test_every_format_of_a_saved_analysis_equals_the_direct_run(cli, source, monkeypatch, no_models, command):
    monkeypatch.chdir(source.parent)
    source.with_name("fix.csv").write_text("id,stance\nr5,con\nr99,pro\n")
    source.with_name("points.csv").write_text(f"point\n{FAIR}\nNobody says this\n")
    direct = [cli(*command, "--format", each)[:2] for each in FORMATS]
    assert cli(*command, "-o", "a.frames")[:2] == (0, "")
    source.unlink()
    no_models()
    assert [cli(command[0], "a.frames", "--format", each)[:2] for each in FORMATS] == direct


def test_another_view_needs_no_model(source, saved, no_models):
    options = {"k": 1, "frames": "economic", "stance": False}
    direct = tp.summarize(source, title=CLAIM, by="Area", **options).render("jsonl")
    no_models()
    assert tp.summarize(saved, **options).render("jsonl") == direct


def test_reopening_imports_no_model_library(saved):
    script = "import sys; from transformers_pt.cli import main; main(sys.argv[1:]); print(*sys.modules)"
    arguments = ["summarize", saved, "-o", saved.with_suffix(".html")]
    done = subprocess.run(
        [sys.executable, "-c", script, *arguments], capture_output=True, text=True, check=True
    )
    assert not {"torch", "onnxruntime", "pyterrier", "pandas"} & set(done.stdout.split())


def test_what_it_lacks_is_found_from_its_own_comments(source, tmp_path):
    tp.summarize(source, title=CLAIM).save(tmp_path / "a.frames")
    assert points(tp.map_arguments(tmp_path / "a.frames")) == {FAIR: 3, COST: 2}
    assert points(tp.map_arguments(tmp_path / "a.frames", points=pd.DataFrame({"point": [COST]}))) == {
        COST: 2
    }


def test_it_holds_only_the_columns_in_use(saved):
    assert b"quux" not in saved.read_bytes()
    assert list(tp.map_arguments(saved).labels())[:3] == ["Area", "text", "id"]
    with pytest.raises(tp.FramesError, match=r"no column 'Shoe'.* give the input again"):
        tp.map_arguments(saved, by="Shoe")


def test_decisions_are_kept_apart_and_only_changed_cells_are_decisions(saved):
    before = tp.Analysis(saved).findings
    sheet = edited(tp.map_arguments(saved), CAT, stance="con", points=COST)
    for _ in range(2):
        tp.map_arguments(saved, corrections=sheet, analysis=saved)
    after = tp.Analysis(saved)
    assert after.findings == before
    assert after.decisions()[["comment", "kind", "name", "value"]].to_numpy().tolist() == [
        ["r5", "stance", "", "con"],
        ["r5", "point", COST, "yes"],
    ]
    assert points(tp.map_arguments(after)) == {FAIR: 3, COST: 3}


def test_two_copies_of_a_sheet_add_up_and_a_new_sheet_can_undo(saved, tmp_path):
    report = tp.map_arguments(saved)
    for name, sheet in {
        "a": edited(report, CAT, stance="con"),
        "b": edited(report, COST, stance="none"),
    }.items():
        sheet.to_csv(tmp_path / f"{name}.csv", index=False)
        now = tp.map_arguments(saved, corrections=tmp_path / f"{name}.csv", analysis=saved)
    assert stances(now) == {CAT: "con", COST: "none"}
    undone = tp.map_arguments(saved, corrections=edited(now, COST, stance="con"), analysis=saved)
    assert (stances(undone), len(tp.Analysis(saved).log)) == ({CAT: "con"}, 3)


@pytest.mark.parametrize("version", [1, 2])
def test_untouched_cells_do_not_override_a_newer_list_of_points(tmp_path, version):
    source = survey(tmp_path / "s.csv", [*TEXTS, "Free buses help poor workers, I think, most of the time."])
    report = tp.map_arguments(source, title=CLAIM)
    sheet = edited(report, CAT, stance="con").drop(columns=["as written"] * (version == 1))
    listed = pd.DataFrame({"point": "Said", "wording": [FAIR, CAT]})
    alone = points(tp.map_arguments(source, title=CLAIM, points=listed))
    assert alone["Said"] > points(report)[FAIR]
    both = tp.map_arguments(source, title=CLAIM, points=listed, corrections=sheet)
    assert (points(both), stances(both)) == (alone, {CAT: "con"})


@pytest.mark.parametrize("ids", [True, False])
@pytest.mark.parametrize("name", ["survey.csv", "survey (1).csv"])
def test_a_rerun_takes_in_late_responses_and_keeps_options_and_decisions(tmp_path, ids, name):
    source, saved = survey(tmp_path / "survey.csv", ids=ids), tmp_path / "a.frames"
    sheet = edited(tp.map_arguments(source, title=CLAIM), CAT, stance="con", points=COST)
    tp.map_arguments(source, title=CLAIM, corrections=sheet, analysis=saved)
    for late in ([LATE, COST], [LATE, LATE, COST]):  # the newest come first, so every number changes
        now = tp.map_arguments(survey(tmp_path / name, [*late, *TEXTS], ids), analysis=saved)
        assert (now[0].kept, now[0].claim, stances(now)) == (6 + len(late), CLAIM, {CAT: "con"})
        assert points(now)[COST] == 4
    assert tp.map_arguments(saved).render("jsonl") == now.render("jsonl")


def test_a_point_keeps_its_id_when_its_headline_changes(saved, source):
    def code():
        return next(each for each in tp.Analysis(saved).findings[0].of_kind("point") if each.side == "con")

    before, reworded = code(), COST.replace("money", "money now")
    tp.map_arguments(saved, corrections=edited(tp.map_arguments(saved), CAT, points=COST), analysis=saved)
    now = tp.map_arguments(survey(source, [x.replace(COST, reworded) for x in TEXTS]), analysis=saved)
    assert (code().id, code().label, points(now)[reworded]) == (before.id, reworded, 3)


def test_a_decision_waits_for_a_response_that_has_gone(saved, source, caplog):
    tp.map_arguments(saved, corrections=edited(tp.map_arguments(saved), CAT, stance="con"), analysis=saved)
    assert stances(tp.map_arguments(survey(source, [*TEXTS[:5], LATE, "N/A"]), analysis=saved)) == {}
    assert "lacks 1 of its 7 comments" in caplog.text
    assert CAT.encode() not in saved.read_bytes()
    assert stances(tp.map_arguments(survey(source), analysis=saved)) == {CAT: "con"}


@pytest.mark.parametrize(
    ("name", "cause"), [("survey.csv", "lacks 7 of its 7"), ("b.csv", "other discussions")]
)
def test_other_responses_do_not_replace_the_stored_ones(saved, no_models, name, cause):
    before = saved.read_bytes()
    no_models()
    with pytest.raises(tp.FramesError, match=f"survey.frames: .*{cause}"):
        tp.map_arguments(survey(saved.with_name(name), [LATE] * 3), analysis=saved)
    assert saved.read_bytes() == before


def test_a_new_analysis_can_take_the_decisions_of_another(saved, tmp_path):
    tp.map_arguments(saved, corrections=edited(tp.map_arguments(saved), CAT, stance="con"), analysis=saved)
    part = survey(tmp_path / "part.csv", [CAT, FAIR])
    assert stances(tp.map_arguments(part, corrections=saved)) == {CAT: "con"}


def test_a_save_keeps_what_was_decided_while_it_ran(source, saved):
    slow = tp.map_arguments(source, title=CLAIM, corrections=pd.DataFrame({"id": ["r0"], "stance": "none"}))
    tp.map_arguments(saved, corrections=edited(tp.map_arguments(saved), CAT, stance="con"), analysis=saved)
    slow.save(saved)
    assert stances(tp.map_arguments(saved)) == {FAIR: "none", CAT: "con"}


def test_a_run_that_is_killed_while_writing_loses_nothing(saved):
    now = tp.map_arguments(
        saved, corrections=edited(tp.map_arguments(saved), CAT, stance="con"), analysis=saved
    )
    script = """
import os, pathlib, sys
from transformers_pt.analysis import analysis, saving, store
def killed(database, parts, path, write=store.write):
    database.execute("PRAGMA cache_size = 1")
    write(database, (parts[0], parts[1] * 50, (), {}), path)
    os._exit(9)
store.write = killed
saving.save(analysis.Analysis(sys.argv[1]), pathlib.Path(sys.argv[1]))
"""
    assert subprocess.run([sys.executable, "-c", script, saved], check=False).returncode == 9
    assert tp.map_arguments(saved).render("jsonl") == now.render("jsonl")


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: content[: len(content) // 2],
        lambda content: content.replace(b"taxpayers", b"\0" * 9, 1),
        lambda content: content.replace(b"taxpayers", b"taxp\xffyers", 1),
        lambda content: content.replace(b"CREATE TABLE", b"CREATE T\xffBLE", 1),
        lambda content: b"id,text\n1,Hello\n",
    ],
)
def test_a_damaged_file_is_named_and_left_alone(cli, source, saved, damage):
    saved.write_bytes(content := damage(saved.read_bytes()))
    for arguments in ([saved], [source, "-o", saved]):
        status, out, told = cli("map", *arguments)
        assert (status, out, f"{saved}: it is damaged" in told, saved.read_bytes()) == (2, "", True, content)


def test_a_newer_file_says_so(saved):
    with closing(sqlite3.connect(saved)) as database:
        database.execute("PRAGMA user_version = 3")
    with pytest.raises(tp.FramesError, match="a newer pt-frames wrote it"):
        tp.summarize(saved)


def test_an_analysis_in_an_input_folder_is_not_read_as_input(cli, saved):
    status, out, _ = cli("summarize", saved.parent, "--format", "jsonl")
    assert (status, json.loads(out)["comments"]["read"]) == (0, 7)


def test_any_score_is_saved_and_what_could_not_be_read_again_is_refused(tmp_path):
    thread = tp.Discussion("d", CLAIM, comments=(tp.Comment("a", COST),))
    report = tp.summarize(thread, pipeline=pt.apply.doc_score(lambda _: float("inf")))
    report.save(tmp_path / "a.frames")
    assert tp.summarize(tmp_path / "a.frames")[0].sections[0].arguments[0].score == float("inf")
    odd = tp.Discussion("d", CLAIM, comments=(tp.Comment("a", COST, votes=0.5),))
    with pytest.raises(tp.FramesError, match=r"b\.frames: cannot be saved.*votes"):
        tp.summarize(odd).save(tmp_path / "b.frames")
    assert not (tmp_path / "b.frames").exists()


def test_a_sheet_of_version_1_that_empties_a_frame_is_named(source):
    sheet = tp.summarize(source, frames="morality").labels().drop(columns="as written")
    assert "every comment is taken out of economic" in " ".join(
        tp.summarize(source, corrections=sheet)[0].warnings
    )


def test_a_file_of_version_1_opens_whole(no_models):
    no_models()
    (found,) = tp.map_arguments(Path(__file__).with_name("version-1.frames"))
    assert {point.text: found.tally(point).comments for point in found.points} == {FAIR: 3, COST: 3}
    assert (found.claim, found.by, found.corrected, found.dropped) == (CLAIM, "Area", 1, {"non-answer": 1})


def test_a_sampled_map_of_version_1_opens_and_says_so(no_models):
    no_models()
    (found,) = tp.map_arguments(Path(__file__).with_name("version-1-sampled.frames"))
    assert ([found.tally(point).comments for point in found.points], found.kept) == ([5], 12)
    assert "random sample of 5 of the 12 comments" in found.warnings[0]


def statuses(report, column):
    return dict(report.labels()[[column, "status"]].to_numpy())


def test_a_decision_does_not_pass_to_another_id_with_the_same_words(tmp_path):
    saved, rows = tmp_path / "a.frames", pd.DataFrame({"id": list("abc"), "text": [COST, CAT, FAIR]})
    tp.summarize(rows, corrections=pd.DataFrame({"id": ["c"], "status": "test entry"}), analysis=saved)
    assert statuses(tp.summarize(rows.assign(id=list("abz")), analysis=saved), "id")["z"] == "kept"


def test_nor_to_another_row_of_a_form_letter(tmp_path):
    saved, rows = tmp_path / "a.frames", pd.DataFrame({"Area": ["Far", "Near", "Here"], "text": FAIR})
    options = {"columns": {"text": "text"}, "by": "Area", "analysis": saved}
    sheet = tp.summarize(rows, **options).labels().assign(status=["out of area", "kept", "kept"])
    tp.summarize(saved, corrections=sheet, analysis=saved)
    late = pd.concat([pd.DataFrame({"Area": ["Late"], "text": CAT}), rows])
    assert statuses(tp.summarize(late, **options), "Area") == dict.fromkeys(late["Area"], "kept") | {
        "Far": "out of area"
    }


@pytest.fixture
def questions(tmp_path):
    rows = pd.DataFrame(
        {"id": list("abc"), "What is good?": [FAIR, FAIR, CAT], "What is bad?": [COST, COST, LATE]}
    )
    tp.map_arguments(
        rows, columns={"text": ["What is good?", "What is bad?"]}, analysis=tmp_path / "a.frames"
    )
    return rows, tmp_path / "a.frames"


def test_decisions_stay_with_a_question_whose_number_changes(questions):
    rows, saved = questions
    tp.map_arguments(
        saved, corrections=tp.map_arguments(saved).labels().replace("kept", "spam")[:1], analysis=saved
    )
    rows.insert(1, "What should we build?", ["Mend the roads.", "Plant more trees.", "Open the pool."])
    now = tp.map_arguments(rows, columns={"text": list(rows)[1:]}, analysis=saved)
    assert {each.discussion.title: each.kept for each in now} == {
        "What should we build?": 3,
        "What is good?": 2,
        "What is bad?": 3,
    }


def test_a_list_for_one_question_leaves_the_others_list(questions):
    _, saved = questions
    for each, name in zip(tp.Analysis(saved).discussions, ["First", "Second"], strict=True):
        tp.map_arguments(saved, discussion=each.id, points=pd.DataFrame({"point": [name]}), analysis=saved)
    assert [[point.text for point in each.points] for each in tp.map_arguments(saved)] == [
        ["First"],
        ["Second"],
    ]


def test_a_new_title_still_tells_the_questions_apart(questions):
    assert [each.discussion.part for each in tp.map_arguments(questions[1], title=CLAIM)] == [
        "What is good?",
        "What is bad?",
    ]


@pytest.mark.parametrize("version", [1, 2])
def test_an_older_sheet_undoes_no_later_decision(saved, version):
    first = edited(tp.map_arguments(saved), CAT, status="spam").drop(columns=["as written"] * (version == 1))
    now = tp.map_arguments(saved, corrections=first, analysis=saved)
    second = edited(now, CAT, status="kept")
    second.loc[0, "stance"] = "none"
    now = tp.map_arguments(saved, corrections=second, analysis=saved)
    again = tp.map_arguments(saved, corrections=first, analysis=saved)
    assert (again[0].kept, stances(again), "still holds" in again[0].warnings[-1]) == (
        6,
        {FAIR: "none"},
        True,
    )
    assert tp.map_arguments(saved, corrections=edited(again, CAT, status="spam"))[0].kept == 5


def test_merged_frames_have_the_comments_and_the_decisions_of_both(saved, tmp_path):
    (before,) = report = tp.summarize(saved, codebook_out=tmp_path / "codes.csv")
    tp.summarize(saved, corrections=edited(report, CAT, frames="political"), analysis=saved)
    codes = pd.read_csv(tmp_path / "codes.csv").query("kind == 'frame'")
    codes.loc[codes["id"].isin(["economic", "fairness_and_equality", "political"]), "name"] = "Mine"
    (after,) = tp.summarize(saved, codebook=codes)
    (mine,) = (after.highlights[x.id] for x in after.frames if x.label == "Mine")
    theirs = (before.highlights[x] for x in ("economic", "fairness_and_equality"))
    assert set(mine) == {"r5"}.union(*theirs)
