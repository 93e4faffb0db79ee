"""What a pipeline is made of."""

import re
from collections.abc import Iterable
from typing import Any, TypeVar

import pyterrier as pt

from transformers_pt.stages.base import Stage

Kind = TypeVar("Kind")

_SIGNS = {"Sum": "+", "SetUnion": "|", "SetIntersection": "&", "Concatenate": "^"}


def stages_of(pipeline: pt.Transformer, kind: type[Kind]) -> list[Kind]:
    """The stages of that class, at any depth."""
    found = [pipeline]
    for stage in found:
        for inner in pt.inspect.subtransformers(stage).values():
            found.extend(inner if isinstance(inner, list) else [inner])
    return [stage for stage in found if isinstance(stage, kind)]


def described(value: Any) -> str:
    """Its `repr`, with both sides of operators that have none, and without memory addresses."""
    if isinstance(value, pt.Compose):
        return f"({' >> '.join(map(described, value))})"
    if type(value).__module__ == "pyterrier._ops" and (sign := _SIGNS.get(type(value).__name__)):
        return f"({described(value.left)} {sign} {described(value.right)})"
    return re.sub(r" at 0x[0-9a-f]+", "", repr(value))


def provenance(pipelines: Iterable[pt.Transformer]) -> dict[str, str]:
    """`Stage.provenance` of every stage in those pipelines. It finds or fetches their models."""
    found: dict[str, dict[str, None]] = {}
    for stage in (stage for pipeline in pipelines for stage in stages_of(pipeline, Stage)):
        for role, source in stage.provenance().items():
            found.setdefault(role, {})[source] = None
    return {role: "; ".join(sources) for role, sources in found.items()}
