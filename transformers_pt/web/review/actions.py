"""From a form that the page sent to a change of the analysis."""

import re
from typing import Any

from flask import request
from werkzeug.datastructures import MultiDict

from transformers_pt.analysis.decisions import YES
from transformers_pt.analysis.review import deciding, editing, merging
from transformers_pt.analysis.review.changes import Change
from transformers_pt.analysis.review.codebook import Codebook
from transformers_pt.analysis.views.labels import Labelled
from transformers_pt.core.errors import FramesError
from transformers_pt.text.printable import one_line
from transformers_pt.web.review import setup
from transformers_pt.web.review.page import Review, checker, link

Form = MultiDict[str, str]

STRANGE = "The form is not one that this page sends."

_SEPARATORS = {"examples": r"\n", "must_have": r"[;,\n]", "must_not_have": r"[;,\n]"}


def take(review: Review, form: Form) -> str:
    """Gives the address that the page goes on to, if it does not stay."""
    own_id, action, by, session = form["id"], form["action"], checker(form.get("by", "")), review.session
    if not re.fullmatch(r"[\w-]{8,64}", own_id):
        raise FramesError(STRANGE)
    match action:
        case "ask":
            review.preparation.read_too(form["column"])
        case "setup":
            choices = setup.choices(review.preparation, form)
            review.preparation.apply(own_id, form.getlist("question"), review.mapper, **choices)
            return f"{request.script_root}/themes"
        case "decide" | "star" | "check":
            session.apply(own_id, by, lambda state: _decision(state.labelled(form["q"]), form))
        case "undo":
            with session.editing():
                session.apply(own_id, by, lambda state: state.history.undo(form["change"]))
        case _:
            with session.editing():
                session.apply(own_id, by, lambda state: _edit(Codebook(state, form["q"]), form))
            opened = form["into"] if action == "merge" else session.state.history.added(own_id)
            return link(q=form["q"], code=opened) if action in ("merge", "add", "split") else ""
    return ""


def _decision(labelled: Labelled, form: Form) -> Change:
    match form["action"]:
        case "decide":
            return deciding.decide(labelled, form["comment"], form["code"], form["meaning"], form["value"])
        case "star":
            return deciding.star(labelled, form["comment"], form["value"] == YES)
    shown = {label: meaning for label, _, meaning in (each.rpartition("=") for each in form.getlist("shown"))}
    return deciding.check(labelled, form["comment"], shown, form.getlist("has"), form.get("stance", ""))


def _edit(book: Codebook, form: Form) -> Change:
    examples = [deciding.comment_id(book.labelled, key) for key in form.getlist("example")]
    match form["action"]:
        case "rename":
            return editing.rename(book, form["code"], form["name"])
        case "define":
            return editing.define(book, form["code"], **_definition(form))
        case "merge":
            return merging.merge(book, form["code"], form["into"])
        case "split":
            return editing.split(book, form["code"], form["name"], examples)
        case "move":
            return editing.move(book, form["code"], form["under"])
        case "delete":
            return editing.delete(book, form["code"])
        case "add":
            return editing.add(book, form["kind"], form["name"], examples)
    raise FramesError(STRANGE)


def _definition(form: Form) -> dict[str, Any]:
    fields: dict[str, Any] = {
        name: tuple(dict.fromkeys(filter(None, map(one_line, re.split(separator, form[name])))))
        for name, separator in _SEPARATORS.items()
        if name in form
    }
    if -1 <= (strictness := form.get("strictness", 2.0, float)) <= 1:
        fields["strictness"] = strictness
    if form.get("side") in ("pro", "con", ""):
        fields["side"] = form["side"]
    if not fields:
        raise FramesError(STRANGE)
    return fields
