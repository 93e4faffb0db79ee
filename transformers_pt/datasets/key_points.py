"""Our model-labelled key points and stances on real discussions, joined to their downloaded texts."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from transformers_pt.core.discussion import Discussion
from transformers_pt.datasets.forum_texts import comments_of
from transformers_pt.system import files, locations
from transformers_pt.text.cleaning import clean_paragraph
from transformers_pt.text.sentences import own_sentences


class Member(NamedTuple):
    comment: str
    start: int
    end: int
    #: Whether the sentence states the point without context.
    headline: bool


class KeyPoint(NamedTuple):
    text: str
    #: Toward the title: pro, con or none.
    stance: str
    members: list[Member]


@dataclass(frozen=True)
class Labelled:
    """The comments of a discussion that were read. Its id is `<source>/<name>`."""

    discussion: Discussion
    split: str
    points: list[KeyPoint]
    #: By claim and comment id: pro, con or none. A comment that could not be decided is absent.
    stances: dict[str, dict[str, str]]

    def text_of(self, member: Member) -> str:
        text = next(comment.text for comment in self.discussion.comments if comment.id == member.comment)
        return clean_paragraph(text[member.start : member.end])

    def sentences(self) -> dict[str, frozenset[object]]:
        """Every sentence, cleaned, with the wordings of the points that it makes."""
        made: dict[str, frozenset[object]] = {
            sentence: frozenset()
            for comment in self.discussion.comments
            for sentence in own_sentences(comment.text).values()
        }
        for point in self.points:
            for text in map(self.text_of, point.members):
                made[text] = made.get(text, frozenset()) | {point.text}
        return made


def load() -> Iterator[Labelled]:
    for line in files.read_text(locations.BUNDLED / "qrels" / "points" / "labels.jsonl").splitlines():
        record = json.loads(line)
        held = {comment.id: comment for comment in comments_of(record["discussion"])}
        read = record["comments"]
        discussion = Discussion(
            record["discussion"], record["title"], comments=tuple(map(held.__getitem__, read))
        )
        points = [
            KeyPoint(p["text"], p["stance"], [Member(*m) for m in p["members"]]) for p in record["points"]
        ]
        stances = {
            claim["text"]: {
                name: "pro" if name in claim["pro"] else "con" if name in claim["con"] else "none"
                for name in read
                if name not in claim["unsure"]
            }
            for claim in record["claims"]
        }
        yield Labelled(discussion, record["split"], points, stances)
