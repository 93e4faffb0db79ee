"""How far the default pipeline's counts are from those of the labels."""

from collections.abc import Sequence

import pandas as pd

from transformers_pt.datasets import grades
from transformers_pt.datasets.catalogue import collection
from transformers_pt.evaluation.layout import Page
from transformers_pt.evaluation.left_out import features
from transformers_pt.models.bundle import Models, bundle
from transformers_pt.stages.default.combine import Combine

#: The shipped weights were fitted and chosen on none of these.
UNSEEN = ("forums", "cmv", "hartmann19")
#: What a frame of the user's own lacks.
SUPERVISED = ["supervised", "pooled"]

_COMMON = 0.05
_NOTES = [
    "error, bias: the estimated share less the labelled one, in points, for frames that hold 5% or more.",
    "error is the mean of its size and bias its mean. rare is the error for the other frames.",
    "precision, recall: of the pairs of a comment and a frame that count.",
    "hidden: the share of the frames that no comment has, for which none counts.",
    "shown: the share of the frames that five or more have, for which some count.",
    "'own frames' withholds the supervised signals.",
]


def frame_counts(names: Sequence[str] = UNSEEN, models: Models = None) -> Page:
    scores = {}
    for name in names:
        rows = labelled_features(name, models)
        scores[name] = count_scores(Combine(models=models)(rows))
        unknown = rows.assign(**dict.fromkeys(SUPERVISED, float("nan")))
        scores[f"{name}, own frames"] = count_scores(Combine(models=models)(unknown))
    heading = {"Labelled by": "; ".join(f"{name}: {collection(name).labelled_by}" for name in names)}
    heading["Sentence encoder"] = bundle(models).encoder_label
    return Page("Counts of the default pipeline against the labels", pd.DataFrame(scores).T, heading, _NOTES)


def labelled_features(name: str, models: Models = None) -> pd.DataFrame:
    """The rows that have a label, with `truth`: a grade of 2 or more, or a yes where there are no grades."""
    rows = features(collection(name).discussions, models)
    if grades.path_of(name).exists():
        return grades.graded(rows, name).eval("truth = grade >= 2")
    return rows.merge(collection(name).judgments("frame")).eval("truth = label > 0")


def count_scores(rows: pd.DataFrame) -> dict[str, float]:
    """`rows` have `qid`, `truth` and `discusses`. Each frame of each discussion counts once."""
    by_topic = rows.groupby("qid")[["truth", "discusses"]]
    shares, counts = by_topic.mean(), by_topic.sum()
    points, common = 100 * (shares["discusses"] - shares["truth"]), shares["truth"] >= _COMMON
    return {
        "error": points[common].abs().mean(),
        "bias": points[common].mean(),
        "rare": points[~common].abs().mean(),
        "precision": rows.loc[rows["discusses"], "truth"].mean(),
        "recall": rows.loc[rows["truth"], "discusses"].mean(),
        "hidden": (counts.loc[counts["truth"] == 0, "discusses"] == 0).mean(),
        "shown": (counts.loc[counts["truth"] >= 5, "discusses"] > 0).mean(),
    }
