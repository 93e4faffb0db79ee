"""Running pipelines on a collection, and scoring them as Table 3 does."""

import logging
import shlex
import sys
from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd
import pyterrier as pt
from ir_measures import Measure

from transformers_pt.core.errors import FramesError
from transformers_pt.datasets.collection import CRITERIA, QRELS_FILES, Collection, with_joint
from transformers_pt.evaluation import significance
from transformers_pt.evaluation.left_out import left_out
from transformers_pt.evaluation.manifest import manifest
from transformers_pt.evaluation.measures import (
    JUDGED,
    NDCG,
    as_ordered,
    by_topic,
    ndcg,
    parsed,
    random_pool,
    run_all,
)
from transformers_pt.evaluation.table3.entrants import (
    System,
    as_pipeline,
    needs_texts,
    unseen_topics,
    usable_topics,
)
from transformers_pt.evaluation.table3.published import PUBLISHED
from transformers_pt.evaluation.table3.table import VARIANTS, Table3, best_variant, column
from transformers_pt.stages.inspection import provenance

logger = logging.getLogger(__name__)

REFERENCE = "IRFr_BM25"
_AUTHORS = {"builtin": "builtin (ours, not the authors')", "sigdial23": "sigdial23 (the authors')"}


class Trial:
    """Pipelines that have been run on a collection, and all that `pt.Experiment` needs to score them."""

    def __init__(
        self,
        collection: Collection,
        systems: Mapping[str, System],
        *,
        swap_grades: bool = False,
        baseline: str | None = None,
        measures: Sequence[str | Measure] | None = None,
    ) -> None:
        _check_names(systems, baseline)
        self._baseline = baseline or (REFERENCE if REFERENCE in systems else None)
        asked = [*map(parsed, [measures] if isinstance(measures, str | Measure) else measures or [NDCG])]
        self._shown = list(dict.fromkeys(map(str, asked)))
        self.measures = list(dict.fromkeys([NDCG, JUDGED, *asked]))
        with_texts = any(map(needs_texts, systems.values()))
        self._collection = collection = collection if with_texts else collection.without_texts()
        pipelines = {name: as_pipeline(name, system, collection) for name, system in systems.items()}
        topics = usable_topics(collection, with_texts=with_texts)
        held_out = left_out(pipelines, set(topics["discussion"]), collection.name)
        self.topics, validation = unseen_topics(held_out, topics)
        self._discussions = self.topics.set_index("qid")["discussion"]
        qrels = _swapped(collection.qrels) if swap_grades else collection.qrels
        self.qrels = {c: each for c, each in qrels.items() if each["qid"].isin(self.topics["qid"]).any()}
        self._runs = run_all(held_out, self.topics)
        _warn_of_nothing_judged(self._runs, pd.concat(self.qrels.values()))
        options = {"swap_grades": swap_grades, "baseline": self._baseline, "measures": self._shown}
        self._manifest = {"command": shlex.join(sys.argv), "options": options} | manifest(
            collection, pipelines
        )
        heading = {
            "Collection": f"{collection.name}, {_size(self.topics, collection)}",
            "Labelled by": collection.labelled_by + (", grades 1 and 2 swapped" if swap_grades else ""),
            "Texts": collection.note,
            **provenance(pipelines.values()),
            VARIANTS: _whose_variants(pipelines),
            "Other stages": "; ".join(dict.fromkeys(map(_named, self._manifest["outside_stages"]))),
            "Cross-validation": validation,
            "Runs, scored as given": ", ".join(
                name for name, each in systems.items() if not needs_texts(each)
            ),
        }
        self._heading = {role: text for role, text in heading.items() if text}

    @property
    def rankings(self) -> dict[str, pd.DataFrame]:
        """Each pipeline's results. No discussion is ranked by weights that were fitted on it."""
        return {name: as_ordered(run) for name, run in self._runs.items()}

    def table(self, per_query: Mapping[str, pd.DataFrame] | None = None) -> Table3:
        """From what `pt.Experiment(perquery=True)` gave for each criterion, or else scored here."""
        if per_query is None:
            per_query = {
                c: by_topic(self._runs, self.topics, q, self.measures) for c, q in self.qrels.items()
            }
        values = self._by_column(per_query)
        scores = pd.DataFrame({name: each.mean(axis=1) for name, each in values.items()})
        scores = scores.reindex(columns=list(dict.fromkeys([*CRITERIA, "judged@5", *values])))
        tested = {name: each for name, each in values.items() if name != "judged@5"}
        added = (
            self._tests(tested)
            | _against_the_best(scores, tested, self._discussions)
            | self._of_the_pool()
            | self._intervals(tested)
        )
        per_topic = pd.DataFrame({name: each.stack() for name, each in values.items()}).reset_index()
        per_topic.insert(2, "discussion", per_topic["qid"].map(self._discussions))
        scored = list(next(iter(per_query.values()))["measure"].unique())
        shown = [name for name in self._shown if name in scored]
        shown += [name for name in scored if name not in map(str, self.measures)]
        record = self._manifest | {"heading": self._heading}
        scores = pd.concat([scores, pd.DataFrame(added, scores.index)], axis=1)
        return Table3(self._heading, scores, self._runs, per_topic, shown, self._baseline, record)

    def _by_column(self, per_query: Mapping[str, pd.DataFrame]) -> dict[str, pd.DataFrame]:
        """For each column of the table: a row a pipeline, a column a judged topic. No results score 0."""
        values: dict[str, pd.DataFrame] = {}
        judged: dict[str, pd.DataFrame] = {}
        for criterion, rows in per_query.items():
            qids = self.topics["qid"][self.topics["qid"].isin(self.qrels[criterion]["qid"])]
            for measure, own in rows.groupby("measure"):
                wide = own.pivot(index="name", columns="qid", values="value")
                wide = wide.reindex(index=pd.Index(self._runs, name="name"), columns=qids).fillna(0)
                if measure == str(JUDGED):
                    judged.setdefault("judged@5", wide)
                if measure != str(JUDGED) or measure in self._shown:
                    values[column(criterion, measure)] = wide
        return dict(sorted(values.items(), key=lambda pair: pair[0] not in CRITERIA)) | judged

    def _tests(self, values: Mapping[str, pd.DataFrame]) -> dict[str, pd.Series]:
        if self._baseline is None or len(self._runs) < 2:
            return {}
        return {
            f"{name}_p": significance.p_values(each, self._baseline, self._discussions)
            for name, each in values.items()
        }

    def _intervals(self, values: Mapping[str, pd.DataFrame]) -> dict[str, pd.Series]:
        columns: dict[str, pd.Series] = {}
        for name, each in values.items():
            most = 1 if each.max(axis=None) <= 1 else None
            low, high = significance.intervals(each, self._discussions)
            columns |= {f"{name}_low": low.clip(lower=0), f"{name}_high": high.clip(upper=most)}
            if self._baseline is not None and len(each) > 1:
                gains = each.drop(self._baseline) - each.loc[self._baseline]
                low, high = significance.intervals(gains, self._discussions)
                columns |= {f"{name}_gain_low": low, f"{name}_gain_high": high}
        return columns

    def _of_the_pool(self) -> dict[str, pd.Series | float]:
        """sigdial23 was pooled from the authors' runs, so other systems return unjudged comments."""
        if self._collection.name != "sigdial23":
            return {}
        published, columns = pd.DataFrame(PUBLISHED, index=list(QRELS_FILES)).T, {}
        for criterion in filter(self.qrels.__contains__, QRELS_FILES):
            qrels = self.qrels[criterion]
            columns[f"{criterion}_judged_only"] = ndcg(self._runs, self.topics, qrels, judged_only=True)
            columns[f"{criterion}_published"] = published[criterion]
            columns[f"{criterion}_random_pool"] = random_pool(self.topics, qrels)
        return columns


