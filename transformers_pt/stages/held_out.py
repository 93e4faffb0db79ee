from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

import pandas as pd
import pyterrier as pt

from transformers_pt.core.ranking import part_of
from transformers_pt.stages.base import Stage
from transformers_pt.stages.inspection import described


@dataclass(eq=False, repr=False)
class HeldOut(Stage):
    """Ranks each discussion with a copy of `pipeline` that has not seen it.

    `without` has a copy for each discussion that `pipeline` was fitted on. `note` says how they were made.
    """

    pipeline: pt.Transformer
    without: Mapping[str, pt.Transformer]
    note: str

    def transform(self, inp: pd.DataFrame) -> pd.DataFrame:
        if inp.empty:
            return self.pipeline(inp)
        copies = [self.without.get(name, self.pipeline) for name in part_of(inp, "discussion")]
        positions = defaultdict(list)
        for position, copy in enumerate(copies):
            positions[id(copy)].append(position)
        return pd.concat([copies[at[0]](inp.iloc[at]) for at in positions.values()], ignore_index=True)

    def transform_inputs(self) -> list[list[str]]:
        return pt.inspect.transformer_inputs(self.pipeline)

    def transform_outputs(self, input_columns: list[str]) -> list[str]:
        return pt.inspect.transformer_outputs(self.pipeline, input_columns)

    def schematic(self, *, input_columns: list[str] | None = None) -> dict[str, object]:
        """By default, a drawing would spell out every copy."""
        return {"settings": {"note": self.note}}

    def __repr__(self) -> str:
        return f"HeldOut({described(self.pipeline)})"
