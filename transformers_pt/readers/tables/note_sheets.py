"""Which sheets of a workbook are about the responses, though they hold sentences too."""

import re
from collections.abc import Sequence

from transformers_pt.readers.tables.grids import Grid
from transformers_pt.readers.tables.questions import is_code, is_prompt
from transformers_pt.readers.tables.roles import key

_NOTES = re.compile(
    r"\b(?:notes?|read ?me|about|info(?:rmation)?|instructions?|intro(?:duction)?|cover|contents"
    r"|guid(?:e|ance)|meta ?data|code ?book|dictionary|variables|glossary|legende?|key|lookups?|method\w*"
    r"|(?:change ?)?log|caveats"
    r"|hinweise?|notizen|erläuterungen|lisez moi|légende|notas|léame|leggimi|toelichting)\b|说明",
    re.IGNORECASE,
)
_RESPONSES = re.compile(
    r"\b(?:respon\w+|comments?|answers?|feedback|replies|submissions?|letters?|postal|paper|q\d+)\b|\?",
    re.IGNORECASE,
)
_FEW = 10  # rows


def among(sheets: Sequence[Grid]) -> list[int]:
    """Those named so, and a few lines in one column beside a longer table. A question is never a note."""
    longest = max((len(sheet.rows) for sheet in sheets if len(sheet.header) > 1), default=0)

    def is_notes(sheet: Grid) -> bool:
        title, header = re.sub(r"[_-]", " ", sheet.sheet), set(map(key, sheet.header))
        if _RESPONSES.search(title) or any(is_prompt(name) or is_code(name) for name in sheet.header):
            return False
        others = [set(map(key, other.header)) for other in sheets if other is not sheet]
        if _NOTES.search(title):
            return len(header) == 1 or header not in others
        is_short = len(header) == 1 and len(sheet.rows) < min(_FEW, longest)
        return is_short and not any(header <= other for other in others)

    return [at for at, sheet in enumerate(sheets) if is_notes(sheet)]
