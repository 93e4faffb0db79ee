"""ArgKP-2021 (IBM): arguments with a stance and key points, to which we add a model-labelled frame."""

import pandas as pd

from transformers_pt.datasets.subject_splits import DEV, TEST, TRAIN
from transformers_pt.system import downloads, locations

_SPLITS = ("train", "dev", "test")


def arguments() -> pd.DataFrame:
    """Columns `id`, `query`, `argument`, `stance` (pro or con), `frame` and `cluster`.

    The cluster is the argument's key point. It and the frame are missing unless exactly one matches.
    """
    frames = pd.read_csv(locations.BUNDLED / "qrels" / "argkp21" / "key_point_frames.tsv", sep="\t")
    return pd.concat([_split(name, frames[frames["split"] == name]) for name in _SPLITS], ignore_index=True)


def _split(name: str, frames: pd.DataFrame) -> pd.DataFrame:
    matches = pd.read_csv(downloads.fetch(f"argkp21/labels_{name}.csv")).query("label == 1")
    single = matches.drop_duplicates("arg_id", keep=False).merge(frames, on="key_point_id")
    table = pd.read_csv(downloads.fetch(f"argkp21/arguments_{name}.csv")).merge(
        single, on="arg_id", how="left"
    )
    return pd.DataFrame(
        {
            "id": f"{name}/" + table["arg_id"],  # ids collide between the splits
            "query": table["topic"],
            "argument": table["argument"],
            "stance": table["stance"].map({1: "pro", -1: "con"}),
            "frame": table["frame"],
            "cluster": f"{name}/" + table["key_point_id"],
        }
    )


def key_points() -> pd.DataFrame:
    """Every argument with all of its key points: `split`, `query`, `id`, `argument`, `stance`, `points`.

    `points` is a set of wordings, and may be empty. IBM's dev and test topics are both our test split,
    and every sixth of its training topics is for development.
    """
    parts = []
    for name in _SPLITS:
        table, labels, wordings = (
            pd.read_csv(downloads.fetch(f"argkp21/{kind}_{name}.csv"))
            for kind in ("arguments", "labels", "key_points")
        )
        matched = labels.query("label == 1").merge(wordings).groupby("arg_id")["key_point"].agg(frozenset)
        topics = sorted(table["topic"].unique())
        splits = {
            t: TEST if name != "train" else DEV if at % 6 == 1 else TRAIN for at, t in enumerate(topics)
        }
        columns = {
            "split": table["topic"].map(splits),
            "query": table["topic"],
            "id": f"{name}/" + table["arg_id"],
            "argument": table["argument"],
            "stance": table["stance"].map({1: "pro", -1: "con"}),
            "points": [matched.get(each, frozenset()) for each in table["arg_id"]],
        }
        parts.append(pd.DataFrame(columns))
    return pd.concat(parts, ignore_index=True)


def development_topics(table: pd.DataFrame) -> list[str]:
    """Every second query in alphabetical order: the only ones that the stages' constants were chosen on."""
    return sorted(table["query"].unique())[1::2]
