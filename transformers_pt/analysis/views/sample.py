"""Which comments are in each label's random sample, going by the log."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence

import numpy as np

from transformers_pt.analysis.decisions import Decision
from transformers_pt.core.evidence import Answers


class Samples:
    def __init__(
        self, kept: Sequence[str], keys: Mapping[str, str], log: Iterable[tuple[str, Decision]]
    ) -> None:
        """`kept` are ids, and `keys` are by id. The `log` has each decision under its label of today."""
        self._positions = {name: at for at, name in enumerate(kept)}
        #: The ids in the random order.
        self.order = sorted(kept, key=keys.__getitem__)
        self._ranks = np.argsort([self._positions[name] for name in self.order])
        names = {keys[name]: name for name in kept}
        self._drawn, self._early = defaultdict[str, set[str]](set), defaultdict[str, set[str]](set)
        for label, each in log:
            if each.comment in names and (each.is_drawn or not self._drawn[label]):
                (self._drawn if each.is_drawn else self._early)[label].add(names[each.comment])

    def drawn(self, label: str) -> set[str]:
        """The ids of those that came up for it in the random order."""
        return self._drawn[label]

    def end(self, label: str, answered: Collection[str]) -> int:
        """How far into the order the label's sample reaches."""
        ranks = (self._ranks[self._positions[name]] for name in self._drawn[label] if name in answered)
        return int(max(ranks, default=-1)) + 1

    def answers(self, label: str, given: Mapping[str, bool], chances: np.ndarray) -> Answers:
        values, is_early = np.full(len(self.order), np.nan), np.zeros(len(self.order), dtype=bool)
        own = [name for name in given if name in self._positions]
        values[[self._positions[name] for name in own]] = [given[name] for name in own]
        early = self._early[label].intersection(own) - self._drawn[label]
        is_early[[self._positions[name] for name in early]] = True
        return Answers(values, self._ranks < self.end(label, given), is_early, chances)
