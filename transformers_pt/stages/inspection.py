"""What a pipeline is made of."""

import copy
import re
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

import pyterrier as pt

from transformers_pt.core.errors import FramesError
from transformers_pt.stages.base import Stage

Kind = TypeVar("Kind")

_SIGNS = {"Sum": "+", "SetUnion": "|", "SetIntersection": "&", "Concatenate": "^"}


def parts_of(stage: pt.Transformer) -> list[pt.Transformer]:
    """The transformers that it holds. `pt.inspect` finds only those that are named as its arguments are."""
    return [part for value in vars(stage).values() for part in _held(value)]


def _held(value: Any) -> list[pt.Transformer]:
    values = value if isinstance(value, list | tuple) else [value]
    return [each for each in values if isinstance(each, pt.Transformer)]


def stages_of(pipeline: pt.Transformer, kind: type[Kind], *, skip: type | tuple[()] = ()) -> list[Kind]:
    """The stages of that class, at any depth, but not those inside a stage of the class `skip`."""
    found = [pipeline]
    for stage in found:
        parts = [] if isinstance(stage, skip) else parts_of(stage)
        found.extend(part for part in parts if not any(part is each for each in found))
    return [stage for stage in found if isinstance(stage, kind)]


def replaced(pipeline: pt.Transformer, substitutes: Mapping[int, pt.Transformer]) -> pt.Transformer:
    """The pipeline with substitutes for stages, by `id`. What holds one is copied, and the rest shared."""

    def swapped(value: Any) -> Any:
        return replaced(value, substitutes) if isinstance(value, pt.Transformer) else value

    stage = substitutes.get(id(pipeline), pipeline)
    if not any(id(each) in substitutes for each in stages_of(stage, pt.Transformer)[1:]):
        return stage
    if isinstance(stage, pt.Artifact):
        raise FramesError(
            f"A {type(stage).__name__} would give every fold the same results, but a stage inside it differs "
            "by fold. Cache only the stages before that one."
        )
    stage = copy.copy(stage)
    for name, value in vars(stage).items():
        if _held(value):
            is_one = isinstance(value, pt.Transformer)
            vars(stage)[name] = swapped(value) if is_one else type(value)(map(swapped, value))
    return stage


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
