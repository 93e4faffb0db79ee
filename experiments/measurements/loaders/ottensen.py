"""Romberg et al. 2022: German posts to a consultation on transport, under 12 themes. Evaluation only."""

import pandas as pd

from transformers_pt.system import downloads

TITLE = "freiRaum Ottensen"


def comments() -> pd.DataFrame:
    """Columns `id`, `text` (the post's title, then its body) and `themes`, a set that may be empty."""
    path = downloads.fetch("ottensen/dataset-Ottensen-thematic-d1a.csv")
    posts = pd.read_csv(path, na_filter=False)
    marks = posts.drop(columns=["document_id", "title", "text", "url"]) == 1
    return pd.DataFrame(
        {
            "id": posts["document_id"],
            "text": (posts["title"] + "\n\n" + posts["text"]).str.strip(),
            "themes": [frozenset(marks.columns[row]) for row in marks.to_numpy()],
        }
    )
