"""Wojatzki and Zesch 2018: YouTube comments on the death penalty, marked for sub-claims. Evaluation only."""

from xml.etree import ElementTree

import pandas as pd

from transformers_pt.system import downloads

CLAIM = "The death penalty should be allowed"

_WHOLE_DEBATE = "Death Penalty (Debate)"


def comments() -> pd.DataFrame:
    """Columns `id`, `author`, `text`, `stance` (pro, con or none) and `points` (sub-claims supported)."""
    root = ElementTree.parse(downloads.fetch("substance/sub_stance_death_penalty_corpus.xml"))
    rows = [
        (
            str(number),
            _text(comment, "author"),
            _text(comment, "text"),
            {"FAVOR": "pro", "AGAINST": "con"}.get(_text(comment, "debate_stance"), "none"),
            frozenset(
                _text(span, "sub_debate_target")
                for span in comment.iter("subdebate")
                if _text(span, "sub_debate_stance") == "FAVOR"
            )
            - {_WHOLE_DEBATE},
        )
        for number, comment in enumerate(root.iter("comment"), 1)
    ]
    return pd.DataFrame(rows, columns=["id", "author", "text", "stance", "points"])


def _text(element: ElementTree.Element, tag: str) -> str:
    return " ".join(element.findtext(tag, "").replace("\ufeff", "").split())
