from dataclasses import dataclass

import pandas as pd
import pyterrier as pt

from transformers_pt.stages.base import Stage
from transformers_pt.text.cleaning import clean_text
from transformers_pt.text.own_words import own_words


@dataclass(eq=False, repr=False)
class Clean(Stage):
    """Drop deleted, removed and bot comments, and take quotations and markup out of `text`.

    Syed et al. 2023, section 4.1. It uses the columns `author`, `withdrawn` and `plain` where they
    exist, and keeps the text as written in `verbatim`.
    """

    def transform(self, inp: pd.DataFrame) -> pd.DataFrame:
        pt.validate.columns(inp, includes=["text"], context=self)
        facts = inp.reindex(columns=["text", "author", "withdrawn"]).astype(object).fillna("")
        rows = facts.assign(plain=are_plain(inp)).to_numpy()
        texts = pd.Series([own_words(*row) for row in rows], index=inp.index, dtype=object)
        cleaned = inp.assign(text=texts, verbatim=inp.get("verbatim", inp["text"]))
        return cleaned[texts.notna()].reset_index(drop=True)


def are_plain(rows: pd.DataFrame) -> list[bool]:
    """Whether each row's text is plain. Without a `plain` column, all are Markdown."""
    return rows["plain"].isin([True]).tolist() if "plain" in rows else [False] * len(rows)


def as_written(rows: pd.DataFrame) -> list[str]:
    """Each row's `verbatim`, or its `text` if a stage has changed that since `Clean`."""
    forms = zip(rows["text"], rows.get("verbatim", rows["text"]), are_plain(rows), strict=True)
    return [
        verbatim if isinstance(verbatim, str) and text in (verbatim, clean_text(verbatim, plain)) else text
        for text, verbatim, plain in forms
    ]
