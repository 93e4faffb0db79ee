"""The named pipelines: the 15 variants of Syed et al.'s Table 3, our default, and five baselines."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import pyterrier as pt

from transformers_pt.core.discussion import Discussion
from transformers_pt.core.errors import FramesError
from transformers_pt.core.frames import Inventory
from transformers_pt.models import combination
from transformers_pt.models.bundle import Models, bundle
from transformers_pt.models.encoders.sentence import MINILM
from transformers_pt.stages.arguments import checked
from transformers_pt.stages.base import check_range
from transformers_pt.stages.baseline import Baseline
from transformers_pt.stages.clean import Clean
from transformers_pt.stages.comments import Comments
from transformers_pt.stages.default.combine import Combine
from transformers_pt.stages.default.distinct import Distinct
from transformers_pt.stages.default.frame_model import FrameModel
from transformers_pt.stages.default.frame_sentences import FrameSentences
from transformers_pt.stages.default.frame_words import FrameWords
from transformers_pt.stages.default.substance import Substance
from transformers_pt.stages.sentences import Sentences
from transformers_pt.stages.syed.bm25 import BM25
from transformers_pt.stages.syed.by_topic import ByTopic
from transformers_pt.stages.syed.colbert import ColBERT
from transformers_pt.stages.syed.fuse_with import FuseWith
from transformers_pt.stages.syed.informativeness import Informativeness
from transformers_pt.stages.syed.overlap import Overlap
from transformers_pt.stages.syed.query_variants import QueryVariants
from transformers_pt.stages.syed.sbert import SBERT
from transformers_pt.stages.syed.superframe import SuperFrame
from transformers_pt.text.inventories import named_inventory

DEPTH = 20
BASELINES = ("IRFr_BM25_stopwords", "IRFr_MiniLM", "random", "most_voted", "longest_first")

Frames = Inventory | str | Path | None


def _inventory(frames: Frames) -> Inventory:
    return named_inventory(frames or "builtin")


def thread_of(discussions: Iterable[Discussion]) -> pt.Transformer:
    return Comments(discussions) >> Clean()


def paper_pipelines(
    discussions: Iterable[Discussion],
    *,
    frames: Frames = None,
    depth: int = DEPTH,
    superframe: pt.Transformer | None = None,
    informativeness: pt.Transformer | None = None,
) -> dict[str, pt.Transformer]:
    """The 15 variants under the paper's names, in its order. IRFrame passes on `depth` comments a frame."""
    check_range("depth", depth, 1, whole=True)
    thread, frames = thread_of(discussions), _inventory(frames)
    retrievers = {"BM25": BM25(matches_only=True), "SBERT": SBERT(), "ColBERT": ColBERT()}
    rerankers = {"BM25": BM25(corpus=thread), "overlap": Overlap(), "ColBERT": ColBERT()}
    post = FuseWith(Informativeness() if informativeness is None else informativeness)

    variants = {
        f"IRFr_{name}": (thread >> QueryVariants(scorer, frames=frames)) % int(depth)
        for name, scorer in retrievers.items()
    }
    supfr = thread >> (
        SuperFrame() if superframe is None else checked("superframe", superframe, pt.Transformer)
    )
    for first, assigned in {"IRFr_BM25": variants["IRFr_BM25"], "SupFr": supfr}.items():
        reranked = {f"{first}_rr_{name}": assigned >> ByTopic(scorer) for name, scorer in rerankers.items()}
        variants |= reranked | {f"{name}_post": pipeline >> post for name, pipeline in reranked.items()}
    return variants


def default_pipeline(
    discussions: Iterable[Discussion], *, frames: Frames = None, models: Models = None
) -> pt.Transformer:
    """The ranking that `summarize` shows. `models` is the folder of a bundle of your own."""
    return scoring_pipeline(discussions, frames=frames, models=models) >> Distinct(models=models)


def scoring_pipeline(
    discussions: Iterable[Discussion], *, frames: Frames = None, models: Models = None
) -> pt.Transformer:
    """`relevance`, `discusses` and `score` for every comment, repeats included: what counts are made of."""
    return thread_of(discussions) >> default_features(_inventory(frames), models) >> Combine(models=models)


def default_features(frames: Inventory, models: Models = None) -> pt.Transformer:
    """Without the stages that the weights of `models` take nothing from."""
    used = set(combination.load(bundle(models).path(combination.KIND)).fit.features)
    sentences, *stages = all_features(frames, models)
    return pt.Compose(sentences, *(stage for stage in stages if used.intersection(stage.adds)))


def all_features(frames: Inventory, models: Models = None) -> pt.Transformer:
    return (
        Sentences(models=models)
        >> FrameSentences(frames=frames, models=models)
        >> FrameWords(frames=frames, models=models)
        >> FrameModel(models=models)
        >> Substance(models=models)
    )


def baselines(
    discussions: Iterable[Discussion], *, frames: Frames = None, depth: int = DEPTH
) -> dict[str, pt.Transformer]:
    """IRFrame with two cheap scorers that the paper did not try, and three orders that ignore the frame."""
    thread = thread_of(discussions)
    scorers = BM25(matches_only=True, stop_words="english"), SBERT(MINILM)
    cheap = [(thread >> QueryVariants(scorer, frames=_inventory(frames))) % depth for scorer in scorers]
    orders = [thread >> Baseline("random"), thread >> Baseline("votes"), thread >> Baseline("length")]
    return dict(zip(BASELINES, cheap + orders, strict=True))


def named(
    discussions: Sequence[Discussion], *, frames: Frames = None, depth: int = DEPTH
) -> dict[str, pt.Transformer]:
    """Every pipeline of Table 3."""
    return {
        **paper_pipelines(discussions, frames=frames, depth=depth),
        "default": default_pipeline(discussions, frames=frames),
        **baselines(discussions, frames=frames, depth=depth),
    }


def select(pipelines: dict[str, pt.Transformer], names: Sequence[str]) -> dict[str, pt.Transformer]:
    if unknown := [name for name in names if name not in pipelines]:
        raise FramesError(f"Unknown pipeline {unknown[0]!r}. Choose from: {', '.join(pipelines)}.")
    return {name: pipeline for name, pipeline in pipelines.items() if name in names}
