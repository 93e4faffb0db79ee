"""--labels, --corrections and the list of points. The models are the stand-ins."""

import json
from pathlib import Path

import openpyxl
import pandas as pd
import pytest
import survey
from survey import BUSES, COST, FAIR, HEADER, LETTER, PARKS, ROWS

import transformers_pt as tp

LABELS = ["as written", "status", "stance", "frames", "points"]
CLAIM = "Buses should be free"
TEXTS = [FAIR, FAIR, FAIR, COST, COST, "My cat sleeps all day.", "N/A"]


def table(texts=TEXTS, **columns):
    return pd.DataFrame({"id": [f"r{n}" for n in range(len(texts))], "text": texts, **columns})


def mapped(source=None, **options):
    return tp.map_arguments(table() if source is None else source, title=CLAIM, **options)


def points(report):
    return {point.text: [x.comment.id for x in report[0].members(point)] for point in report[0].points}


@pytest.fixture
def sheet():
    return mapped().labels()


def test_the_sheet_has_every_row_in_order_with_its_own_columns(cli, tmp_path):
    source = survey.write(tmp_path / "survey.csv")
    cli("summarize", source, *survey.QUESTIONS, "--labels", tmp_path / "labels.csv")
    rows = survey.read(tmp_path / "labels.csv")
    assert list(rows[0]) == [*HEADER, "comment on", *LABELS]
    assert [list(cells) for cells in dict.fromkeys(tuple(row.values())[:4] for row in rows)] == ROWS
    assert [(row["comment on"], row["status"]) for row in rows if row["id"] in ("r3", "r6", "r7")] == [
        (BUSES, "kept"),
        (BUSES, "kept"),
        (PARKS, "non-answer"),
        (BUSES, "no answer"),
    ]


def test_rows_of_several_discussions_keep_their_order_and_a_repeated_row_stays():
    source = table([FAIR, COST, FAIR, COST], ward=["a", "b", "a", "b"], status="open", points="3")
    source = pd.concat([source, source[:1]])
    options = {"columns": {"discussion": "ward"}, "title": CLAIM}
    sheet = tp.summarize(source, **options).labels()
    assert list(sheet) == ["id", "text", "ward", "status (input)", "points (input)", *LABELS]
    assert sheet[["id", "status"]].agg(" ".join, axis=1).tolist()[2:] == [
        "r2 kept",
        "r3 kept",
        "r0 duplicate",
    ]
    again = tp.summarize(source, corrections=sheet[::-1], **options)
    assert [(each.corrected, each.warnings) for each in again] == [(0, ())] * 2
    assert [f"# {CLAIM} · {ward}\n" in again.render("md") for ward in "ab"] == [True, True]


def test_a_thread_gets_columns_of_its_own_and_what_was_deleted_stays_out():
    comments = (tp.Comment("a", FAIR, author="u", votes=-2), tp.Comment("b", COST, "a", withdrawn="deleted"))
    thread = tp.Discussion("d", CLAIM, comments=comments)
    sheet = tp.summarize(thread).labels()
    assert sheet.drop(columns="as written").to_numpy()[:, :7].tolist() == [
        ["a", "", "u", "-2", "", FAIR, "kept"],
        ["b", "a", "", "", "", "", "deleted"],
    ]
    (again,) = tp.summarize(thread, corrections=sheet.assign(status="kept"))
    assert (again.kept, "stays dropped" in again.warnings[0]) == (1, True)


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_users_text_stays_text_and_an_unedited_sheet_corrects_nothing(tmp_path, suffix):
    texts = [
        "=1+1 is the cost",
        "-20% on fares",
        "@home\x07 _x0041_",
        "#N/A please",
        "x" * 40_000,
        FAIR,
        FAIR,
    ]
    source, path = table(texts, code="007", age="-41", **{"=head": "+44 20"}), tmp_path / f"labels.{suffix}"
    before = mapped(source, labels=path)
    if suffix == "xlsx":
        cells = list(openpyxl.load_workbook(path).active.iter_rows())
        assert {cell.data_type for row in cells for cell in row if isinstance(cell.value, str)} == {"s"}
        assert [cell.value for cell in cells[1][:5]] == ["r0", texts[0], "007", -41, "+44 20"]
    else:
        assert list(survey.read(path)[0].values())[:5] == ["r0", f"'{texts[0]}", "007", "-41", "'+44 20"]
    assert mapped(source, corrections=path).render("jsonl") == before.render("jsonl")


