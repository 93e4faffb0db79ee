"""What each part of the default pipeline is worth."""

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from measurements.frame_counts import SUPERVISED, UNSEEN, labelled_features
from transformers_pt.datasets.catalogue import collection
from transformers_pt.datasets.collection import Collection
from transformers_pt.evaluation import measures
from transformers_pt.evaluation.layout import Page
from transformers_pt.evaluation.left_out import training_rows
from transformers_pt.models.combination import QUALITY, RELEVANCE, Combination
from transformers_pt.models.combination_fitting import fit
from transformers_pt.stages.default.combine import Combine
from transformers_pt.stages.default.distinct import Distinct

Scores = dict[str, float]

COMPONENTS = {
    "the cosines of sentences": ["peak", "mass"],
    "similar comments": ["peers"],
    "FrameSentences": ["peak", "mass", "peers"],
    "BM25": ["lexical"],
    "the model of snfc": ["supervised"],
    "the model of graded comments": ["pooled"],
    "title and post": ["subject"],
    "length": ["length"],
    "the reply tree": ["opens", "answered"],
    "votes": ["favour"],
}


def ablation(unseen: Sequence[str] = UNSEEN) -> Page:
    """Refit the shipped weights without each component, and score the collections `unseen`."""
    shipped = Combine().combination
    training = training_rows(shipped.data)
    scored = {
        each: labelled_features(each.name).merge(each.topics[["qid"]]) for each in map(collection, unseen)
    }

    def scores(combination: Combination, *, withheld: Sequence[str] = (), distinct: bool = True) -> Scores:
        found: Scores = {}
        for judged, rows in scored.items():
            run = Combine(weights=combination)(rows.assign(**dict.fromkeys(withheld, float("nan"))))
            found |= _ndcg(Distinct()(run) if distinct else run, judged)
        return found

    rows = {"default": scores(shipped)}
    for name, columns in COMPONENTS.items():
        kept = ([feature for feature in model if feature not in columns] for model in (RELEVANCE, QUALITY))
        rows[f"without {name}"] = scores(replace(shipped, fit=fit(training, *kept)))
    rows["with kin and thread"] = scores(replace(shipped, fit=fit(training, [*RELEVANCE, "kin", "thread"])))
    rows["without the exponent"] = scores(replace(shipped, exponent=1))
    rows["without Distinct"] = scores(shipped, distinct=False)
    bare = [*SUPERVISED, *COMPONENTS["the reply tree"], "favour"]
    rows["own frames, no tree, no votes"] = scores(shipped, withheld=bare)
    notes = ["The last row keeps the shipped weights and withholds those features, as a user's input would."]
    heading = {"Labelled by": "; ".join(f"{each.name}: {each.labelled_by}" for each in scored)}
    heading |= {"Query variants": "ours"}
    return Page("The default pipeline, a component at a time: nDCG@5", pd.DataFrame(rows).T, heading, notes)


def _ndcg(run: pd.DataFrame, judged: Collection) -> Scores:
    return {
        f"{judged.name} {criterion}": measures.ndcg({"run": run}, judged.topics, judged.qrels[criterion])[
            "run"
        ]
        for criterion in ("frame", "joint")
        if criterion in judged.qrels
    }
