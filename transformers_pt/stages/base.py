"""What the stages share: a `repr` that reads like code, checked parameters, and provenance."""

import math
from abc import abstractmethod
from collections.abc import Callable, Sequence
from functools import cached_property
from numbers import Integral, Real
from pathlib import Path

import numpy as np
import pandas as pd
import pyterrier as pt

from transformers_pt.core.errors import FramesError
from transformers_pt.core.ranking import ranked
from transformers_pt.stages.arguments import checked
from transformers_pt.system import files

#: The columns that have a value in every row, unless an operator lost it.
_ALWAYS_KNOWN = ("query", "text", "discussion", "frame", "score")


class Stage(pt.Transformer):
    def provenance(self) -> dict[str, str]:
        """The models, variants and lexicons behind this stage's results, by role."""
        return {}

    def revisions(self) -> dict[str, str]:
        """The commit, version or checksum of each model that it loads, by name."""
        return {}

    def require(self, inp: pd.DataFrame, columns: list[str]) -> None:
        """Refuse results that lack these columns, or have gaps in them."""
        pt.validate.result_frame(inp, columns, context=self)
        for name in columns:
            if name in _ALWAYS_KNOWN and (gaps := inp[name].isna()).any():
                qid, docno = inp.loc[gaps.to_numpy(), ["qid", "docno"]].iloc[0]
                raise FramesError(
                    f"{self!r}: `{name}` is empty in {gaps.sum()} rows, such as comment {docno} of {qid}. "
                    "PyTerrier's `+` leaves it so for comments that only its right side returns. Put a side "
                    "that returns every comment on the left, and cut after the sum: (a + b) % 20."
                )

    def set_parameter(self, name: str, value: object) -> None:
        """For `pt.GridScan`. The value has to pass the constructor's checks."""
        names = [option.name for option in pt.inspect.transformer_attributes(self)]
        if name not in names:
            raise ValueError(f"{self!r} has no parameter {name!r}. It has: {', '.join(names) or 'none'}.")
        setattr(self, name, getattr(pt.inspect.transformer_apply_attributes(self, **{name: value}), name))

    def __setattr__(self, name: str, value: object) -> None:
        """A parameter must be of its declared type. What was loaded for the old one must not outlive it."""
        if not name.startswith("_"):
            if field := getattr(self, "__dataclass_fields__", {}).get(name):
                value = checked(name, value, field.type)
            for held in list(vars(self)):
                if isinstance(getattr(type(self), held, None), cached_property):
                    delattr(self, held)
        super().__setattr__(name, value)

    def subtransformers(self) -> dict[str, pt.Transformer]:
        """PyTerrier would take an empty tuple for a list of transformers, and then fail to draw it."""
        options = pt.inspect.transformer_attributes(self, strict=False)
        return {option.name: option.value for option in options if isinstance(option.value, pt.Transformer)}

    def __repr__(self) -> str:
        return self._as_code()

    def _as_code(self, **shown: object) -> str:
        """The call that builds the stage, with `shown` in place of values that are too long to print."""
        arguments = [
            f"{option.name}={value!r}" if option.init_parameter_kind.name == "KEYWORD_ONLY" else repr(value)
            for option in pt.inspect.transformer_attributes(self)
            if (value := shown.get(option.name, option.value)) != option.init_default_value
        ]
        return f"{type(self).__name__}({', '.join(arguments)})"


class TextScorer(Stage):
    """A PyTerrier text scorer (`query`, `text` -> `score`) that can also take many queries at once."""

    def needs(self) -> list[str]:
        """The columns that it reads besides `qid` and `docno`."""
        return needs(*pt.inspect.subtransformers(self).values(), also=["query", "text"])

    @abstractmethod
    def scores(self, queries: Sequence[str], rows: pd.DataFrame) -> np.ndarray:
        """A row a query, a column for each of one topic's `rows`. NaN leaves a text out."""

    def transform(self, inp: pd.DataFrame) -> pd.DataFrame:
        self.require(inp, self.needs())
        return rank_by(inp, lambda rows: self.scores([rows.iloc[0].get("query", "")], rows)[0])


def check_range(name: str, value: object, low: float, high: float = math.inf, *, whole: bool = False) -> None:
    if not (isinstance(value, Integral if whole else Real) and low <= float(value) <= high):
        span = f"of {low} or more" if high == math.inf else f"between {low} and {high}"
        raise FramesError(f"{name} must be a {'whole ' * whole}number {span}, not {value!r}.")


def checksum(path: str | Path) -> dict[str, str]:
    """A file of weights, as `Stage.revisions` gives it."""
    return {str(path): files.checksum(Path(path))}


def needs(*scorers: pt.Transformer, also: Sequence[str]) -> list[str]:
    """The columns that a stage reads itself (`also`), and those that it must hand to its scorers."""
    inner = [name for scorer in scorers if isinstance(scorer, TextScorer) for name in scorer.needs()]
    return list(dict.fromkeys([*also, *(name for name in inner if name != "query")]))


def rank_by(inp: pd.DataFrame, score: Callable[[pd.DataFrame], np.ndarray]) -> pd.DataFrame:
    """Rank each topic's rows by what `score` gives for them, without those that it gives NaN."""
    scores = np.full(len(inp), np.nan)
    for positions in inp.groupby("qid", sort=False).indices.values():
        scores[positions] = score(inp.iloc[positions])
    return ranked(inp.assign(score=scores)[~np.isnan(scores)])


def score_matrix(scorer: pt.Transformer, queries: Sequence[str], rows: pd.DataFrame) -> np.ndarray:
    """`TextScorer.scores` for any transformer that scores text: each query goes in under a qid of its own."""
    if isinstance(scorer, TextScorer):
        return scorer.scores(queries, rows)
    qid = str(rows["qid"].iloc[0])
    qids = [qid] if len(queries) == 1 else [f"{qid}#{number}" for number in range(len(queries))]
    asked = [rows.assign(qid=qid, query=query) for qid, query in zip(qids, queries, strict=True)]
    scored = scorer(pd.concat(asked, ignore_index=True)).set_index(["qid", "docno"])["score"]
    wanted = pd.MultiIndex.from_product([qids, rows["docno"]])
    return scored.reindex(wanted).to_numpy(float).reshape(len(queries), -1)
