"""Nothing that a user types into a sheet is lost, ignored or misread. The models are the stand-ins."""

import io
import subprocess
import sys

import openpyxl
import pandas as pd
import pytest
import survey
from survey import COST, FAIR

import transformers_pt as tp
from transformers_pt.analysis.finding import run

SOURCE = pd.DataFrame({"id": ["a", "b", "c", "d"], "text": [FAIR, FAIR, COST, COST]})
OUTPUTS = [
    ("--labels", "labels.csv"),
    ("--labels", "labels.xlsx"),
    ("--points-out", "points.xlsx"),
    ("--subjects-out", "subjects.jsonl"),
]


def mapped(source=SOURCE, **options):
    return tp.map_arguments(source, title="Buses should be free", **options)


def workbook(path, **sheets):
    with pd.ExcelWriter(path) as book:
        for name, table in sheets.items():
            table.to_excel(book, sheet_name=name, index=False)
    return path


@pytest.fixture
def sheet():
    return mapped().labels()


@pytest.fixture
def no_work(monkeypatch):
    return lambda: monkeypatch.setattr(run, "find", lambda *_: pytest.fail("the work has begun"))


@pytest.mark.parametrize(("flag", "name"), OUTPUTS)
def test_a_rerun_replaces_our_file_until_the_user_edits_it(cli, tmp_path, no_work, flag, name):
    command = ["map", "--sample", flag, path := tmp_path / name]
    assert [cli(*command)[0], cli(*command, "--title", "Cars should go")[0]] == [0, 0]
    path.write_bytes(edited := path.read_bytes() + b"\n")
    no_work()
    status, _, err = cli(*command)
    assert (status, f"{path}: this file was changed" in err, path.read_bytes()) == (2, True, edited)


@pytest.mark.parametrize("name", ["subjects.html", "subjects.docx"])
def test_subjects_are_not_written_under_another_formats_name(tmp_path, no_work, name):
    no_work()
    with pytest.raises(tp.FramesError, match=r"End it in \.jsonl"):
        mapped(subjects_out=tmp_path / name)


