"""Model-labelled frames for German, Spanish and Chinese comments, joined to their downloaded texts."""

import json
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import pandas as pd

from transformers_pt.core.discussion import Comment, Discussion
from transformers_pt.datasets.forum_texts import discussion_at
from transformers_pt.system import downloads, files, locations


class Framed(NamedTuple):
    language: str
    #: With only the comments that were labelled.
    discussion: Discussion
    #: By comment id, the frames that it discusses.
    frames: dict[str, frozenset[str]]


def framed() -> Iterator[Framed]:
    path = locations.BUNDLED / "qrels" / "languages" / "frames.tsv"
    labels = pd.read_csv(path, sep="\t", dtype=str, na_filter=False)
    for (language, source), rows in labels.groupby(["language", "source"], sort=False):
        frames = {row.comment: frozenset(row.frames.split(",")) - {""} for row in rows.itertuples()}
        whole = _proposal(source) if source.startswith("madrid/") else discussion_at(source)
        comments = tuple(comment for comment in whole.comments if comment.id in frames)
        yield Framed(language, replace(whole, comments=comments), frames)


def _proposal(source: str) -> Discussion:
    """Its first line is the title."""
    lines = files.read_text(downloads.fetch(f"unjudged/{source}.jsonl")).splitlines()
    title, *rest = map(json.loads, lines)
    comments = (Comment(each["comment_id"], each["text"]) for each in rest if "comment_id" in each)
    return Discussion(source, title["text"], comments=tuple(comments))
