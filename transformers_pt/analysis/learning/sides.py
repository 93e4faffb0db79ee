"""Each comment's side, after what people decided: whether it takes one, and if so which."""

from collections.abc import Collection, Mapping, Sequence

import numpy as np
from scipy import sparse

from transformers_pt.analysis.learning.features import Features
from transformers_pt.analysis.learning.learner import Answers, Question, learn
from transformers_pt.analysis.learning.logistic import Inputs

#: The log-odds that a side needs, as it does from the models; and how far the start keeps from them.
_SURE, _CLEAR = 0.6, 0.4
#: The log-odds that a comment takes a side, by the models' stance.
_TAKES_SIDE = {"pro": 2.0, "con": 2.0, "unclear": 0.7, "none": -0.8}
#: The spread of what may be learnt: for all comments, the start and the length; the text; the author.
_OF_FACTS = (0.9, 0.35, 0.45)
_OF_TEXT, _OF_AUTHOR = 1.5, 1.5
_FIRMNESS = (4.0, 4.0)
_MOST = 5.0  # log-odds


class LearntSides:
    """Each array has a value for each comment of the `features`."""

    def __init__(
        self,
        features: Features,
        found: Sequence[tuple[str, float]],
        answers: Mapping[str, str],
        drawn: Collection[str],
    ) -> None:
        """`found` has the models' stances, each with its probability of being pro."""
        stances, is_drawn = np.array([each for each, _ in found], dtype=str), features.mask(drawn)
        sided = {name: each != "none" for name, each in answers.items() if each != "unclear"}
        pro = {name: each == "pro" for name, each in answers.items() if each in ("pro", "con")}
        of_side = _question(features, np.array([_TAKES_SIDE[each] for each in stances]))
        of_pro = _question(features, _odds_of_pro(stances, np.array([chance for _, chance in found])))
        self._sided = learn(features, of_side, Answers(features.values(sided), is_drawn))
        self._pro = learn(features, of_pro, Answers(features.values(pro), is_drawn))
        is_pro, is_con = self._pro.margins > _SURE, self._pro.margins < -_SURE
        stances = np.select([self._sided.margins <= 0, is_pro, is_con], ["none", "pro", "con"], "unclear")
        #: By comment id.
        self.stances: dict[str, str] = dict(zip(features.positions, stances.tolist(), strict=True))
        #: Near 0 where the stance is in doubt.
        self.margins = np.minimum(
            np.abs(self._sided.margins), np.where(self._sided.margins > 0, np.abs(self._pro.margins), np.inf)
        )

    def chances(self, stance: str) -> np.ndarray:
        sided, pro = self._sided.chances, self._pro.chances
        return {"pro": sided * pro, "con": sided * (1 - pro), "none": 1 - sided}.get(stance, 0 * sided)


def _odds_of_pro(stances: np.ndarray, chances: np.ndarray) -> np.ndarray:
    """Such that the models' own stance follows from them."""
    odds = (np.log(chances.clip(1e-9)) - np.log((1 - chances).clip(1e-9))).clip(-_MOST, _MOST)
    return np.select(
        [stances == "pro", stances == "con", stances == "unclear"],
        [
            odds.clip(min=_SURE + _CLEAR),
            odds.clip(max=-_SURE - _CLEAR),
            odds.clip(_CLEAR - _SURE, _SURE - _CLEAR),
        ],
        odds,
    )


def _question(features: Features, start: np.ndarray) -> Question:
    facts = np.c_[np.ones(len(start)), start, features.lengths] * _OF_FACTS
    dense = np.hstack([facts.astype(np.float32), _OF_TEXT * features.vectors])
    rare = sparse.hstack([_OF_TEXT * features.words, _OF_AUTHOR * features.authors], format="csr")
    return Question(start, 0, Inputs(dense, rare), _FIRMNESS)
