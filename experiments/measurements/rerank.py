"""Re-rankers that are fitted and tuned on one collection, and scored on others."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import pyterrier as pt
from xgboost import XGBRanker

import transformers_pt as tp
from transformers_pt.evaluation.layout import Page
from transformers_pt.evaluation.left_out import seen_by_encoder, without_seen_frames
from transformers_pt.stages.default.features import OURS
from transformers_pt.text.claims import claim

DEPTH = 20


class Blend(pt.Transformer):
    """The log of the incoming score, plus `weight` times the column `logit`."""

    def __init__(self, weight: float) -> None:
        self.weight = weight

    def transform(self, inp: pd.DataFrame) -> pd.DataFrame:
        return pt.model.add_ranks(inp.assign(score=np.log(inp["score"]) + self.weight * inp["logit"]))


def rerankers(train: str = "forums-train", tests: Sequence[str] = ("forums", "cmv", "hartmann19")) -> Page:
    collections = [tp.collection(name) for name in (train, *tests)]
    training = collections[0]
    candidates = [_candidates(each) for each in collections]
    blend = Blend(0)
    stages = {
        "default": pt.Transformer.identity(),
        "LambdaMART": tp.cross_validate(_lambdamart(), candidates[0], training.qrels),
        "cross-encoder": pt.apply.doc_score(lambda row: row["logit"]),
        "default and cross-encoder": tp.cross_validate(
            blend, candidates[0], training.qrels, grid={blend: {"weight": [0.01, 0.03, 0.1]}}
        ),
    }
    columns: dict[str, pd.Series] = {}
    for collection, rows in zip(collections, candidates, strict=True):
        topics = collection.topics[collection.topics["qid"].isin(rows["qid"])]
        scored = tp.Collection(collection.name, collection.labelled_by, topics, collection.qrels, [])
        scores = tp.evaluate(scored, {name: stage(rows) for name, stage in stages.items()}).scores
        columns |= {f"{collection.name} {criterion}": scores[criterion] for criterion in collection.qrels}
    heading = {
        "Fitted and tuned on": f"{train}, whose own figures are cross-validated",
        "Query variants": "ours",
    }
    return Page(f"Re-ranking the top {DEPTH}: nDCG@5", pd.DataFrame(columns).T, heading)


def _candidates(collection: tp.Collection) -> pd.DataFrame:
    """The default's best, with the cross-encoder's `logit` for the title. Seen discussions are left out."""
    topics = collection.topics
    default = without_seen_frames(tp.default_pipeline(collection.discussions), set(topics["discussion"]))
    rows = (default % DEPTH)(topics[~topics["discussion"].isin(list(seen_by_encoder(None)))])
    read = tp.CrossEncoder(max_length=256)(rows.assign(query=rows["query"].map(claim)))
    return rows.merge(read[["qid", "docno", "score"]].rename(columns={"score": "logit"}))


def _lambdamart() -> pt.Transformer:
    """More of a feature may only help, but for `thread`, which is the same for all of a topic's comments."""
    trees = XGBRanker(
        n_estimators=100,
        learning_rate=0.05,
        max_depth=3,
        subsample=0.8,
        ndcg_exp_gain=False,
        monotone_constraints=tuple(int(name != "thread") for name in OURS),
    )
    learner = pt.ltr.apply_learned_model(trees, form="ltr", fit_kwargs={"verbose": False})
    return tp.FeatureVector(OURS) >> learner
