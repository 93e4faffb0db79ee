"""The conventions of our result frames: how a qid is made, and the one order of results."""

from collections.abc import Iterable

import numpy as np
import numpy.typing as npt
import pandas as pd

from transformers_pt.core.errors import FramesError

_SEPARATOR = "||"


def make_qid(discussion: str, frame: str) -> str:
    return f"{discussion}{_SEPARATOR}{frame}"


def split_qid(qid: str) -> tuple[str, str]:
    """The discussion and the frame that a qid names."""
    discussion, _, frame = str(qid).rpartition(_SEPARATOR)
    if not discussion or not frame:
        raise FramesError(
            f"The qid {qid!r} is not of the form <post id>{_SEPARATOR}<frame id>, so its topic needs the "
            "columns discussion and frame."
        )
    return discussion, frame


def part_of(rows: pd.DataFrame, name: str) -> list[str]:
    """Each row's "discussion" or "frame". A qid is any id, and is taken apart only if that is missing."""
    at, given = ["discussion", "frame"].index(name), rows.reindex(columns=[name])[name].astype(object)
    pairs = zip(rows["qid"], given.fillna(""), strict=True)
    return [str(value) or split_qid(qid)[at] for qid, value in pairs]


def with_parts(topics: pd.DataFrame) -> pd.DataFrame:
    """The topics with `discussion` and `frame` in every row."""
    parts = {name: pd.Series(part_of(topics, name), topics.index, object) for name in ("discussion", "frame")}
    return topics.assign(**parts)


def make_topics(discussions: Iterable[str], frames: Iterable[str]) -> pd.DataFrame:
    """A topic for each of those frames in each of those discussions."""
    frames = list(frames)
    return pd.DataFrame({"qid": [make_qid(d, frame) for d in discussions for frame in frames]}, dtype=object)


def best_first(scores: npt.ArrayLike, docnos: npt.ArrayLike) -> np.ndarray:
    """Positions from best to worst, along the last axis of `scores`; NaN comes last.

    This is trec_eval's order: scores compared in single precision, ties by docno, descending.
    Evaluation ignores `rank`, so any other order would show one ranking and score another.
    """
    by_docno = np.argsort(np.asarray(docnos, dtype=str), kind="stable")[::-1]
    return by_docno[np.argsort(-np.asarray(scores, dtype=np.float32)[..., by_docno], kind="stable")]


def ranked(results: pd.DataFrame) -> pd.DataFrame:
    """The rows with each topic's best first, and `rank` counted from 0."""
    order = best_first(results["score"], results["docno"])
    topics = pd.factorize(results["qid"])[0]
    out = results.iloc[order[np.argsort(topics[order], kind="stable")]].reset_index(drop=True)
    return out.assign(rank=out.groupby("qid", sort=False).cumcount())
