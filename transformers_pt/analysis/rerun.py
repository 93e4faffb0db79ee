"""A new run put onto an earlier analysis, so that each decision stays with its comment and its code."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace

from transformers_pt.analysis.analysis import Analysis
from transformers_pt.analysis.findings import Findings
from transformers_pt.analysis.pairing import same_comments, same_discussions
from transformers_pt.core.codes import POINT, SUBJECT, Code
from transformers_pt.core.discussion import Discussion
from transformers_pt.core.errors import FramesError
from transformers_pt.core.sheet import folded

_SAME_CODE = 0.5  # the share of two codes' comments that both must have
_MAY_GO, _FEW = 0.1, 2  # of the stored responses, as test rows or withdrawn ones do


def check(earlier: Analysis, discussions: Sequence[Discussion], name: object) -> list[str]:
    """Refuse an input that would replace stored responses. Gives a warning if a few have gone."""
    instead = (
        f"Give all the responses, or name a new analysis and add --corrections {name} to keep the decisions."
    )
    if not (pairs := _pairs(earlier, discussions)):
        raise FramesError(f"{name}: it is the analysis of other discussions. Name another file.")
    warnings, staying = [], {x.id for x in earlier.discussions} - {x.discussion.id for x in pairs.values()}
    if taken := sorted(staying & {each.id for each in discussions}):
        raise FramesError(f"{name}: another of its discussions has the id {taken[0]!r}. {instead}")
    for new in (each for each in discussions if each.id in pairs):
        old = pairs[new.id].discussion
        gone, held = len(old.comments) - len(same_comments(old, new)), len(old.comments)
        told = f"{name}: the input lacks {gone:,} of its {held:,} comments on {old.id!r}"
        if gone > max(_FEW, _MAY_GO * held) or 0 < gone == held:
            raise FramesError(f"{told}, so it is left as it is. {instead}")
        warnings += [f"{told}. Decisions on those are kept, but do not count."] * bool(gone)
    return warnings


def onto(earlier: Analysis, later: Analysis) -> Analysis:
    """The later findings and options, with the decisions of both. Other earlier discussions stay too."""
    pairs, decided = _pairs(earlier, later.discussions), defaultdict(set)
    for decision in earlier.log:
        decided[decision.comment].add((decision.label, decision.is_drawn))
    findings = {each.discussion.id: each for each in earlier.findings}  # by stored id, to keep their order
    moved: dict[str, tuple[str, dict[str, str]]] = {}
    for at, new in enumerate(later.findings):
        old = pairs.get(new.discussion.id)
        heir, codes = _heir(old, new, decided, later) if old and old is not new else (new, {})
        findings[old.discussion.id if old else f"\0{at}"] = heir
        moved |= {new.key(c): (heir.key(c), codes) for c in new.discussion.comments if later.log}
    decisions = dict.fromkeys(earlier.log)
    for each in later.log:
        key, codes = moved.get(each.comment, (each.comment, {}))
        decisions[each._replace(comment=key, label=codes.get(each.label, each.label))] = None
    return later.changed(findings=tuple(findings.values()), log=tuple(decisions))


def with_decisions_of(other: Analysis, analysis: Analysis, name: object) -> Analysis:
    """It keeps its own discussions, under their own ids."""
    if not (pairs := _pairs(other, analysis.discussions)):
        raise FramesError(
            f"{name}: it is the analysis of other discussions, so none of its decisions applies."
        )
    ids = [each.discussion.id for each in analysis.findings]
    return onto(other.only([each.discussion.id for each in pairs.values()]), analysis).only(ids)


def _pairs(earlier: Analysis, discussions: Sequence[Discussion]) -> dict[str, Findings]:
    by_id = {each.discussion.id: each for each in earlier.findings}
    return {new: by_id[old] for new, old in same_discussions(earlier.discussions, discussions).items()}


def _heir(
    old: Findings, new: Findings, decided: Mapping[str, Collection[tuple[str, bool]]], later: Analysis
) -> tuple[Findings, dict[str, str]]:
    """`new` under the old keys of comments and codes; and the codes' keys that this changes."""
    same = same_comments(old.discussion, new.discussion)
    keys = {name: old.key(each) for name, each in same.items()}
    fresh, taken = replace(new, keys={}), set(keys.values())
    for each in new.discussion.comments:
        while each.id not in same and keys.get(each.id, fresh.key(each)) in taken:
            keys[each.id] = keys.get(each.id, fresh.key(each)) + "+"
    keys = {c.id: keys[c.id] for c in new.discussion.comments if keys.get(c.id, fresh.key(c)) != fresh.key(c)}
    ids = {each.id: name for name, each in same.items()}
    # Subjects that the user gave keep the ids that they were given.
    kinds = [POINT] if later.options.of_kind(SUBJECT, new.discussion.id) else [POINT, SUBJECT]
    before = {
        code: tuple(x._replace(comment=ids[x.comment]) for x in old.matches[code.key] if x.comment in ids)
        for code in old.of_kind(*kinds)
    }
    renamed = _successors(before, new, set(same))
    codes = {code.key: renamed.get(code, code) for code in new.codes}
    matches = {codes[key].key: own for key, own in new.matches.items()}
    worked_on = {each for comment in same.values() for each in decided.get(old.key(comment), ())}
    for code in (x for x in before if not later.options.of_kind(x.kind, new.discussion.id)):
        is_checked = (code.key, True) in worked_on
        if is_checked and code.key in matches:  # it keeps the words that it was checked under
            codes = {key: code if each.key == code.key else each for key, each in codes.items()}
        # A found code that people have worked on outlives a run that does not find it again.
        is_worked_on = is_checked or (code.kind == POINT and (code.key, False) in worked_on)
        if is_worked_on and code.key not in matches and (new.map or code.kind != POINT):
            codes[f"earlier {code.key}"], matches[code.key] = code, before[code]
    entries = {codes[key].key: own for key, own in new.entries.items()}
    vectors = replace(new.vectors, codes={codes[key].key: own for key, own in new.vectors.codes.items()})
    heir = replace(
        new, keys=keys, codes=tuple(codes.values()), matches=matches, entries=entries, vectors=vectors
    )
    return heir, {code.key: each.key for code, each in renamed.items()}


def _successors(before: Mapping[Code, Iterable], new: Findings, shared: set[str]) -> dict[Code, Code]:
    """New codes under the ids of those that they continue: by a shared wording, or by their comments."""
    old_keys, new_keys = {code.key for code in before}, {code.key for code in new.codes}
    members = {code: {x.comment for x in own} for code, own in before.items() if code.key not in new_keys}
    bids = []
    for code in (each for each in new.of_kind(SUBJECT, POINT) if each.key not in old_keys):
        own = {each.comment for each in new.matches[code.key]} & shared
        for earlier, theirs in members.items():
            overlap = len(own & theirs) / max(1, len(own | theirs))
            is_named = bool(_wordings(code) & _wordings(earlier))
            if earlier.kind == code.kind and (is_named or overlap >= _SAME_CODE):
                bids.append((is_named, overlap, code, earlier))
    renamed: dict[Code, Code] = {}
    for *_, code, earlier in sorted(bids, key=lambda bid: bid[:2], reverse=True):
        if code not in renamed and members.pop(earlier, None) is not None:
            renamed[code] = replace(code, id=earlier.id)
    return renamed


def _wordings(code: Code) -> set[str]:
    return set(map(folded, (code.label, *code.variants) if code.kind == POINT else [code.label]))
