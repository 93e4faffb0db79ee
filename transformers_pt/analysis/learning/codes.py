"""Which comments have a code, after what people decided.

The numbers were chosen on the development parts of `nhs-fft` and `napire`, and on one thread of `cmv`. To try
others, use `experiments/learning.py --split dev`.
"""

from collections.abc import Sequence

import numpy as np

from transformers_pt.analysis.findings import Findings, Match
from transformers_pt.analysis.learning.features import Features
from transformers_pt.analysis.learning.learner import Answers, Question, learn
from transformers_pt.analysis.learning.logistic import Inputs
from transformers_pt.core.codes import POINT, Code
from transformers_pt.core.labels import SIGNS
from transformers_pt.models.vectors import sigmoid
from transformers_pt.text.required_words import allows

#: Before any decision, the log-odds are a weighted sum: of the models' probability, of the comment's
#: likeness to the code, and of whether it is on the other side.
_INTERCEPT, _PROBABILITY, _LIKENESS, _OPPOSED = -3.6, 2.8, 0.75, -1.5
#: F1 is highest at a probability of half of F1, and a regression's best fit understates what is rare.
_LINE = -1.4
#: The start keeps this far from the line, on the models' side of it. So it takes evidence to change a label.
_ABOVE, _BELOW = 0.8, 0.6
#: The spread of what may be learnt: for all, for a match, and by probability, likeness, length and side.
_OF_FACTS = (1.0, 1.0, 1.0, 0.45, 0.55, 0.5)
_OF_TEXT = 2.4
_FIRMNESS = (20.0, 6.0)


class LearntCode:
    """Each array has a value for each comment of the `features`."""

    def __init__(
        self, features: Features, signs: np.ndarray, code: Code, findings: Findings, answers: Answers
    ) -> None:
        """`signs` stand for the comments' sides."""
        self._features, self._code, found = features, code, findings.matches.get(code.key, ())
        scored = sorted((*findings.entries.get(code.key, ()), *found), key=lambda each: each.probability)
        probabilities = np.nan_to_num(features.values({x.comment: x.probability for x in scored})).clip(0, 1)
        self._is_matched = features.mask(each.comment for each in found)
        self._is_open = np.isnan(answers.values)
        learnt = learn(features, self._question(probabilities, signs), answers)
        #: Above 0 where a comment has the code, unless a person said otherwise.
        self.margins, self.chances = learnt.margins, learnt.chances
        if code.kind == POINT and not code.variants:  # a found point's headline makes it, by definition
            is_headline = features.mask(each.comment for each in found[:1])
            self.margins[is_headline & np.isfinite(self.margins)] = np.inf
        if code.must_have or code.must_not_have:
            is_barred = np.array([not allows(code, each) for each in features.comments], dtype=bool)
            self.margins[is_barred], self.chances[is_barred] = -np.inf, 0
        # For choosing a sentence, what people accepted counts as much as all the rest.
        parts = (answers.values == 1, self._is_open & (self.margins > 0))
        self._examples = np.sum([each / max(1, each.sum()) for each in parts], axis=0)

    def _question(self, probabilities: np.ndarray, signs: np.ndarray) -> Question:
        """The models' `probabilities` are 0 for a comment that is neither a match nor a near miss."""
        features, is_matched = self._features, self._is_matched
        likeness = features.likeness(self._code, is_matched)
        is_opposed = signs * SIGNS.get(self._code.side, 0) < 0
        start = _INTERCEPT + _PROBABILITY * probabilities + _LIKENESS * likeness + _OPPOSED * is_opposed
        clear = np.where(is_matched, start.clip(min=_LINE + _ABOVE), start.clip(max=_LINE - _BELOW))
        start = clear + 0.1 * np.tanh(start - clear)  # so that those which were moved keep their order
        facts = np.c_[np.ones(len(features)), is_matched, probabilities, likeness, features.lengths, signs]
        dense = np.hstack([(facts * _OF_FACTS).astype(np.float32), _OF_TEXT * features.vectors])
        return Question(start, _LINE, Inputs(dense, _OF_TEXT * features.words), _FIRMNESS)

    def removed(self) -> set[str]:
        """The ids of the undecided comments that the models matched, and that no longer count."""
        is_removed = self._is_open & self._is_matched & (self.margins <= 0)
        return {self._features.comments[at].id for at in np.flatnonzero(is_removed)}

    def added(self) -> list[Match]:
        """The undecided comments that count now, best first. All but copies need a sentence to show."""
        found = self._features.ranked(self._is_open & ~self._is_matched & (self.margins > 0), -self.margins)
        copies = {self._features.comments[at].id for at in found if np.isinf(self.margins[at])}
        return [each for each in self._matches(found) if each.span or each.comment in copies]

    def nearest(self, most: int, *, members: bool) -> list[Match]:
        """The undecided comments that are nearest to the line, on one side of it, without their copies."""
        is_wanted = self._is_open & np.isfinite(self.margins) & ((self.margins > 0) == members)
        found = self._features.ranked(is_wanted, np.abs(self.margins))
        return self._matches(self._features.without_copies(found)[:most])

    def _matches(self, positions: Sequence[int]) -> list[Match]:
        spans = self._features.sentences(positions, self._code, self._examples)
        chances = sigmoid(self.margins[positions] + _LINE).tolist()
        names = [self._features.comments[at].id for at in positions]
        return list(map(Match, names, chances, spans))
