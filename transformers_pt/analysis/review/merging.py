"""Merging two codes. A comment has the merged one if it has either, so no model runs and checks hold."""

from collections.abc import Sequence
from dataclasses import replace

from transformers_pt.analysis.decisions import Decision
from transformers_pt.analysis.findings import Match
from transformers_pt.analysis.review.changes import Change
from transformers_pt.analysis.review.codebook import Codebook, answered, quoted, worded
from transformers_pt.analysis.review.edits import Edit
from transformers_pt.analysis.views.labels import Labelled
from transformers_pt.core.codes import POINT, Code
from transformers_pt.core.errors import FramesError


def merge(book: Codebook, key: str, into: str) -> Change:
    code = book.code(key)
    if (kept := book.code(into, code.kind)) == code:
        raise FramesError("Choose another theme to merge it with.")
    edit = _points(book, code, kept) if code.kind == POINT else _subjects(book, code, kept)
    decisions = _either(book.labelled, book.after(edit), code, kept)
    return Change(f"Merge {quoted(code)} into {quoted(kept)}", decisions, edit)


def _subjects(book: Codebook, code: Code, kept: Code) -> Edit:
    """Subjects of one name are one code."""
    return book.edit(
        [*(replace(each, label=kept.label) for each in book.parts(code)), *book.moved(code, kept)]
    )


def _points(book: Codebook, code: Code, kept: Code) -> Edit:
    """A point has several wordings. Each brings the comments that it has now."""
    one, other = (worded(book.parts(each)[0]) for each in (kept, code))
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
    matches, entries = (
        {kept.key: _best_first([*found.get(kept.key, ()), *found.get(code.key, ())])}
        for found in (book.labelled.findings.matches, book.labelled.findings.entries)
    )
    return replace(book.edit([joined], [code]), matches=matches, entries=entries)


def _best_first(matches: Sequence[Match]) -> tuple[Match, ...]:
    best: dict[object, Match] = {}
    for each in sorted(matches, key=lambda each: -each.probability):
        best.setdefault((each.comment, each.span), each)
    return tuple(best.values())


def _either(before: Labelled, after: Labelled, code: Code, kept: Code) -> list[Decision]:
    """One "yes" settles a comment, and so do two "no"s. It was drawn if it was for both codes."""
    ones, others = before.answers(code), before.answers(kept)
    said = {name: (ones.get(name), others.get(name)) for name in (*ones, *others)}
    known = {name: True in own for name, own in said.items() if True in own or None not in own}
    decisions = []
    for name, decision in zip(known, answered(after, kept, known), strict=True):
        made = [before.decided[name].get(each.key) for each in (code, kept)]
        source = next((each.source for each in made if each), "")
        decisions.append(decision._replace(source=source, is_drawn=all(x and x.is_drawn for x in made)))
    return sorted(decisions, key=lambda each: not each.is_drawn)  # or a late pick would pass for an early one
