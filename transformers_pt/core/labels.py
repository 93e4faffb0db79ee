"""A comment's one set of labels, and the one way in which comments and people are counted."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from transformers_pt.core.discussion import Comment

KEPT = "kept"
#: "none" takes no side, and "unclear" cannot be told.
STANCES = ("pro", "con", "none", "unclear")
OPPOSITE = {"pro": "con", "con": "pro"}
SIGNS = {"pro": 1, "con": -1}


@dataclass(frozen=True, slots=True)
class Label:
    comment: Comment = field(repr=False)
    #: `KEPT`, or why the comment was dropped.
    status: str
    #: Ids of the frames that it counts for.
    frames: tuple[str, ...] = ()
    #: One of `STANCES`; None where there is no claim, or the comment was not mapped.
    stance: str | None = None
    #: The clusters of the points that it makes.
    points: tuple[int, ...] = ()
    #: Whether it repeats another comment, as a form letter does.
    is_copy: bool = False
    #: What it has in the columns that respondents are compared by.
    groups: tuple[str, ...] = ()
    #: The models' own label, if a person has changed it.
    found: "Label | None" = field(default=None, repr=False)
    #: Changes with the decisions on the comment.
    stamp: str = field(default="", compare=False, repr=False)
    #: From `--weight-column`; 0 or more.
    weight: float = 1.0
    #: Whether a person chose it as a quote. One that is dropped or confidential never is.
    is_starred: bool = field(default=False, compare=False)
    #: A language model was asked about it and gave no answer, so a code that it lacks is no "no".
    is_unanswered: bool = field(default=False, compare=False)

    @property
    def corrected(self) -> bool:
        return self.found is not None


class Tally(NamedTuple):
    comments: int
    #: Distinct authors. A comment with no author adds none.
    people: int
    copies: int

    @classmethod
    def of(cls, labels: Iterable[Label]) -> "Tally":
        labels = list(labels)
        authors = {label.comment.person for label in labels} - {None}
        return cls(len(labels), len(authors), sum(label.is_copy for label in labels))


def dropped(statuses: Iterable[str], skipped: Mapping[str, int]) -> dict[str, int]:
    """By reason, the commonest first. `skipped` are the records that never became comments."""
    reasons = Counter(status for status in statuses if status != KEPT) + Counter(skipped)
    return dict(sorted(reasons.items(), key=lambda item: (-item[1], item[0])))


def split(labels: Iterable[Label]) -> dict[str, Tally]:
    """By stance. Each person counts once, on the side of most of their comments that take one."""
    labels = [label for label in labels if label.stance]
    by_person: dict[str, Counter[str]] = {}
    for label in labels:
        if label.stance and (person := label.comment.person):
            by_person.setdefault(person, Counter())[label.stance] += 1
    people = Counter(map(stance_of_person, by_person.values()))
    return {
        stance: Tally.of(label for label in labels if label.stance == stance)._replace(people=people[stance])
        for stance in STANCES
    }


def stance_of_person(comments: Counter[str]) -> str:
    if comments["pro"] != comments["con"]:
        return "pro" if comments["pro"] > comments["con"] else "con"
    return "none" if comments["none"] == comments.total() else "unclear"
