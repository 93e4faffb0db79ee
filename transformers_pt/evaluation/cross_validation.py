"""Fitting and tuning any pipeline so that no discussion is ranked by what was learnt from it."""

import copy
import inspect
from collections.abc import Container, Hashable, Mapping, Sequence
from itertools import product
from typing import Any, TypeAlias

import pandas as pd
import pyterrier as pt
from ir_measures import Measure

from transformers_pt.core.errors import FramesError
from transformers_pt.core.ranking import part_of, ranked
from transformers_pt.evaluation.left_out import learners, without_seen_frames
from transformers_pt.evaluation.measures import by_topic, parsed
from transformers_pt.evaluation.pitfalls import check_pitfalls
from transformers_pt.evaluation.run_files import as_run
from transformers_pt.stages.base import Stage, check_range
from transformers_pt.stages.default.combine import Combine
from transformers_pt.stages.held_out import HeldOut
from transformers_pt.stages.inspection import parts_of, replaced, stages_of

Grid = Mapping[pt.Transformer, Mapping[str, Sequence[Any]]]
Qrels: TypeAlias = pd.DataFrame | Mapping[str, pd.DataFrame]

_VALIDATION = 5  # one in so many training discussions, for an estimator that asks for validation topics


def cross_validate(
    pipeline: pt.Transformer,
    topics: pd.DataFrame,
    qrels: Qrels,
    *,
    grid: Grid | None = None,
    measure: str | Measure = "nDCG@5",
    folds: int | Mapping[str, Hashable] = 5,
) -> HeldOut:
    """Fit every `pt.Estimator` in the pipeline, and tune its parameters, leaving out whole discussions.

    The result is a transformer that can be scored on any topics. It ranks a discussion of `topics` with the
    copy in `without[discussion]`, which was fitted and tuned on the other folds. It ranks any other
    discussion with its `pipeline`, for which all of them were used. The given pipeline does not change.

    Args:
        pipeline: Its estimators are fitted in order, each on the results of the stages before it.
        topics: The training topics, or their results if the pipeline takes results.
        qrels: One table, or a collection's `qrels`. Of those, `Combine` uses all, and the rest use "joint".
        grid: The values to choose from, as for `pt.GridSearch`: {stage: {"parameter": [values]}}.
        measure: What the choice should make highest.
        folds: How many parts the discussions are dealt into, or each discussion's part, such as its subject.
    """
    if not isinstance(pipeline, pt.Transformer) or not isinstance(topics, pd.DataFrame):
        raise FramesError("cross_validate takes one pipeline, a table of topics, and qrels.")
    check_pitfalls(pipeline)
    training = _Training(topics, qrels, folds, parsed(measure))
    head, tail = _split(pipeline, grid or {})
    candidates = [without_seen_frames(each, training.discussions) for each in _candidates(tail, grid or {})]
    head = [without_seen_frames(stage, training.discussions) for stage in head]
    for stage in head:
        training.rows = stage(training.rows)
    every = frozenset(training.fold_of.values())
    copies = {fold: pt.Compose(*head, training.best(candidates, every - {fold})) for fold in every}
    done = " and ".join(["fitted"] * bool(learners(candidates[0])) + ["tuned"] * bool(grid))
    return HeldOut(
        pt.Compose(*head, training.best(candidates, every)),
        {discussion: copies[fold] for discussion, fold in training.fold_of.items()},
        f"{done} on {len(training.discussions)} discussions in {len(every)} folds, and each is scored by "
        "a copy that left it out",
    )


def _split(pipeline: pt.Transformer, grid: Grid) -> tuple[list[pt.Transformer], pt.Transformer]:
    """The stages that are the same in every fold, and so run once, and the rest."""
    held = set(map(id, stages_of(pipeline, pt.Transformer, skip=HeldOut)))
    for stage, values in grid.items():
        if id(stage) not in held:
            raise FramesError(f"The grid names {stage!r}, which is not a stage of the pipeline.")
        if not isinstance(values, Mapping) or not all(map(_has_values, values.values())):
            raise FramesError(f'The grid of {stage!r} should look like {{"k1": [1.2, 1.5]}}.')
    changing = set(map(id, [*grid, *learners(pipeline)]))
    stages = list(pipeline) if isinstance(pipeline, pt.Compose) else [pipeline]
    for at, stage in enumerate(stages):
        if changing.intersection(map(id, stages_of(stage, pt.Transformer))):
            return stages[:at], pt.Compose(*stages[at:])
    raise FramesError("The pipeline has no estimator to fit and no grid to tune. Score it as it is.")


def _has_values(values: Any) -> bool:
    return hasattr(values, "__len__") and not isinstance(values, str) and len(values) > 0


def _candidates(pipeline: pt.Transformer, grid: Grid) -> list[pt.Transformer]:
    """A copy for each setting in the grid."""
    choices = [[(stage, name, v) for v in values] for stage in grid for name, values in grid[stage].items()]
    candidates = []
    for setting in product(*choices):
        copies = {id(stage): _copy(stage) for stage in grid}
        for stage, name, value in setting:
            copies[id(stage)].set_parameter(name, value)
        candidates.append(replaced(pipeline, copies))
    return candidates


def _copy(stage: pt.Transformer) -> pt.Transformer:
    """One that can be set and fitted by itself. It shares the stages inside it."""
    from sklearn.base import clone

    if isinstance(stage, Stage):
        return copy.copy(stage)
    given = {id(part): part for part in parts_of(stage)}
    # With `warm_start`, a learner would keep what an earlier `fit` saw.
    if hasattr(learner := getattr(stage, "learner", None), "get_params"):
        given[id(learner)] = clone(learner)
    return copy.deepcopy(stage, given)


