"""The named pipelines: the 15 variants of Syed et al.'s Table 3, and three baselines."""

from collections.abc import Iterable

import pyterrier as pt

from transformers_pt.discussion import Discussion
from transformers_pt.frames import Inventory, builtin
from transformers_pt.stages.baseline import Baseline
from transformers_pt.stages.bm25 import BM25
from transformers_pt.stages.by_topic import ByTopic
from transformers_pt.stages.clean import Clean
from transformers_pt.stages.colbert import ColBERT
from transformers_pt.stages.comments import Comments
from transformers_pt.stages.fuse_with import FuseWith
from transformers_pt.stages.informativeness import Informativeness
from transformers_pt.stages.overlap import Overlap
from transformers_pt.stages.query_variants import QueryVariants
from transformers_pt.stages.sbert import SBERT
from transformers_pt.stages.superframe import SuperFrame

DEPTH = 20


def paper_pipelines(
    discussions: Iterable[Discussion],
    *,
    frames: Inventory | None = None,
    depth: int = DEPTH,
    superframe: pt.Transformer | None = None,
    informativeness: pt.Transformer | None = None,
) -> dict[str, pt.Transformer]:
    """The 15 variants under the paper's names, in its order. IRFrame passes on `depth` comments a frame."""
    thread = Comments(discussions) >> Clean()
    retrievers = {"BM25": BM25(matches_only=True), "SBERT": SBERT(), "ColBERT": ColBERT()}
    rerankers = {"BM25": BM25(corpus=thread), "overlap": Overlap(), "ColBERT": ColBERT()}
    post = FuseWith(Informativeness() if informativeness is None else informativeness)

    variants = {
        f"IRFr_{name}": (thread >> QueryVariants(scorer, frames=frames or builtin())) % depth
        for name, scorer in retrievers.items()
    }
    supfr = thread >> (SuperFrame() if superframe is None else superframe)
    for first, assigned in {"IRFr_BM25": variants["IRFr_BM25"], "SupFr": supfr}.items():
        reranked = {f"{first}_rr_{name}": assigned >> ByTopic(scorer) for name, scorer in rerankers.items()}
        variants |= reranked | {f"{name}_post": pipeline >> post for name, pipeline in reranked.items()}
    return variants


def baselines(discussions: Iterable[Discussion]) -> dict[str, pt.Transformer]:
    thread = Comments(discussions) >> Clean()
    return {
        "random": thread >> Baseline("random"),
        "most_voted": thread >> Baseline("votes"),
        "longest_first": thread >> Baseline("length"),
    }
