"""What is read from stored files, in the same way in the released commit and in today's code."""

import contextlib
import io
from pathlib import Path

import pandas as pd

import transformers_pt as tp
from transformers_pt.cli import main

FIXTURES = Path(__file__).parent / "fixtures"
#: The inputs of the stored study. Between them they have stances, links, withdrawn and missing comments.
POOLED = [
    Path(__file__).parents[1] / "readers" / "files" / name
    for name in ("kialo-numbered.txt", "hn-algolia.json", "polis", "reddit-listing.json")
]
TEXTS = [
    "Free buses would cost taxpayers a fortune.",
    "It is morally wrong to leave poor people stranded.",
    "Fewer cars mean cleaner air and healthier children.",
    "Thanks for posting this.",
]
#: Within the range that each has on the sample.
FEATURES = {
    "peak": [0.04, 0.31, 0.2, 0.09],
    "mass": [1.11, 0.23, 2.43, 1.55],
    "peers": [0.1, 0.03, -0.03, -0.1],
    "kin": [-0.04, -0.12, 0.08, 0.0],
    "thread": [0.05, 0.0, -0.05, 0.07],
    "lexical": [-0.11, 1.52, 0.87, 0.22],
    "supervised": [0.6, -0.76, -2.12, 1.28],
    "subject": [0.16, 0.58, 0.41, 0.25],
    "length": [3.77, 3.0, 4.93, 4.16],
    "opens": [0.92, 0.48, 0.04, -0.4],
    "answered": [0.25, -0.2, 0.93, 0.48],
    "favour": [0.8, 0.51, 0.22, 0.94],
}


def run(*words):
    """The standard output of a command that must succeed."""
    with contextlib.redirect_stdout(io.StringIO()) as out:
        assert main(list(map(str, words))) == 0
    return out.getvalue()


def rows(texts=TEXTS):
    """Single sentences under an id that no weights were fitted on."""
    topic = {"qid": "unseen||economic", "discussion": "unseen", "frame": "economic"}
    docnos = [f"c{number}" for number in range(len(texts))]
    return pd.DataFrame({**topic, "query": "Buses should be free", "docno": docnos, "text": texts})


def weighed(kind):
    """What the stage gives with the stored weights of that kind, by docno."""
    path = FIXTURES / "weights" / f"{kind}.{'json' if kind == 'default' else 'safetensors'}"
    stage, given, column = {
        "default": lambda: (tp.Combine(models=path.parent), rows().assign(**FEATURES), "score"),
        "frames": lambda: (tp.FrameModel(models=path.parent), rows(), "supervised"),
        "stance": lambda: (tp.Stance(weights=path), rows(), "p_pro"),
        "argumentativeness": lambda: (tp.Argumentativeness(str(path)), rows(), "score"),
        "superframe": lambda: (tp.SuperFrame(weights=path, tau=1), rows(), "score"),
    }[kind]()
    return stage(given).set_index("docno")[column].to_dict()


def opened(folder, scratch):
    """A collection's content, and the scores of a pipeline that needs no model."""
    collection = tp.collection(folder)
    run("table3", "--collection", folder, "--only", "most_voted", "--out", scratch)
    table = pd.read_csv(scratch / "table3.csv", index_col="name")
    return {
        "labelled_by": collection.labelled_by,
        "topics": collection.topics["qid"].tolist(),
        "qrels": {
            name: [" ".join(map(str, row)) for row in each.to_numpy()]
            for name, each in collection.qrels.items()
        },
        "comments": {each.id: [comment.id for comment in each.comments] for each in collection.discussions},
        "ndcg": table.loc["most_voted", ["frame", "topic", "importance", "joint"]].round(4).to_dict(),
    }
