"""From the rows of one qid to the corpus that points are sought in."""

from collections import Counter

import numpy as np
import pandas as pd
from pandas.api.typing import SeriesGroupBy

from transformers_pt.core.labels import SIGNS
from transformers_pt.models.bundle import Models, bundle
from transformers_pt.models.clustering.corpus import Corpus
from transformers_pt.models.clustering.neighbourhood import set_apart
from transformers_pt.models.subjects.small_talk import SMALL_TALK
from transformers_pt.models.theme_layer import theme_layer
from transformers_pt.stages.maps.comment_stance import REPLIES
from transformers_pt.stages.maps.labeller import encoded
from transformers_pt.text.capitals import caseless
from transformers_pt.text.claims import claim
from transformers_pt.text.fragments import Question
from transformers_pt.text.names import Users

_REPLIES_ON_CLAIM = 0.8  # of the comments that get a side with a reply tree, the share in `cmv` that take one
_AT_LENGTH = 2.3  # sentences a comment; the surveys that we developed on have under 2
_THEMATIC = 0.6  # the theme layer's strength, since a point is narrower than a theme
_LIKE_SMALL_TALK = 0.6  # the cosine to a stock remark


class CorpusRows:
    """Copies are read once, in an order that does not depend on that of the rows."""

    def __init__(self, rows: pd.DataFrame, models: Models) -> None:
        title, found = claim(rows["query"].iloc[0]), bundle(models)
        question = Question(rows["question"].iloc[0] if "question" in rows else title)
        self._rows, self._encoder = rows, found.encoder
        self._leads = rows["lead"] if "lead" in rows else pd.Series("", rows.index)
        texts = (self._leads + " " + rows["text"]).where(self._leads != "", rows["text"])
        are_none = texts.map(question.denies).astype(bool)
        texts = texts.mask(are_none, question.none)
        sides = rows.reindex(columns=["stance"])["stance"].map(SIGNS).fillna(0).mask(are_none, 0).astype(int)
        #: Each row's position in the corpus.
        self.number = texts.groupby([texts.map(caseless), sides]).ngroup().to_numpy()
        first = np.unique(self.number, return_index=True)[1]
        vectors, subject = encoded(rows.iloc[first].assign(query=title), found.encoder)
        if are_none.any():
            vectors[self.number[are_none.idxmax()]] = found.encoder.encode([question.none])[0]
        layer = theme_layer(found, _THEMATIC)
        apart = set_apart(vectors := layer(vectors), layer(subject[None])[0])
        self._apart = lambda plain: apart(layer(plain))
        voices = [set[str]() for _ in first]
        for at, voice in zip(self.number, _voices(rows), strict=True):
            voices[at].add(voice)
        on_claim = _REPLIES_ON_CLAIM if REPLIES in set(rows.get("evidence", ())) else 1
        self.corpus = Corpus(
            texts.iloc[first].tolist(),
            apart(vectors),
            sides.to_numpy()[first],
            voices,
            title,
            question,
            found.splitter,
            on_claim,
        )

    def vector(self, text: str) -> np.ndarray:
        """By itself, since a vector changes a little with the texts that are encoded beside it."""
        return self._apart(self._encoder.encode([text]))[0]

    def wording(self, at: int) -> str:
        """As most of its rows have it."""
        own = Counter(self._rows["text"][(self.number == at) & (self._leads == "")])
        return min(own, key=lambda text: (-own[text], text))

    def barred(self) -> set[int]:
        """Small talk, what addresses a user, and items that go on from another."""
        remarks = self._apart(self._encoder.encode(SMALL_TALK))
        are_remarks = (self.corpus.vectors @ remarks.T).max(axis=1) >= _LIKE_SMALL_TALK
        users = Users(self._rows["author"].dropna().astype(str) if "author" in self._rows else ())
        stand_alone = set(self.number[self._leads == ""].tolist())
        return {
            at
            for at, text in enumerate(self.corpus.texts)
            if are_remarks[at] or at not in stand_alone or users.are_named(text)
        }

    def whole(self) -> set[int]:
        """Those that are a whole comment, or an item of one that is a single list."""
        return set(self.number[self._by_comment().transform("nunique") == 1].tolist())

    def is_thread(self) -> bool:
        """Whether people talk at length, and answer no open question."""
        return not self.corpus.question.is_open and self._by_comment().nunique().mean() >= _AT_LENGTH

    def _by_comment(self) -> SeriesGroupBy:
        """The numbers of each comment's sentences."""
        rows = self._rows
        return rows.get("sentence", rows["docno"]).groupby(rows.get("comment", rows["docno"]))


def _voices(rows: pd.DataFrame) -> pd.Series:
    """The author or, failing that, the comment."""
    comments = "comment " + rows.get("comment", rows["docno"]).astype(str)
    return ("author " + rows["author"].astype("string")).fillna(comments) if "author" in rows else comments
