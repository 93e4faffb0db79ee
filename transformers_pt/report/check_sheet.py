"""The sheet of checks: comments in the random order, without the models' answers, and the codes."""

import json
import logging
from collections.abc import Sequence
from pathlib import Path

from transformers_pt.analysis import checks
from transformers_pt.analysis.decisions import STANCE
from transformers_pt.analysis.views.decided import is_withdrawn
from transformers_pt.analysis.views.labels import Labelled
from transformers_pt.core.discussion import Comment
from transformers_pt.core.sheet import WRITTEN
from transformers_pt.core.summary import Result
from transformers_pt.report import spreadsheet, wording
from transformers_pt.report.sheet import Table
from transformers_pt.text.non_opinions import says_none

logger = logging.getLogger(__name__)

_USUAL = 100
_NUMBERS = "The numbers of all that apply, from the tab codes, such as 2; 7. Type 0 if none does."
_NONE = "The comment itself says that there is none. Type this number for it, and not 0."
_STANCES = "pro, con, none (takes no side) or unclear"
_STEPS = (
    "On the tab checks, work from the top down, and answer the hard ones too. You can stop at any row.",
    f"If there is a column stance, type {_STANCES}. The tab codes has the claim.",
    "Under points, frames and subjects, type the numbers of all the codes that apply, such as 2; 7.",
    "Type 0 if none applies. An empty cell is no answer, and it widens the ranges.",
    "You need not check every kind of code. Leave a whole column empty to pass over it.",
    "Save the workbook, and give it to --checks, with -o NAME.frames to keep your answers.",
    "Do not publish this workbook. It has the comments as they were written, even confidential ones.",
)


def save(results: Sequence[Result], every: Sequence[Labelled], margin: float | None, path: Path) -> None:
    if margin is None:
        chosen = checks.upcoming(every, _USUAL)
    else:
        sizes = [checks.needed(each, result, margin) for each, result in zip(every, results, strict=True)]
        chosen = [x for each, size in zip(every, sizes, strict=True) for x in checks.upcoming([each], size)]
    if not chosen:
        logger.warning("%s: not written, as no more checks are needed.", path)
        return
    steps = Table(["How to check"], [[each] for each in _STEPS], is_wrapped=True)
    spreadsheet.save_tabs({"checks": _checks(chosen, every), "codes": _codes(every), "how to": steps}, path)
    logger.info("Wrote %s to check to %s", wording.counted(len(chosen), "comment"), path)


def _checks(chosen: Sequence[tuple[Labelled, Comment]], every: Sequence[Labelled]) -> Table:
    marks = {id(each): checks.marks(each) for each in every}
    kinds = [kind for kind in checks.COLUMNS if any(kind in own for own in marks.values())]
    hints = {checks.COLUMNS[kind]: _STANCES if kind == STANCE else _NUMBERS for kind in kinds}
    has_context = len(every) > 1 or any(comment.parent for _, comment in chosen)
    header = ["discussion", "comment", WRITTEN, *["in answer to"] * has_context, "text", *hints]
    rows = []
    for each, comment in chosen:
        own = {kind: " ".join(of_kind) for kind, of_kind in marks[id(each)].items()}
        written = json.dumps([checks.SHEET_VERSION, each.keys[comment.id], own])
        known = [each.findings.discussion.id, comment.id, written, *[_context(each, comment)] * has_context]
        rows.append([*known, comment.text, *[""] * len(hints)])
    return Table(header, rows, frozenset(header), hints, is_wrapped=True)


def _context(labelled: Labelled, comment: Comment) -> str:
    parent = labelled.comments.get(comment.parent or "")
    if parent is None:
        return wording.title(labelled.findings.discussion)
    return "" if is_withdrawn(parent) else parent.text[:600]


def _codes(every: Sequence[Labelled]) -> Table:
    rows = []
    for each in every:
        for kind, codes in checks.asked(each).items():
            place = [each.findings.discussion.id, checks.COLUMNS[kind]]
            rows += [[*place, "", each.claim, "Pro and con are toward this."]] * (kind == STANCE)
            for number, code in enumerate(codes, 1):
                rows.append(
                    [*place, str(number), code.label, code.description or _NONE * says_none(code.label)]
                )
    header = ["discussion", "column", "number", "name", "description"]
    return Table(header, rows, frozenset(header) - {"number"}, is_wrapped=True)
