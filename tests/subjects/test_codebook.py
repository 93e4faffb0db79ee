"""One table for frames, subjects and points."""

import pandas as pd
import pytest
import town

import transformers_pt as tp

pytestmark = pytest.mark.real_models

THREAD = town.discussion([*town.TEXTS, *["Our schools need many more teachers."] * 2])


def counts(report):
    (summary,) = report
    sizes = {(x.frame.kind, x.frame.id): x.comments for x in summary.sections}
    return sizes | {("beside", x.subject.id): len(x.members) for x in summary.subjects}


@pytest.fixture
def written(tmp_path):
    tp.summarize(THREAD, stance=True, about="bees", frames="economic", codebook_out=tmp_path / "codes.xlsx")
    return pd.read_excel(tmp_path / "codes.xlsx", dtype=str, engine="openpyxl").fillna("")


def test_it_has_every_kind_and_the_frames_that_were_not_shown(written):
    assert set(written["kind"]) == {"frame", "subject", "about", "point"}
    assert written.loc[written["kind"] == "frame", "id"].tolist() == list(tp.inventory("builtin"))


@pytest.mark.parametrize("name", ["codes.csv", "codes.xlsx"])
def test_unedited_it_gives_the_same_frames_and_subjects(tmp_path, name):
    options = {"about": "traffic jams", "frames": list(tp.inventory("builtin"))}
    before = counts(tp.summarize(THREAD, codebook_out=tmp_path / name, **options))
    assert {kind for kind, _ in before} == {"frame", "about", "beside"}
    assert counts(tp.summarize(THREAD, codebook=tmp_path / name)) == before


@pytest.mark.parametrize("name", ["subjects.xlsx", "subjects.csv", "subjects.jsonl"])
def test_a_file_of_subjects_is_a_way_in_as_a_table_too(tmp_path, name):
    before = counts(tp.summarize(THREAD, variants="found", subjects_out=tmp_path / name))
    assert counts(tp.summarize(THREAD, variants=tmp_path / name)) == before != {}


def test_a_table_typed_by_hand_needs_only_kinds_and_names(tmp_path):
    (tmp_path / "mine.csv").write_text(
        "Kind;Name;Words\nSubject;School life;teachers, school\npoint;Our schools need more teachers.;\n"
    )
    (found,) = tp.map_arguments(THREAD, codebook=tmp_path / "mine.csv")
    assert [(x.subject.id, x.subject.words) for x in found.subjects] == [
        ("school_life", ("teachers", "school"))
    ]
    assert [point.text for point in found.points] == ["Our schools need more teachers."]
    assert len(found.frames) == len(tp.inventory("builtin"))


def test_decisions_follow_a_code_that_is_renamed(tmp_path, written):
    saved = tmp_path / "a.frames"
    sheet = tp.map_arguments(THREAD, analysis=saved).labels()
    point = written[written["kind"] == "point"].iloc[0]
    sheet.loc[sheet["text"] == "I agree.", ["frames", "points"]] = "morality", point["name"]
    tp.map_arguments(saved, corrections=sheet, analysis=saved)
    written["name"] = written["name"].replace({"Morality": "Right and wrong", point["name"]: "Renamed"})
    row = tp.map_arguments(saved, codebook=written).labels().set_index("text").loc["I agree."]
    assert ("morality" in row["frames"], row["points"]) == (True, "Renamed")


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("kind,name\ntheme,Cost", "line 2: the kind should be one of"),
        ("kind,name,id\nframe,Cost,a\nframe,Air,a", "line 3: an earlier row has this id"),
        ("kind,name,discussion\nframe,Cost,town", "line 2: a frame is for all discussions"),
        ("kind,name,discussion\npoint,Cost,city", "no such discussion as 'city'"),
        ("kind,name\nframe,???", "line 2: the name '\\?\\?\\?' has no word"),
    ],
)
def test_a_bad_codebook_is_named(tmp_path, rows, cause):
    (tmp_path / "codes.csv").write_text(rows)
    with pytest.raises(tp.FramesError, match=f"codes.csv.*{cause}"):
        tp.summarize(THREAD, codebook=tmp_path / "codes.csv")


def test_two_options_cannot_give_one_kind(written):
    with pytest.raises(tp.FramesError, match="kind point, and so does another option"):
        tp.summarize(THREAD, codebook=written, points=pd.DataFrame({"point": ["Cost"]}))
