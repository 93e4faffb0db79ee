"""Habernal et al. 2018: newspaper comments, each with the one of two statements that it supports."""

import csv

import pandas as pd

from transformers_pt.datasets.subject_splits import TEST, is_reported, split_of
from transformers_pt.system import downloads


def comments() -> pd.DataFrame:
    """A debate's `debate`, `split`, `title`, `claim` and `opposite`; `id`, `author`, `votes` and `text`.

    `stance` is toward `claim`. `gist` is a crowd worker's summary of its reason, if there is one.
    """
    table = _read("exported-3365-stance-taking-arguments.tsv")
    gists = _read("argument-summarized.tsv", names=["id", "text", "gist"]).set_index("id")["gist"]
    debate = table["url"].str.rpartition("/")[2]
    return pd.DataFrame(
        {
            "debate": debate,
            "split": debate.map(split_of).mask(table["stance1"].map(is_reported), TEST),
            "title": table["title"],
            "claim": table["stance1"],
            "opposite": table["stance2"],
            "id": table["id"],
            "author": table["author"],
            "votes": table["voteUpCount"].astype(int),
            "text": table["text"].map(_unquoted),
            "stance": (table["annotatedStance"] == table["stance1"]).map({True: "pro", False: "con"}),
            "gist": table["id"].map(gists.map(_unquoted)).fillna(""),
        }
    )


def _read(name: str, names: list[str] | None = None) -> pd.DataFrame:
    path = downloads.fetch(f"room-for-debate/{name}")
    return pd.read_csv(path, sep="\t", names=names, quoting=csv.QUOTE_NONE, dtype=str, na_filter=False)


def _unquoted(cell: str) -> str:
    """Some cells are quoted as in CSV, and others merely begin with a quotation."""
    inner = cell[1:-1]
    return (
        inner.replace('""', '"')
        if cell[:1] == cell[-1:] == '"' and '"' not in inner.replace('""', "")
        else cell
    )
