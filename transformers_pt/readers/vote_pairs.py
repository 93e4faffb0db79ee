"""How many people agreed and disagreed with a comment, where its row gives both numbers."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from transformers_pt.readers import fields
from transformers_pt.readers.tables.roles import spellings, with_names

# Reddit's `ups` and `downs` are not among them: it always gives the score and 0.
_SIDES = "agree/disagree agrees/disagrees upvote/downvote upvotes/downvotes like/dislike likes/dislikes"
# Alone, these may be a sentiment's score or an answer.
_VAGUE_SIDES = "up/down positive/negative for/against yes/no plus/minus pro/con support/oppose"
_FORMS = {_SIDES: "{0} {0}_votes", _VAGUE_SIDES: "votes_{0} vote_{0} {0}_votes {0}_vote thumbs_{0}"}
_PAIRS = [
    [spellings("- comment cached n num total", forms.format(side), "- count") for side in pair.split("/")]
    for pairs, forms in _FORMS.items()
    for pair in pairs.split()
]
_OF_GITHUB = ("reactions.+1", "reactions.-1")  # these differ only in punctuation


def agreement(columns: Iterable[tuple[str, str]]) -> tuple[int, int] | None:
    """The agrees and disagrees in `Comment.columns`. One blank beside a number is 0."""
    row = dict(columns)
    cells = [row[name] for name in pair_in(tuple(row))]
    counts = [fields.count(cell or 0) for cell in cells]
    if not any(cells) or counts[0] is None or counts[1] is None:
        return None
    return counts[0], abs(counts[1])


def balance(columns: Iterable[tuple[str, str]]) -> int | None:
    both = agreement(columns)
    return both[0] - both[1] if both else None


@lru_cache(maxsize=64)
def pair_in(header: tuple[str, ...]) -> Sequence[str]:
    """The names of the columns for and against, if there are both."""
    for pair in _PAIRS:
        agrees, disagrees = (with_names(header, names) for names in pair)
        if agrees and disagrees:
            return header[agrees[0]], header[disagrees[0]]
    return _OF_GITHUB if set(_OF_GITHUB) <= set(header) else ()
