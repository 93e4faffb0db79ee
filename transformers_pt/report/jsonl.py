"""JSON Lines: one object a discussion, with each text that may be published exactly as it was read."""

import json
import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from transformers_pt.core.argument_map import ArgumentMap, Point
from transformers_pt.core.codes import SUBJECT
from transformers_pt.core.discussion import Comment
from transformers_pt.core.estimates import UNMEASURED, Estimate
from transformers_pt.core.frames import Frame
from transformers_pt.core.labels import Label, Tally
from transformers_pt.core.shares import Share
from transformers_pt.core.subjects import Found
from transformers_pt.core.summary import Argument, Result, Summary
from transformers_pt.report import comparison, headline, ranges, wording

# JSON allows these raw, but they end a line for some readers, steer a terminal or have no UTF-8 form.
_AWKWARD = re.compile("[\x7f-\x9f\u2028\u2029\ud800-\udfff]")


def render(results: Sequence[Result]) -> str:
    lines = "".join(json.dumps(record(result), ensure_ascii=False) + "\n" for result in results)
    return _AWKWARD.sub(lambda character: f"\\u{ord(character[0]):04x}", lines)


def record(result: Result) -> dict[str, Any]:
    """A summary or a map as JSON values. Offsets in a comment's text are counted in code points."""
    discussion = result.discussion
    return {
        "id": discussion.id,
        "title": discussion.title,
        "url": discussion.url,
        "comments": {
            "read": result.read,
            "kept": result.kept,
            "dropped": dict(result.dropped),
            "left_out": discussion.left_out,
        },
        **({"part": discussion.part} if discussion.part else {}),
        **({"headline": headline.record(result.headline)} if result.headline else {}),
        "total": _exact(result.total, result),
        "framed": _counts(result.framed, result, result.figures.any_of("frame")),
        "with_subject": _counts(result.with_subject, result, result.figures.any_of("subject")),
        "ranges": ranges.basis(result),
        "corrected": result.corrected,
        "subjects": [_subject(each, result) for each in result.subjects],
        **(_summary(result) if isinstance(result, Summary) else _map(result)),
        "votes": {key: list(map(_comment, comments)) for key, comments in wording.voted(result).items()},
        **({"by": _comparison(result)} if result.by else {}),
        "labels": [_label(label) for label in result.labels],
        "language": result.language.code,
        "language_known": result.language.is_known,
        "models": dict(result.models),
        "warnings": list(result.warnings),
        **({"note": result.note} if result.note else {}),
    }


def _counts(tally: Tally, result: Result, estimate: Estimate) -> dict[str, float | None]:
    return {**tally._asdict(), "people": tally.people if result.total.people else None, **estimate.figures()}


def _exact(tally: Tally, result: Result) -> dict[str, float | None]:
    return _counts(tally, result, Estimate.exact(tally.comments, result.kept))


def _groups(members: Iterable[Label]) -> dict[str, int]:
    return dict(sorted(Counter(group for label in members for group in label.groups).items()))


def _frame(frame: Frame, result: Result) -> dict[str, Any]:
    return {
        "frame": frame.id,
        "label": frame.label,
        **({"subject": True} if frame.is_subject else {}),
        **({"words": list(frame.words)} if frame.kind == SUBJECT else {}),
        **_size(result, "frame", frame.id),
    }


def _subject(found: Found, result: Result) -> dict[str, Any]:
    subject = found.subject
    return {
        "subject": subject.id,
        "label": subject.label,
        "words": list(subject.words),
        **_size(result, "subject", subject.id),
        "members": [
            {"comment": name, "highlight": span and list(span)} for name, span in found.members.items()
        ],
    }


def _size(result: Result, kind: str, key: str) -> dict[str, Any]:
    members = result.figures.members[kind, key]
    return {
        **_counts(Tally.of(members), result, result.figures.of(kind, key)),
        "share": round(wording.share(len(members), result), 4),
        "groups": _groups(members),
    }


def _comparison(result: Result) -> dict[str, Any]:
    groups = result.figures.groups
    return {
        "column": result.by,
        "groups": [{"group": x.name, **_exact(x.tally, result), "small": x.is_small} for x in groups],
        "shares": [
            {"cluster" if item.kind == "point" else item.kind: item.key, **_in_group(each, result)}
            for items in comparison.blocks(result).values()
            for item in items
            for each in item.shares
        ],
    }


