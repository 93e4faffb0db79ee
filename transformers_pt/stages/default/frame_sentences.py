from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import ClassVar

import numpy as np
import pandas as pd

from transformers_pt.core.frames import Inventory
from transformers_pt.models.bundle import bundle
from transformers_pt.models.frame_space import FrameSpace, frame_space
from transformers_pt.models.sentence_table import Passage, comment_vectors, in_blocks
from transformers_pt.stages.default.features import Features
from transformers_pt.stages.sentences import passages_of
from transformers_pt.text.inventories import builtin

_PEERS = 2000  # in a longer thread, an even sample stands for it, so that time stays linear
_PEER_SHARPNESS = 15


@dataclass(eq=False, repr=False, kw_only=True)
class FrameSentences(Features):
    """How a comment's sentences, and the comments around it, sit among the frames.

    - `peak`: the cosine of its best sentence to the frame's variants.
    - `mass`: the log of how many of its words fall to this frame rather than to another.
    - `peers`: the frame's contrast in the comments most like it.
    - `kin`: the same in its parent and replies; unknown if it has none.
    - `thread`: the same in the whole thread, which tells a frame from the thread's subject.
    """

    adds: ClassVar[list[str]] = ["peak", "mass", "peers", "kin", "thread"]

    frames: Inventory = builtin()  # noqa: RUF009 (immutable)

    def features(self, comments: pd.DataFrame, frames: Sequence[str]) -> Mapping[str, np.ndarray]:
        models = bundle(self.models)
        space, passages = frame_space(self.frames, models.encoder), passages_of(comments, models)
        vectors = comment_vectors(passages)
        peak, mass = np.hsplit(in_blocks(passages, partial(_peak_and_mass, space)), 2)
        contrast = space.contrasts(vectors)
        found = {
            "peak": peak,
            "mass": mass,
            "peers": _among_peers(vectors, contrast),
            "kin": _among_kin(comments, contrast),
            "thread": np.broadcast_to(contrast.mean(axis=0), contrast.shape),
        }
        return {name: values[:, space.columns(frames)] for name, values in found.items()}

    def provenance(self) -> dict[str, str]:
        return {"Query variants": self.frames.name, "Sentence encoder": bundle(self.models).encoder_label}


def _peak_and_mass(space: FrameSpace, passages: Sequence[Passage]) -> np.ndarray:
    sentences = np.concatenate([each.vectors for each in passages])
    lengths = np.concatenate([each.lengths for each in passages])[:, None]
    starts = np.cumsum([0, *(len(each.texts) for each in passages[:-1])])
    peak = np.maximum.reduceat(space.cosines(sentences), starts)
    return np.hstack([peak, np.log1p(np.add.reduceat(lengths * space.shares(sentences), starts))])


def _among_peers(vectors: np.ndarray, values: np.ndarray) -> np.ndarray:
    peers = np.arange(0, len(vectors), len(vectors) // _PEERS + 1)
    means = []
    for rows in np.array_split(np.arange(len(vectors)), len(vectors) // _PEERS + 1):
        likeness = vectors[rows] @ vectors[peers].T
        likeness[rows[:, None] == peers] = -1
        weights = np.exp(np.multiply(likeness, _PEER_SHARPNESS, out=likeness), out=likeness)
        means.append(weights @ values[peers] / weights.sum(axis=1, keepdims=True))
    return np.concatenate(means)


def _among_kin(comments: pd.DataFrame, values: np.ndarray) -> np.ndarray:
    parents = pd.Index(comments["docno"]).get_indexer(comments.get("parent", []))
    replies = np.flatnonzero(parents >= 0)
    comment, relative = np.r_[replies, parents[replies]], np.r_[parents[replies], replies]
    sums = np.zeros_like(values)
    np.add.at(sums, comment, values[relative])
    counts = np.bincount(comment, minlength=len(values))
    return sums / np.where(counts, counts, np.nan)[:, None]
