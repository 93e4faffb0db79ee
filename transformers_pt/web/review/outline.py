"""The codes of a discussion as the page lists them: each point under its subject, and the frames apart."""

from typing import NamedTuple

from transformers_pt.analysis.review import lists
from transformers_pt.analysis.views.labels import Labelled
from transformers_pt.core.argument_map import ArgumentMap
from transformers_pt.core.codes import SUBJECT, Code
from transformers_pt.core.estimates import Estimate
from transformers_pt.web.review.page import Page


class Family(NamedTuple):
    #: None for the points that are under no subject.
    subject: Code | None
    points: list[Code]


def estimates(page: Page, question: str | None = None) -> dict[str, Estimate]:
    """By a code's key. A subject that no comment has is in no report, and has none."""
    question = question or page.question
    figures, codes = page.state.counts(question).figures, page.state.labelled(question).counted
    return {x.key: figures.of(*name) for name, x in codes.items() if name in figures.members}


def families(page: Page) -> list[Family]:
    """As a report has them now, the largest first, and with the codes that have no comments."""
    labelled, result = page.labelled, page.state.counts(page.question)
    placed = {x.cluster: x.subject for x in result.points} if isinstance(result, ArgumentMap) else {}
    sizes = {key: each.matched for key, each in estimates(page).items()}
    subjects = sorted(lists.subjects(labelled), key=lambda code: -sizes.get(code.key, 0))
    found, rest = {code.id: Family(code, []) for code in subjects}, Family(None, [])
    for cluster, point in sorted(enumerate(labelled.points), key=lambda each: -sizes[each[1].key]):
        chosen = labelled.code(f"{SUBJECT}:{point.subject}")
        found.get(chosen.id if chosen else placed.get(cluster, ""), rest).points.append(point)
    every = [*found.values(), *[rest] * bool(rest.points)]
    page.review.outlines[page.question] = (page.state.analysis.revision, every)
    return every


def settled(page: Page) -> list[Family]:
    """As they were last drawn, unless the codes have changed. So a decision moves nothing."""
    revision, drawn = page.review.outlines.get(page.question, ("", []))
    return drawn if revision == page.state.analysis.revision else families(page)


def frames(labelled: Labelled) -> list[Code]:
    return [code for code in labelled.frames if code.kind != SUBJECT]
