"""Our own weights name the discussions that they were fitted on, so evaluation can leave those out."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

import pandas as pd
import pyterrier as pt

from transformers_pt.core.discussion import Discussion
from transformers_pt.core.errors import FramesError
from transformers_pt.core.ranking import make_topics
from transformers_pt.datasets.catalogue import collection
from transformers_pt.datasets.grades import graded, path_of
from transformers_pt.models.bundle import Models, bundle
from transformers_pt.models.combination import Combination
from transformers_pt.pipelines import all_features, thread_of
from transformers_pt.stages.default.combine import Combine
from transformers_pt.stages.default.distinct import Distinct
from transformers_pt.stages.default.frame_model import FrameModel
from transformers_pt.stages.default.frame_sentences import FrameSentences
from transformers_pt.stages.held_out import HeldOut
from transformers_pt.stages.inspection import replaced, stages_of
from transformers_pt.text.inventories import builtin


def features(discussions: Sequence[Discussion], models: Models = None) -> pd.DataFrame:
    """All features for every comment and built-in frame.

    `pooled` comes from a model that has not seen the discussion, or `Combine` would overrate it.
    """
    pipeline, names = thread_of(discussions) >> all_features(builtin(), models), [d.id for d in discussions]
    held = without_seen_frames(pipeline, names)
    return pd.concat([held(make_topics([name], builtin())) for name in names], ignore_index=True)


def training_rows(data: str, models: Models = None) -> pd.DataFrame:
    """A collection's features and labels. Frames that the encoder's adapter was fitted on get no `grade`.

    The features know those too well, so `Combine` would trust them too much.
    """
    rows = graded(features(collection(data).discussions, models), data)
    return rows.assign(grade=rows["grade"].mask(rows["discussion"].isin(seen_by_encoder(models))))


def seen_by_encoder(models: Models) -> list[str]:
    adapter = bundle(models).encoder.adapter
    return adapter.card["discussions"] if adapter else []


def learners(pipeline: pt.Transformer) -> list[pt.Estimator]:
    """The estimators that learn something, and that are not held out already."""
    return [
        each for each in stages_of(pipeline, pt.Estimator, skip=HeldOut) if not isinstance(each, Distinct)
    ]


def left_out(
    pipelines: Mapping[str, pt.Transformer], discussions: Collection[str], source: str = ""
) -> dict[str, pt.Transformer]:
    """The pipelines, with each `Combine` and `FrameModel` held out for those discussions that it has seen.

    Weights from `Combine.fit` hold their labels. For others they come from the collection that the weights
    name, or from `source` if it has that name and labels. Without labels, a `Combine` stays as it is.
    """
    substitutes: dict[int, pt.Transformer] = {}
    labels_of = cache(partial(_labels, source))
    for pipeline in pipelines.values():
        substitutes |= _frame_models(pipeline, discussions)
        for stage in stages_of(pipeline, Combine, skip=HeldOut):
            weights = stage.combination
            if id(stage) in substitutes or not (seen := set(weights.discussions).intersection(discussions)):
                continue
            labelled = labels_of(weights.data, stage.models) if weights.labelled is None else weights.labelled
            if labelled is not None:
                copies = {name: replace(stage, weights=_refitted(weights, labelled, name)) for name in seen}
                note = "each discussion that Combine saw is scored by a fit that left it out"
                substitutes[id(stage)] = HeldOut(replace(stage), copies, note)
    return {name: replaced(pipeline, substitutes) for name, pipeline in pipelines.items()}


def without_seen_frames(pipeline: pt.Transformer, discussions: Collection[str]) -> pt.Transformer:
    """The pipeline, with only each `FrameModel` held out."""
    return replaced(pipeline, _frame_models(pipeline, discussions))


def still_seen(pipeline: pt.Transformer) -> dict[str, str]:
    """The discussions that a result of `left_out` still knows, each with the reason."""
    found: dict[str, str] = {}
    for stage in stages_of(pipeline, pt.Transformer):
        if isinstance(stage, FrameModel | FrameSentences):
            reason = "the encoder's adapter was trained on them"
            found |= dict.fromkeys(seen_by_encoder(stage.models), reason)
    for combine in stages_of(pipeline, Combine, skip=HeldOut):
        reason = "Combine was fitted on them, and its saved weights hold no labels to fit it again"
        found |= dict.fromkeys(combine.combination.discussions, reason)
    return found


def _frame_models(pipeline: pt.Transformer, discussions: Collection[str]) -> dict[int, pt.Transformer]:
    """These need no new fit, as their weights hold a model without each subject."""
    substitutes: dict[int, pt.Transformer] = {}
    for stage in stages_of(pipeline, FrameModel):
        if seen := set(stage.model.card.get("folds", ())).intersection(discussions):
            copies = {name: replace(stage, weights=stage.without(name)) for name in seen}
            note = "each discussion is scored by a frame model that has not seen its subject"
            substitutes[id(stage)] = HeldOut(replace(stage), copies, note)
    return substitutes


def _labels(source: str, data: str, models: Models) -> pd.DataFrame | None:
    if source and Path(source).resolve().name == data and Path(source, "labels.tsv").exists():
        data = source
    return training_rows(data, models) if data and path_of(data).exists() else None


def _refitted(combination: Combination, labelled: pd.DataFrame, without: str) -> Combination:
    """The same model, fitted on the `labelled` rows of the other discussions."""
    from transformers_pt.models.combination_fitting import fit

    rows, old = labelled[labelled["discussion"] != without], combination.fit
    if rows.empty:
        raise FramesError("Leaving out one discussion at a time needs at least two labelled discussions.")
    quality = [*old.quality.weights] if old.quality else []
    return replace(combination, fit=fit(rows, [*old.relevance.weights], quality))
