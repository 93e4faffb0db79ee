"""Pipelines that PyTerrier runs without complaint, but that do not rank as they read."""

import pyterrier as pt

from transformers_pt.core.errors import FramesError
from transformers_pt.stages.default.features import Features
from transformers_pt.stages.inspection import parts_of, stages_of
from transformers_pt.stages.syed.query_variants import QueryVariants
from transformers_pt.stages.syed.superframe import SuperFrame


def check_pitfalls(pipeline: pt.Transformer) -> None:
    for stage in stages_of(pipeline, pt.Transformer):
        if type(stage).__name__ == "FeatureUnion":
            for side in parts_of(stage):
                last = side[-1] if isinstance(side, pt.Compose) else side
                if isinstance(last, Features):
                    raise FramesError(
                        f"Under `**`, PyTerrier would take the incoming score for the features of {last!r}. "
                        f"Write ({last!r} >> FeatureVector({last.adds}))."
                    )
        if "ScorerCache" in type(stage).__name__ and getattr(stage, "group", "query") == "query":
            kinds = (QueryVariants, SuperFrame, Features)
            if by_frame := [each for each in stages_of(stage, pt.Transformer) if isinstance(each, kinds)]:
                raise FramesError(
                    f"A discussion's frames share their query, so this cache would give them all the same "
                    f'scores from {by_frame[0]!r}. Make a new one with ScorerCache(..., group="qid").'
                )
