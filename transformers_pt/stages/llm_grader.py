import logging
from dataclasses import KW_ONLY, dataclass
from typing import Literal

import numpy as np
import pandas as pd

from transformers_pt.core.frames import Inventory
from transformers_pt.core.ranking import part_of, ranked
from transformers_pt.models.llm.asking import grades
from transformers_pt.models.llm.endpoint import Endpoint
from transformers_pt.models.llm.prompts import grading
from transformers_pt.stages.base import Stage
from transformers_pt.text.inventories import builtin

logger = logging.getLogger(__name__)

_UNKNOWN = 1.5  # above "rather not" and below "rather"


@dataclass(eq=False, repr=False)
class LLMGrader(Stage):
    """Re-rank by a language model's `grade`, from 0 to 3, on a question that Syed et al. asked their judges.

    `url` is an OpenAI-compatible server's, and `model` is its name for the model. The query is the title and
    the post. Comments with one grade stay in the order of their `score`, if they have one. A comment has no
    grade if it gets no answer, or is `confidential` and the server is on another machine. It then goes
    between those with 1 and those with 2.
    """

    url: str
    model: str
    _: KW_ONLY
    criterion: Literal["frame", "topic", "importance"] = "frame"
    frames: Inventory | None = None

    def __post_init__(self) -> None:
        Endpoint(self.url, self.model)

    @property
    def _endpoint(self) -> Endpoint:
        return Endpoint(self.url, self.model)

    def transform(self, inp: pd.DataFrame) -> pd.DataFrame:
        self.require(inp, ["query", "text"])
        is_confidential = inp.reindex(columns=["confidential"])["confidential"].eq(True).to_numpy()
        is_sent = ~is_confidential | self._endpoint.is_local
        if not is_sent.all():
            logger.warning("%r: confidential comments are not sent, so they have no grade.", self)
        rows, grade = inp[is_sent], np.full(len(inp), np.nan)
        asked = zip(rows["query"], self._frames_of(rows), rows["text"], strict=True)
        grade[is_sent] = grades(self._endpoint, [grading(self.criterion, *each) for each in asked])
        earlier = inp["score"] if "score" in inp else pd.Series(0.0, inp.index)
        place = earlier.groupby(inp["qid"].to_numpy()).rank(pct=True).fillna(0).to_numpy(float)
        return ranked(inp.assign(grade=grade, score=np.nan_to_num(grade, nan=_UNKNOWN) + 0.4 * place))

    def _frames_of(self, rows: pd.DataFrame) -> list[tuple[str, str]]:
        if self.criterion != "frame":
            return [("", "")] * len(rows)
        frames = builtin() if self.frames is None else self.frames
        return [(frames[name].label, frames[name].description) for name in part_of(rows, "frame")]

    def provenance(self) -> dict[str, str]:
        return {"Language model": self._endpoint.name}

    def revisions(self) -> dict[str, str]:
        return {self.model: f"as served at {self._endpoint.address}"}

    def schematic(self, *, input_columns: list[str] | None = None) -> dict[str, object]:
        """By default, a drawing would hold the address's password."""
        return {"settings": {"model": self._endpoint.name, "criterion": self.criterion}}

    def __repr__(self) -> str:
        return self._as_code(url=self._endpoint.address)
