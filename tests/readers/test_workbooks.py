"""Workbooks, and files that are taken for them. LibreOffice saved those in `workbooks/`."""

import io
import re
import zipfile
from pathlib import Path

import openpyxl
import pytest
from test_surveys import LIKE, WORRY
from views import AIR, FAIR, SHOPS, texts

from transformers_pt.analysis.finding.cleaned import Cleaned
from transformers_pt.core.errors import FramesError
from transformers_pt.readers import read

SAVED = Path(__file__).parent / "workbooks"
DATA = [["ID", "Representation"], [1, AIR], [2, SHOPS], [3, FAIR]]
NOTES = [["Comments"], ["Exported from the portal in January."], ["The clerk typed in the letters."]]


@pytest.fixture
def book(tmp_path):
    def save_and_read(sheets, merged=(), **columns):
        workbook = openpyxl.Workbook()
        workbook.remove(workbook.active)
        for title, rows in sheets.items():
            sheet = workbook.create_sheet(title)
            for row in rows:
                sheet.append(row)
            for cells in merged:
                sheet.merge_cells(cells)
        workbook.save(tmp_path / "book.xlsx")
        return read(tmp_path / "book.xlsx", columns=columns)

    return save_and_read


@pytest.mark.parametrize("suffix", ["xlsx", "xls", "ods"])
def test_formulas_errors_merged_cells_and_a_hidden_sheet(suffix):
    (discussion,) = read(SAVED / f"merged.{suffix}")
    assert [[cell for _, cell in comment.columns] for comment in discussion.comments] == [
        ["1", "North", AIR],
        ["2", "North", "#N/A"],
        ["3", "South", SHOPS],
        ["4", "South", FAIR],
    ]


def test_a_merged_comment_counts_once(book):
    rows = [["Theme", WORRY], ["Air", AIR], ["Health"], ["Trade", SHOPS]]
    assert texts(book({"Data": rows}, merged=["B2:B3"])) == [[AIR, SHOPS]]


def test_a_far_cell_moves_no_merged_one(book):
    rows = [{"B": "Area", "D": "Comment", "XFD": "x"}, {"B": "North", "D": AIR}, {"D": SHOPS}]
    (discussion,) = book({"Data": rows}, merged=["B2:C3"])
    assert [dict(comment.columns)["Area"] for comment in discussion.comments] == ["North", "North"]


@pytest.mark.parametrize(
    "rows",
    [
        [["ID", "Comment"], [1, "=C2"], [2, "=C3"]],
        [[LIKE, WORRY], [AIR, "=C2"], [FAIR, "=C3"]],
        [["Comment", "Votes"], [AIR, "=1+1"]],
        [["Comment", "Confidential"], [AIR, "=C2"]],
        [["Comment", "Status"], [AIR, "=C2"]],
    ],
)
def test_a_formula_with_no_stored_value(book, rows):
    with pytest.raises(FramesError, match="sheet 'Data', cell B2: the formula has no stored value"):
        book({"Data": rows})


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ('<x:c r="B2" t="str"><x:f>C2</x:f></x:c>', "#UNCALCULATED!B2"),
        ('<c s="0" r="B2"><f t="shared" si="0"/><v/></c>', "#UNCALCULATED!B2"),
        ('<c r="B2" t="str"><f>C2</f><v></v></c>', ""),
    ],
)
def test_other_programs_formulas(book, tmp_path, cell, text):
    book({"Data": [["ID", "Comment"], [1, "=C2"], [2, AIR], [3, FAIR]]})
    with zipfile.ZipFile(tmp_path / "book.xlsx") as old, zipfile.ZipFile(tmp_path / "new.xlsx", "w") as new:
        for part in old.namelist():
            new.writestr(part, re.sub(rb'<c r="B2">.*?</c>', cell.encode(), old.read(part)))
    assert texts(read(tmp_path / "new.xlsx")) == [[text, AIR, FAIR]]


