"""Files that hold no table, each refused for what it is."""

import io
import re
import zipfile

from transformers_pt.core.errors import FramesError
from transformers_pt.readers.sources import UnrecognisedError

ZIP, OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"

_COPY = "Copy the comments into a table, or save each as a .txt file in one folder."
_EXPORT = "Export the table as CSV or xlsx."
_UNPACK = "Unpack it, and give the file or folder inside."
_WORD, _SLIDES = ("a Word document", _COPY), ("a PowerPoint presentation", _COPY)

_BY_START = {
    rb"\s*%PDF-": ("a PDF", _COPY),
    rb"\{\\rtf": ("an RTF document", _COPY),
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP|\0\0\0.ftyp(?:hei|mif|avif)": (
        "an image",
        "Type the comments into a table, or get their text with an OCR program.",
    ),
    rb"RIFF....(?:WAVE|AVI )|ID3[\2-\4]|OggS\0|\0\0\0.ftyp": ("a recording", "Give a transcript as text."),
    rb"\$FL[23]@": ("an SPSS data file", _EXPORT),
    rb"<stata_dta>": ("a Stata data file", _EXPORT),
    rb"\0{12}\xc2\xea\x81\x60": ("a SAS data file", _EXPORT),
    rb"(?:RDX[23]\n)?X\n\0\0\0[\2\3]": ("an R data file", _EXPORT),
    rb"SQLite format 3\0.{52}ptfr": ("a saved analysis", "Only summarize and map take one."),
    rb"SQLite format 3\0|\0\x01\0\0Standard (?:Jet|ACE)": ("a database", _EXPORT),
    rb"7z\xbc\xaf|Rar!\x1a|.{257}ustar(?:\0|  \0)": ("an archive", _UNPACK),
    rb"(?:\xef\xbb\xbf)?<\?xml.{,200}Excel\.Sheet": ("a table in Excel 2003's XML format", _EXPORT),
}
# The names of the parts that an Office file is made of. None is a workbook.
_BY_PART = {
    "xl/workbook.xml": None,
    "xl/workbook.bin": None,
    "application/vnd.oasis.opendocument.spreadsheet": None,
    "application/vnd.oasis.opendocument.spreadsheet-template": None,
    "word/document.xml": _WORD,
    "ppt/presentation.xml": _SLIDES,
    "application/vnd.oasis.opendocument.text": ("an OpenDocument text", _COPY),
    "application/vnd.oasis.opendocument.presentation": ("an OpenDocument presentation", _COPY),
    "Index/Document.iwa": ("a Numbers, Pages or Keynote file", _EXPORT),
}
_BY_STREAM = {
    "WordDocument": _WORD,
    "PowerPoint Document": _SLIDES,
    "__properties_version1.0": ("an Outlook message", _COPY),
}


def refuse(content: bytes, name: str) -> None:
    """Raise if the content is a document, an image, an archive or another program's data."""
    if kind := _kind(content, name):
        raise UnrecognisedError(f"{name}, byte 0: {kind[0]}, which is not read. {kind[1]}")


def encrypted(name: str) -> FramesError:
    return FramesError(f"{name}, byte 0: the file is encrypted. Open it, and save a copy without a password.")


def _kind(content: bytes, name: str) -> tuple[str, str] | None:
    if content.startswith(OLD_OFFICE):
        if _has_stream(content, "EncryptedPackage"):
            raise encrypted(name)
        return next((kind for stream, kind in _BY_STREAM.items() if _has_stream(content, stream)), None)
    if content.startswith(ZIP):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            parts = archive.namelist()
            if "encryption-data" in _start_of(archive, "META-INF/manifest.xml"):
                raise encrypted(name)
            parts.append(_start_of(archive, "mimetype").strip())
        return next((kind for part, kind in _BY_PART.items() if part in parts), ("a zip archive", _UNPACK))
    return next((kind for start, kind in _BY_START.items() if re.match(start, content, re.DOTALL)), None)


def _start_of(archive: zipfile.ZipFile, part: str) -> str:
    if part not in archive.namelist():
        return ""
    with archive.open(part) as stream:
        return stream.read(2**14).decode("latin-1")


def _has_stream(content: bytes, stream: str) -> bool:
    """As an entry of the file's directory: the name, padded to 64 bytes, and its length."""
    name = f"{stream}\0".encode("utf-16-le")
    return name.ljust(64, b"\0") + bytes([len(name)]) in content
