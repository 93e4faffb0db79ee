"""Sentences that are someone else's words, though no `>` marks them."""

import re
from collections.abc import Iterator
from functools import lru_cache

from transformers_pt.core.discussion import Discussion
from transformers_pt.models.sentence_table import Passage
from transformers_pt.text.cleaning import clean_text
from transformers_pt.text.words import words

_IN_MARKS = re.compile(r'„[^„“”"]*+[“”"]|“[^“”]*+”|«[^«»]*+»|»[^«»]*+«|「[^「」]*+」|(?<![\w"])"[^"\n]*+"')
_MOSTLY = 0.7
_SEARCHED = 40_000  # characters of a post or a parent, each of which very many may answer
_LEAST_WORDS = 6  # a shorter sentence can recur by chance


class Quotations:
    def __init__(self, discussion: Discussion) -> None:
        self._discussion = discussion
        self._comments = {comment.id: comment for comment in discussion.comments}
        self._found: dict[str, list[bool]] = {}

    def among(self, comment: str, passage: Passage) -> list[bool]:
        """For each sentence, whether it is in quotation marks, or taken from the post or the parent.

        An answer that is wholly in quotation marks is its author's own: exports leave them there.
        """
        if comment not in self._found:
            marked = list(_in_marks(passage))
            self._found[comment] = [
                taken or (is_marked and not all(marked))
                for taken, is_marked in zip(self._taken(comment, passage), marked, strict=True)
            ]
        return self._found[comment]

    def _taken(self, name: str, passage: Passage) -> Iterator[bool]:
        comment = self._comments[name]
        parent = self._comments.get(comment.parent or "")
        is_other = parent and (parent.person is None or parent.person != comment.person)
        theirs = _spelt_out(parent.text, parent.plain) if parent and is_other else ""
        is_poster = comment.person is not None and comment.person == self._discussion.author
        post = "" if is_poster else _spelt_out(self._discussion.post, False)
        for text, length in zip(passage.texts, passage.lengths, strict=True):
            own = _spelt(text) if length > _LEAST_WORDS and (theirs or post) else ""
            yield bool(own) and (own in theirs or own in post)


@lru_cache(maxsize=1024)
def _spelt_out(text: str, plain: bool) -> str:
    return _spelt(clean_text(text, plain)[:_SEARCHED])


def _spelt(text: str) -> str:
    return " ".join(words(text))


def _in_marks(passage: Passage) -> Iterator[bool]:
    inside = bytearray(len(passage.source))
    for quoted in _IN_MARKS.finditer(passage.source):
        inside[slice(*quoted.span())] = b"\1" * len(quoted[0])
    return (inside.count(1, start, end) > _MOSTLY * (end - start) for start, end in passage.spans)
