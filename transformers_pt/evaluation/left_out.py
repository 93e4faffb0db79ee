"""Leave-one-discussion-out validation: no discussion is scored by weights that were fitted on it."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import pandas as pd
import pyterrier as pt

from transformers_pt.core.discussion import Discussion
from transformers_pt.core.errors import FramesError
from transformers_pt.core.ranking import make_topics, split_qid
from transformers_pt.datasets.catalogue import collection
from transformers_pt.datasets.grades import graded
from transformers_pt.models.bundle import Models, bundle
from transformers_pt.models.combination import Combination
from transformers_pt.models.runtime.weights import Weights
from transformers_pt.pipelines import all_features, thread_of
from transformers_pt.stages.default.combine import Combine
from transformers_pt.stages.default.frame_model import FrameModel
from transformers_pt.stages.inspection import stages_of
from transformers_pt.text.inventories import builtin

logger = logging.getLogger(__name__)


def features(discussions: Sequence[Discussion], models: Models = None) -> pd.DataFrame:
    """All features for every comment and built-in frame.

    `pooled` comes from a model that has not seen the discussion, or `Combine` would overrate it.
    """
    pipeline = thread_of(discussions) >> all_features(builtin(), models)
    (stage,), whole = stages_of(pipeline, FrameModel), FrameModel(models=models)
    parts = []
    for discussion in discussions:
        stage.weights = whole.without(discussion.id)
        parts.append(pipeline(make_topics([discussion.id], builtin())))
    return pd.concat(parts, ignore_index=True)


def training_rows(data: str, models: Models = None) -> pd.DataFrame:
    """A collection's features and labels. Frames that the encoder's adapter was fitted on get no `grade`.

    The features know those too well, so `Combine` would trust them too much.
    """
    rows = graded(features(collection(data).discussions, models), data)
    return rows.assign(grade=rows["grade"].mask(rows["discussion"].isin(_seen_by_encoder(models))))


def _seen_by_encoder(models: Models) -> list[str]:
    adapter = bundle(models).encoder.adapter
    return adapter.card["discussions"] if adapter else []


def refitted(combination: Combination, labelled: pd.DataFrame, without: str) -> Combination:
    """The same model, fitted on the `labelled` rows of the other discussions."""
    from transformers_pt.models.combination_fitting import fit

    rows, old = labelled[labelled["discussion"] != without], combination.fit
    if rows.empty:
        raise FramesError("Leaving out one discussion at a time needs at least two labelled discussions.")
    quality = [*old.quality.weights] if old.quality else []
    return replace(combination, fit=fit(rows, [*old.relevance.weights], quality))


class LeftOut:
    """Runs pipelines, and refits each `Combine` for the discussions that its weights have seen.

    A `FrameModel` needs no refit, as its weights hold a model without each of them. Weights from
    `Combine.fit` hold their labels. For others they come from the collection that the weights name, or from
    `source` if it has that name and labels.
    """

    def __init__(self, source: str = "") -> None:
        self._source = source
        self._labelled: dict[tuple[str, Models], pd.DataFrame | None] = {}
        self._notes: dict[str, None] = {}

    @property
    def note(self) -> str:
        """For a table's heading, once some weights have met their own training data."""
        return "; ".join(self._notes)

    def concerns(self, pipeline: pt.Transformer, topics: pd.DataFrame) -> bool:
        seen = {name for stage in stages_of(pipeline, Combine) for name in stage.combination.discussions}
        seen.update(*(stage.model.card.get("folds", ()) for stage in stages_of(pipeline, FrameModel)))
        return bool(seen) and any(split_qid(qid)[0] in seen for qid in topics["qid"])

    def run(self, pipeline: pt.Transformer, topics: pd.DataFrame) -> pd.DataFrame:
        """Like `pt.GridScan`, this sets a parameter of the stages and puts it back."""
        given = {stage: (stage.weights, stage.combination) for stage in stages_of(pipeline, Combine)}
        classifiers = {stage: replace(stage) for stage in stages_of(pipeline, FrameModel)}
        runs = []
        try:
            for discussion, own in topics.groupby(
                topics["qid"].map(lambda qid: split_qid(qid)[0]), sort=False
            ):
                for stage, (_, combination) in given.items():
                    stage.weights = self._without(discussion, combination, stage.models)
                for classifier, whole in classifiers.items():
                    classifier.weights = self._unseen(discussion, whole)
                runs.append(pipeline(own)[["qid", "docno", "score"]])
        finally:
            for stage, (weights, _) in given.items():
                stage.weights = weights
            for classifier, whole in classifiers.items():
                classifier.weights = whole.weights
        return pd.concat(runs, ignore_index=True)

    def _unseen(self, discussion: str, whole: FrameModel) -> Weights:
        if discussion in whole.model.card.get("folds", ()):
            self._notes["each discussion is scored by a frame model that has not seen its subject"] = None
        if discussion in _seen_by_encoder(whole.models):
            self._notes["the figures are too high, as the encoder's adapter has seen some discussions"] = None
        return whole.without(discussion)

    def _without(self, discussion: str, combination: Combination, models: Models) -> Combination:
        if discussion not in combination.discussions:
            return combination
        if combination.labelled is not None:
            self._notes["each discussion that `fit` saw is scored by a fit that left it out"] = None
            return refitted(combination, combination.labelled, discussion)
        if (key := (combination.data, models)) not in self._labelled:
            self._labelled[key] = self._training_rows(combination, models)
        labelled = self._labelled[key]
        return combination if labelled is None else refitted(combination, labelled, discussion)

    def _training_rows(self, combination: Combination, models: Models) -> pd.DataFrame | None:
        source, name = Path(self._source), combination.data or "the training data"
        is_source = self._source and source.resolve().name == name and (source / "labels.tsv").exists()
        data = self._source if is_source else combination.data
        try:
            if not data:
                raise FramesError("Saved weights hold no labels: evaluate the pipeline right after `fit`.")
            labelled = training_rows(data, models)
        except FramesError as error:
            self._notes[f"none: discussions of {name} are scored by weights fitted on them"] = None
            logger.warning(
                "The figures are too high, as the weights were fitted on these discussions. %s", error
            )
            return None
        self._notes[f"each discussion of {name} is scored by a fit that left it out"] = None
        return labelled
