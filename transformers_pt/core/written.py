"""The column of the sheet of labels that records what was written in each row."""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from transformers_pt.core.codes import point_id
from transformers_pt.core.digests import digest
from transformers_pt.core.discussion import Comment
from transformers_pt.core.labels import Label

_VERSION = 2


class Written(NamedTuple):
    status: str
    stance: str
    #: Ids.
    frames: tuple[str, ...]
    #: Ids, by the `point_id` of the wording that each was shown under.
    points: dict[str, str]
    stamp: str = ""

    @classmethod
    def of(cls, label: Label, points: Mapping[int, tuple[str, str]]) -> "Written":
        """`points` has each cluster's wording and id."""
        own = {point_id(wording): own_id for wording, own_id in map(points.__getitem__, label.points)}
        return cls(label.status, label.stance or "", label.frames, own, label.stamp)


def cell(label: Label, points: Mapping[int, tuple[str, str]]) -> str:
    """The version, the comment's marks, its labels and, if those were corrected, the models' own."""
    labels = [Written.of(each, points) for each in (label, label.found) if each]
    return json.dumps([_VERSION, *_marks(label.comment), *labels], separators=(",", ":"))


def parsed(text: str, comment: Comment) -> tuple[Written | None, Written | None]:
    """Both are None for a cell that is empty, damaged or copied from another row."""
    with suppress(ValueError, TypeError, RecursionError):
        version, of_id, of_text, *labels = json.loads(text)
        shown, *found = (
            Written(str(a), str(b), tuple(map(str, c)), dict(d), str(e)) for a, b, c, d, e in labels
        )
        if version == _VERSION and {of_id, of_text} & set(_marks(comment)):
            return shown, next(iter(found), None)
    return None, None


def _marks(comment: Comment) -> list[str]:
    """Either may change in a later export."""
    return [digest(each)[:6] for each in (comment.id, comment.text)]
