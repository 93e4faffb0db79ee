"""A collection's documents and queries as flat records, which is how other IR tools want them."""

from collections import Counter
from typing import NamedTuple

from transformers_pt.datasets.collection import Collection
from transformers_pt.text.own_words import own_words


class Doc(NamedTuple):
    doc_id: str
    #: After cleaning.
    text: str
    discussion: str
    parent: str | None
    #: Direct replies, deleted ones too.
    replies: int
    votes: int | None

    def default_text(self) -> str:
        return self.text


class Query(NamedTuple):
    query_id: str
    #: What the stages read: unless the topic has its own, the title and post, which all frames share.
    query: str
    discussion: str
    frame: str
    #: The frame's label and description, then the title: for a system that knows nothing of frames.
    text: str

    def default_text(self) -> str:
        return self.text


def docs_of(collection: Collection) -> list[Doc]:
    docs = []
    for discussion in collection.discussions:
        replies = Counter(comment.parent for comment in discussion.comments)
        for c in discussion.comments:
            if text := own_words(c.text, c.author, c.withdrawn, c.plain):
                docs.append(Doc(c.id, text, discussion.id, c.parent, replies[c.id], c.votes))
    return docs


def queries_of(collection: Collection) -> list[Query]:
    held, frames = {discussion.id: discussion for discussion in collection.discussions}, collection.frames
    queries = []
    for qid, name, frame, query in collection.topics[["qid", "discussion", "frame", "query"]].to_numpy():
        if name in held:
            about = (
                f"{frames[frame].label}: {frames[frame].description}"
                if frame in frames
                else frame.replace("_", " ")
            )
            text = " ".join([*about.split(), *query.partition("\n")[0].split()])
            queries.append(Query(qid, query, name, frame, text))
    return queries
