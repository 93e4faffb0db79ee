"""What a person can do to a subject or a point.

Only a code that is new, or has new examples, is matched by a model. The others keep their matches and checks.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from transformers_pt.analysis.findings import Findings, Match
from transformers_pt.analysis.review.changes import Change
from transformers_pt.analysis.review.codebook import Codebook, answered, quoted, worded
from transformers_pt.analysis.review.edits import Edit
from transformers_pt.core.codes import POINT, SUBJECT, Code
from transformers_pt.core.digests import digest
from transformers_pt.core.errors import FramesError
from transformers_pt.text.words import has_words

_WORDS = {"must_have": "required words", "must_not_have": "excluded words"}


def rename(book: Codebook, key: str, name: str) -> Change:
    code = book.code(key)
    name = book.free_name(name, code.kind, code)
    renamed = [replace(worded(each), label=name) for each in book.parts(code)]
    return Change(f"Rename {quoted(code)} to “{name}”", edit=book.edit(renamed))


def define(book: Codebook, key: str, **fields: Any) -> Change:
    """Give it any of `examples`, `must_have`, `must_not_have`, `strictness` and `side`.

    New examples or words change what it means, so it has to be checked anew. What was picked still holds.
    """
    code = book.code(key)
    if wordless := [each for name in _WORDS for each in fields.get(name, ()) if not has_words(each)]:
        raise FramesError(f"{wordless[0]!r} has no word in it.")
    codes = [replace(each, **fields) for each in book.parts(code)]
    edit = book.matched(book.edit(codes), codes) if "examples" in fields else book.edit(codes)
    after, before = book.after(edit), book.labelled
    picked = {
        name: has
        for name, has in before.answers(code).items()
        if name not in after.answers(code) and not ((made := before.decided[name].get(key)) and made.is_drawn)
    }
    what = f"Change the {', '.join(_WORDS.get(each, each) for each in fields)} of {quoted(code)}"
    return Change(what, answered(after, code, picked), edit)


def move(book: Codebook, key: str, subject: str) -> Change:
    point, under = book.code(key, POINT), book.code(subject, SUBJECT)
    edit = book.edit([replace(each, subject=under.id) for each in book.parts(point)])
    return Change(f"Move {quoted(point)} under {quoted(under)}", edit=edit)


def delete(book: Codebook, key: str) -> Change:
    code = book.code(key)
    return Change(f"Delete {quoted(code)}", edit=book.edit([], book.parts(code)))


def add(book: Codebook, kind: str, name: str, examples: Sequence[str]) -> Change:
    code = book.new(kind, name, examples)
    edit = book.matched(book.edit([code]), [code])
    return Change(
        f"Add {quoted(code)}", answered(book.after(edit), code, dict.fromkeys(examples, True)), edit
    )


def split(book: Codebook, key: str, name: str, examples: Sequence[str]) -> Change:
    """The sentences that match the new code leave the old one.

    What is left means less than it did, so it gets a new id: only a "no" still holds for it.
    """
    old = book.code(key)
    parts = book.parts(old)
    new = book.new(old.kind, name, examples, side=parts[0].side, subject=old.subject)
    rest = [replace(each, id=f"{each.id[:40]}_{digest(new.key)[:4]}") for each in parts]
    edit = book.matched(book.edit([*rest, *book.moved(old, rest[0]), new], parts), [new])
    edit = _inherited(edit, book.findings, dict(zip(rest, parts, strict=True)), edit.matches[new.key])
    after = book.after(edit)
    lacking = [*examples, *(name for name, has in book.labelled.answers(old).items() if not has)]
    decisions = answered(after, new, dict.fromkeys(examples, True))
    decisions += answered(after, rest[0], dict.fromkeys(lacking, False))
    return Change(f"Split {quoted(new)} from {quoted(old)}", decisions, edit)


def _inherited(edit: Edit, found: Findings, heirs: Mapping[Code, Code], taken: Sequence[Match]) -> Edit:
    """Each heir gets what was found for its code, without the `taken` sentences."""
    gone = {(each.comment, each.span) for each in taken}
    matches, entries = (
        {
            heir.key: tuple(x for x in own.get(code.key, ()) if (x.comment, x.span) not in gone)
            for heir, code in heirs.items()
        }
        for own in (found.matches, found.entries)
    )
    vectors = edit.vectors | {heir.key: found.vectors.codes.get(x.key, "") for heir, x in heirs.items()}
    return replace(edit, matches=edit.matches | matches, entries=edit.entries | entries, vectors=vectors)
