"""The discussion's own subjects, with their comments in order: beside the frames, or in their place."""

import numpy as np
import pandas as pd

from transformers_pt.analysis.finding.quotations import Quotations
from transformers_pt.core.frames import Inventory
from transformers_pt.core.ranking import make_qid, ranked
from transformers_pt.models.bundle import Models
from transformers_pt.stages.default.combine import Combine
from transformers_pt.stages.subjects import Subjects

_STANDS_ALONE = 8  # words; the best sentence is shown by itself, so a shorter one is discounted
_QUOTED = 0.1  # what is left of a sentence's relevance if it is someone else's


def rows(
    comments: pd.DataFrame, stage: Subjects, quotations: Quotations, models: Models
) -> tuple[Inventory, pd.DataFrame]:
    """The subjects, and a ranked row for each comment and subject that it is about, with its `span`.

    `comments` have a row each, with their `sentences` and the features of `Substance`.
    """
    inventory, mentions = stage.read(comments)
    positions, subjects, spans, relevance = [], [], [], []
    for at, (docno, passage) in enumerate(zip(comments["docno"], comments["sentences"], strict=True)):
        for mention in mentions[docno]:
            sentence = passage.spans.index(mention.span)
            is_quoted = quotations.among(docno, passage)[sentence]
            positions.append(at)
            subjects.append(mention.subject)
            spans.append(None if is_quoted else mention.span)
            relevance.append(
                mention.fit * min(1, passage.lengths[sentence] / _STANDS_ALONE) * _QUOTED**is_quoted
            )
    own = comments.iloc[positions].reset_index(drop=True)
    own = own.assign(
        qid=pd.Series(map(make_qid, own["discussion"], subjects), dtype=object),
        frame=pd.Series(subjects, dtype=object),
        span=pd.Series(spans, dtype=object),
        relevance=np.array(relevance, dtype=float),
        discusses=True,
    )
    return inventory, ranked(own.assign(score=_scores(own, models) if positions else 0.0))


def _scores(rows: pd.DataFrame, models: Models) -> np.ndarray:
    """As the default pipeline combines relevance and quality."""
    combination = Combine(models=models).combination
    quality = combination.fit.quality
    merit = quality.predict(rows.reindex(columns=list(quality.weights)).astype(float)) if quality else 1
    return rows["relevance"].to_numpy() ** combination.exponent * merit
