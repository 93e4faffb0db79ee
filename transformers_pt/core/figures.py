"""One discussion's estimates, for everyone and for each group."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import compress

import numpy as np

from transformers_pt.core import shares
from transformers_pt.core.estimates import UNMEASURED, Counted, Difference, Estimate, any_of
from transformers_pt.core.evidence import Answers, Evidence
from transformers_pt.core.labels import Label, Tally


class Figures:
    def __init__(
        self,
        kept: Sequence[Label],
        members: Mapping[Counted, Sequence[Label]],
        sources: Mapping[Counted, str],
        answers: Mapping[Counted, Answers],
        is_english: bool,
        unsampled: frozenset[str],
    ) -> None:
        """`sources` names whose errors apply to each. The map did not read the `unsampled` comments."""
        self._kept, self.members, self._is_english = kept, members, is_english
        self._sources, self._answers = sources, answers
        self._positions = {label.comment.id: at for at, label in enumerate(kept)}
        self._is_copy = np.array([label.is_copy for label in kept], dtype=bool)
        self._weights = np.array([label.weight for label in kept], dtype=float)
        self._is_unread = np.array([label.comment.id in unsampled for label in kept], dtype=bool)
        self._is_unanswered = np.array([label.is_unanswered for label in kept], dtype=bool)
        self._evidence: dict[Counted, Evidence] = {}
        self._overall: dict[Counted, Estimate] = {}

    def of(self, kind: str, key: str | int) -> Estimate:
        if (kind, key) not in self._overall:
            self._overall[kind, key] = self._known((kind, key)).estimate(np.arange(len(self._kept)))
        return self._overall[kind, key]

    def without_copies(self, kind: str, key: str | int) -> Estimate:
        return self._known((kind, key)).estimate(np.flatnonzero(~self._is_copy))

    def any_of(self, kind: str) -> Estimate:
        own = [each for each in self.members if each[0] == kind]
        matched = {label.comment.id for each in own for label in self.members[each]}
        return any_of([self.of(*each) for each in own], len(matched), len(self._kept))

    def all(self) -> dict[Counted, Estimate]:
        return {each: self.of(*each) for each in self.members}

    def unanswered(self, kind: str, key: str | int) -> set[str]:
        """The ids of the comments on which neither a language model nor a person has answered for that."""
        answers = self._answers.get((kind, key))
        is_open = self._is_unanswered & (np.isnan(answers.values) if answers else True)
        return {each.comment.id for each in compress(self._kept, is_open & ~self._mask((kind, key)))}

    def checks_needed(self, margin: float) -> int:
        """For every range that is being checked or, before any check, for all of them."""
        every = self.all().values()
        begun = [each for each in every if each.checked] or every
        return max((each.checks_needed(margin) for each in begun), default=0)

    @cached_property
    def is_weighted(self) -> bool:
        return bool((self._weights != 1).any())

    @cached_property
    def groups(self) -> list[shares.Group]:
        return shares.groups(self._kept)

    def by_group(self, kind: str, key: str | int, most: int | None = None) -> list[shares.Share]:
        """For every group, or for the `most` largest."""
        largest = {each.name for each in sorted(self.groups, key=lambda each: -each.tally.comments)[:most]}
        evidence, members, found = self._known((kind, key)), shares.by_group(self.members[kind, key]), []
        for group in (each for each in self.groups if each.name in largest):
            own, others = self._in_group[group.name]
            estimate = evidence.estimate(own)
            uncopied = evidence.estimate(own[~self._is_copy[own]]) if group.tally.copies else None
            is_compared = len(others) and estimate.basis != UNMEASURED
            difference = Difference.of(estimate, evidence.estimate(others)) if is_compared else None
            found.append(shares.Share(group, Tally.of(members[group.name]), estimate, uncopied, difference))
        return found

    @cached_property
    def _in_group(self) -> dict[str, tuple[np.ndarray, np.ndarray]]:
        """The positions of its comments, and of the others."""
        masks = defaultdict[str, np.ndarray](lambda: np.zeros(len(self._kept), dtype=bool))
        for at, label in enumerate(self._kept):
            for group in label.groups:
                masks[group][at] = True
        return {name: (np.flatnonzero(mask), np.flatnonzero(~mask)) for name, mask in masks.items()}

    def _known(self, counted: Counted) -> Evidence:
        if counted not in self._evidence:
            is_unread = self._is_unread & (counted[0] in ("stance", "point"))
            is_unclear = (
                self._mask(("stance", "unclear")) if counted[0] == "stance" else np.zeros_like(is_unread)
            )
            self._evidence[counted] = Evidence(
                source=self._sources[counted],
                is_english=self._is_english,
                is_matched=self._mask(counted),
                is_unread=is_unread,
                is_unclear=is_unclear,
                is_copy=self._is_copy,
                weights=self._weights,
                answers=self._answers.get(counted),
            )
        return self._evidence[counted]

    def _mask(self, counted: Counted) -> np.ndarray:
        mask = np.zeros(len(self._kept), dtype=bool)
        mask[[self._positions[label.comment.id] for label in self.members[counted]]] = True
        return mask
