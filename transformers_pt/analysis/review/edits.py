"""A change to one discussion's codebook, as a value that can be applied, stored and reversed."""

from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import TypeVar

from transformers_pt.analysis.analysis import Analysis
from transformers_pt.analysis.findings import Findings, Match
from transformers_pt.analysis.options import Options
from transformers_pt.core.codes import Code
from transformers_pt.core.digests import digest

Value = TypeVar("Value")


@dataclass(frozen=True)
class Edit:
    discussion: str
    #: `basis_of` the findings that it was made for.
    basis: str
    #: Each takes the place of the code with its key, or is added.
    codes: tuple[Code, ...] = ()
    #: The keys of the codes that go.
    removed: tuple[str, ...] = ()
    #: As in `Findings`, for only those of the `codes` whose matches change.
    matches: dict[str, tuple[Match, ...]] = field(default_factory=dict)
    entries: dict[str, tuple[Match, ...]] = field(default_factory=dict)
    #: Likewise, as in `Vectors.codes`.
    vectors: dict[str, str] = field(default_factory=dict)
    #: As in `Findings`, for those codes.
    unanswered: dict[str, str] = field(default_factory=dict)

    @property
    def keys(self) -> set[str]:
        return {*self.removed, *(code.key for code in self.codes)}


def basis_of(findings: Findings) -> str:
    """Changes when the responses do, after which stored matches would be of other comments."""
    discussion = findings.discussion
    return digest((discussion.title, [(each.id, each.text) for each in discussion.comments]))[:16]


def edited(analysis: Analysis, edit: Edit) -> Analysis:
    """The edited kinds of code become the user's own, so that a later run counts them and finds no others."""
    before = analysis.only([edit.discussion]).findings[0]
    codes = {code.key: code for code in (*before.codes, *edit.codes) if code.key not in edit.removed}
    after = replace(
        before,
        codes=tuple(codes.values()),
        matches=_only(codes, dict.fromkeys(codes, ()) | before.matches | edit.matches),
        entries=_only(codes, before.entries | edit.entries),
        vectors=replace(before.vectors, codes=_only(codes, before.vectors.codes | edit.vectors)),
        unanswered=before.unanswered | edit.unanswered,
    )
    options = analysis.options
    for kind in {key.partition(":")[0] for key in edit.keys}:
        options = _with_own(options, after, kind, (each.id for each in analysis.discussions))
    after = replace(after, made_with=options.fingerprint(edit.discussion))
    findings = tuple(after if each is before else each for each in analysis.findings)
    return analysis.changed(options=options, findings=findings)


def reverse(findings: Findings, edit: Edit) -> Edit:
    """What brings those findings back, once the edit has been applied to them."""
    codes = tuple(code for code in findings.codes if code.key in edit.keys)
    replaced = [code.key for code in codes if code.key in edit.removed or code.key in edit.matches]
    matches, entries = (
        {key: own.get(key, ()) for key in replaced} for own in (findings.matches, findings.entries)
    )
    known = {code.key for code in codes}
    added = tuple(code.key for code in edit.codes if code.key not in known)
    vectors = _only(replaced, findings.vectors.codes)
    return Edit(edit.discussion, edit.basis, codes, added, matches, entries, vectors)


def as_given(code: Code) -> Code:
    """A found point is looked for again by its headline."""
    return replace(code, variants=code.variants or (code.label,), is_found=False)


def _only(keys: Container[str], by_key: Mapping[str, Value]) -> dict[str, Value]:
    return {key: value for key, value in by_key.items() if key in keys}


def _with_own(options: Options, findings: Findings, kind: str, ids: Iterable[str]) -> Options:
    """The other discussions keep what they had, even if that was a list for all."""
    named = {*ids, *(code.discussion for code in options.codes if code.kind == kind)} - {""}
    own = {name: options.of_kind(kind, name) for name in sorted(named)}
    own[findings.discussion.id] = [as_given(code) for code in findings.of_kind(kind)]
    return options.with_codes((replace(x, discussion=name) for name in own for x in own[name]), [kind])
