"""Frames or subjects with one name are one code. Each is matched by itself, so a merge loses no comment."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from transformers_pt.analysis.findings import Findings, Match
from transformers_pt.core.codes import POINT, Code
from transformers_pt.core.sheet import folded


def merged(findings: Findings) -> tuple[Findings, dict[str, Code]]:
    """With only the first code of each name; and by every code's key, the one that it now counts for."""
    named: dict[tuple[str, str], list[Code]] = {}
    for code in findings.codes:
        name = code.id if code.kind == POINT else folded(code.label) or code.id
        named.setdefault((code.kind, name), []).append(code)
    parts = {own[0]: own for own in named.values()}
    matches, entries = (
        {code.key: _joined(own, found) for code, own in parts.items()}
        for found in (findings.matches, findings.entries)
    )
    heads = {each.key: code for code, own in parts.items() for each in own}
    return replace(findings, codes=tuple(parts), matches=matches, entries=entries), heads


def _joined(parts: Sequence[Code], found: Mapping[str, tuple[Match, ...]]) -> tuple[Match, ...]:
    if len(parts) == 1:
        return found.get(parts[0].key, ())
    best: dict[str, Match] = {}
    for each in sorted((x for code in parts for x in found.get(code.key, ())), key=lambda x: -x.score):
        best.setdefault(each.comment, each)
    return tuple(best.values())
