"""From rankings to a summary's entries: which comment leads each frame, and which sentence is marked."""

from collections.abc import Mapping, Sequence

import numpy as np

from transformers_pt.models.encoders import MINILM, encoder
from transformers_pt.models.frame_space import FrameSpace
from transformers_pt.stages.argument_sentences import own_sentences
from transformers_pt.text import words

_STANDS_ALONE = 12  # words; the overview shows a highlight by itself, so a shorter one is discounted


def distinct_leads(rankings: Mapping[str, Mapping[str, float]]) -> dict[str, list[str]]:
    """Each frame's comments (given best first, with their relevance), reordered so that leads differ.

    As many frames as possible get a lead of their own, with the least loss of rank; a contested
    comment goes to the frame that it fits better. A frame with no other comment keeps its first.
    """
    order = {frame: list(ranking) for frame, ranking in rankings.items()}
    if len({comments[0] for comments in order.values()}) == len(order):
        return order
    from scipy.optimize import linear_sum_assignment

    candidates = list(dict.fromkeys(comment for comments in order.values() for comment in comments))
    costs = np.full((len(order), len(candidates)), 1e6)
    for row, ranking in enumerate(rankings.values()):
        for rank, (comment, relevance) in enumerate(ranking.items()):
            costs[row, candidates.index(comment)] = np.log1p(rank) - relevance
    for row, column in zip(*linear_sum_assignment(costs), strict=True):
        comments = list(order.values())[row]
        if candidates[column] in comments:
            comments.insert(0, comments.pop(comments.index(candidates[column])))
    return order


def highlights(texts: Sequence[str], frame: str, space: FrameSpace) -> list[tuple[int, int] | None]:
    """For each verbatim text, the offsets of the author's own sentence that fits the frame best."""
    found = [own_sentences(text) for text in texts]
    flat = [sentence for sentences in found for sentence in sentences.values()]
    if not flat:
        return [None] * len(texts)
    vectors, (column,) = encoder(MINILM).encode(flat), space.columns([frame])
    fullness = np.array([min(1, len(words(sentence)) / _STANDS_ALONE) for sentence in flat])
    fit = space.shares(vectors)[:, column] * (0.5 + space.cosines(vectors)[:, column]) * fullness
    by_sentence = dict(zip(flat, fit, strict=True))
    return [max(own.items(), key=lambda item: by_sentence[item[1]])[0] if own else None for own in found]
