"""Finding the points and sides in the background, while a person works on the subjects."""

import logging
import threading
from contextlib import suppress
from dataclasses import replace

from transformers_pt.analysis.analysis import Analysis
from transformers_pt.analysis.findings import Findings
from transformers_pt.analysis.review.session import Session
from transformers_pt.core.codes import POINT
from transformers_pt.core.errors import FramesError
from transformers_pt.system import progress

logger = logging.getLogger(__name__)


class _OutdatedError(Exception):
    """The set-up has changed, so the work is of no use."""


class Mapper:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._round = 0
        self._thread: threading.Thread | None = None
        #: What it is doing and the share that is done, or why it stopped.
        self.doing, self.done, self.failure = "", 0.0, ""

    def start(self) -> None:
        """Map what lacks a map. Work that is under way begins again, from the models' cache."""
        self._round += 1
        self.doing, self.done, self.failure = "Finding the points and sides" * bool(self._lacking()), 0.0, ""
        self._thread = threading.Thread(target=self._run, args=(self._round, self._thread), daemon=True)
        self._thread.start()

    def wait(self) -> None:
        if self._thread:
            self._thread.join()

    def stop(self) -> None:
        """A model that is still running when Python ends can crash it."""
        self._round += 1
        self.wait()

    def _lacking(self) -> list[Findings]:
        analysis = self._session.state.analysis
        return [each for each in analysis.findings if analysis.options.stance and not each.map]

    def _run(self, own_round: int, earlier: threading.Thread | None) -> None:
        if earlier:
            earlier.join()
        lacking = self._lacking()
        try:
            with suppress(_OutdatedError):
                for number, each in enumerate(lacking):
                    self._map(each, own_round, number, len(lacking))
        except FramesError as error:
            logger.error("%s", error)
            self.failure = f"The points and sides were not found. {error} To try again, save the set-up."
        except Exception:
            self.failure = "The points and sides were not found. The terminal says why."
            raise
        finally:
            self.doing = self.doing * (own_round != self._round)

    def _map(self, findings: Findings, own_round: int, number: int, total: int) -> None:
        from transformers_pt.analysis.finding import run

        def told(_: str, done: float) -> None:
            if own_round != self._round:
                raise _OutdatedError
            self.done = (number + done) / total

        options = self._session.state.analysis.options
        with progress.watching(told), progress.job():
            found = run.find(findings.discussion, options)
        with self._session.editing():
            told("", 1)
            self._session.rewrite(lambda analysis: _with_map(analysis, found))


def _with_map(analysis: Analysis, found: Findings) -> Analysis:
    """The subjects stay as they are, since they may have been edited meanwhile."""
    points = found.of_kind(POINT)

    def mapped(held: Findings) -> Findings:
        if held.map or held.discussion != found.discussion:
            return held
        matches, entries = (
            {x.key: own[x.key] for x in points if x.key in own} for own in (found.matches, found.entries)
        )
        vectors = {x.key: found.vectors.codes[x.key] for x in points}
        return replace(
            held,
            codes=(*held.codes, *points),
            matches=held.matches | matches,
            entries=held.entries | entries,
            vectors=replace(found.vectors, codes=held.vectors.codes | vectors),
            map=found.map,
        )

    return analysis.changed(findings=tuple(map(mapped, analysis.findings)))
