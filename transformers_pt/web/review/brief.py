"""The last step: choosing the quotes, and handing out the briefing, the record and the report."""

import io
import tempfile
from functools import partial
from itertools import islice
from pathlib import Path

import flask

from transformers_pt.analysis.review import lists
from transformers_pt.analysis.views.labels import Labelled
from transformers_pt.analysis.views.summary import summary
from transformers_pt.core.codes import Code
from transformers_pt.core.errors import FramesError
from transformers_pt.core.estimates import CHECKED, EXACT, Estimate
from transformers_pt.report import Report
from transformers_pt.text.contact_details import details
from transformers_pt.text.identifying import CAPITALS, flags
from transformers_pt.web.review import outline
from transformers_pt.web.review.page import Page

#: By format, the end of the file's name.
_FILES = {"docx": "briefing.docx", "xlsx": "record.xlsx", "html": "report.html"}
_WIDE = 0.25  # of the comments
_MAIN, _OFFERED = 8, 3  # the codes that quotes are offered for, and the quotes for each


def step(page: Page) -> str:
    """The briefing covers every question, so a warning leads to the first that it is true of."""
    labelled, main = page.labelled, {each: _main(page, each) for each in page.state.findings}
    unchecked = (q for q, own in main.items() if any(x.basis not in (CHECKED, EXACT) for x in own.values()))
    wide = (q for q, own in main.items() if any(x.high - x.low > _WIDE * x.total for x in own.values()))
    return page.render(
        "brief.html",
        starred=lists.entries(labelled, lists.starred(labelled).items()),
        offered={code: _offered(labelled, code) for code in main[page.question]},
        risky=sum(map(_risky, map(page.state.labelled, page.state.findings))),
        details=details,
        flagged=partial(_flagged, labelled),
        unchecked=next(unchecked, None),
        wide=next(wide, None),
    )


def _main(page: Page, question: str) -> dict[Code, Estimate]:
    labelled, estimates = page.state.labelled(question), outline.estimates(page, question)
    codes = [code for code in labelled.points or lists.subjects(labelled) if code.key in estimates]
    return {x: estimates[x.key] for x in sorted(codes, key=lambda x: -estimates[x.key].estimate)[:_MAIN]}


def preview(page: Page) -> flask.Response:
    """It brings a security policy of its own, which admits its styles and nothing else."""
    response = flask.Response(_written(page, "briefing"), mimetype="text/html")
    response.headers["Content-Security-Policy"] = "frame-ancestors 'self'"
    return response


def download(page: Page) -> flask.Response:
    if (format := page.arguments.get("format", "")) not in _FILES:
        raise FramesError(f"The formats are: {', '.join(_FILES)}.")
    name = f"{page.review.session.path.stem}-{_FILES[format]}"
    return flask.send_file(io.BytesIO(_written(page, format)), as_attachment=True, download_name=name)


def _written(page: Page, format: str) -> bytes:
    report = Report(map(summary, page.state.analysis.labelled()))
    with tempfile.TemporaryDirectory() as folder:
        report.save(path := Path(folder) / f"file.{format}", format)
        return path.read_bytes()


def _risky(labelled: Labelled) -> int:
    return sum(bool(_flagged(labelled, labelled.comments[name].text)) for name in lists.starred(labelled))


def _flagged(labelled: Labelled, text: str) -> list[str]:
    """What could identify someone, and is not masked on the way out. German gives every noun a capital."""
    is_german = labelled.findings.language.code == "de"
    found = {each for each in flags(text) if not (is_german and each.kind == CAPITALS)} - {*details(text)}
    return list(dict.fromkeys(text[each.start : each.end] for each in sorted(found)))


def _offered(labelled: Labelled, code: Code) -> list[lists.Entry]:
    members = lists.members(labelled, code).items()
    quotable = (
        (name, span)
        for name, span in members
        if not labelled.comments[name].confidential and name not in labelled.findings.copies
    )
    return lists.entries(labelled, islice(quotable, _OFFERED), code)
