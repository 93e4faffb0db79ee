"""What calamine needs help with: formulas that have no value, far cells, and the merged cells of ods."""

import io
import re
import zipfile
from typing import IO
from xml.etree.ElementTree import iterparse

from transformers_pt.readers import documents, limits
from transformers_pt.readers.tables.grids import UNCALCULATED

#: The first and the last cell, as row and column from 0.
Merge = tuple[tuple[int, int], tuple[int, int]]

# A formula whose result is an empty text has the type "str" and an empty value.
_NO_VALUE = re.compile(
    rb'<(x:|)c (?=[^>]*?\br="([A-Z]++\d++)")([^>]*?\bt="str")?+[^>]*+>\s*+'
    rb"<\1f\b(?:[^>]*?/>|[^>]*+>[^<]*+</\1f>)\s*+(?(3)|(?:<\1v\s*+/>|<\1v></\1v>)?)\s*+</\1c>"
)
_COLUMN = re.compile(rb'(?:(?<= r=")|(?<=Cell ref=")|(?<=\d:))[A-Z]{1,3}(?=\d++(?::[A-Z]++\d++)?"[ />])')
_FAR = re.compile(rb' r="[A-Z]{3}\d')
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


def prepared(content: bytes, name: str) -> tuple[bytes, dict[str, list[Merge]]]:
    """The workbook to hand to calamine and, for ods, the merged cells of each sheet."""
    if not content.startswith(documents.ZIP):
        return content, {}
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(member.file_size for member in archive.infolist()) > limits.MAX_BYTES:
            raise limits.too_large(name)
        if "content.xml" in archive.namelist():
            with archive.open("content.xml") as xml:
                return content, _ods_merges(xml)
        copy = io.BytesIO()
        with zipfile.ZipFile(copy, "w") as out:
            for path in archive.namelist():
                is_sheet = path.startswith("xl/worksheets/") and path.endswith(".xml")
                out.writestr(path, _packed(_marked(archive.read(path))) if is_sheet else archive.read(path))
    return copy.getvalue(), {}


def _marked(xml: bytes) -> bytes:
    """A program that writes a formula leaves it to Excel to work out. calamine would read it as empty."""
    marker = rb'<\1c r="\2" t="str"><\1v>%b\2</\1v></\1c>' % UNCALCULATED.encode()
    return _NO_VALUE.sub(marker, xml) if b"<f" in xml or b"<x:f" in xml else xml


def _packed(xml: bytes) -> bytes:
    """calamine holds the whole rectangle, so one stray cell in the last column would take gigabytes."""
    if not _FAR.search(xml):
        return xml
    from openpyxl.utils import get_column_letter

    used = sorted(set(_COLUMN.findall(xml)), key=lambda letters: (len(letters), letters))
    moved = {letters: get_column_letter(at).encode() for at, letters in enumerate(used, 1)}
    return _COLUMN.sub(lambda column: moved[column[0]], xml)


def _ods_merges(xml: IO[bytes]) -> dict[str, list[Merge]]:
    sheets: dict[str, list[Merge]] = {}
    merges: list[Merge] = []
    row = 0
    for _, element in iterparse(xml):
        if element.tag == f"{_TABLE}table":
            sheets[element.get(f"{_TABLE}name", "")], merges, row = merges, [], 0
        elif element.tag == f"{_TABLE}table-row":
            column = 0
            for cell in element:
                if (rows := int(cell.get(f"{_TABLE}number-rows-spanned", 1))) > 1:
                    merges.append(((row, column), (row + rows - 1, column)))
                column += int(cell.get(f"{_TABLE}number-columns-repeated", 1))
            row += int(element.get(f"{_TABLE}number-rows-repeated", 1))
            element.clear()
    return sheets