class _Training:
    """The judged topics, their folds, and the `rows` that reach the first stage that learns."""

    def __init__(
        self, topics: pd.DataFrame, qrels: Qrels, folds: int | Mapping[str, Hashable], measure: Measure
    ) -> None:
        tables = qrels if isinstance(qrels, Mapping) else {"frame": qrels}
        if not tables or not all({"qid", "docno", "label"} <= set(each) for each in tables.values()):
            raise FramesError("The qrels need the columns qid, docno and label.")
        self._qrels = {name: each.astype({"qid": str, "docno": str}) for name, each in tables.items()}
        self._target = self._qrels.get("joint", next(iter(self._qrels.values())))
        rows = topics.astype({"qid": str})
        self.rows = rows[rows["qid"].isin(self._target["qid"])].reset_index(drop=True)
        self._discussion_of = dict(zip(self.rows["qid"], part_of(self.rows, "discussion"), strict=True))
        self.discussions = sorted(set(self._discussion_of.values()))
        self.fold_of = _dealt(self.discussions, folds)
        self._measure = measure
        self._fits: dict[tuple[int, frozenset[Hashable]], pt.Transformer] = {}
        self._scores: dict[tuple[int, Hashable], pd.Series] = {}

    def best(self, candidates: Sequence[pt.Transformer], folds: frozenset[Hashable]) -> pt.Transformer:
        """The candidate that does best within those folds, fitted on them."""

        def mean(candidate: pt.Transformer) -> float:
            # On its own training topics, the setting that overfits most would win.
            scores = [self._scored(self._fitted(candidate, folds - {fold}), fold) for fold in folds]
            return pd.concat(scores).sort_index().mean()

        return self._fitted(max(candidates, key=mean) if len(candidates) > 1 else candidates[0], folds)

    def _qids(self, folds: Container[Hashable]) -> list[str]:
        return [qid for qid, name in self._discussion_of.items() if self.fold_of[name] in folds]

    def _scored(self, fitted: pt.Transformer, fold: Hashable) -> pd.Series:
        """By qid. A topic with no results scores 0."""
        if (key := (id(fitted), fold)) not in self._scores:
            qids = self._qids([fold])
            runs = {"run": ranked(as_run(fitted(_of(self.rows, qids)), "The pipeline"))}
            scores = by_topic(runs, pd.DataFrame({"qid": qids}), self._target, [self._measure])
            self._scores[key] = scores.set_index("qid")["value"].reindex(qids, fill_value=0)
        return self._scores[key]

    def _fitted(self, candidate: pt.Transformer, folds: frozenset[Hashable]) -> pt.Transformer:
        if (key := (id(candidate), folds)) not in self._fits:
            self._fits[key] = replaced(candidate, {id(stage): _copy(stage) for stage in learners(candidate)})
            self._fit(self._fits[key], _of(self.rows, self._qids(folds)))
        return self._fits[key]

    def _fit(self, stage: pt.Transformer, rows: pd.DataFrame) -> None:
        """PyTerrier's `fit` stops at operators such as `+`, and passes no estimator's results on."""
        if not (found := learners(stage)):
            return
        if found[0] is stage:
            return self._fit_estimator(stage, rows)
        parts = parts_of(stage)
        for at, part in enumerate(parts):
            self._fit(part, rows)
            if isinstance(stage, pt.Compose) and any(map(learners, parts[at + 1 :])):
                rows = part(rows.copy())

    def _fit_estimator(self, stage: pt.Estimator, rows: pd.DataFrame) -> None:
        names = rows["qid"].map(self._discussion_of)
        parameters = inspect.signature(stage.fit).parameters.values()
        required = [p for p in parameters if p.default is p.empty and p.kind is p.POSITIONAL_OR_KEYWORD]
        is_apart = names.isin(sorted(set(names))[::_VALIDATION])
        parts = [rows[~is_apart], rows[is_apart]] if len(required) > 2 else [rows.copy()]
        if any(part.empty for part in parts):
            raise FramesError(
                f"Too few discussions are left to fit {type(stage).__name__} in a fold. Tuning and "
                "validation each set some aside, so give more discussions or more folds."
            )
        stage.fit(*(each for part in parts for each in (part, self._qrels_for(stage, part["qid"].unique()))))

    def _qrels_for(self, stage: pt.Estimator, qids: Sequence[str]) -> Qrels:
        if isinstance(stage, Combine) and "frame" in self._qrels:
            return {name: _of(each, qids) for name, each in self._qrels.items()}
        return _of(self._target, qids)


def _of(table: pd.DataFrame, qids: Sequence[str]) -> pd.DataFrame:
    return table[table["qid"].isin(qids)].reset_index(drop=True)


def _dealt(discussions: Sequence[str], folds: int | Mapping[str, Hashable]) -> dict[str, Hashable]:
    """Each discussion's fold."""
    if not isinstance(folds, Mapping | pd.Series):
        check_range("folds", folds, 2, whole=True)
        folds = {name: at % folds for at, name in enumerate(discussions)}
    if lacking := [name for name in discussions if name not in folds]:
        raise FramesError(f"folds gives no part to the discussion {lacking[0]!r}.")
    if len({folds[name] for name in discussions}) < 2:
        raise FramesError(
            f"Cross-validation needs judged discussions in two or more folds, and there are "
            f"{len(discussions)} discussions. Check that the qrels have the topics' qids."
        )
    return {name: folds[name] for name in discussions}
