"""The lists of comments that a person reads while working on the codes."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from transformers_pt.analysis.findings import Match, Span
from transformers_pt.analysis.views.labels import Labelled
from transformers_pt.core.codes import SUBJECT, Code
from transformers_pt.core.discussion import Comment
from transformers_pt.core.sheet import folded
from transformers_pt.text.words import words

#: By comment id, in the list's order, the sentence to mark.
Listed = dict[str, Span | None]


class Entry(NamedTuple):
    comment: Comment
    key: str
    span: Span | None
    #: Whether a person said that it has the list's code.
    answer: bool | None
    is_starred: bool


def entries(
    labelled: Labelled, listed: Iterable[tuple[str, Span | None]], code: Code | None = None
) -> list[Entry]:
    answers = labelled.answers(code) if code else {}
    return [
        Entry(
            labelled.comments[name], labelled.keys[name], span, answers.get(name), labelled.is_starred(name)
        )
        for name, span in listed
    ]


def members(labelled: Labelled, code: Code) -> Listed:
    return _listed(labelled.members(code))


def near_misses(labelled: Labelled, code: Code) -> Listed:
    return _listed(labelled.near_misses(code))


def least_sure(labelled: Labelled, code: Code) -> Listed:
    """Those whose answer would teach the most."""
    return _listed(labelled.to_teach(code))


def rejected(labelled: Labelled, code: Code) -> Listed:
    return {name: None for name, has in labelled.answers(code).items() if not has}


def starred(labelled: Labelled) -> Listed:
    return dict.fromkeys(filter(labelled.is_starred, labelled.comments))


def lacking(labelled: Labelled, codes: Iterable[Code]) -> Listed:
    """The kept comments that have none of the codes."""
    coded = {each.comment for code in codes for each in labelled.members(code)}
    return {name: None for name in labelled.kept if name not in coded}


def repeats(labelled: Labelled, listed: Listed) -> dict[str, int]:
    """By the id of the first, how many of the comments have the same words. The commonest come first."""
    firsts: dict[str, str] = {}
    sizes = Counter(firsts.setdefault(folded(labelled.comments[name].text), name) for name in listed)
    return dict(sizes.most_common())


def containing(labelled: Labelled, listed: Listed, text: str) -> Listed:
    """Those with that id, or with all those words. A word is matched whole, unless it ends in `*`."""
    wanted = [
        f" {' '.join(words(each))}{' ' * (not each.endswith('*'))}" for each in text.split() if words(each)
    ]

    def has(name: str) -> bool:
        spelt = f" {' '.join(words(labelled.comments[name].text))} "
        return name == text.strip() or (bool(wanted) and all(each in spelt for each in wanted))

    return {name: span for name, span in listed.items() if has(name)}


def subjects(labelled: Labelled) -> list[Code]:
    """Whether they stand beside the frames or in their place."""
    return [code for code in (*labelled.subjects, *labelled.frames) if code.kind == SUBJECT]


def _listed(matches: Iterable[Match]) -> Listed:
    listed: Listed = {}
    for each in matches:
        listed.setdefault(each.comment, each.span)
    return listed
