"""The names of the output formats, and which one a file's name asks for."""

from pathlib import Path

from transformers_pt.core.errors import FramesError

FORMATS = ("text", "md", "html", "csv", "jsonl", "briefing")
#: These are not text, and people edit them. So they go only to a file, and never replace an edited one.
DOCUMENTS = ("docx", "xlsx")

_SUFFIXES = {
    ".txt": "text",
    ".md": "md",
    ".markdown": "md",
    ".html": "html",
    ".htm": "html",
    ".csv": "csv",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".docx": "docx",
    ".xlsx": "xlsx",
}


def format_of(path: str | Path) -> str:
    """The format that the suffix of `path` stands for."""
    suffix = Path(path).suffix.lower()
    if suffix not in _SUFFIXES:
        raise FramesError(
            f"{path}: the name does not say which format to write. End it in one of "
            f"{', '.join(_SUFFIXES)}, or name a format: {', '.join(FORMATS)}."
        )
    return _SUFFIXES[suffix]