def test_one_such_formula_among_comments_is_reported_as_dropped(book, caplog):
    intake = Cleaned.of(book({"Data": [["ID", WORRY], [1, "=C2&D2"], [2, AIR], [3, FAIR]]})[0])
    assert (intake.texts, intake.dropped) == ([AIR, FAIR], {"formula with no stored value": 1})
    assert "cell B2: the formula has no stored value" in caplog.text


def test_such_a_formula_in_another_column_or_a_total(book, caplog):
    rows = [["Comment", "Length", "Votes"], [AIR, "=LEN(A2)", 1], ["Total", None, "=SUM(C2:C2)"]]
    assert texts(book({"Data": rows})) == [[AIR]]
    assert "cell B2: the formula has no stored value" in caplog.text


@pytest.mark.parametrize(
    ("title", "rows"),
    [("Notes", NOTES), ("Sheet2", NOTES), ("READ_ME", [["Item", "Text"], ["Source", NOTES[1][0]]])],
)
def test_notes_are_no_discussion(book, title, rows, caplog):
    assert texts(book({title: rows, "Data": DATA})) == [[AIR, SHOPS, FAIR]]
    assert f"sheet {title!r}, row 1: it looks like notes" in caplog.text


@pytest.mark.parametrize(
    ("title", "rows"),
    [("By post", [["Representation"], [AIR]]), ("Sheet2", [[LIKE], [AIR]]), ("Postal", NOTES)],
)
def test_a_short_sheet_of_responses_is_one(book, title, rows):
    assert len(book({"Data": DATA, title: rows})) == 2


def test_notes_are_read_if_nothing_else_holds_comments(book):
    assert texts(book({"Notes": DATA, "Sums": [["Area", "Count"], ["North", 3]]})) == [[AIR, SHOPS, FAIR]]


@pytest.mark.parametrize("question", [WORRY, "comment"])
def test_a_repeated_question_of_kobotoolbox(book, question):
    main = [["May we publish your response?", "_id", "_submission_time", "_index"]]
    main += [["Yes", 501, "2026-01-05", 1], ["No", 502, "2026-01-05", 2]]
    repeat = [[question, "_index", "_parent_table_name", "_parent_index", "_submission__id"]]
    repeat += [[AIR, 1, "Main", 1, 501], [SHOPS, 2, "Main", 1, 501], [FAIR, 3, "Main", 2, 502]]
    (discussion,) = book({"Main": main, "worries": repeat})
    assert [(c.text, c.author, c.confidential) for c in discussion.comments] == [
        (AIR, "respondent 1", False),
        (SHOPS, "respondent 1", False),
        (FAIR, "respondent 2", True),
    ]


def zipped(path, content=""):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        archive.writestr(path, content)
    return out.getvalue()


def old_office(stream):
    name = f"{stream}\0".encode("utf-16-le")
    return (
        b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1".ljust(512, b"\0") + name.ljust(64, b"\0") + bytes([len(name), 0])
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"%PDF-1.7\n%\xe2\xe3\n1 0 obj", "a PDF"),
        (zipped("word/document.xml"), "a Word document"),
        (zipped("ppt/presentation.xml"), "a PowerPoint presentation"),
        (zipped("mimetype", "application/vnd.oasis.opendocument.text"), "an OpenDocument text"),
        (zipped("survey.csv"), "a zip archive"),
        (old_office("WordDocument"), "a Word document"),
        (old_office("EncryptedPackage"), "encrypted"),
        (zipped("META-INF/manifest.xml", "<manifest:encryption-data/>"), "encrypted"),
        (b"{\\rtf1\\ansi Words}", "an RTF document"),
        (b"\x89PNG\r\n\x1a\n\0\0", "an image"),
        (b"$FL2@(#) SPSS DATA FILE", "an SPSS data file"),
        (b"<table><tr><td>Words", "a web page that is named .xls"),
        ((SAVED / "merged.xlsx").read_bytes()[:3000], "cut short or damaged"),
        ((SAVED / "merged.xls").read_bytes()[:3000], "cut short or damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_what_the_file_is(tmp_path, content, cause):
    (tmp_path / "input.xls").write_bytes(content)
    with pytest.raises(FramesError, match=cause):
        read(tmp_path / "input.xls")
