"""The options that each cell of a column holds, where a respondent could tick several."""

import json
import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise

_OUTSIDE_BRACKETS = r"(?![^()]*\))"
_BETWEEN = re.compile(rf"[;|\n；]{_OUTSIDE_BRACKETS}")
_COMMA = re.compile(rf"(?:,(?!\d{{3}}\b)|(?<!\d),|[，、]){_OUTSIDE_BRACKETS}")
_ASKS_FOR_SEVERAL = re.compile(
    r"\b(?:that apply|(?:tick|select|choose|check|pick) (?:all|any|up to|as many)|mehrfach\w*"
    r"|plusieurs (?:réponses|choix)|respuesta múltiple)\b|多选",
    re.IGNORECASE,
)


def options(cells: Sequence[str], question: str) -> list[list[str]]:
    """A semicolon, bar or line break always divides. A comma may be an option's own, as in "Yes, often"."""
    divided = [_divided(cell) for cell in cells]
    if any(len(each) > 1 for each in divided):
        return divided
    parts = _rejoined([_parts(_COMMA, cell) for cell in cells])
    if _ASKS_FOR_SEVERAL.search(question) or _are_combined(parts):
        return [[", ".join(option) for option in each] for each in parts]
    return divided


def _divided(cell: str) -> list[str]:
    if cell.startswith("["):
        with suppress(ValueError, RecursionError):
            return [str(each) for each in json.loads(cell)]
    return _parts(_BETWEEN, cell)


def _parts(separator: re.Pattern[str], cell: str) -> list[str]:
    return [part.strip() for part in separator.split(cell) if part.strip()]


def _rejoined(cells: Sequence[Sequence[str]]) -> list[list[tuple[str, ...]]]:
    """Two parts that never come but side by side are one option, such as "Walk, run or jog"."""
    after, before = defaultdict(set), defaultdict(set)
    for parts in cells:
        for first, second in pairwise(["", *parts, ""]):
            after[first].add(second)
            before[second].add(first)
    rejoined = []
    for parts in cells:
        own: list[tuple[str, ...]] = []
        for last, part in pairwise(["", *parts]):
            is_rest = last and len(after[last]) == len(before[part]) == 1
            own.append((*own.pop(), part) if is_rest else (part,))
        rejoined.append(own)
    return rejoined


def _are_combined(cells: Sequence[Sequence[tuple[str, ...]]]) -> bool:
    """Whether most cells of several parts hold only parts that also come alone, or in other company."""
    companies = defaultdict(set)
    for parts in cells:
        for part in parts:
            companies[part].add(frozenset(parts))
    combined = [all(len(companies[part]) > 1 for part in parts) for parts in cells if len(parts) > 1]
    return 2 * sum(combined) > len(combined)