def test_a_sheet_that_excel_has_sorted_thinned_and_rewritten_still_fits(tmp_path):
    source = pd.DataFrame({"when": "2024-03-01", "name": ["u1", "u2", "u3"], "text": LETTER})
    rows = mapped(source).labels().assign(when="01/03/2024", note="seen").to_dict("records")
    rows[1]["Stance"], rows[2]["Stance"] = "Against", ""
    edited = [{name: cell for name, cell in row.items() if name != "stance"} for row in rows[:0:-1]]
    (found,) = mapped(source, corrections=survey.save(tmp_path / "s.csv", edited, delimiter=";"))
    assert [(label.stance, label.corrected) for label in found.labels] == [("con", x == 1) for x in range(3)]


def test_ids_that_excel_made_numbers_of_are_told_apart_by_their_text():
    source = table([FAIR, COST]).assign(id=["1.1", "1.10"])
    sheet = mapped(source).labels().assign(id="1.1", stance=["none", "unclear"])
    assert [label.stance for label in mapped(source, corrections=sheet[::-1])[0].labels] == [
        "none",
        "unclear",
    ]


def test_an_id_and_one_label_are_enough_and_a_row_that_matches_nothing_is_named(cli, tmp_path):
    table().to_csv(tmp_path / "in.csv", index=False)
    (tmp_path / "fix.csv").write_text("ID,Stance,Status\nr5,con,Kept.\nr99,pro,\n")
    status, out, told = cli(
        "map", tmp_path / "in.csv", "--title", CLAIM, "--corrections", tmp_path / "fix.csv"
    )
    assert (status, "Con: 3 comments" in out, "1 comment corrected" in out) == (0, True, True)
    assert "fix.csv, line 3 ('r99') matches no comment" in told


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("id,stance\nr0,sideways\n", "line 2: the stance 'sideways' should be"),
        ("id,frames\nr0,economic\nr1,econmic\n", "line 3: there is no frame 'econmic'"),
        ("id,points\nr0,77\n", "line 2: there is no point '77'"),
        ("id,note\nr0,odd\n", "none of the columns status"),
        ("id,stance\nx,pro\n", "no row matches a comment"),
    ],
)
def test_a_bad_sheet_is_named(tmp_path, content, cause):
    (tmp_path / "fix.csv").write_text(content)
    with pytest.raises(tp.FramesError, match=f"fix.csv.*{cause}"):
        mapped(corrections=tmp_path / "fix.csv")


def test_points_follow_the_sheet_even_when_a_headline_leaves(sheet):
    sheet.loc[0, "status"], sheet.loc[1, "points"], sheet.loc[5, "points"] = "spam", "", "free buses would"
    sheet.loc[6, ["status", "stance", "points"]] = "kept", "pro", "Nothing to add"
    report = mapped(corrections=sheet)
    assert points(report) == {COST: ["r3", "r4", "r5"], FAIR: ["r2"], "Nothing to add": ["r6"]}
    assert (report[0].corrected, report[0].dropped) == (4, {"spam": 1})
    assert "Added to the points: “Nothing to add”" in report[0].warnings[0]
    assert points(mapped(corrections=report.labels())) == points(report)


def test_frames_follow_the_sheet_in_counts_entries_and_absences():
    sheet = tp.summarize(table(), title=CLAIM).labels().assign(frames="")
    sheet.loc[5, "frames"] = "Other countries, moral"
    sheet.loc[6, ["status", "frames"]] = "kept", "morality"
    (summary,) = tp.summarize(table(), title=CLAIM, corrections=sheet)
    assert [(s.frame.label, s.comments, [a.comment.id for a in s.arguments]) for s in summary.sections] == [
        ("Morality", 2, ["r6", "r5"]),
        ("Other countries", 1, ["r5"]),
    ]
    assert len(summary.absent) == 12


