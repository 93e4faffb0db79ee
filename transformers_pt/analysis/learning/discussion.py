"""All that is learnt in one discussion. Each label is learnt when it is first asked for."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from transformers_pt.analysis.decisions import STANCE
from transformers_pt.analysis.findings import Findings
from transformers_pt.analysis.learning import teaching
from transformers_pt.analysis.learning.codes import LearntCode
from transformers_pt.analysis.learning.features import Features, features_of
from transformers_pt.analysis.learning.learner import Answers
from transformers_pt.analysis.learning.sides import LearntSides
from transformers_pt.core.codes import Code
from transformers_pt.core.labels import SIGNS


@dataclass
class Learning:
    #: As they are stored, and as they are after merges, a code's words and a closed question.
    stored: Findings
    findings: Findings
    #: Ids. An answer on any other comment teaches nothing.
    kept: Sequence[str]
    #: By a code's key and a comment's id.
    answers: Mapping[str, Mapping[str, bool]]
    stances: Mapping[str, str]
    #: For a label, the ids of the comments that came up in the random order.
    drawn: Callable[[str], Collection[str]]
    _codes: dict[str, LearntCode] = field(default_factory=dict, init=False)

    def code(self, code: Code) -> LearntCode:
        if code.key not in self._codes:
            given = {
                name: has for name, has in self.answers.get(code.key, {}).items() if name in self._places
            }
            is_drawn = self._features.mask(self.drawn(code.key))
            answers = Answers(self._features.values(given), is_drawn, self._confirms)
            self._codes[code.key] = LearntCode(self._features, self._signs, code, self.findings, answers)
        return self._codes[code.key]

    @cached_property
    def sides(self) -> LearntSides:
        given = {name: each for name, each in self.stances.items() if name in self._places}
        return LearntSides(self._features, self._read, given, self.drawn(STANCE))

    def for_kept(self, chances: np.ndarray) -> np.ndarray:
        """A comment that a person restored gets 0, since the models have not read it."""
        return np.append(chances, 0)[np.fromiter(self._places.values(), int)]

    def most_telling(self, asked: Mapping[str, list[Code]], among: Iterable[str], n: int) -> dict[str, float]:
        """By id, the comments whose answers would teach most, and how much. `asked` has the codes by kind."""
        margins = [self.code(code).margins for own in asked.values() for code in own]
        margins += [self.sides.margins] if STANCE in asked else []
        return teaching.most_telling(self._features, margins, among, n)

    @cached_property
    def _features(self) -> Features:
        return features_of(self.stored)

    @cached_property
    def _places(self) -> dict[str, int]:
        return {name: self._features.positions.get(name, -1) for name in self.kept}

    @cached_property
    def _confirms(self) -> list[np.ndarray]:
        #: By what the models said, and what a person did.
        pairs = defaultdict[tuple[bool, bool], set[str]](set)
        for key in self.answers.keys() - {STANCE}:
            matched = {each.comment for each in self.findings.matches.get(key, ())}
            for name, has in self.answers[key].items():
                pairs[name in matched, has].add(name)
        return [self._features.mask(pairs[said, said] - pairs[said, not said]) for said in (False, True)]

    @cached_property
    def _read(self) -> list[tuple[str, float]]:
        """Each comment's stance before any decision, and its probability of being pro."""
        stances = self.findings.map.stances if self.findings.map else {}
        return [stances.get(name, ("unclear", 0.5)) for name in self._features.positions]

    @cached_property
    def _signs(self) -> np.ndarray:
        return np.array([SIGNS.get(stance, 0) for stance, _ in self._read])
