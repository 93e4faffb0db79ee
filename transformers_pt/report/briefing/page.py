"""The briefing as a page for print."""

from collections.abc import Sequence

from transformers_pt.core.summary import Result
from transformers_pt.report.briefing.content import briefing
from transformers_pt.report.html import document


def render(results: Sequence[Result]) -> str:
    return document("briefing.html", ["page.css", "briefing.css"], [], briefing=briefing(results))
