"""The vectors and frame scores that an index keeps: the default pipeline's, so its frames are a summary's."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from transformers_pt import pipelines
from transformers_pt.core.discussion import Discussion
from transformers_pt.core.frames import Inventory
from transformers_pt.core.ranking import make_topics
from transformers_pt.index.writer import Scored
from transformers_pt.models.bundle import Bundle
from transformers_pt.models.sentence_table import comment_vectors
from transformers_pt.stages.default.combine import Combine
from transformers_pt.system import files


def scored(discussions: Sequence[Discussion], frames: Inventory, models: Bundle) -> Iterator[Scored]:
    names = [discussion.id for discussion in discussions if discussion.comments]
    features = pipelines.default_features(frames, models)
    assess = pipelines.thread_of(discussions) >> features >> Combine(models=models)
    rows = assess(make_topics(names, frames))
    positions = rows.groupby("discussion", sort=False).indices
    for discussion in discussions:
        if discussion.id not in positions:
            yield Scored(discussion, {}, *np.empty((3, 0, 0)))
            continue
        own = rows.iloc[positions[discussion.id]]
        comments = own.drop_duplicates("docno")
        cells = pd.factorize(own["docno"])[0], pd.Index(list(frames)).get_indexer(own["frame"])
        relevance, discusses = np.zeros((2, len(comments), len(frames)))
        relevance[cells], discusses[cells] = own["relevance"], own["discusses"]
        texts = dict(zip(comments["docno"], comments["text"], strict=True))
        yield Scored(discussion, texts, comment_vectors(comments["sentences"].tolist()), relevance, discusses)


def weights_of(models: Bundle) -> str:
    """Changes with the weights behind the frame scores."""
    return files.checksum(models.path("default"), models.path("frames"))[:16]
