from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass

import pandas as pd
import pyterrier as pt

from transformers_pt.core.errors import FramesError
from transformers_pt.stages.base import Stage
from transformers_pt.stages.default.features import feature_columns, feature_table


@dataclass(eq=False, repr=False)
class FeatureVector(Stage):
    """Gather feature columns into `features`, the array that `pt.ltr` reads.

    With no `columns`, it takes the default pipeline's features and then any that you added; a `features`
    column that is there already stays as it is. `unknown` stands for a value that the source does not tell.
    """

    columns: Sequence[str] | None = None
    _: KW_ONLY
    unknown: float = 0.0

    def __post_init__(self) -> None:
        if self.columns is not None and not len(self.columns):
            raise FramesError("columns is empty. Name one or more, or leave it out to take all features.")

    def transform(self, inp: pd.DataFrame) -> pd.DataFrame:
        pt.validate.result_frame(inp, [] if self.columns is None else list(self.columns), context=self)
        if self.columns is None and "features" in inp:
            return inp
        names = self.columns if self.columns is not None else feature_columns(inp) if len(inp) else []
        vectors = feature_table(inp, names).fillna(self.unknown).to_numpy()
        return inp.assign(features=pd.Series(list(vectors), index=inp.index, dtype=object))
