"""The random check: which comments come next, and the decisions that the answers make.

The random order is that of the comments' keys, which are hashes. So it is the same in every run, nobody can
draw again for a sample that they like better, and late responses fall among the others by chance.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from transformers_pt.analysis.decisions import NO, STANCE, YES, Decision, now
from transformers_pt.analysis.views.labels import Labelled
from transformers_pt.core.argument_map import UNQUOTED
from transformers_pt.core.codes import ABOUT, FRAME, POINT, SUBJECT, Code
from transformers_pt.core.counts import Counts
from transformers_pt.core.digests import digest
from transformers_pt.core.discussion import Comment
from transformers_pt.core.errors import FramesError

#: The column of a table of checks that holds each kind of answer.
COLUMNS = {STANCE: "stance", POINT: "points", FRAME: "frames", SUBJECT: "subjects"}

#: Of the sheet of checks. Its column `as written` holds this, the comment's key, and the `marks`.
SHEET_VERSION = 1

_MOST_SKIPPED = 2  # comments for each that is answered; rows that are further apart were picked
_SLACK = 5  # comments that may be skipped in a row, once the checks have begun


class Check(NamedTuple):
    """All that one reader says of one comment."""

    comment: str
    stance: str | None
    #: Whether it has each of the codes that the reader answered for.
    codes: Mapping[Code, bool]
    source: str


def kind_of(code: Code) -> str:
    return SUBJECT if code.is_subject else code.kind


def name_of(code: Code, labelled: Labelled) -> str:
    """As a table of counts has it, which may be passed on."""
    is_secret = code.kind == POINT and code.label in labelled.secrets
    return UNQUOTED.format(labelled.points.index(code)) if is_secret else code.label


def asked(labelled: Labelled) -> dict[str, list[Code]]:
    """The codes that a checker is shown, by kind. Stance has none, and is here if it is not known already."""
    kinds: dict[str, list[Code]] = {STANCE: []} if labelled.claim and not labelled.has_stated_sides else {}
    for code in (*labelled.points, *labelled.frames, *labelled.subjects):
        kinds.setdefault(kind_of(code), []).append(code)
    return kinds


def marks(labelled: Labelled) -> dict[str, list[str]]:
    """By kind, a mark of what each code means. A sheet's numbers are places in these lists, from 1."""
    labels = {kind: [code.key for code in own] or [kind] for kind, own in asked(labelled).items()}
    return {kind: [digest((x, labelled.meanings[x]))[:5] for x in own] for kind, own in labels.items()}


def pending(labelled: Labelled) -> list[str]:
    """The ids of the comments that lack an answer, in the random order.

    Once the checks have begun, only the kinds that are being checked need one.
    """
    begun = _begun(labelled)
    answered: list[Collection[str]] = [labelled.answers(code) for own in begun.values() for code in own]
    answered += [labelled.decided_stances] * (STANCE in begun)
    return [name for name in labelled.order if not all(name in each for each in answered)]


def _begun(labelled: Labelled) -> dict[str, list[Code]]:
    kinds, checked = asked(labelled), {kind.replace(ABOUT, SUBJECT) for kind in labelled.checked_kinds}
    return {kind: own for kind, own in kinds.items() if kind in checked} or kinds


def upcoming(every: Sequence[Labelled], n: int) -> list[tuple[Labelled, Comment]]:
    """The next of all those discussions together."""
    found = [(each, each.comments[name]) for each in every for name in pending(each)[:n]]
    return sorted(found, key=lambda pair: pair[0].keys[pair[1].id])[:n]


def most_telling(every: Sequence[Labelled], n: int) -> list[tuple[Labelled, Comment]]:
    """Those of all the discussions whose answers would teach most."""
    found = [
        (worth, each, each.comments[name])
        for each in every
        for name, worth in each.learning.most_telling(_begun(each), pending(each), n).items()
    ]
    return [(each, comment) for _, each, comment in sorted(found, key=lambda x: -x[0])[:n]]


def check_margin(margin: float) -> None:
    if not 0.5 <= margin < 50:
        raise FramesError(f"The margin is in percentage points, such as 5 for ±5%. It cannot be {margin}.")


def needed(labelled: Labelled, counts: Counts, margin: float) -> int:
    check_margin(margin)
    return min(counts.figures.checks_needed(margin / 100), len(pending(labelled)))


def drawn(labelled: Labelled, names: Collection[str]) -> set[str]:
    """Those of the comments that continue the random sample, perhaps with gaps. The others were picked."""
    reached = max(labelled.sample_ends.values(), default=0)
    behind, waiting = set(labelled.order[:reached]), pending(labelled)
    ahead, given = [name for name in waiting if name not in behind], set(names) - behind
    places = [at for at, name in enumerate(ahead) if name in given]
    span = places[-1] + 1 if places else 0
    is_dense = span <= (1 + _MOST_SKIPPED) * len(places) + _SLACK * bool(reached)
    # Picks from a long list can be as dense, but they reach the end of the order.
    if is_dense and (span <= 0.9 * len(ahead) or len(places) >= 0.8 * span or not places):
        return set(names) & {*behind, *ahead[:span]}
    unbroken = [ahead[at] for number, at in enumerate(places) if at == number]
    return set(unbroken if 2 * len(unbroken) >= len(places) else ())


def decisions(labelled: Labelled, checks: Sequence[Check], drawn: Collection[str]) -> Iterator[Decision]:
    """`drawn` has the ids of the comments that came up in the random order."""
    time = now()
    for each in checks:
        stances = [(STANCE, each.stance, "")] if each.stance else []
        codes = [(code.key, YES if has else NO, code.label * has) for code, has in each.codes.items()]
        for label, value, name in (*stances, *codes):
            key, meaning = labelled.keys[each.comment], labelled.meanings[label]
            yield Decision(key, label, value, name, each.source, time, meaning, each.comment in drawn)
