from collections import Counter
from collections.abc import Iterable

import numpy as np
import pandas as pd

from transformers_pt.core.digests import digest
from transformers_pt.core.discussion import Discussion
from transformers_pt.models import reply_tree, stance_learner
from transformers_pt.models.bundle import Models, bundle
from transformers_pt.models.encoders.pair_classifier import Pair
from transformers_pt.models.points_model import points_model, stance_pair
from transformers_pt.models.sentence_table import comment_vectors
from transformers_pt.models.vectors import sigmoid
from transformers_pt.stages.base import Stage, check_range
from transformers_pt.stages.maps.labeller import claims
from transformers_pt.stages.sentences import passages_of
from transformers_pt.text.claims import claim, is_yes_or_no
from transformers_pt.text.cleaning import clean_text, gone
from transformers_pt.text.language import shares
from transformers_pt.text.words import word_count

#: The kinds of evidence, best first.
STATED, REPLIES, TEXT, NONE = "stated", "replies", "text", "none"

_SURE_OF_TREE = 0.55
_TAKES_NO_SIDE = 0.6
_NONE_IN_TRAINING, _MOST_SHIFT, _FEW = 0.2, 4, 10


class CommentStance(Stage):
    """Adds each comment's `stance` toward the query's first line: pro, con, none (no side) or unclear.

    It also adds `p_pro`, which assumes that a side is taken, and the `evidence`. That is the best that the
    comment's discussion has: stances that the source states (Kialo), the reply tree together with the text
    (ChangeMyView), or else the text, with its parent and its author's other comments. A side needs the
    probability `confidence` from a text alone. If the query is no claim, every stance is unclear. Rows
    need no discussion.
    """

    def __init__(
        self,
        discussions: Iterable[Discussion] = (),
        *,
        confidence: float = 0.65,
        tree: reply_tree.ChangeMyView | None = reply_tree.ChangeMyView(),  # noqa: B008 (immutable)
        models: Models = None,
    ) -> None:
        check_range("confidence", confidence, 0.5, 1)
        self.discussions = tuple(discussions)
        self.confidence, self.tree, self.models = confidence, tree, models

    def transform(self, inp: pd.DataFrame) -> pd.DataFrame:
        self.require(inp, ["query", "text"])
        by_id = {discussion.id: discussion for discussion in self.discussions}
        stance, evidence = np.full(len(inp), "unclear", dtype=object), np.full(len(inp), NONE, dtype=object)
        p_pro = np.full(len(inp), 0.5)
        for at, rows in claims(inp):
            discussion = by_id.get(rows["discussion"].iloc[0]) if "discussion" in rows else None
            discussion, title = discussion or Discussion(""), claim(rows["query"].iloc[0])
            if title and (stated := reply_tree.stated(discussion)):
                evidence[at], p_pro[at] = STATED, [stated.get(docno, 0.5) for docno in rows["docno"]]
                stance[at] = _sides(p_pro[at], 1 - p_pro[at], 1)
            elif title and self.tree and reply_tree.is_change_my_view(discussion):
                known = self.tree.p_pro(discussion)
                evidence[at], (p_pro[at], stance[at]) = (
                    REPLIES,
                    self._with_tree(rows, title, discussion, known),
                )
            elif title and self._is_claim(title):
                evidence[at], (p_pro[at], stance[at]) = TEXT, self._from_text(rows, title, discussion)
        return inp.assign(stance=stance, p_pro=p_pro, evidence=evidence)

    def _with_tree(
        self, rows: pd.DataFrame, title: str, discussion: Discussion, known: dict[str, float]
    ) -> tuple[np.ndarray, np.ndarray]:
        """The tree puts every comment on a side, small talk too. So the text says whether it takes one."""
        model = points_model(self.models)
        pro, con, none = model.stances(_pairs(rows, title, discussion)).astype(float).clip(1e-6).T
        of_tree = np.clip([known.get(docno, 0.5) for docno in rows["docno"]], 0.001, 0.999)
        p_pro = sigmoid(np.log(of_tree / (1 - of_tree)) + np.log(pro / con))
        words = rows["text"].map(word_count).to_numpy()
        sided = reply_tree.takes_side(discussion, rows["docno"].tolist(), np.log((pro + con) / none), words)
        return p_pro, np.where(sided, _sides(p_pro, 1 - p_pro, _SURE_OF_TREE), "none")

    def _is_claim(self, title: str) -> bool:
        models = bundle(self.models)
        # An English title may stand over comments in another language.
        language = next(iter(shares([title])), models.splitter) if models.is_multilingual else "en"
        is_closed = is_yes_or_no(title, language)
        return points_model(self.models).is_claim(title) if is_closed is None else is_closed

    def _from_text(
        self, rows: pd.DataFrame, title: str, discussion: Discussion
    ) -> tuple[np.ndarray, np.ndarray]:
        pro, con, none = _adapted(self._read(rows, _pairs(rows, title, discussion))).T
        p_pro, sided = pro / (pro + con), none < _TAKES_NO_SIDE
        authors = {comment.id: comment.person for comment in discussion.comments}
        p_pro[sided] = reply_tree.with_authors(
            p_pro[sided], [authors.get(docno) for docno in rows["docno"][sided]]
        )
        sides = _sides((1 - none) * p_pro, (1 - none) * (1 - p_pro), self.confidence)
        return p_pro, np.where(sided, sides, "none")

    def _read(self, rows: pd.DataFrame, pairs: list[Pair]) -> np.ndarray:
        """The probabilities of pro, con and none. A text that has copies is never left to the learner."""
        model, uses = points_model(self.models), Counter(pairs)
        passages = zip(pairs, passages_of(rows, bundle(self.models)), strict=True)
        passage_of = dict(sorted(passages, key=lambda each: each[1].source))
        drawn = sorted(uses, key=lambda pair: (uses[pair] == 1, digest(pair)))
        chances = stance_learner.stances(
            comment_vectors([passage_of[pair] for pair in drawn]),
            lambda positions: model.stances([drawn[at] for at in positions]),
            always=sum(count > 1 for count in uses.values()),
        )
        position = {pair: at for at, pair in enumerate(drawn)}
        return chances[[position[pair] for pair in pairs]]

    def provenance(self) -> dict[str, str]:
        return {"Points model": points_model(self.models).description}

    def revisions(self) -> dict[str, str]:
        return bundle(self.models).encoder.revisions() | points_model(self.models).revisions()

    def schematic(self, *, input_columns: list[str] | None = None) -> dict[str, object]:
        """By default, a drawing would hold every post's text."""
        return {"settings": {"confidence": self.confidence}}

    def __repr__(self) -> str:
        return self._as_code(discussions=[each.id for each in self.discussions] or ())


