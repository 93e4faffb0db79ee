"""Subjects that a user names in a few words, counted and ranked as frames are.

A subject does not compete with the frames for a comment's words, so asking for one changes no other count.
"""

import numpy as np
import pandas as pd

from transformers_pt.core.frames import Frame
from transformers_pt.core.ranking import make_qid, ranked
from transformers_pt.models.bundle import Models, bundle
from transformers_pt.models.subjects.asked import NEAR, nearness
from transformers_pt.models.subjects.space import Space

_STANDS_ALONE = 8  # words


def rows(comments: pd.DataFrame, subject: Frame, models: Models) -> pd.DataFrame:
    """`comments` are one topic's rows of the default pipeline. They become the subject's, with `fit`."""
    found, passages = bundle(models), list(comments["sentences"])
    texts = [text for passage in passages for text in passage.texts]
    space = Space(passages, found)
    nears, raised = zip(
        *(nearness(x, texts, space, found) for x in (subject.label, *subject.examples)), strict=True
    )
    of_sentences, is_raised = np.max(nears, axis=0), any(raised)
    of_comments = np.split(of_sentences, np.cumsum([len(passage.texts) for passage in passages])[:-1])
    fits = [
        near * np.minimum(1, passage.lengths / _STANDS_ALONE)
        for near, passage in zip(of_comments, passages, strict=True)
    ]
    relevance = np.array([near.max() for near in of_comments])
    own = comments.assign(
        qid=[make_qid(name, subject.id) for name in comments["discussion"]],
        frame=subject.id,
        relevance=relevance,
        discusses=(relevance >= NEAR) & is_raised,
        score=[float(fit.max()) for fit in fits],
        fit=pd.Series(fits, comments.index, object),
    )
    return ranked(own)
