"""The edits that a person can make to one discussion's subjects and points.

Only a code that is new, or has new examples, is matched by a model. The others keep their matches and checks.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from transformers_pt.analysis.decisions import NO, YES, Decision
from transformers_pt.analysis.findings import Match
from transformers_pt.analysis.review.changes import Change
from transformers_pt.analysis.review.edits import Edit, as_given, edited
from transformers_pt.analysis.review.state import State
from transformers_pt.core.codes import POINT, SUBJECT, Code, point_id
from transformers_pt.core.digests import digest
from transformers_pt.core.errors import FramesError
from transformers_pt.core.sheet import folded
from transformers_pt.text.contact_details import masked
from transformers_pt.text.printable import one_line
from transformers_pt.text.words import has_words, identifier

EDITABLE = (SUBJECT, POINT)

_LONGEST_NAME = 300  # characters


class Editor:
    def __init__(self, state: State, discussion: str) -> None:
        self._state, self._discussion = state, discussion
        self._findings, self._labelled = state.of(discussion), state.labelled(discussion)

    def rename(self, key: str, name: str) -> Change:
        code = self._code(key)
        name = self._free(name, code.kind, code)
        renamed = [replace(_worded(each), label=name) for each in self._parts(code)]
        return Change(f"Rename {quoted(code)} to “{name}”", edit=self._edit(renamed))

    def define(self, key: str, **fields: Any) -> Change:
        """Give it any of `examples`, `must_have`, `must_not_have`, `strictness` and `side`.

        New examples or words change what it means, so it has to be checked anew. What was picked still holds.
        """
        code = self._code(key)
        for word in (*fields.get("must_have", ()), *fields.get("must_not_have", ())):
            if not has_words(word):
                raise FramesError(f"{word!r} has no word in it.")
        codes = [replace(each, **fields) for each in self._parts(code)]
        edit = self._matched(self._edit(codes), codes) if "examples" in fields else self._edit(codes)
        said = self._labelled.decided
        picked = {
            name: has
            for name, has in self._labelled.answers(code).items()
            if (made := said[name].get(code.key)) and made.meaning and not made.is_drawn
        }
        what = f"Change the {', '.join(_FIELDS[each] for each in fields)} of {quoted(code)}"
        return Change(
            what,
            list(self._decided(edit, code, {} if set(fields) <= {"strictness", "side"} else picked)),
            edit,
        )

    def move(self, key: str, subject: str) -> Change:
        point, under = self._code(key, POINT), self._code(subject, SUBJECT)
        return Change(
            f"Move {quoted(point)} under {quoted(under)}",
            edit=self._edit([replace(x, subject=under.id) for x in self._parts(point)]),
        )

    def delete(self, key: str) -> Change:
        code = self._code(key)
        return Change(f"Delete {quoted(code)}", edit=self._edit([], self._parts(code)))

    def add(self, kind: str, name: str, examples: Sequence[str] = ()) -> Change:
        """`examples` are the ids of comments that have it."""
        code = self._new(kind, name, examples)
        edit = self._matched(self._edit([code]), [code])
        return Change(
            f"Add {quoted(code)}", list(self._decided(edit, code, dict.fromkeys(examples, True))), edit
        )

    def split(self, key: str, name: str, examples: Sequence[str] = ()) -> Change:
        """The sentences that match the new code leave the old one.

        What is left means less than it did, so it gets a new id: only a "no" still holds for it.
        """
        old = self._code(key)
        new = self._new(old.kind, name, examples, side=old.side, subject=old.subject)
        parts = self._parts(old)
        rest = [replace(each, id=f"{each.id[:40]}_{digest(new.key)[:4]}") for each in parts]
        edit = self._matched(self._edit([*rest, *self._following(old, rest[0]), new], parts), [new])
        edit = self._inherited(edit, dict(zip(rest, parts, strict=True)), edit.matches[new.key])
        lacking = [*examples, *(name for name, has in self._labelled.answers(old).items() if not has)]
        decisions = (
            *self._decided(edit, new, dict.fromkeys(examples, True)),
            *self._decided(edit, rest[0], dict.fromkeys(lacking, False)),
        )
        return Change(f"Split {quoted(new)} from {quoted(old)}", decisions, edit)

    def merge(self, key: str, into: str) -> Change:
        """A comment has the merged code if it has either, so the checks of both still hold."""
        code = self._code(key)
        kept = self._code(into, code.kind)
        if kept == code:
            raise FramesError("Choose another theme to merge it with.")
        edit = self._joined(code, kept) if code.kind == POINT else self._named_alike(code, kept)
        (after,) = edited(self._state.analysis, edit).only([self._discussion]).labelled()
        head = after.code(kept.key) or kept
        decisions = [
            Decision(
                self._labelled.keys[name],
                head.key,
                value,
                head.label,
                source,
                "",
                after.meanings[head.key],
                drawn,
            )
            for name, value, source, drawn in self._either(code, kept)
        ]
        decisions.sort(key=lambda each: not each.is_drawn)  # or a late pick would pass for an early one
        return Change(f"Merge {quoted(code)} into {quoted(kept)}", decisions, edit)

    def _inherited(self, edit: Edit, heirs: Mapping[Code, Code], taken: Sequence[Match]) -> Edit:
        """Each heir gets what was found for its code, without the `taken` sentences."""
        gone, found = {(each.comment, each.span) for each in taken}, self._findings
        matches, entries = (
            {
                heir.key: tuple(x for x in own.get(code.key, ()) if (x.comment, x.span) not in gone)
                for heir, code in heirs.items()
            }
            for own in (found.matches, found.entries)
        )
        vectors = {heir.key: found.vectors.codes.get(code.key, "") for heir, code in heirs.items()}
        return replace(
            edit,
            matches=edit.matches | matches,
            entries=edit.entries | entries,
            vectors=edit.vectors | vectors,
        )

    def _either(self, one: Code, other: Code) -> Iterator[tuple[str, str, str, bool]]:
        """Where it is known: whether a comment has either, who said so, and whether it was drawn."""
        answers = self._labelled.answers(one), self._labelled.answers(other)
        for name in dict.fromkeys((*answers[0], *answers[1])):
            said = [own.get(name) for own in answers]
            made = [self._labelled.decided[name].get(each.key) for each in (one, other)]
            if True in said or None not in said:
                source = next((each.source for each in made if each), "")
                yield name, YES if True in said else NO, source, all(each and each.is_drawn for each in made)

    def _joined(self, code: Code, kept: Code) -> Edit:
        """A point has several wordings. Each brings the comments that it has now."""
        one, other = (_worded(self._parts(each)[0]) for each in (kept, code))
        joined = replace(
            one,
            variants=tuple(dict.fromkeys(one.variants + other.variants)),
            examples=tuple(dict.fromkeys(one.examples + other.examples)),
            must_have=one.must_have + other.must_have if one.must_have and other.must_have else (),
            must_not_have=tuple(each for each in one.must_not_have if each in other.must_not_have),
            strictness=0.0,
            side=one.side if other.side in ("", one.side) else "",
            is_found=one.is_found and other.is_found,
        )
        shown = self._labelled.findings
        matches, entries = (
            {kept.key: _best_first([*found.get(kept.key, ()), *found.get(code.key, ())])}
            for found in (shown.matches, shown.entries)
        )
        return replace(self._edit([joined], [code]), matches=matches, entries=entries)

    def _named_alike(self, code: Code, kept: Code) -> Edit:
        """Subjects of one name are one code."""
        renamed = [replace(each, label=kept.label) for each in self._parts(code)]
        return self._edit([*renamed, *self._following(code, kept)])

    def _following(self, subject: Code, heir: Code) -> list[Code]:
        """The points that were put under a subject, under its heir."""
        ids = {each.id for each in self._parts(subject) if each.kind == SUBJECT}
        return [replace(each, subject=heir.id) for each in self._findings.codes if each.subject in ids]

    def _code(self, key: str, *kinds: str) -> Code:
        code = self._labelled.code(key)
        if code is None or code.kind not in (kinds or EDITABLE):
            raise FramesError("That theme is no longer there, or is of another kind. Reload the page.")
        return code

    def _parts(self, code: Code) -> list[Code]:
        return [
            each for each in self._findings.codes if (self._labelled.code(each.key) or each).key == code.key
        ] or [code]

    def _free(self, name: str, kind: str, owner: Code | None = None) -> str:
        if not has_words(name := one_line(name)) or len(name) > _LONGEST_NAME:
            raise FramesError(f"A name needs a word in it, and at most {_LONGEST_NAME} characters.")
        others = self._labelled.points if kind == POINT else self._labelled.findings.of_kind(kind)
        if any(folded(each.label) == folded(name) for each in others if each != owner):
            raise FramesError(
                f"There is a {kind} named “{name}” already. Choose another name, or merge the two."
            )
        return name

    def _new(self, kind: str, name: str, examples: Sequence[str], **fields: Any) -> Code:
        if kind not in EDITABLE or (kind == POINT and not self._labelled.map):
            raise FramesError("Points can be added once the models have found theirs.")
        name, comments = self._free(name, kind), [self._labelled.comments[each] for each in examples]
        own_id = point_id(name) if kind == POINT else identifier(name) or digest(name)[:8]
        while self._labelled.code(f"{kind}:{own_id}"):  # the former name of one that was renamed
            own_id += "_"
        texts = tuple(masked(one_line(each.text)) for each in comments if not each.confidential)
        fields = fields if kind == POINT else {"words": (name,)}
        return Code(own_id, name, "", (name,), kind=kind, examples=texts, **fields)

    def _edit(self, codes: Sequence[Code], removed: Sequence[Code] = ()) -> Edit:
        """A point that only a sheet has named joins the codebook too, or the first edit would drop it."""
        known = {each.key for each in (*self._findings.codes, *codes, *removed)}
        has_points = any(each.kind == POINT for each in (*codes, *removed))
        named = [each for each in self._labelled.points if each.key not in known and has_points]
        keys = tuple(each.key for each in removed)
        return Edit(self._discussion, self._state.basis(self._discussion), (*named, *codes), keys)

    def _matched(self, edit: Edit, codes: Sequence[Code]) -> Edit:
        from transformers_pt.analysis.finding import again  # only this needs the models

        analysis = edited(self._state.analysis, edit)
        found = again.find(self._findings, analysis.options, [as_given(each) for each in codes])
        keys = [each.key for each in codes]
        return replace(
            edit,
            codes=tuple(as_given(each) if each.key in keys else each for each in edit.codes),
            matches={key: found.matches.get(key, ()) for key in keys},
            entries={key: found.entries.get(key, ()) for key in keys},
            vectors={key: found.vectors.codes[key] for key in keys if self._findings.vectors.width},
        )

    def _decided(self, edit: Edit, code: Code, answers: dict[str, bool]) -> Iterator[Decision]:
        if answers:
            (after,) = edited(self._state.analysis, edit).only([self._discussion]).labelled()
            for name, has in answers.items():
                yield Decision(
                    after.keys[name],
                    code.key,
                    YES if has else NO,
                    code.label,
                    "",
                    "",
                    after.meanings[code.key],
                )


_FIELDS = {
    "examples": "examples",
    "must_have": "required words",
    "must_not_have": "excluded words",
    "strictness": "strictness",
    "side": "side",
}


def quoted(code: Code) -> str:
    return f"“{code.label}”" if len(code.label) <= 60 else f"“{code.label[:60]}…”"


def _worded(code: Code) -> Code:
    """A found point's headline becomes its wording, so that its name is free to change."""
    return code if code.variants else replace(code, variants=(code.label,), is_found=code.kind == POINT)


def _best_first(matches: Sequence[Match]) -> tuple[Match, ...]:
    best: dict[object, Match] = {}
    for each in sorted(matches, key=lambda each: -each.probability):
        best.setdefault((each.comment, each.span), each)
    return tuple(best.values())
