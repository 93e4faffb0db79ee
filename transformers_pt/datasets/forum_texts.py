"""The discussions behind `forums` and our key points, read from the files that their publishers released."""

import json
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import Any

import pandas as pd

from transformers_pt.core.discussion import Comment, Discussion
from transformers_pt.datasets import room_for_debate
from transformers_pt.system import downloads, files


def discussion_at(source: str) -> Discussion:
    """`source` is a corpus and a place in it, such as `polis/brexit-consensus`."""
    corpus, *place = source.split("/")
    return _READERS[corpus](source, *place)


def comments_of(discussion: str) -> list[Comment]:
    """Straight from the files, so that the labels' offsets do not depend on our readers."""
    source, name, *question = discussion.split("/")
    if source == "news":
        return [Comment(str(number), record["body"]) for number, record in enumerate(_news_records(name), 1)]
    if source == "polis":
        rows = _csv(f"unjudged/polis/{name}/comments.csv")[["comment-id", "comment-body", "author-id"]]
    elif source == "remesh":
        rows = _csv(f"unjudged/remesh/{name}_verbatim_map.csv", skiprows=8)
        rows = rows.loc[rows["Question ID"] == question[0], ["Thought ID", "Thought Text", "Participant ID"]]
    else:
        rows = _debates().loc[_debates()["debate"] == name, ["id", "text", "author"]]
    return [Comment(own_id, text, author=author) for own_id, text, author in rows.to_numpy()]


def _room_for_debate(source: str, name: str) -> Discussion:
    rows = _debates()[_debates()["debate"] == name]
    return _with_votes(source, rows["title"].iloc[0], rows["votes"].tolist())


def _polis(source: str, name: str) -> Discussion:
    votes = _csv(f"unjudged/polis/{name}/comments.csv")[["agrees", "disagrees"]].astype(int)
    title = _csv(f"unjudged/polis/{name}/summary.csv", header=None).set_index(0).loc["topic", 1]
    return _with_votes(source, title, (votes["agrees"] - votes["disagrees"]).tolist())


def _news(source: str, name: str) -> Discussion:
    """The files do not name the articles."""
    return _with_votes(source, "", [record.get("score") for record in _news_records(name)])


def _news_records(name: str) -> list[dict[str, Any]]:
    return json.loads(files.read_text(downloads.fetch(f"unjudged/news/{name}.json")))


def _remesh(source: str, name: str, question: str) -> Discussion:
    rows = _csv(f"unjudged/remesh/{name}_verbatim_map.csv", skiprows=8)
    title = rows.loc[rows["Question ID"] == question, "Question Text"].iloc[0]
    return Discussion(source, title, comments=tuple(comments_of(source)))


def _mt_csd(source: str, target: str, post: str) -> Discussion:
    """An id is the path from the post, such as 10-3-1."""
    texts = dict(_csv(f"mt-csd/{target}/text.csv")[["id", "text"]].to_numpy())
    parents = {name: name.rpartition("-")[0] for name in texts if name.startswith(f"{post}-")}
    comments = (Comment(name, texts[name], None if to == post else to) for name, to in parents.items())
    return Discussion(source, texts[post], comments=tuple(comments))


def _github(source: str, issue: str) -> Discussion:
    rows, issues = (
        _csv("unjudged/github/annotated_comment_level.csv"),
        _csv("unjudged/github/issue_threads.csv"),
    )
    post, *replies = rows.loc[rows["issue_id"] == issue, ["comment_id", "comment_body"]].to_numpy()
    title = issues.loc[issues["issue_id"] == issue, "issue_title"].iloc[0]
    return Discussion(source, title, post[1], tuple(Comment(*reply) for reply in replies))


def _with_votes(source: str, title: str, votes: list[int | None]) -> Discussion:
    comments = (replace(comment, votes=n) for comment, n in zip(comments_of(source), votes, strict=True))
    return Discussion(source, title, comments=tuple(comments))


@cache
def _csv(name: str, **options: Any) -> pd.DataFrame:
    return pd.read_csv(downloads.fetch(name), dtype=str, na_filter=False, **options)


_debates = cache(room_for_debate.comments)
_READERS: dict[str, Callable[..., Discussion]] = {
    "room-for-debate": _room_for_debate,
    "polis": _polis,
    "news": _news,
    "remesh": _remesh,
    "mt-csd": _mt_csd,
    "github": _github,
}