def _pairs(rows: pd.DataFrame, title: str, discussion: Discussion) -> list[Pair]:
    parents = {comment.parent for comment in discussion.comments}
    said = {
        c.id: clean_text(c.text, c.plain)
        for c in discussion.comments
        if c.id in parents and not (c.withdrawn or gone(c.text))
    }
    above = {comment.id: said.get(comment.parent or "", "") for comment in discussion.comments}
    return [
        stance_pair(text, title, above.get(docno, "")) for docno, text in rows[["docno", "text"]].to_numpy()
    ]


def _adapted(chances: np.ndarray) -> np.ndarray:
    """Adjusted, by expectation maximization, to how many take no side. Pro and con keep their ratio."""
    shift, usual = 1.0, _NONE_IN_TRAINING / (1 - _NONE_IN_TRAINING)
    for _ in range(11):
        adapted = chances * [1, 1, shift]
        adapted /= adapted.sum(axis=1, keepdims=True)
        share = (adapted[:, 2].sum() + _FEW * _NONE_IN_TRAINING) / (len(chances) + _FEW)
        shift = min(share / (1 - share) / usual, _MOST_SHIFT)
    return adapted


def _sides(pro: np.ndarray, con: np.ndarray, least: float) -> np.ndarray:
    return np.select([pro >= least, con >= least], ["pro", "con"], "unclear")