def test_a_table_too_wide_for_a_worksheet_is_refused_before_the_work(tmp_path, no_work):
    row = tuple((f"q{n}", "1") for n in range(16_384))
    no_work()
    with pytest.raises(tp.FramesError, match="at most 16,384 columns"):
        mapped(tp.Discussion("d", comments=(tp.Comment("a", FAIR, columns=row),)), labels=tmp_path / "l.xlsx")


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on the size of files")
def test_a_full_disk_gives_one_error_and_leaves_nothing(tmp_path):
    script = """
import pathlib, resource, sys
from transformers_pt.cli import guarded
from transformers_pt.report import sheet, spreadsheet
table = sheet.Table(["text"], [[str(n**9)] for n in range(5000)])
resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))
sys.exit(guarded(lambda: spreadsheet.save(table, pathlib.Path("labels.xlsx"))))
"""
    done = subprocess.run([sys.executable, "-B", "-c", script], cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (2, "error: labels.xlsx: cannot be written: File too large\n")
    assert list(tmp_path.iterdir()) == []


def test_a_text_like_a_workbooks_own_markup_stays_text(tmp_path):
    text = "<r>Buses & trams <t>should be free</r>"
    mapped(tp.Discussion("d", comments=(tp.Comment("a", text),)), labels=tmp_path / "l.xlsx")
    assert openpyxl.load_workbook(tmp_path / "l.xlsx").active["F2"].value.strip() == text


def test_every_tab_of_a_workbook_is_read(sheet, tmp_path):
    sheet.loc[0, "status"], sheet.loc[3, "stance"] = "spam", "none"
    pivot = pd.DataFrame({"stance": ["pro", "con"], "Count of status": [2, 2]})
    path = workbook(tmp_path / "l.xlsx", pivot=pivot, mine=sheet[:2], yours=sheet[1:])
    (found,) = mapped(corrections=path)
    assert [label.comment.id for label in found.labels if label.corrected] == ["a", "d"]
    assert [each for each in found.warnings if "Passed over" in each and "'pivot'" in each]


def test_tabs_that_disagree_are_both_named(sheet, tmp_path):
    path = workbook(tmp_path / "l.xlsx", old=sheet.assign(stance="unclear"), new=sheet.assign(stance="none"))
    with pytest.raises(tp.FramesError, match=r"'old', row 2 and .*'new', row 2 .* differ in 'stance'"):
        mapped(corrections=path)


def test_every_tab_of_a_list_of_points_is_read(tmp_path):
    tabs = {"pro": pd.DataFrame({"Point": [FAIR]}), "con": pd.DataFrame({"point": [COST], "Sides": "con"})}
    (found,) = mapped(points=workbook(tmp_path / "p.xlsx", notes=pd.DataFrame({"todo": ["check"]}), **tabs))
    assert [point.text for point in found.points] == [FAIR, COST]


@pytest.mark.parametrize(("mine", "ours"), [("Status", "status"), ("status", "Status"), ("status", "status")])
@pytest.mark.parametrize("at", [0, 6])
def test_a_users_own_status_column_is_not_ours(sheet, mine, ours, at):
    sheet.loc[0, "status"] = "spam"
    sheet = sheet.rename(columns={"status": ours})
    sheet.insert(at, mine, "second look", allow_duplicates=True)
    (found,) = mapped(corrections=sheet)
    assert found.dropped == {"spam": 1}


@pytest.mark.parametrize("name", ["Status", "status"])
def test_nor_is_the_inputs_own_where_labels_were_added_to_the_input(name):
    source = SOURCE.assign(**{name: ["Open", "Closed", "Open", "Open"]})
    (found,) = mapped(source, corrections=source.assign(stance="none"))
    assert (found.kept, {label.stance for label in found.labels}) == (4, {"none"})


@pytest.mark.parametrize("name", ["frame", "Frame", "FRAMES ", "Frames:"])
def test_a_retyped_header_keeps_its_edits(sheet, name):
    (found,) = mapped(corrections=sheet.assign(frames="morality").rename(columns={"frames": name}))
    assert {label.frames for label in found.labels} == {("morality",)}


@pytest.mark.parametrize(
    ("renamed", "cause"),
    [
        ({"frames": "farmes"}, "no column is named 'frames', but 'farmes'"),
        ({"frames": "Themes"}, "no column is named 'frames', but 'Themes'"),
        ({"points": "points (checked)"}, "no column is named 'points'"),
        ({"status": "Decision"}, "no column is named 'status', but 'Decision'"),
        ({"points": "stance"}, "'stance' and 'stance' could each hold"),
    ],
)
def test_a_header_that_may_be_ours_is_named(sheet, renamed, cause):
    with pytest.raises(tp.FramesError, match=f"row 0: {cause}"):
        mapped(corrections=sheet.assign(frames="morality").rename(columns=renamed))


def test_a_status_column_that_may_be_the_users_drops_nothing(sheet):
    with pytest.raises(tp.FramesError, match="'Status' would drop every comment"):
        mapped(corrections=sheet.drop(columns="status").assign(Status="second look"))


@pytest.mark.parametrize("column", ["status", "stance", "frames", "points"])
@pytest.mark.parametrize("error", ["#N/A", "#REF!", "#NAME?", "#NV", "#¡VALOR!", "Err:502"])
def test_a_failed_formula_is_named(sheet, tmp_path, column, error):
    sheet.loc[1, column] = error
    with pytest.raises(tp.FramesError, match=f"line 3: the cell under '{column}' holds"):
        mapped(corrections=survey.save(tmp_path / "l.csv", sheet.to_dict("records")))


def test_so_is_an_error_cell_of_a_workbook(tmp_path):
    mapped(labels=(path := tmp_path / "l.xlsx"))
    book = openpyxl.load_workbook(path)
    book.active["D3"] = "#N/A"
    book.save(path)
    with pytest.raises(tp.FramesError, match="row 3: the cell under 'status' holds #N/A"):
        mapped(corrections=path)


@pytest.mark.parametrize("status", ["0", "-", "N/A", "TRUE", "ok", "Checked", "kpet", "kept (checked)", "✓"])
def test_a_status_that_is_no_reason_drops_nothing(sheet, status):
    sheet.loc[1, "status"] = status
    with pytest.raises(tp.FramesError, match=r"row 2: the status .* Type kept, or a reason"):
        mapped(corrections=sheet)


@pytest.mark.parametrize("flag", ["--corrections", "--points", "--title", "--author-column", "-o"])
def test_an_option_with_one_value_refuses_two(cli, capsys, flag):
    with pytest.raises(SystemExit):
        cli("map", "--sample", flag, "one", flag, "two")
    assert "takes one value, but was given one and two" in capsys.readouterr().err


def test_repeated_lists_add_up(cli):
    _, out, _ = cli(
        "summarize", "--sample", "--frames", "economic", "--frames", "morality", "--format", "csv"
    )
    assert set(pd.read_csv(io.StringIO(out))["frame"].dropna()) == {"economic", "morality"}


def test_a_typed_sheet_may_call_the_inputs_ids_id():
    source = pd.DataFrame({"Respondent": ["R1", "R2", "R3", "R4"], "text": SOURCE["text"]})
    (found,) = mapped(source, corrections=pd.DataFrame({"id": ["R3"], "stance": "none"}))
    assert found.label_of["R3"].stance == "none"
