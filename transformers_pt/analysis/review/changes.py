"""What a person did in one go, kept in the log: so it is saved only once, and can be undone at any time.

A change is a row of the log that is about no comment. Its decisions are the rows that share its time.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from transformers_pt.analysis import store
from transformers_pt.analysis.decisions import NO_COMMENT, UNDECIDED, Decision, by_comment, now
from transformers_pt.analysis.review.edits import Edit
from transformers_pt.core.errors import FramesError

#: The source of what was done under no name.
PAGE = "the review page"

_CHANGE, _UNDO, _FINAL = "change", "undo", "final"


@dataclass(frozen=True)
class Change:
    #: In words, such as "Rename “Cars” to “Traffic”".
    what: str
    decisions: Sequence[Decision] = ()
    edit: Edit | None = None
    #: The id of the change that it takes back.
    undoes: str = ""

    def rows(self, id: str, by: str, reversal: Edit | None = None) -> list[Decision]:
        kind = _UNDO if self.undoes else _CHANGE if self.decisions or self.edit else _FINAL
        value, time = self.undoes or (store.to_json(reversal) if reversal else ""), now()
        decisions = (each._replace(source=each.source or by, time=time) for each in self.decisions)
        return [Decision(NO_COMMENT, f"{kind}:{id}", value, self.what, by, time), *decisions]


@dataclass(frozen=True)
class Made:
    """A change as the log has it."""

    row: Decision

    @property
    def id(self) -> str:
        return self.row.label.partition(":")[2]

    @cached_property
    def reversal(self) -> Edit | None:
        return store.from_json(Edit, self.row.value) if self.row.value else None


class History:
    def __init__(self, log: Sequence[Decision]) -> None:
        self._log = log
        self._made = {each.id: each for each in (Made(row) for row in log if row.comment == NO_COMMENT)}
        self._undone = {each.row.value for each in self._of_kind(_UNDO)}
        #: The changes that can still be undone, the oldest first.
        self.standing = [each for each in self._of_kind(_CHANGE) if each.id not in self._undone]

    def __contains__(self, id: str) -> bool:
        return id in self._made

    def _of_kind(self, kind: str) -> Iterator[Made]:
        return (each for each in self._made.values() if each.row.label.startswith(kind))

    def what(self, id: str) -> str:
        return self._made[id].row.name if id in self else ""

    def added(self, id: str) -> str:
        """The key of the code that the change added last."""
        reversal = self._made[id].reversal
        return reversal.removed[-1] if reversal and reversal.removed else ""

    def last(self, by: str) -> Made | None:
        return next((each for each in reversed(self.standing) if each.row.source == by), None)

    @cached_property
    def decisions(self) -> list[Decision]:
        """The log as if what was undone had never been done."""
        gone = {
            x.row.time for x in self._made.values() if x.id in self._undone or x.row.label.startswith(_UNDO)
        }
        return [each for each in self._log if each.time not in gone and each.comment != NO_COMMENT]

    def undo(self, id: str) -> Change:
        """A later decision on the same comment and label stays as it is."""
        made = next((each for each in self.standing if each.id == id), None)
        if not made:
            raise FramesError("That change has been undone already.")
        if reversal := made.reversal:
            for later in self.standing[self.standing.index(made) + 1 :]:
                if (
                    (own := later.reversal)
                    and own.discussion == reversal.discussion
                    and own.keys & reversal.keys
                ):
                    raise FramesError(f"A later change builds on it. First undo this: {later.row.name}.")
        time = made.row.time
        latest = {(each.comment, each.label): each for each in self.decisions}
        before = by_comment(each for each in self.decisions if each.time != time)
        restored = []
        for each in (each for each in latest.values() if each.time == time):
            earlier = before.get(each.comment, {}).get(each.label)
            is_alike = earlier and earlier.meaning in ("", each.meaning)
            restored.append(
                earlier if earlier and is_alike else each._replace(value=UNDECIDED, is_drawn=False)
            )
        return Change(f"Undo: {made.row.name}", restored, reversal, id)
