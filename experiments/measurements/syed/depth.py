"""How the number of candidates, which the paper does not give, moves its re-ranking variants."""

from collections.abc import Sequence

import pandas as pd
import pyterrier as pt

from transformers_pt.datasets.collection import Collection
from transformers_pt.evaluation import measures
from transformers_pt.evaluation.layout import Page
from transformers_pt.evaluation.table3.entrants import usable_topics
from transformers_pt.pipelines import paper_pipelines
from transformers_pt.stages.inspection import provenance, stages_of
from transformers_pt.stages.syed.bm25 import BM25
from transformers_pt.stages.syed.query_variants import QueryVariants


def by_depth(collection: Collection, depths: Sequence[int]) -> Page:
    topics = usable_topics(collection)
    columns: dict[str, pd.Series] = {}
    criteria = [criterion for criterion in ("frame", "joint") if criterion in collection.qrels] or list(
        collection.qrels
    )
    for depth in depths:
        pipelines = paper_pipelines(collection.discussions, depth=depth)
        pipelines = {name: pipeline for name, pipeline in pipelines.items() if _starts_with_bm25(pipeline)}
        runs = measures.run_all(pipelines, topics)
        columns |= {f"{c} {depth}": measures.ndcg(runs, topics, collection.qrels[c]) for c in criteria}
    cells = pd.DataFrame(columns)[[f"{criterion} {depth}" for criterion in criteria for depth in depths]]
    heading = {"Collection": collection.name, "Labelled by": collection.labelled_by}
    return Page("nDCG@5 by criterion and candidate depth", cells, heading | provenance(pipelines.values()))


def _starts_with_bm25(pipeline: pt.Transformer) -> bool:
    return any(isinstance(stage.scorer, BM25) for stage in stages_of(pipeline, QueryVariants))
