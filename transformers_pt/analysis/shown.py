"""The lists that a reader is shown, as a pipeline that can be scored."""

from collections.abc import Sequence

import pandas as pd
import pyterrier as pt

from transformers_pt.analysis.finding.run import find
from transformers_pt.analysis.options import Options
from transformers_pt.analysis.views.labels import Labelled
from transformers_pt.analysis.views.summary import summary
from transformers_pt.core.discussion import Discussion
from transformers_pt.core.frames import Inventory
from transformers_pt.core.ranking import with_parts
from transformers_pt.core.summary import Summary
from transformers_pt.models.bundle import Models
from transformers_pt.pipelines import scoring_pipeline
from transformers_pt.stages.base import Stage

#: Its row in Table 3.
SHOWN = "default_as_shown"

_K = 5


class Shown(Stage):
    """Each topic's entries in the summary of its discussion. `score` gives their order on the page."""

    def __init__(self, discussions: Sequence[Discussion], frames: Inventory, models: Models = None) -> None:
        self._discussions = {discussion.id: discussion for discussion in discussions}
        self._options = Options(k=_K, models=models).with_inventory(frames)
        self._default = scoring_pipeline(discussions, frames=frames, models=models)

    def transform(self, inp: pd.DataFrame) -> pd.DataFrame:
        pt.validate.query_frame(inp, context=self)
        topics = with_parts(inp)
        rows = [
            (name, section.frame.id, argument.comment.id, float(_K - rank), rank)
            for name in topics["discussion"].unique()
            for section in self._summary(name).sections
            for rank, argument in enumerate(section.arguments)
        ]
        shown = pd.DataFrame(rows, columns=["discussion", "frame", "docno", "score", "rank"])
        return topics.merge(shown, on=["discussion", "frame"])

    def _summary(self, name: str) -> Summary:
        return summary(Labelled(find(self._discussions[name], self._options, self._default), self._options))

    def subtransformers(self) -> dict[str, pt.Transformer]:
        return {"default": self._default}

    def __repr__(self) -> str:
        return f"Shown({self._default!r})"
