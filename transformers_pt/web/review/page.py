"""What every step of the review page is drawn from."""

from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlencode

from flask import request
from werkzeug.datastructures import MultiDict

from transformers_pt.analysis.review.changes import PAGE
from transformers_pt.analysis.review.checkers import Checkers
from transformers_pt.analysis.review.mapping import Mapper
from transformers_pt.analysis.review.preparation import Preparation
from transformers_pt.analysis.review.session import Session
from transformers_pt.analysis.views.labels import Labelled
from transformers_pt.analysis.views.side_columns import own_question
from transformers_pt.core.digests import digest
from transformers_pt.core.discussion import Discussion
from transformers_pt.readers.tables.questions import is_prompt
from transformers_pt.report import wording
from transformers_pt.text.printable import one_line
from transformers_pt.web.application import render

STEPS = {"setup": "Set up", "themes": "Themes", "check": "Check", "brief": "Brief"}


@dataclass
class Review:
    """All that the server holds."""

    session: Session
    preparation: Preparation
    mapper: Mapper
    checkers: Checkers = field(default_factory=Checkers)
    #: By discussion, the revision of the analysis and its outline as last drawn.
    outlines: dict[str, tuple[str, list[Any]]] = field(default_factory=dict)

    def status(self, by: str = "") -> dict[str, Any]:
        state, job = self.session.state, self.session if self.session.doing else self.mapper
        last = state.last(checker(by))
        return {
            "version": state.version,
            "stage": f"{len(state.findings)} {bool(self.mapper.doing)}",
            "last": last and {"id": last.id, "what": last.row.name},
            "doing": job.doing,
            "done": job.done,
            "failure": self.mapper.failure,
        }


class Page:
    """One request's view of the review. The page calls a discussion a question, and its address `q`."""

    def __init__(self, review: Review, step: str, arguments: MultiDict[str, str]) -> None:
        self.review, self.step, self.arguments = review, step, arguments
        self.state = review.session.state
        wanted = arguments.get("q", "")
        self.question = wanted if wanted in self.state.findings else next(iter(self.state.findings), "")

    @property
    def labelled(self) -> Labelled:
        return self.state.labelled(self.question)

    def render(self, template: str, **values: Any) -> str:
        titles = {name: question_of(each.discussion) for name, each in self.state.findings.items()}
        return render(
            f"review/{template}",
            steps=STEPS,
            step=self.step,
            file=self.review.session.path.name,
            owner=digest(request.script_root)[
                :16
            ],  # whoever gets this port next can read the browser's storage
            status=self.review.status(),
            questions=titles,
            question=self.question,
            link=link,
            **values,
        )


def question_of(discussion: Discussion) -> str:
    """What its comments answer, and then the title if that is another."""
    own, title = one_line(own_question(discussion)), one_line(discussion.title)
    if not is_prompt(own) or own in title:
        return wording.title(discussion)
    return f"{own} ({title})" if title else own


def link(**arguments: Any) -> str:
    """To another view of the same step. An empty argument is left out."""
    return "?" + urlencode({name: value for name, value in arguments.items() if value}, doseq=True)


def checker(name: str) -> str:
    return one_line(name)[:60] or PAGE
