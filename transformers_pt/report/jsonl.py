"""JSON Lines: one object a discussion, with every text exactly as it was read."""

import json
import math
import re
from collections.abc import Sequence
from typing import Any

from transformers_pt.report import wording
from transformers_pt.summary import Argument, Summary

# JSON allows these raw, but they end a line for some readers, steer a terminal or have no UTF-8 form.
_AWKWARD = re.compile("[\x7f-\x9f\u2028\u2029\ud800-\udfff]")


def render(summaries: Sequence[Summary]) -> str:
    lines = "".join(json.dumps(record(summary), ensure_ascii=False) + "\n" for summary in summaries)
    return _AWKWARD.sub(lambda character: f"\\u{ord(character[0]):04x}", lines)


def record(summary: Summary) -> dict[str, Any]:
    """A summary as JSON values. `highlight` holds offsets in `text`, counted in code points."""
    discussion = summary.discussion
    return {
        "id": discussion.id,
        "title": discussion.title,
        "url": discussion.url,
        "pipeline": summary.pipeline,
        "comments": {
            "read": summary.read,
            "kept": summary.kept,
            "dropped": dict(summary.dropped),
            "left_out": discussion.left_out,
        },
        "frames": [
            {
                "frame": section.frame.id,
                "label": section.frame.label,
                "comments": section.comments,
                "share": round(wording.share(section, summary), 4),
                "arguments": [_argument(argument) for argument in section.arguments],
            }
            for section in summary.sections
        ],
        "absent": [frame.id for frame in summary.absent],
        "models": dict(summary.models),
        "warnings": list(summary.warnings),
    }


def _argument(argument: Argument) -> dict[str, Any]:
    comment = argument.comment
    return {
        "id": comment.id,
        "text": comment.text,
        "score": float(argument.score) if math.isfinite(argument.score) else None,
        "url": comment.url,
        "author": comment.author,
        "votes": comment.votes,
        "highlight": list(argument.highlight) if argument.highlight else None,
        "parent": comment.parent,
    }
