import difflib
import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np
import pandas as pd
import pyterrier as pt

from transformers_pt.core.errors import FramesError
from transformers_pt.core.ranking import ranked
from transformers_pt.models.bundle import Models, bundle
from transformers_pt.models.combination import EXPONENT, KIND, QUALITY, Combination, load
from transformers_pt.stages.base import Stage, checksum
from transformers_pt.stages.default.features import OURS, added_columns, feature_columns, feature_table

logger = logging.getLogger(__name__)


@dataclass(eq=False, repr=False, kw_only=True)
class Combine(Stage, pt.Estimator):
    """Rank by the features of earlier stages, with weights from `pt-frames train default` or from `fit`.

    Besides `score` it adds `relevance` (to the frame, 0 to 1) and `discusses`, which is true for the
    comments that count for the frame: as many as are estimated to discuss it, which may be none. A
    feature whose stage was taken out is estimated from the others, with a warning. `weights` replace
    those of `models`. `features` names the columns that `fit` uses; by default it uses all that it finds.
    """

    weights: str | Path | Combination | None = None
    features: Sequence[str] | None = None
    models: Models = None

    def __post_init__(self) -> None:
        if self.features is not None and not len(self.features):
            raise FramesError(f"features should be a list of one or more columns, not {self.features!r}.")
        self._warned: set[object] = set()

    @property
    def combination(self) -> Combination:
        if isinstance(self.weights, Combination):
            return self.weights
        models = bundle(self.models)
        path = Path(self.weights or models.path(KIND))
        loaded = load(path)
        models.check(loaded.card, path, KIND)
        return loaded

    def fit(self, topics_or_res_tr: pd.DataFrame, qrels_tr: Any, *_: Any, **__: Any) -> Self:
        """Learn new weights from rows of features. Validation data is not used.

        `qrels_tr` is one table of qrels, or a collection's `qrels`: with all three criteria, quality is
        fitted too. An unjudged comment of a judged topic counts as grade 0.
        """
        from transformers_pt.models.combination_fitting import fit, with_grades

        self.require(topics_or_res_tr, ["discussion"])
        by_criterion = qrels_tr if isinstance(qrels_tr, Mapping) else {"frame": qrels_tr}
        rows = with_grades(topics_or_res_tr, by_criterion)
        names = list(self.features or feature_columns(rows))
        table = feature_table(rows, names)
        if missing := [name for name in names if name not in table]:
            raise _lacking(missing[0], rows)
        quality = [name for name in names if name in QUALITY or name not in OURS] if "merit" in rows else []
        labelled = rows.filter(["qid", "discussion", "docno", "grade", "merit"]).assign(**table)
        seen = tuple(labelled["discussion"].unique())
        about = f"fitted on {labelled['qid'].nunique()} topics, with {', '.join(names)}"
        fitted, card = fit(labelled, names, quality), bundle(self.models).card()
        self.weights = Combination(about, EXPONENT, fitted, card, discussions=seen, labelled=labelled)
        return self

    def save(self, path: str | Path) -> None:
        """Write the weights, for `Combine(weights=path)`."""
        self.combination.save(Path(path))

    def transform(self, inp: pd.DataFrame) -> pd.DataFrame:
        self.require(inp, ["discussion"])
        relevance, score, discusses = np.zeros(len(inp)), np.zeros(len(inp)), np.zeros(len(inp), bool)
        if len(inp):
            combination = self.combination
            fit = combination.fit
            features = self._values(inp, fit.features)
            relevance = fit.relevance.predict(features)
            score = relevance**combination.exponent * (fit.quality.predict(features) if fit.quality else 1)
            for at in inp.groupby(["discussion", "qid"], sort=False).indices.values():
                discusses[at] = fit.counted(relevance[at])
        return ranked(inp.assign(relevance=relevance, discusses=discusses, score=score))

    def _values(self, inp: pd.DataFrame, names: list[str]) -> pd.DataFrame:
        if self.features is not None and set(self.features) != set(names):
            raise FramesError(f"{self!r}: its weights are for other features. Call `fit` first.")
        table = feature_table(inp, names)
        missing = tuple(name for name in names if name not in table)
        if len(missing) == len(names):
            raise FramesError(
                f"Combine found none of its features: {', '.join(names)}. Put the stages that add them "
                "before it, such as FrameSentences() >> FrameWords() >> FrameModel() >> Substance()."
            )
        for name in missing:
            if name not in OURS or _misspelt(
                name, [each for each in added_columns(inp) if each not in names]
            ):
                raise _lacking(name, inp)
        if missing and missing not in self._warned:
            self._warned.add(missing)
            message = "Combine estimates %s from the other features, as the rows have no such column."
            logger.warning(message, ", ".join(missing))
        return table.reindex(columns=names)

    def provenance(self) -> dict[str, str]:
        return {"Combination": self.combination.about}

    def revisions(self) -> dict[str, str]:
        if isinstance(self.weights, Combination):
            return {self.weights.about: self.weights.checksum}
        return checksum(self.weights or bundle(self.models).path(KIND))


def _misspelt(name: str, columns: Sequence[str]) -> str | None:
    by_lower_case = {str(column).lower(): column for column in columns}
    close = difflib.get_close_matches(name.lower(), by_lower_case, n=1, cutoff=0.75)
    return by_lower_case[close[0]] if close else None


def _lacking(name: str, rows: pd.DataFrame) -> FramesError:
    close = _misspelt(name, list(rows))
    advice = f"They have {close!r}: is one of the two misspelt?" if close else "Add the stage that gives it."
    return FramesError(f"Combine needs the feature {name!r}, and the rows have no such column. {advice}")
