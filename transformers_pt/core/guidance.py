"""What a user adds to one discussion: its respondents' groups, corrected labels and a list of points."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Correction:
    """A row of the sheet of labels. None is a label on which the sheet says nothing."""

    #: For messages, such as "labels.csv, line 3".
    place: str
    status: str | None = None
    stance: str | None = None
    frames: tuple[str, ...] | None = None
    #: Wordings or cluster numbers, as typed.
    points: tuple[str, ...] | None = None


@dataclass(frozen=True)
class Guidance:
    #: The columns that `groups` come from.
    by: str = ""
    #: By comment id, as are the corrections.
    groups: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    corrections: Mapping[str, Correction] = field(default_factory=dict)
    #: Wordings to count in place of the points that are found, each with its side if that is known.
    points: Mapping[str, str | None] | None = None
    #: The name to show for a wording. Wordings with one name are one point.
    names: Mapping[str, str] = field(default_factory=dict)
    warnings: tuple[str, ...] = ()


UNGUIDED = Guidance()
