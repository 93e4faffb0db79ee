"""Every comment, once, as the data from which a page lists those behind a count."""

import base64
import gzip
import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from transformers_pt.core import votes
from transformers_pt.core.digests import digest
from transformers_pt.core.discussion import Comment
from transformers_pt.core.labels import KEPT, Label
from transformers_pt.core.summary import Result, map_of
from transformers_pt.report import excerpts, map_wording, markup, prose, wording
from transformers_pt.report.safety import one_line, web_address
from transformers_pt.text.non_opinions import is_taken_down

#: Past either, the page holds a sample. The bytes are those of the whole page.
MOST_COMMENTS, MOST_BYTES = 20_000, 9_500_000

_COUNTED = ("dropped", "stance", "frames", "points", "subjects", "unsampled", "groups", "copy", "corrected")
_LEAST_ROOM = 1_000_000  # bytes for the data, however much the rest of the page takes
_PLAIN_UP_TO = 500_000  # bytes; more is compressed
_NOT_IN_A_SCRIPT = str.maketrans({"<": "\\u003c", "\u2028": "\\u2028", "\u2029": "\\u2029"})

#: For each frame, point or subject that a comment counts for, its rank there and the offsets of its sentence.
_Places = dict[str, dict[str, tuple[int, tuple[int, int] | None]]]


class Data(NamedTuple):
    #: JSON, or its gzip in base64.
    text: str
    #: For each result of which it holds only a sample, the size of that.
    held: list[int | None]


def is_withheld(label: Label) -> bool:
    """What its author, a moderator or the user took down is never quoted."""
    return is_taken_down(label.comment.withdrawn) or (label.corrected and label.status != KEPT)


def data(results: Sequence[Result], quoted: set[tuple[int, str]], taken: int) -> Data:
    """`quoted` are the comments that the page shows, by result and id. The page has `taken` bytes already."""
    drawn = sorted(
        ((at, label.comment.id) for at, result in enumerate(results) for label in _listed(result)),
        key=lambda each: (each not in quoted, digest(each)),
    )[: max(MOST_COMMENTS, len(quoted))]
    chosen, room = set(drawn), max(_LEAST_ROOM, MOST_BYTES - taken)
    whole = [
        _discussion(result, [label for label in result.labels if (at, label.comment.id) in chosen])
        for at, result in enumerate(results)
    ]
    while True:
        parts = [
            {**each, "comments": [c for name, c in each["comments"].items() if (at, name) in chosen]}
            for at, each in enumerate(whole)
        ]
        text = _packed(parts)
        if len(text) <= room or len(chosen) <= len(quoted):
            return Data(text, [len(x["comments"]) if len(x["comments"]) < x["read"] else None for x in parts])
        chosen = set(drawn[: max(len(quoted), int(0.95 * len(chosen) * room / len(text)))])


def _listed(result: Result) -> list[Label]:
    return [label for label in result.labels if not label.comment.confidential]


def _packed(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    if len(raw := text.encode(errors="replace")) <= _PLAIN_UP_TO:
        return text.translate(_NOT_IN_A_SCRIPT)
    return base64.b64encode(gzip.compress(raw, 6, mtime=0)).decode()


def _discussion(result: Result, labels: Sequence[Label]) -> dict[str, Any]:
    found, frames, points = map_of(result), _places(result.highlights), _point_places(result)
    subjects = _places({each.subject.id: each.members for each in result.subjects})
    return {
        "title": wording.title(result.discussion),
        "read": len(_listed(result)),
        "people": result.knows_people,
        "mapped": found is not None,
        "by": result.by,
        "groups": [each.name for each in result.figures.groups],
        "frames": [(frame.id, one_line(frame.label)) for frame, _ in result.present],
        "kind": wording.kind(result),
        "subjects": [(each.subject.id, one_line(each.subject.label)) for each in result.subjects],
        "sides": [(x, name, tally.people) for x, name, tally in map_wording.split(found)] if found else [],
        "points": [(str(x.cluster), excerpts.headline(x).text) for x in found.points] if found else [],
        "reasons": list(dict.fromkeys(label.status for label in result.labels if label.status != KEPT)),
        "comments": {label.comment.id: _comment(label, result, frames, points, subjects) for label in labels},
        "unlisted": _unlisted(
            _comment(x, result, frames, points, subjects) for x in result.labels if x.comment.confidential
        ),
    }


def _unlisted(records: Iterable[dict[str, Any]]) -> list[dict[str, Any]]:
    """What a list needs to count the comments that are not for publication. Their order tells nothing."""
    bare = [
        {
            key: dict.fromkeys(x, ()) if isinstance(x, dict) else x
            for key, x in each.items()
            if key in _COUNTED
        }
        for each in records
    ]
    return sorted(bare, key=ascii)


def _comment(
    label: Label, result: Result, frames: _Places, points: _Places, subjects: _Places
) -> dict[str, Any]:
    comment, found, withheld = label.comment, map_of(result), is_withheld(label)
    lines = [] if withheld else prose.of_comment(comment)
    shown = "".join(line.text for line in lines)

    def marks(keys: Sequence[object], places: _Places) -> dict[str, list[int]]:
        own = places.get(comment.id, {})
        return {str(key): _mark(comment, shown, *own.get(str(key), (0, None))) for key in keys}

    record = {
        "id": one_line(comment.id),
        "html": None if withheld else str(markup.drawn(lines)),
        "author": None if withheld else wording.author(comment),
        "person": comment.person is not None,
        "votes": wording.standing(comment),
        "stated": wording.stated(comment),
        "support": round(votes.support(comment), 4),
        "url": None if withheld else web_address(comment.url),
        "parent": comment.parent and one_line(comment.parent),
        "orphan": bool(comment.parent) and comment.parent not in result.label_of,
        "dropped": label.status != KEPT and label.status,
        "stance": label.stance,
        "frames": marks(label.frames, frames),
        "points": marks(label.points, points),
        "subjects": marks(list(subjects.get(comment.id, ())), subjects),
        "unsampled": (label.is_unanswered and not label.points)
        or bool(found and comment.id in found.unsampled),
        "groups": label.groups,
        "copy": label.is_copy,
        "corrected": label.corrected,
    }
    return {key: value for key, value in record.items() if value}


def _mark(comment: Comment, shown: str, rank: int, span: tuple[int, int] | None) -> list[int]:
    """The rank and, unless it is all of the comment, where the sentence is in `shown`, in UTF-16 units."""
    if span is None or span == (0, len(comment.text)):
        return [rank]
    sentence = comment.text[slice(*span)]
    marked = sentence
    if sentence not in shown:  # it has markup
        lines = prose.parse(sentence, (0, len(sentence)), comment.plain)
        marked = "".join(run.text for line in lines for run in line.runs if run.marked)
    if not marked or (start := shown.rfind(marked)) < 0:  # the last, since a quotation would come first
        return [rank]
    return [rank, *(len(shown[:end].encode("utf-16-le")) // 2 for end in (start, start + len(marked)))]


def _point_places(result: Result) -> _Places:
    found, spans = map_of(result), dict[str, dict[str, tuple[int, int]]]()
    for point in found.points if found else ():
        for each in point.sentences:
            spans.setdefault(str(point.cluster), {}).setdefault(each.comment.id, each.span)
    return _places(spans)


def _places(members: Mapping[str, Mapping[str, tuple[int, int] | None]]) -> _Places:
    places: _Places = {}
    for key, spans in members.items():
        for rank, (comment, span) in enumerate(spans.items()):
            places.setdefault(comment, {})[key] = rank, span
    return places
