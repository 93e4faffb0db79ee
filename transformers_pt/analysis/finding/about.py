"""Subjects that a user names in a few words, counted and ranked as frames are.

A subject does not compete with the frames for a comment's words, so asking for one changes no other count.
"""

from collections.abc import Collection

import numpy as np
import pandas as pd

from transformers_pt.core.frames import Frame
from transformers_pt.core.ranking import make_qid, ranked
from transformers_pt.models.bundle import Bundle, Models, bundle
from transformers_pt.models.sentence_table import Passage
from transformers_pt.text.words import stems

#: A sentence is on the subject at this cosine, or if it has all of the subject's words.
_NEAR = 0.38
#: The multilingual encoder finds texts more alike, and needs a cosine of 0.5.
_MULTILINGUAL_SCALE = _NEAR / 0.5
#: Languages that write a compound as one word, and what a stem counts for inside one.
_COMPOUNDS, _IN_COMPOUND = {"da", "de", "et", "fi", "hu", "nb", "nl", "sv"}, 0.9
_STANDS_ALONE = 8  # words


def rows(comments: pd.DataFrame, subject: Frame, models: Models) -> pd.DataFrame:
    """`comments` are one topic's rows of the default pipeline. They become the subject's, with `fit`."""
    found = bundle(models)
    vector, wanted = found.encoder.encode([subject.label])[0], set(stems(subject.label, found.splitter))
    nearness = [_nearness(passage, vector, wanted, found) for passage in comments["sentences"]]
    fits = [
        near * np.minimum(1, passage.lengths / _STANDS_ALONE)
        for near, passage in zip(nearness, comments["sentences"], strict=True)
    ]
    relevance = np.array([near.max() for near in nearness])
    own = comments.assign(
        qid=[make_qid(name, subject.id) for name in comments["discussion"]],
        frame=subject.id,
        relevance=relevance,
        discusses=relevance >= _NEAR,
        score=[float(fit.max()) for fit in fits],
        fit=pd.Series(fits, comments.index, object),
    )
    return ranked(own)


def _nearness(passage: Passage, vector: np.ndarray, wanted: Collection[str], models: Bundle) -> np.ndarray:
    shared = [_shared(text, wanted, models.splitter) / max(1, len(wanted)) for text in passage.texts]
    cosines = passage.vectors @ vector * (_MULTILINGUAL_SCALE if models.is_multilingual else 1)
    return cosines + _NEAR * np.power(shared, 4)  # half of the words add next to nothing


def _shared(text: str, wanted: Collection[str], language: str) -> float:
    """How many of the stems it has. One inside a compound, as in "Lohnsteuer", may be there by chance."""
    own = set(stems(text, language))
    inside = (
        [x for x in wanted if len(x) > 3 and any(x in stem for stem in own)] if language in _COMPOUNDS else []
    )
    return sum(1 if stem in own else _IN_COMPOUND * (stem in inside) for stem in wanted)