def _in_group(share: Share, result: Result) -> dict[str, Any]:
    uncopied, difference = share.without_copies or share.estimate, share.difference
    without = {"comments": uncopied.matched, **uncopied.figures(), **_share(uncopied)}
    return {
        "group": share.group.name,
        **_counts(share.tally, result, share.estimate),
        **_share(share.estimate),
        "difference": difference and [round(end, 4) for end in (difference.low, difference.high)],
        **({"without_copies": without} if result.total.copies else {}),
    }


def _share(each: Estimate) -> dict[str, Any]:
    part = round(each.matched / each.total, 4) if each.total else None
    interval = [round(end, 4) for end in each.shares[::2]] if each.total else [0.0, 1.0]
    return {"of": each.total, "share": part, "interval": None if each.basis == UNMEASURED else interval}


def _comment(comment: Comment) -> dict[str, Any]:
    known = {name: getattr(comment, name) for name in ("id", "text", "url", "author", "votes")}
    both = {"agrees": comment.agrees, "disagrees": comment.disagrees}
    return known | ({} if comment.disagrees is None else both)


def _summary(summary: Summary) -> dict[str, Any]:
    return {
        "pipeline": summary.pipeline,
        "frames": [
            {
                **_frame(section.frame, summary),
                "arguments": [_argument(argument, summary.map) for argument in section.arguments],
            }
            for section in summary.sections
        ],
        "absent": [frame.id for frame in summary.absent],
        **({"map": record(summary.map)} if summary.map else {}),
    }


def _argument(argument: Argument, map: ArgumentMap | None) -> dict[str, Any]:
    comment = argument.comment
    return {
        **_comment(comment),
        "score": float(argument.score) if math.isfinite(argument.score) else None,
        "highlight": list(argument.highlight) if argument.highlight else None,
        "parent": comment.parent,
        "counted": argument.counted,
        **({"stance": map.stance_of(comment)} if map else {}),
    }


def _label(label: Label) -> dict[str, Any]:
    return {
        "comment": label.comment.id,
        "status": label.status,
        "stance": label.stance,
        "frames": list(label.frames),
        "points": list(label.points),
        **({"group": "; ".join(label.groups), "groups": list(label.groups)} if label.groups else {}),
        **({"confidential": True} if label.comment.confidential else {}),
        **({"copy": True} if label.is_copy else {}),
        **({"unanswered": True} if label.is_unanswered else {}),
        **({"corrected": True} if label.corrected else {}),
    }


def _map(map: ArgumentMap) -> dict[str, Any]:
    def place(point: Point) -> dict[str, Any]:
        return {"stance": point.stance, "frame": point.frame.id, "cluster": point.cluster}

    def size(point: Point, is_point: bool) -> dict[str, float | None]:
        tally = map.tally(point)
        return _counts(tally, map, map.figures.of("point", point.cluster)) if is_point else _exact(tally, map)

    clusters = (*map.points, *map.unmatched)
    mapped = len({(each.comment.id, each.span) for point in clusters for each in point.sentences})
    return {
        "claim": map.claim,
        "evidence": map.evidence,
        **({} if map.invited is None else {"invites": map.invited or "neither"}),
        "mapped": _exact(map.everyone, map),
        "covered": _counts(map.covered, map, map.figures.any_of("point")),
        "stances": {
            x: _counts(own, map, map.figures.of("stance", x)) for x, own in map.split.items() if map.claim
        },
        "frames": [_frame(frame, map) for frame, _ in map.present],
        "outline": [
            {"subject": each.subject and each.subject.id, "clusters": [x.cluster for x in each.points]}
            for each in map.outline
        ],
        "sentences": {"read": map.sentences, "kept": mapped, "dropped": map.sentences - mapped},
        "arguments": [
            {
                "id": sentence.id,
                "comment": sentence.comment.id,
                "text": sentence.text,
                **place(point),
                "span": list(sentence.span),
                "url": sentence.comment.url,
            }
            for point in clusters
            for sentence in point.sentences
            if not sentence.comment.confidential
        ],
        "clusters": [
            {
                **place(point),
                "size": len(point.sentences),
                "central": next((x.id for x in point.sentences if not x.comment.confidential), None),
                "text": point.text,
                "subject": point.subject or None,
                "is_point": position < len(map.points),
                **size(point, position < len(map.points)),
                "groups": _groups(map.members(point)),
            }
            for position, point in enumerate(clusters)
            if position < len(map.points) or point.quoted
        ],
    }
