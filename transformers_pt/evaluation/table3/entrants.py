"""What can be a row of Table 3, and the topics on which all rows can be scored fairly."""

import logging
from collections.abc import Mapping
from pathlib import Path
from typing import TypeAlias

import pandas as pd
import pyterrier as pt

from transformers_pt.core.errors import FramesError
from transformers_pt.datasets.collection import Collection
from transformers_pt.datasets.user_table import refuse
from transformers_pt.evaluation.left_out import learners, still_seen
from transformers_pt.evaluation.pitfalls import check_pitfalls
from transformers_pt.evaluation.run_files import Replay, as_run, read_run
from transformers_pt.stages.default.combine import Combine
from transformers_pt.stages.held_out import HeldOut
from transformers_pt.stages.inspection import stages_of

logger = logging.getLogger(__name__)

#: A pipeline, a run, or a run's file.
System: TypeAlias = pt.Transformer | pd.DataFrame | str | Path


def needs_texts(system: System) -> bool:
    return isinstance(system, pt.Transformer) and not isinstance(system, Replay)


def as_pipeline(name: str, system: System, collection: Collection) -> pt.Transformer:
    if isinstance(system, str | Path):
        return Replay(str(system), read_run(Path(system)), collection.discussions)
    if isinstance(system, pd.DataFrame):
        run = as_run(system, name)
        refuse(run["score"].isna(), "a score is not a number.")
        return Replay(name, run, collection.discussions)
    if not isinstance(system, pt.Transformer):
        raise FramesError(f"{name}: a {type(system).__name__} is not a pipeline, a run or a run's file.")
    check_pitfalls(system)
    if unknown := [stage for stage in learners(system) if not isinstance(stage, Combine)]:
        raise FramesError(
            f"{name}: its {type(unknown[0]).__name__} does not say what it was fitted on, so its score might "
            "be in-sample. Fit it with `held_out = tp.cross_validate(pipeline, topics, qrels)`, and score "
            "that. If you know that it has not seen these discussions, give its run: pipeline(topics)."
        )
    return system


def usable_topics(collection: Collection, *, with_texts: bool = True) -> pd.DataFrame:
    """The topics that have judgments and texts. Each kind that is left out gets a warning."""
    collection.judgments()
    held = [discussion.id for discussion in collection.discussions]
    topics, judged = collection.topics, pd.concat([qrels["qid"] for qrels in collection.qrels.values()])
    has_texts = topics["discussion"].isin(held)
    tests = {"texts": has_texts | (not with_texts), "judgments": topics["qid"].isin(judged)}
    for lacking, passed in tests.items():
        if not passed.all():
            logger.warning("Left out, having no %s: %s", lacking, ", ".join(topics["qid"][~passed]))
    _warn_of_unknown_comments(collection, topics[has_texts])
    if not (usable := tests["texts"] & tests["judgments"]).any():
        raise FramesError(f"{collection.name}: no topic has both texts and judgments.")
    return topics[usable]


def _warn_of_unknown_comments(collection: Collection, topics: pd.DataFrame) -> None:
    held = {(each.id, comment.id) for each in collection.discussions for comment in each.comments}
    judged = pd.concat(collection.qrels.values()).merge(topics[["qid", "discussion"]])
    pairs = judged[["discussion", "docno"]].drop_duplicates().to_numpy()
    if unknown := [docno for discussion, docno in pairs if (discussion, docno) not in held]:
        message = (
            "%d judged comments, such as %s, are not in their discussion, so no pipeline can return them."
        )
        logger.warning(message, len(unknown), unknown[0])


def unseen_topics(pipelines: Mapping[str, pt.Transformer], topics: pd.DataFrame) -> tuple[pd.DataFrame, str]:
    """The topics that none of the pipelines knows, and a note on how they are kept from knowing them."""
    notes = []
    for name, pipeline in pipelines.items():
        reasons = topics["discussion"].map(still_seen(pipeline))
        if (seen := reasons.notna()).any():
            cause = f"{name} knows {topics['discussion'][seen].nunique()} of the discussions, as "
            cause += " or ".join(reasons.dropna().unique())
            if seen.all():
                raise FramesError(f"{cause}. Score it on others, or fit it with `tp.cross_validate`.")
            notes.append(f"{cause}, so no row is scored on those")
            logger.warning("%s.", notes[-1])
            topics = topics[~seen]
    rows: dict[str, dict[str, None]] = {}
    for name, pipeline in pipelines.items():
        for stage in stages_of(pipeline, HeldOut):
            if topics["discussion"].isin(list(stage.without)).any():
                rows.setdefault(stage.note, {})[name] = None
    return topics, "; ".join([*notes, *(f"{note} ({', '.join(names)})" for note, names in rows.items())])
