"""The intruder task (section 5.8): spot the argument that is not from the same cluster as the other two."""

from pathlib import Path

import numpy as np
import pandas as pd

from measurements.dumani.predictions import DEFAULT, HIERARCHIC
from transformers_pt.core.errors import FramesError
from transformers_pt.datasets.user_table import read_table, refuse
from transformers_pt.evaluation.layout import Page
from transformers_pt.report.csv import cell
from transformers_pt.system import files

METHODS = ("(SVM, NB tuned, SKIP)", "(SVM, NB tuned, MERGE)", "(SVM, LR tuned, MERGE)", HIERARCHIC, DEFAULT)

_TRIPLES = 10  # for each query and method
_CHOICES = ["A", "B", "C"]


def key_of(sheet: Path) -> Path:
    """The answers and the methods' names lie apart, so that whoever fills in the sheet does not see them."""
    return sheet.with_name(f"{sheet.stem}.key.csv")


def check_new(sheet: Path) -> None:
    for path in (sheet, key_of(sheet)):
        files.check_writable(path)
        if path.exists():
            raise FramesError(
                f"{path}: it exists already, and may belong to a filled-in sheet. Name a new one."
            )


def write_sheet(arguments: pd.DataFrame, clusterings: pd.DataFrame, sheet: Path) -> None:
    """Shuffled triples from each column of `clusterings`, with an empty `intruder` column, and their key."""
    random, items = np.random.default_rng(0), []
    for query, own in arguments.drop_duplicates(["query", "text"]).groupby("query"):
        for method, labels in clusterings.loc[own.index].items():
            for triple in _triples(labels.to_numpy(), random):
                order = random.permutation(3)
                texts = own["text"].iloc[np.array(triple)[order]]
                items.append([query, *texts, method, _CHOICES[order.argmax()]])
    table = pd.DataFrame(items, columns=["query", *_CHOICES, "method", "answer"]).map(cell)
    table = table.sample(frac=1, random_state=0).assign(item=range(1, len(table) + 1), intruder="")
    files.write_text(key_of(sheet), table[["item", "query", "method", "answer"]].to_csv(index=False))
    # The byte order mark tells Excel that this is UTF-8.
    files.write_text(sheet, "\ufeff" + table[["item", "query", *_CHOICES, "intruder"]].to_csv(index=False))


def _triples(labels: np.ndarray, random: np.random.Generator) -> list[tuple[int, int, int]]:
    """Two of a cluster, then one of another. Each cluster is drawn at most once."""
    clusters, sizes = np.unique(labels, return_counts=True)
    triples = []
    for cluster in random.permutation(clusters[(sizes > 1) & (sizes < len(labels))])[:_TRIPLES]:
        first, second = random.choice(np.flatnonzero(labels == cluster), 2, replace=False)
        triples.append((first, second, random.choice(np.flatnonzero(labels != cluster))))
    return triples


def score_sheet(sheet: Path) -> Page:
    """For each method, the share of intruders that were spotted, averaged over the queries."""
    filled = read_table(sheet, ["item"], ["intruder"])
    key = read_table(key_of(sheet), ["item", "query", "method", "answer"])
    guesses = filled.get("intruder", pd.Series("", filled.index)).str.strip().str.upper()
    refuse(~guesses.isin([*_CHOICES, ""]), "the intruder should be A, B, C or empty.")
    refuse(~filled["item"].isin(key["item"]), f"the item is not in {key_of(sheet)}.")
    refuse(filled["item"].duplicated(), "the item occurs twice.")
    answered = filled[["item"]].assign(guess=guesses)[guesses != ""].merge(key, on="item")
    if answered.empty:
        raise FramesError(f"{sheet}: no row has an answer. Put A, B or C in the column 'intruder'.")
    right = (answered["guess"] == answered["answer"]).groupby([answered["method"], answered["query"]])
    cells = pd.DataFrame(
        {"precision": right.mean().groupby("method").mean(), "triples": right.size().groupby("method").sum()}
    )
    notes = [
        f"{len(answered)} of {len(key)} triples are answered. Guessing gives 0.333.",
        "The paper has 0.638 to 0.663 for its four methods, from other data (AURC-8).",
    ]
    return Page("Intruders spotted", cells, notes=notes)
