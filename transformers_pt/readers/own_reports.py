"""Tells the reports that we write from discussions, since people save them beside their input."""

import re
import zipfile
from contextlib import suppress
from pathlib import Path

from transformers_pt.core.sheet import CREATOR

_START = 2**16  # bytes
_COVERAGE = r"\d[\d,]*+\s++comments?\s++read,\s++\d[\d,]*+\s++kept"
_REPORT = re.compile(
    r"discussion,(?:title,frame,label,|claim,stance,)"  # CSV
    r"|[^\n]*([,;\t])status\1stance\1frames\1points\b"  # the sheet of labels, perhaps saved again
    r"|point([,;\t])stance\2comments\2wording\b"  # the list of points
    r"|kind([,;\t])name\3stance\3comments\3"  # the codebook
    r"|SQLite format 3\0(?s:.{40,52})ptfr"  # an analysis
    r'|\{"id": [^\n]*?"comments": \{"read": \d++, "kept": '  # JSON Lines
    rf"|(?:.++\n)+?={{24,}}\r?\n{_COVERAGE}"  # text
    r"|(?:.++\n)+?={24,}\s++All \d[\d,]*+\s++respondents?,"  # text, of a survey
    rf"|# (?s:.*?)\n{_COVERAGE}"  # Markdown
    r'|<!doctype html>\s++<html lang="\w++">\s++<head>'
    r'(?:\s++<meta [^>]++>)+?\s++<meta http-equiv="x-dns-prefetch'
)


def is_report(path: Path) -> bool:
    with suppress(OSError, zipfile.BadZipFile, KeyError), path.open("rb") as file:  # a reader will say why
        if path.suffix.lower() == ".xlsx":
            with zipfile.ZipFile(file) as book, book.open("docProps/core.xml") as properties:
                return f">{CREATOR}</dc:creator>".encode() in properties.read(_START)
        return _REPORT.match(file.read(_START).decode("utf-8-sig", "replace")) is not None
    return False
