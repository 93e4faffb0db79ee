"""One discussion's subjects and points as they are now, and the pieces that every edit is made of."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from transformers_pt.analysis.decisions import NO, YES, Decision
from transformers_pt.analysis.review.edits import Edit, as_given, edited
from transformers_pt.analysis.review.state import State
from transformers_pt.analysis.views.labels import Labelled
from transformers_pt.core.codes import POINT, SUBJECT, Code, point_id
from transformers_pt.core.digests import digest
from transformers_pt.core.errors import FramesError
from transformers_pt.core.sheet import folded
from transformers_pt.text.contact_details import masked
from transformers_pt.text.printable import one_line
from transformers_pt.text.words import has_words, identifier

EDITABLE = (SUBJECT, POINT)

_LONGEST_NAME = 300  # characters


class Codebook:
    def __init__(self, state: State, discussion: str) -> None:
        self._state, self._discussion = state, discussion
        self.findings, self.labelled = state.of(discussion), state.labelled(discussion)

    def code(self, key: str, *kinds: str) -> Code:
        """The key of one that was merged away does not stand for the merged code."""
        code = self.labelled.code(key)
        if code is None or code.key != key or code.kind not in (kinds or EDITABLE):
            raise FramesError("That theme is no longer there, or is of another kind. Reload the page.")
        return code

    def parts(self, code: Code) -> list[Code]:
        """As they are stored. A subject has several once others are merged into it."""
        heads = ((each, self.labelled.code(each.key) or each) for each in self.findings.codes)
        return [each for each, head in heads if head.key == code.key] or [code]

    def moved(self, subject: Code, heir: Code) -> list[Code]:
        """The points that were put under a subject, now under its heir."""
        ids = {each.id for each in self.parts(subject) if each.kind == SUBJECT}
        return [replace(each, subject=heir.id) for each in self.findings.codes if each.subject in ids]

    def free_name(self, name: str, kind: str, owner: Code | None = None) -> str:
        if not has_words(name := one_line(name)) or len(name) > _LONGEST_NAME:
            raise FramesError(f"A name needs a word in it, and at most {_LONGEST_NAME} characters.")
        others = self.labelled.points if kind == POINT else self.labelled.findings.of_kind(kind)
        if any(folded(each.label) == folded(name) for each in others if each != owner):
            raise FramesError(f"A {kind} is named “{name}” already. Choose another name, or merge the two.")
        return name

    def new(self, kind: str, name: str, examples: Sequence[str], **of_point: Any) -> Code:
        """`examples` are the ids of comments that have it."""
        if kind not in EDITABLE or (kind == POINT and not self.labelled.map):
            raise FramesError("Points can be added once the models have found theirs.")
        name, comments = self.free_name(name, kind), [self.labelled.comments[each] for each in examples]
        own_id = point_id(name) if kind == POINT else identifier(name) or digest(name)[:8]
        while self.labelled.code(f"{kind}:{own_id}"):  # the former name of one that was renamed
            own_id += "_"
        texts = tuple(masked(one_line(each.text)) for each in comments if not each.confidential)
        fields = of_point if kind == POINT else {"words": (name,)}
        return Code(own_id, name, "", (name,), kind=kind, examples=texts, **fields)

    def edit(self, codes: Sequence[Code], removed: Sequence[Code] = ()) -> Edit:
        """A point that only a sheet has named joins the codebook too, or the first edit would drop it."""
        known = {each.key for each in (*self.findings.codes, *codes, *removed)}
        has_points = any(each.kind == POINT for each in (*codes, *removed))
        named = [each for each in self.labelled.points if each.key not in known and has_points]
        keys = tuple(each.key for each in removed)
        return Edit(self._discussion, self._state.basis(self._discussion), (*named, *codes), keys)

    def matched(self, edit: Edit, codes: Sequence[Code]) -> Edit:
        """With what a model finds for those of its codes."""
        from transformers_pt.analysis.finding import again  # only this needs the models

        options = edited(self._state.analysis, edit).options
        llm = self._state.llm if self.findings.llm else None
        found = again.find(self.findings, options, [as_given(each) for each in codes], llm)
        keys = [each.key for each in codes]
        return replace(
            edit,
            codes=tuple(as_given(each) if each.key in keys else each for each in edit.codes),
            matches={key: found.matches.get(key, ()) for key in keys},
            entries={key: found.entries.get(key, ()) for key in keys},
            vectors={key: found.vectors.codes[key] for key in keys if self.findings.vectors.width},
            unanswered=found.unanswered,
        )

    def after(self, edit: Edit) -> Labelled:
        return edited(self._state.analysis, edit).only([self._discussion]).labelled()[0]


def answered(labelled: Labelled, code: Code, answers: Mapping[str, bool]) -> list[Decision]:
    """`answers` are by comment id. The change that holds the decisions gives them their source and time."""
    head = labelled.code(code.key) or code
    meaning = labelled.meanings[head.key]
    return [
        Decision(labelled.keys[name], head.key, YES if has else NO, head.label, "", "", meaning)
        for name, has in answers.items()
    ]


def worded(code: Code) -> Code:
    """A found point's headline becomes its wording, so that its name is free to change."""
    return code if code.variants else replace(code, variants=(code.label,), is_found=code.kind == POINT)


def quoted(code: Code) -> str:
    return f"“{code.label}”" if len(code.label) <= 60 else f"“{code.label[:60]}…”"
