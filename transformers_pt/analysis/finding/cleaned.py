"""What cleaning leaves of a discussion."""

from dataclasses import dataclass
from functools import cached_property

from transformers_pt.core import labels
from transformers_pt.core.discussion import Comment, Discussion
from transformers_pt.text.cleaning import drop_reason
from transformers_pt.text.copies import copies
from transformers_pt.text.own_words import own_words


@dataclass(frozen=True)
class Cleaned:
    kept: list[Comment]
    #: The cleaned text of each.
    texts: list[str]
    #: The other comments in the input, by reason.
    dropped: dict[str, int]
    #: Why each of them was dropped, by id.
    reasons: dict[str, str]

    @classmethod
    def of(cls, discussion: Discussion) -> "Cleaned":
        kept, texts, reasons = [], [], {}
        for comment in discussion.comments:
            facts = (comment.text, comment.author, comment.withdrawn, comment.plain)
            if text := own_words(*facts):
                kept.append(comment)
                texts.append(text)
            else:
                reasons[comment.id] = str(drop_reason(*facts))
        return cls(kept, texts, labels.dropped(reasons.values(), discussion.skipped), reasons)

    @cached_property
    def copies(self) -> dict[str, str]:
        """Form letters: the id of each kept comment that repeats another, to the id of that one."""
        return copies({comment.id: text for comment, text in zip(self.kept, self.texts, strict=True)})
