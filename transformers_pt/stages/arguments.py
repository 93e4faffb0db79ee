"""Checking a stage's arguments when they are given, and not when the first topic arrives."""

import reprlib
from collections import abc
from numbers import Integral, Real
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, Protocol, Union, get_args, get_origin

import numpy as np
import pyterrier as pt

from transformers_pt.core.errors import FramesError
from transformers_pt.core.frames import Inventory
from transformers_pt.models.bundle import Bundle, bundle
from transformers_pt.text.inventories import named_inventory

#: What passes for each type, and how a message calls it.
_TYPES: dict[Any, tuple[Any, str]] = {
    NoneType: (NoneType, "None"),
    bool: (bool | np.bool_, "True or False"),
    int: (Integral, "a whole number"),
    float: (Real, "a number"),
    str: (str, "a string"),
    Path: (Path, "a path"),
    abc.Sequence: (abc.Collection, "a list"),
    abc.Collection: (abc.Collection, "a list"),
    pt.Transformer: (pt.Transformer, "a PyTerrier transformer, such as BM25()"),
    Inventory: (Inventory, '"builtin", "sigdial23", a file or an inventory'),
}


def checked(name: str, value: Any, annotation: Any) -> Any:
    """The value as the stage keeps it, provided that it is of the type that the stage declares."""
    annotation = str | Path | Bundle | None if name == "models" else annotation
    allowed = get_args(annotation) if get_origin(annotation) in (Union, UnionType) else (annotation,)
    if isinstance(value, str | Path) and Inventory in allowed:
        return named_inventory(value)
    if isinstance(value, Path) and Path not in allowed:
        value = str(value)
    if not any(_is_a(kind, value) for kind in allowed):
        wanted = " or ".join(map(_in_words, allowed))
        raise FramesError(f"{name} must be {wanted}, not {reprlib.repr(value)}.")
    if name == "models" and value is not None:
        bundle(value)
    if name == "weights" and isinstance(value, str | Path) and not Path(value).is_file():
        raise FramesError(f"{value}: the weights cannot be read: there is no such file.")
    return value


def _is_a(kind: Any, value: Any) -> bool:
    if get_origin(kind) is Literal:
        return isinstance(value, str) and value in get_args(kind)
    kind = get_origin(kind) or kind
    if kind is Any or not isinstance(kind, type) or Protocol in kind.__bases__:
        return True
    if isinstance(value, str | bool):  # Python takes them for a sequence and a number
        return kind is type(value) or (kind is str and isinstance(value, str))
    return isinstance(value, _TYPES[kind][0] if kind in _TYPES else kind)


def _in_words(kind: Any) -> str:
    if get_origin(kind) is Literal:
        return " or ".join(map(repr, get_args(kind)))
    kind = get_origin(kind) or kind
    return _TYPES[kind][1] if kind in _TYPES else f"a {kind.__name__}"
