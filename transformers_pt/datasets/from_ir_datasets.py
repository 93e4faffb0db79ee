"""Any ir_datasets dataset of comments and frames, as a collection."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import ir_datasets
import pandas as pd

from transformers_pt.core.discussion import Comment, Discussion
from transformers_pt.core.errors import FramesError
from transformers_pt.core.ranking import with_parts
from transformers_pt.datasets import registry
from transformers_pt.datasets.collection import CRITERIA, Collection
from transformers_pt.readers.drafts import Drafts
from transformers_pt.text.own_words import subject


def find(name: str) -> Any:
    """The dataset with that id, as ir_datasets or PyTerrier spells it; None if there is none."""
    registry.register()
    try:
        return ir_datasets.load(name.removeprefix("irds:").replace("frames:", registry.PREFIX, 1))
    except KeyError:
        return None


def as_collection(dataset: Any) -> Collection:
    name = dataset.dataset_id() if hasattr(dataset, "dataset_id") else "dataset"
    if own := registry.behind(dataset):
        criterion = name.rpartition("/")[2]
        if not dataset.has_qrels() or criterion == "joint":
            return own
        return replace(own, topics=own.listed, qrels={criterion: own.judgments(criterion)})
    # The fields are known without a download, which for another kind of dataset may be very large.
    _check_fields(dataset, name, "docs", ["doc_id", "text", "discussion"])
    _check_fields(dataset, name, "queries", ["query_id"])
    queries = [query._asdict() for query in dataset.queries_iter()]
    topics = _topics(queries, name)
    qids = set(topics["qid"])
    qrels = {criterion: _qrels(each, name, qids) for criterion, each in _judged(dataset, name).items()}
    posts = dict(reversed(list(zip(topics["discussion"], queries, strict=True))))
    return Collection(name, "not stated", topics, qrels, lambda: _discussions(dataset, name, posts))


def _check_fields(dataset: Any, name: str, kind: str, wanted: Sequence[str]) -> None:
    fields = getattr(dataset, f"{kind}_cls")()._fields if dataset.has(kind) else ()
    if missing := [field for field in wanted if field not in fields]:
        has = f"They have: {', '.join(fields)}." if fields else f"It has no {kind}."
        raise FramesError(f"{name}: its {kind} need the field {missing[0]!r}. {has}")


def _topics(queries: list[dict[str, Any]], name: str) -> pd.DataFrame:
    """Under the dataset's own ids, so that runs fit its qrels."""
    rows = [
        (
            str(q["query_id"]),
            q.get("discussion"),
            q.get("frame"),
            subject(Discussion("", *_title_and_post(q))),
        )
        for q in queries
    ]
    try:
        return with_parts(pd.DataFrame(rows, columns=["qid", "discussion", "frame", "query"], dtype=object))
    except FramesError as error:
        raise FramesError(f"{name}: {error} Give its queries the fields discussion and frame.") from error


def _title_and_post(query: dict[str, Any]) -> tuple[str, str]:
    title, _, post = (query.get("query") or query.get("text") or "").partition("\n")
    return query.get("title") or title, query.get("post") or post


def _judged(dataset: Any, name: str) -> dict[str, Any]:
    """By criterion: the dataset's own qrels or, if it has none, those of `<id>/frame` and so on."""
    if dataset.has_qrels():
        suffix = name.rpartition("/")[2]
        return {suffix if suffix in CRITERIA else "frame": dataset}
    below = {criterion: find(f"{name}/{criterion}") for criterion in CRITERIA}
    return {criterion: each for criterion, each in below.items() if each is not None and each.has_qrels()}


def _qrels(dataset: Any, name: str, qids: set[str]) -> pd.DataFrame:
    _check_fields(dataset, name, "qrels", ["query_id", "doc_id", "relevance"])
    rows = [(q.query_id, q.doc_id, q.relevance) for q in dataset.qrels_iter() if str(q.query_id) in qids]
    if not rows:
        raise FramesError(f"{name}: no judgment is for one of its queries.")
    return pd.DataFrame(rows, columns=["qid", "docno", "label"])


def _discussions(dataset: Any, name: str, posts: dict[str, dict[str, Any]]) -> list[Discussion]:
    docs = defaultdict(list)
    for doc in dataset.docs_iter():
        if str(doc.discussion) in posts:
            docs[str(doc.discussion)].append(doc._asdict())
    if not docs:
        raise FramesError(f"{name}: no document is in a discussion of its queries, such as {min(posts)}.")
    drafts = Drafts()
    for discussion, own in docs.items():
        draft = drafts.of(discussion)
        draft.title, draft.post = _title_and_post(posts[discussion])
        for comment in _comments(own):
            drafts.add(draft, comment, name)
    return drafts.finish()


def _comments(docs: list[dict[str, Any]]) -> list[Comment]:
    """Replies that `replies` counts and the dataset lacks stay in the tree, as deleted comments."""
    comments = [
        Comment(
            str(doc["doc_id"]),
            doc["text"] or "",
            parent=None if doc.get("parent") in (None, "") else str(doc["parent"]),
            author=doc.get("author"),
            votes=doc.get("votes"),
            url=doc.get("url"),
        )
        for doc in docs
    ]
    held = Counter(comment.parent for comment in comments)
    return comments + [
        Comment(f"{comment.id}~reply{number}", "", parent=comment.id, withdrawn="deleted")
        for comment, doc in zip(comments, docs, strict=True)
        for number in range(held[comment.id], doc.get("replies") or 0)
    ]