def _check_names(pipelines: Mapping[str, System], baseline: str | None) -> None:
    if not isinstance(pipelines, Mapping) or not pipelines or not all(isinstance(n, str) for n in pipelines):
        raise FramesError('Give one or more pipelines by name, as in {"mine": pipeline}.')
    if baseline is not None and baseline not in pipelines:
        raise FramesError(f"The baseline {baseline!r} is not a row. Choose from: {', '.join(pipelines)}.")


def _warn_of_nothing_judged(runs: Mapping[str, pd.DataFrame], qrels: pd.DataFrame) -> None:
    for name, run in runs.items():
        if len(run) and run.merge(qrels, on=["qid", "docno"]).empty:
            message = (
                "%s scores 0, as none of its comments is judged. Its ids look like %s, the qrels' like %s."
            )
            logger.warning(message, name, run["docno"].iloc[0], qrels["docno"].iloc[0])


def _named(outside: Mapping[str, Any]) -> str:
    models = ", ".join(model["name"] for model in outside["models"])
    return outside["code"].removeprefix("__main__.") + (f" ({models})" if models else "")


def _against_the_best(
    scores: pd.DataFrame, values: Mapping[str, pd.DataFrame], discussions: pd.Series
) -> dict[str, pd.Series]:
    variants, columns = [name for name in scores.index if name in PUBLISHED], {}
    if variants and "default" in scores.index:
        for name, each in values.items():
            # Correcting over all of them pays for having picked the best after the fact.
            tests = significance.p_values(each.loc[["default", *variants]], "default", discussions)
            columns[f"{name}_p_best"] = pd.Series({"default": tests[best_variant(scores, name)]})
    return columns


def _whose_variants(pipelines: Mapping[str, pt.Transformer]) -> str:
    """A row's frame score depends on them as much as on its model."""
    rows: dict[str, list[str]] = {}
    for name, pipeline in pipelines.items():
        for variants in filter(None, provenance([pipeline]).get(VARIANTS, "").split("; ")):
            rows.setdefault(_AUTHORS.get(variants, variants), []).append(name)
    if len(rows) == 1:
        return next(iter(rows))
    return "; ".join(f"{variants} for {', '.join(names)}" for variants, names in rows.items())


def _size(topics: pd.DataFrame, collection: Collection) -> str:
    of = "" if len(topics) == len(collection.topics) else f" of its {len(collection.topics)}"
    return f"{len(topics)}{of} topics on {topics['discussion'].nunique()} discussions"


def _swapped(qrels: Mapping[str, pd.DataFrame]) -> dict[str, pd.DataFrame]:
    swap = {1: 2, 2: 1}
    if list(qrels) == ["joint"]:
        raise FramesError("Grades cannot be swapped in joint qrels alone. Give the three criteria.")
    return with_joint({c: q.assign(label=q["label"].replace(swap)) for c, q in qrels.items() if c != "joint"})
