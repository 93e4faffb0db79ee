"""A code's words and strictness, applied to what the models found. Changing them needs no model."""

from dataclasses import replace

from transformers_pt.analysis.findings import Findings, Match
from transformers_pt.core.codes import Code
from transformers_pt.text.required_words import allows

_FEWEST_NEAR = 10


def refined(findings: Findings) -> Findings:
    if not (codes := [code for code in findings.codes if code.refinements]):
        return findings
    comments = {each.id: each for each in findings.discussion.comments}
    matches, entries = dict(findings.matches), dict(findings.entries)
    for code in codes:
        if code.is_subject and code.strictness < 0:
            likely = (x for x in _near_misses(findings, code) if not comments[x.comment].confidential)
            entries[code.key] = (*entries.get(code.key, ()), *likely)
        found, others = (
            [x for x in own.get(code.key, ()) if allows(code, comments[x.comment])]
            for own in (matches, entries)
        )
        matched = {each.comment for each in found}
        near = [each for each in others if each.comment not in matched]
        kept = _best(found, min(1, 1 - code.strictness)) + _best(near, max(0, -code.strictness))
        matches[code.key], entries[code.key] = tuple(kept), tuple(others)
    return replace(findings, matches=matches, entries=entries)


def _near_misses(findings: Findings, code: Code) -> list[Match]:
    """No model notes a subject's. These are the comments that are most like its matches, and as many."""
    from transformers_pt.analysis.learning.discussion import Learning  # nothing else here needs SciPy

    untaught = Learning(findings, findings, (), {}, {}, lambda _: ()).code(code)
    return untaught.nearest(max(_FEWEST_NEAR, len(findings.matches.get(code.key, ()))), members=False)


def _best(matches: list[Match], share: float) -> list[Match]:
    """Those of that share of their comments. Comments that are equally likely stay or go together."""
    chances: dict[str, float] = {}
    for each in matches:
        chances[each.comment] = max(each.probability, chances.get(each.comment, each.probability))
    best = sorted(chances.values(), reverse=True)[: round(share * len(chances))]
    return [each for each in matches if best and chances[each.comment] >= best[-1]]
