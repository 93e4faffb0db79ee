"""An analysis that is open for review. Every change is on disk before it is confirmed."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from transformers_pt.analysis import saving
from transformers_pt.analysis.analysis import Analysis
from transformers_pt.analysis.decisions import Decision
from transformers_pt.analysis.options import Options
from transformers_pt.analysis.review.changes import Change
from transformers_pt.analysis.review.edits import edited, reverse
from transformers_pt.analysis.review.state import State
from transformers_pt.core.errors import FramesError
from transformers_pt.models.llm.endpoint import Endpoint
from transformers_pt.system import progress


class NotSavedError(FramesError):
    """Nothing is wrong with the change, so it can be sent again."""


class Session:
    """Threads share one. Other programs may write to its file too."""

    def __init__(self, path: Path, llm: Endpoint | None = None) -> None:
        self.path, self.llm = path, llm
        self._writing = threading.RLock()
        self._editing = threading.Lock()
        #: What the models are doing for an edit, and the share of it that is done.
        self.doing, self.done = "", 0.0
        self._seen: object = None
        self.state = State(Analysis.of(Options(), ()), llm)
        self.refresh()

    @contextmanager
    def editing(self) -> Iterator[None]:
        """Codes and options change one at a time, since the models may run. Decisions do not wait for it."""

        def told(doing: str, done: float) -> None:
            self.doing, self.done = doing or self.doing, done

        with self._editing, progress.watching(told), progress.job():
            try:
                yield
            finally:
                self.doing, self.done = "", 0.0

    def refresh(self, *, anyway: bool = False) -> State:
        """Take in what another program has saved."""
        with self._writing:
            if (stamp := self._stamp()) and (anyway or stamp != self._seen):
                self._seen, self.state = stamp, State(Analysis(self.path), self.llm)
        return self.state

    def apply(self, id: str, by: str, make: Callable[[State], Change]) -> None:
        """Once, however often that `id` comes."""
        if id in (state := self._current()).history:
            return
        change = make(state)
        with self._writing:
            if id in (state := self._current()).history:
                return
            if not (edit := change.edit):
                self._append(change.rows(id, by))
            elif edit.basis == state.basis(edit.discussion):
                rows = change.rows(id, by, reverse(state.of(edit.discussion), edit))
                self.rewrite(lambda analysis: edited(analysis, edit), rows)
            else:
                raise FramesError("The responses have changed since. Reload the page.")

    def rewrite(self, change: Callable[[Analysis], Analysis], rows: Sequence[Decision] = ()) -> None:
        """Replace the options or findings. `change` is given the analysis as it is now, and must be quick."""
        with self._writing:
            self._append([])  # which brings an older file to today's format
            analysis = change(self.state.analysis)
            with _saving():
                self._saved(saving.rewrite(analysis, rows, self.path))

    def _append(self, rows: Sequence[Decision]) -> None:
        analysis = self._current().analysis.changed()
        with _saving():
            analysis.add(rows)
        self._saved(analysis)

    def _current(self) -> State:
        with _saving():
            return self.refresh()

    def _saved(self, analysis: Analysis) -> None:
        self._seen, self.state = self._stamp(), State(analysis, self.llm)

    def _stamp(self) -> object:
        if not saving.exists(self.path):
            return None
        status = self.path.stat()
        return status.st_mtime_ns, status.st_size, status.st_ino


@contextmanager
def _saving() -> Iterator[None]:
    try:
        yield
    except FramesError as error:
        raise NotSavedError(str(error)) from error
