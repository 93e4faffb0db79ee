"""Several people on one random check: who gets which comment, and how far they agree."""

import threading
import time
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from transformers_pt.analysis import checks
from transformers_pt.analysis.decisions import STANCE, YES, Decision
from transformers_pt.analysis.review.state import State
from transformers_pt.analysis.views.labels import Labelled
from transformers_pt.core.codes import Code

#: A second person also gets one in so many of the comments, without being told which.
SHARED = 5

_HELD = 300  # seconds for which a comment on one person's screen goes to nobody else

#: By comment id, checker and label.
_Said = dict[str, dict[str, dict[str, str]]]


class Task(NamedTuple):
    comment: str
    asks_stance: bool
    codes: list[Code]


class Agreement(NamedTuple):
    #: How many comments two people answered for.
    comments: int
    #: For the sides and for the codes: on how many they agreed, out of how many, and Cohen's kappa.
    sides: tuple[int, int, float | None]
    codes: tuple[int, int, float | None]


class Checkers:
    def __init__(self) -> None:
        #: By checker: the discussion, the comment, and since when.
        self._shown: dict[str, tuple[str, str, float]] = {}
        self._lock = threading.Lock()

    def next(
        self, state: State, discussion: str, by: str, kinds: Collection[str], skipped: Collection[str] = ()
    ) -> Task | None:
        """The first in the random order that this person should answer for, and has not `skipped`."""
        labelled = state.labelled(discussion)
        said = _said(labelled, state.history.decisions)
        with self._lock:
            recent = (x for name, x in self._shown.items() if name != by and time.monotonic() - x[2] < _HELD)
            held = {*skipped, *(comment for where, comment, _ in recent if where == discussion)}
            task = next((x for x in _tasks(labelled, said, by, kinds) if x.comment not in held), None)
            self._shown[by] = (discussion, task.comment if task else "", time.monotonic())
        return task


def open_comments(labelled: Labelled, kinds: Collection[str]) -> list[str]:
    """Those that lack an answer, in the random order."""
    return [each.comment for each in _tasks(labelled, {}, "", kinds)]


def _tasks(labelled: Labelled, said: _Said, by: str, kinds: Collection[str]) -> Iterator[Task]:
    asked = {kind: own for kind, own in checks.asked(labelled).items() if kind in kinds}
    codes = [code for own in asked.values() for code in own]
    answers = [labelled.answers(code) for code in codes]
    for rank, name in enumerate(labelled.order):
        if rank % SHARED == 0 and len(said.get(name, ())) == 1 and by not in said[name]:
            task = Task(name, STANCE in asked, codes)
        elif name in labelled.decided:
            lacking = [code for code, own in zip(codes, answers, strict=True) if name not in own]
            task = Task(name, STANCE in asked and name not in labelled.decided_stances, lacking)
        else:
            task = Task(name, STANCE in asked, codes)
        if task.asks_stance or task.codes:
            yield task


def _said(labelled: Labelled, log: Iterable[Decision]) -> _Said:
    """The checks that still mean what they did. A sheet's source is its name and a row."""
    names = {key: name for name, key in labelled.keys.items()}
    said: _Said = defaultdict(lambda: defaultdict(dict))
    for each in log:
        if each.is_drawn and each.comment in names and each.meaning == labelled.meanings.get(each.label):
            said[names[each.comment]][each.source.partition(", row ")[0]][each.label] = each.value
    return said


def agreement(state: State, discussion: str) -> Agreement | None:
    """Of the codes, only those count that one of the two ticked: most are absent from any comment."""
    said = _said(state.labelled(discussion), state.history.decisions)
    shared = [own for own in said.values() if len(own) > 1]
    if not shared:
        return None
    pairs = [pair for own in shared for pair in _pairs(own)]
    sides, codes = ([x[1:] for x in pairs if (x[0] == STANCE) == is_stance] for is_stance in (True, False))
    ticked = [each for each in codes if YES in each]
    return Agreement(
        len(shared),
        (sum(one == other for one, other in sides), len(sides), _kappa(sides)),
        (sum(one == other for one, other in ticked), len(ticked), _kappa(codes)),
    )


def _pairs(said: Mapping[str, Mapping[str, str]]) -> Iterator[tuple[str, str, str]]:
    for one, other in combinations((said[name] for name in sorted(said)), 2):
        yield from ((label, one[label], other[label]) for label in one.keys() & other.keys())


def _kappa(pairs: Sequence[tuple[str, str]]) -> float | None:
    """None where both only ever gave one answer."""
    ones, others = Counter(one for one, _ in pairs), Counter(other for _, other in pairs)
    by_chance, total = sum(ones[each] * others[each] for each in ones), len(pairs)
    agreed = sum(one == other for one, other in pairs)
    return (agreed * total - by_chance) / (total**2 - by_chance) if by_chance < total**2 else None
