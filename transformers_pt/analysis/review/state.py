"""The analysis at one moment, with the views of it that have been asked for so far."""

import threading
from collections.abc import Callable
from functools import cached_property
from typing import Any, TypeVar

from transformers_pt.analysis.analysis import Analysis
from transformers_pt.analysis.findings import Findings
from transformers_pt.analysis.review.changes import History, Made
from transformers_pt.analysis.review.edits import basis_of
from transformers_pt.analysis.views.counts import counted
from transformers_pt.analysis.views.labels import Labelled
from transformers_pt.core.counts import Counts
from transformers_pt.core.errors import FramesError
from transformers_pt.models.llm.endpoint import Endpoint

View = TypeVar("View")


class State:
    def __init__(self, analysis: Analysis, llm: Endpoint | None = None) -> None:
        """`llm` matches the codes that are added or redefined."""
        self.analysis, self.llm = analysis, llm
        #: By discussion id.
        self.findings = {each.discussion.id: each for each in analysis.findings}
        self._views: dict[tuple[str, str], Any] = {}
        self._locks: dict[tuple[str, str], threading.Lock] = {}

    @property
    def version(self) -> str:
        return f"{self.analysis.revision[:12]}-{len(self.analysis.log)}"

    @cached_property
    def history(self) -> History:
        return History(self.analysis.log)

    def of(self, discussion: str) -> Findings:
        if discussion not in self.findings:
            raise FramesError(f"The question {discussion!r} is no longer in the analysis. Reload the page.")
        return self.findings[discussion]

    def labelled(self, discussion: str) -> Labelled:
        self.of(discussion)
        return self._once("labelled", discussion, lambda: self.analysis.only([discussion]).labelled()[0])

    def counts(self, discussion: str) -> Counts:
        return self._once("counts", discussion, lambda: counted(self.labelled(discussion)))

    def basis(self, discussion: str) -> str:
        return self._once("basis", discussion, lambda: basis_of(self.of(discussion)))

    def last(self, by: str) -> Made | None:
        """The change that this person can undo. An edit of codes is final once new responses have come in."""
        made = self.history.last(by)
        edit = made and made.reversal
        is_current = not edit or (
            edit.discussion in self.findings and edit.basis == self.basis(edit.discussion)
        )
        return made if is_current else None

    def _once(self, view: str, discussion: str, make: Callable[[], View]) -> View:
        """Requests that come together would each work it out."""
        with self._locks.setdefault(key := (view, discussion), threading.Lock()):
            if key not in self._views:
                self._views[key] = make()
        return self._views[key]
