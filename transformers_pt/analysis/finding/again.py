"""Matching again only some codes of a discussion, after an edit."""

from collections.abc import Sequence
from dataclasses import replace

from transformers_pt.analysis.finding import run
from transformers_pt.analysis.findings import Findings
from transformers_pt.analysis.options import Options
from transformers_pt.core.codes import POINT, SUBJECT, Code
from transformers_pt.models.llm.endpoint import Endpoint


def find(findings: Findings, options: Options, codes: Sequence[Code], llm: Endpoint | None) -> Findings:
    """The `codes` are in the `options`, and of one kind. Subjects compete, so all of them take part."""
    discussion, is_point = findings.discussion, codes[0].kind == POINT
    subjects = (
        [Code("any", "", "", ("any",), kind=SUBJECT, words=("any",))]
        if is_point
        else options.of_kind(SUBJECT, discussion.id)
    )
    alone = replace(
        options,
        codes=(*subjects, *(codes if is_point else ())),
        stance=is_point,
        frames=None,
        pipeline="default",
    )
    return run.find(discussion, alone, llm=llm)
