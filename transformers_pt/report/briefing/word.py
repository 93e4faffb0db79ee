"""The briefing as a Word document, with real styles, so that it takes on an organisation's template."""

import io
import re
from collections.abc import Sequence
from datetime import UTC, datetime

import docx
from docx.document import Document
from docx.enum.table import WD_CELL_VERTICAL_ALIGNMENT
from docx.oxml import OxmlElement
from docx.shared import Mm, Pt, RGBColor
from docx.table import _Row
from PIL import Image, ImageDraw

from transformers_pt.core.sheet import CREATOR
from transformers_pt.core.summary import Result
from transformers_pt.report.briefing.content import Chart, Part, Row, briefing
from transformers_pt.report.safety import one_line

_WIDTHS = Mm(78), Mm(36), Mm(60)  # of the words, the bar and the figures
_COLOURS = {"pro": (31, 111, 99), "con": (162, 69, 43)}  # those of the pages
_OTHER, _TRACK, _MUTED, _INK = (70, 137, 163), (238, 236, 230), (95, 100, 108), (34, 37, 42)
_BAR = 400, 36  # pixels
#: Each style's size, and the space before and after it, in points.
_STYLES = {
    "Normal": (10, 0, 4),
    "Title": (19, 0, 8),
    "Heading 1": (12.5, 10, 2),
    "Heading 2": (10.5, 7, 2),
    "Quote": (10, 0, 4),
    "List Bullet": (10, 0, 2),
    "Body Text": (9.5, 1.5, 1.5),
    "Body Text 3": (8.5, 0, 2),
}
_NOT_IN_XML = re.compile("[\ufffe\uffff]")


def content(results: Sequence[Result]) -> bytes:
    told, document = briefing(results), _blank()
    document.core_properties.title = _text(told.title)[:255]
    document.add_heading(_text(told.title), 0)
    if told.split:
        _chart(document, told.split, 1)
    for part in told.parts:
        _part(document, part)
    document.add_heading("How this was counted", 1)
    document.add_paragraph(_text(told.method), "Body Text 3")
    document.save(file := io.BytesIO())
    return file.getvalue()


def _blank() -> Document:
    document = docx.Document()
    page, properties = document.sections[0], document.core_properties
    page.page_width, page.page_height = Mm(210), Mm(297)
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Mm(18)
    properties.author, properties.comments = CREATOR, ""
    properties.created = properties.modified = datetime.now(UTC)
    for name, (size, before, after) in _STYLES.items():
        style = document.styles[name]
        style.font.size, style.font.name, style.font.color.rgb = Pt(size), "Calibri", RGBColor(*_INK)
        style.paragraph_format.space_before, style.paragraph_format.space_after = Pt(before), Pt(after)
        style.paragraph_format.line_spacing = 1
    document.styles["Quote"].paragraph_format.left_indent = Mm(5)
    minor = document.styles["Subtle Emphasis"].font
    minor.size, minor.italic, minor.color.rgb = Pt(8.5), False, RGBColor(*_MUTED)
    return document


def _part(document: Document, part: Part) -> None:
    level = 2 if part.heading else 1
    if part.heading:
        document.add_heading(_text(part.heading), 1)
    document.add_paragraph(_text(part.turnout)).paragraph_format.keep_with_next = True
    for chart in part.charts:
        _chart(document, chart, level)
    if part.differences:
        document.add_heading("Differences between groups", level)
    for each in part.differences:
        document.add_paragraph(_text(each), "List Bullet")
    if part.quotes:
        document.add_heading("In their words", level)
    for quote in part.quotes:
        paragraph = document.add_paragraph(f"“{_text(quote.text)}” ", "Quote")
        paragraph.add_run(_text(quote.source), "Subtle Emphasis")


def _chart(document: Document, chart: Chart, level: int) -> None:
    """A table with a bar in each row, so that the words stay text in any script."""
    document.add_heading(_text(chart.heading), level)
    table = document.add_table(0, len(_WIDTHS))
    table.autofit = False
    for column, width in zip(table.columns, _WIDTHS, strict=True):
        column.width = width
    for row in chart.rows:
        _row(table.add_row(), row)
    if chart.note:
        document.add_paragraph(_text(chart.note), "Body Text 3")


def _row(cells: _Row, row: Row) -> None:
    cells._tr.get_or_add_trPr().append(OxmlElement("w:cantSplit"))
    for cell in cells.cells:
        cell.vertical_alignment, cell.paragraphs[0].style = WD_CELL_VERTICAL_ALIGNMENT.CENTER, "Body Text"
    name, bar, figure = (cell.paragraphs[0] for cell in cells.cells)
    name.add_run(_text(row.name))
    picture = bar.add_run().add_picture(_bar(row), Mm(32))
    picture._inline.docPr.set("descr", f"A bar for {row.figure or row.detail}")
    figure.add_run(f"{row.figure} " * bool(row.figure), "Strong")
    figure.add_run(_text(row.detail), "Subtle Emphasis")


def _bar(row: Row) -> io.BytesIO:
    image, colour = Image.new("RGB", _BAR, _TRACK), _COLOURS.get(row.side, _OTHER)
    for end, opacity in ((row.ends[2], 90), (row.ends[0], 255)):
        if end:
            ImageDraw.Draw(image, "RGBA").rectangle((0, 0, end * _BAR[0], _BAR[1]), (*colour, opacity))
    image.save(file := io.BytesIO(), "PNG")
    return file


def _text(text: str) -> str:
    return _NOT_IN_XML.sub("", one_line(text))
