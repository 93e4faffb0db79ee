"""A folder: exports, or text files that are a comment each."""

import logging
import re
from dataclasses import replace
from pathlib import Path

from transformers_pt.core.discussion import Comment
from transformers_pt.core.errors import FramesError
from transformers_pt.readers import fields, limits
from transformers_pt.readers.drafts import Drafts
from transformers_pt.readers.json_values import is_json
from transformers_pt.readers.own_reports import is_report
from transformers_pt.readers.recognition import Reader, is_page
from transformers_pt.readers.sites import convokit, kialo, polis, remesh
from transformers_pt.readers.sources import Source, files_in
from transformers_pt.readers.tables import delimited
from transformers_pt.readers.tables.roles import Evidence

logger = logging.getLogger(__name__)

_ABOUT_THE_FOLDER = re.compile(r"(?:read_?me|licen[cs]e|copying)\b", re.IGNORECASE)
_NO_EXPORTS = (".pdf", ".doc", ".docx", ".odt", ".rtf", ".pptx", ".msg", ".png", ".jpg", ".jpeg")


def companions(paths: list[Path]) -> set[Path]:
    """The files of an export that its main file's reader opens itself or has no use for."""
    return {other for path in paths for site in (convokit, polis, remesh) for other in site.companions(path)}


def read_folder(folder: Path, reader: Reader) -> None:
    files = files_in(folder)
    unused = companions(files)
    for path in files:
        if path not in unused and is_report(path):
            logger.info("Passed over %s: it is a report, not a discussion.", path)
            unused.add(path)
    files = [path for path in files if path not in unused]
    letters = _letters(files)
    files = [path for path in files if path not in letters]
    if letters or len(files) > 1:  # lines of text beside other files are notes
        least = Evidence.NAME if letters else Evidence.CONTENT
        reader = replace(reader, choices=replace(reader.choices, least=least))
    passed_over = reader.clearest(files, lambda each, path: each.source(Source.at(path)))
    if letters:
        _add(folder, letters, reader.drafts)
    elif len(passed_over) == len(files):
        raise FramesError(" ".join([f"{folder}: the folder holds no discussion.", *passed_over[:3]]))
    for reason in passed_over:
        logger.warning("Passed over %s", reason)


def _letters(files: list[Path]) -> dict[Path, str]:
    """The text of each text file, unless they are only a few notes beside exports."""
    sources = [
        Source.at(path) for path in files if path.stat().st_size and not _ABOUT_THE_FOLDER.match(path.name)
    ]
    texts = {source.path: text for source in sources if source.path and (text := _prose(source)) is not None}
    exports = [source for source in sources if source.path not in texts and source.suffix not in _NO_EXPORTS]
    return texts if len(texts) > (max(2, len(exports)) if exports else 1) else {}


def _prose(source: Source) -> str | None:
    if not source.is_text_file or len(content := source.content()) > 4 * limits.MAX_CHARACTERS:
        return None
    with source.decoded(content) as text:
        formats = (is_json, kialo.recognises, is_page, delimited.is_binary, delimited.is_table)
        return None if any(test(text) for test in formats) else text


def _add(folder: Path, letters: dict[Path, str], drafts: Drafts) -> None:
    draft = drafts.new("-".join(fields.text(folder.resolve().name).split()) or "discussion")
    draft.roles = {"id": 0, "text": 2}
    for path, text in letters.items():
        name = path.relative_to(folder)
        cells = map(fields.text, (name.as_posix(), name.parent.as_posix(), text))
        columns = tuple(zip(("file", "folder", "text"), cells, strict=True))
        own_id = "-".join(fields.text(name.with_suffix("").as_posix()).split())
        drafts.add(draft, Comment(own_id, fields.text(text), plain=True, columns=columns), str(path))
    logger.info("%s: each of its %d text files is a comment.", folder, len(letters))