def test_a_summarys_sheet_takes_no_points_from_a_map():
    sheet = tp.summarize(table(), title=CLAIM).labels()
    sheet.loc[5, "stance"] = "con"
    assert points(mapped(corrections=sheet)) == points(mapped())


def test_a_copy_takes_the_place_of_an_original_that_is_dropped():
    sheet = mapped(table([LETTER] * 3)).labels().assign(status=["spam", "kept", "kept"])
    assert mapped(table([LETTER] * 3), corrections=sheet)[0].total == (2, 0, 1)


def test_points_are_renamed_merged_and_added_in_a_list_and_an_older_sheet_still_counts(tmp_path):
    source, listed = table([*TEXTS, LETTER, LETTER]), tmp_path / "points.csv"
    sheet = mapped(source, points_out=listed).labels()
    sheet.loc[0, "points"] = ""
    rows = [row | {"point": "Cost" if row["stance"] == "con" else "Benefits"} for row in survey.read(listed)]
    rows.append(dict.fromkeys(rows[0], "") | {"point": "Cats sleeps"})
    report = mapped(
        source, points=survey.save(listed, rows), corrections=sheet, points_out=tmp_path / "2.xlsx"
    )
    expected = {"Benefits": ["r1", "r2", "r7", "r8"], "Cost": ["r3", "r4"]}
    assert points(report) == expected | {"Cats sleeps": ["r5"]}
    assert report[0].corrected == 1
    assert points(mapped(source, points=tmp_path / "2.xlsx"))["Benefits"] == ["r0", *expected["Benefits"]]


def test_each_question_has_its_own_points_in_the_list(tmp_path):
    source = survey.write(tmp_path / "survey.csv")
    columns = {"text": [BUSES, PARKS]}
    found = tp.map_arguments(source, columns=columns, points_out=tmp_path / "points.csv")
    given = tp.map_arguments(source, columns=columns, points=tmp_path / "points.csv")
    assert [points(given[at:]) for at in (0, 1)] == [points(found[at:]) for at in (0, 1)]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--labels", "survey.csv"], "this is the input"),
        (["--labels", "a.csv", "-o", "a.csv"], "two outputs"),
        (["--labels", "fix.csv", "--corrections", "fix.csv"], "read for --corrections"),
        (["--labels", "a.pdf"], "End it in .csv or .xlsx"),
    ],
)
def test_a_sheet_replaces_nothing_that_is_read(cli, tmp_path, monkeypatch, options, cause):
    monkeypatch.chdir(tmp_path)
    survey.write(Path("survey.csv")), survey.write(Path("fix.csv"))
    status, _, told = cli("summarize", "survey.csv", *options)
    assert (status, cause in told) == (2, True), told
    assert sorted(path.name for path in tmp_path.iterdir()) == ["fix.csv", "survey.csv"]


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_sheets_in_an_input_folder_are_not_read_as_input(cli, tmp_path, suffix):
    table().to_csv(tmp_path / "in.csv", index=False)
    command = ["map", tmp_path, "--format", "jsonl", "--labels", tmp_path / f"l.{suffix}"]
    runs = [cli(*command, "--points-out", tmp_path / f"p.{suffix}")[1] for _ in range(2)]
    assert json.loads(runs[0]) == json.loads(runs[1])


def test_a_survey_with_no_ids_numbers_its_comments_as_the_report_does():
    source = pd.DataFrame([row[2:] for row in ROWS[:3]], columns=[BUSES, PARKS])
    sheet = tp.summarize(source, columns={"text": [BUSES, PARKS]}).labels()
    assert sheet["comment number"].tolist() == ["1", "1", "2", "2", "3"]
    sheet.loc[1, "status"] = "spam"
    again = tp.summarize(source, columns={"text": [BUSES, PARKS]}, corrections=sheet)
    assert [label.status for summary in again for label in summary.labels] == [*["kept"] * 3, "spam", "kept"]
