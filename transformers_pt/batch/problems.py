"""What a run over dumps had to leave out."""

import logging

from transformers_pt.system.own_files import OwnFiles

logger = logging.getLogger(__name__)

_FILE = "problems.txt"
_TOLD = 20


class Problems(list[str]):
    """A corrupt line or a failed discussion each."""

    def __init__(self, own: OwnFiles) -> None:
        own.claim(_FILE)
        self._own = own

    def report(self, problem: object) -> None:
        self.append(str(problem).encode(errors="replace").decode())
        if len(self) <= _TOLD:
            logger.warning("%s", self[-1])

    def save(self) -> None:
        """Replace an earlier run's list."""
        if self:
            self._own.write_text(_FILE, "".join(f"{problem}\n" for problem in self))
            logger.error(
                "%d lines or discussions had to be left out: see %s", len(self), self._own.folder / _FILE
            )
        else:
            self._own.remove(_FILE)
