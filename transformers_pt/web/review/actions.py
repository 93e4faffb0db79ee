"""From a form that the page sent to a change of the analysis."""

import re
from collections.abc import Callable
from contextlib import nullcontext
from typing import Any

from flask import request
from werkzeug.datastructures import MultiDict

from transformers_pt.analysis.decisions import YES
from transformers_pt.analysis.review import deciding
from transformers_pt.analysis.review.changes import Change
from transformers_pt.analysis.review.editor import Editor
from transformers_pt.analysis.review.state import State
from transformers_pt.core.errors import FramesError
from transformers_pt.text.printable import one_line
from transformers_pt.web.review import setup
from transformers_pt.web.review.page import Review, checker, link

Form = MultiDict[str, str]


def take(review: Review, form: Form) -> str:
    """Gives the address that the page goes on to, if it does not stay."""
    own_id, action, session = form["id"], form["action"], review.session
    if not re.fullmatch(r"[\w-]{8,64}", own_id) or action not in ("setup", "ask", *_DECISIONS, *_EDITS):
        raise FramesError("The form is not one that this page sends.")
    if action == "ask":
        review.preparation.read_too(form["column"])
        return ""
    if action == "setup":
        review.preparation.apply(
            own_id, form.getlist("question"), review.mapper, **setup.choices(review.preparation, form)
        )
        return f"{request.script_root}/themes"
    with nullcontext() if action in _DECISIONS else session.editing():
        session.apply(
            own_id, checker(form.get("by", "")), lambda state: (_DECISIONS | _EDITS)[action](state, form)
        )
    if action in ("add", "split") and (added := session.state.history.added(own_id)):
        return link(q=form["q"], code=added)
    return link(q=form["q"], code=form["into"]) if action == "merge" else ""


def _check(state: State, form: Form) -> Change:
    shown = {label: meaning for label, _, meaning in (each.rpartition("=") for each in form.getlist("shown"))}
    return deciding.check(
        state.labelled(form["q"]), form["comment"], shown, form.getlist("has"), form.get("stance", "")
    )


def _define(state: State, form: Form) -> Change:
    fields: dict[str, Any] = {
        name: tuple(dict.fromkeys(filter(None, map(one_line, re.split(separator, form[name])))))
        for name, separator in {"examples": r"\n", "must_have": r"[;,\n]", "must_not_have": r"[;,\n]"}.items()
        if name in form
    }
    if -1 <= (strictness := form.get("strictness", 2.0, float)) <= 1:
        fields["strictness"] = strictness
    if form.get("side") in ("pro", "con", ""):
        fields["side"] = form["side"]
    if not fields:
        raise FramesError("The form is not one that this page sends.")
    return Editor(state, form["q"]).define(form["code"], **fields)


def _examples(state: State, form: Form) -> list[str]:
    return [deciding.comment_id(state.labelled(form["q"]), key) for key in form.getlist("example")]


def _add(state: State, form: Form) -> Change:
    return Editor(state, form["q"]).add(form["kind"], form["name"], _examples(state, form))


_DECISIONS: dict[str, Callable[[State, Form], Change]] = {
    "decide": lambda state, form: deciding.decide(
        state.labelled(form["q"]), form["comment"], form["code"], form["meaning"], form["value"]
    ),
    "star": lambda state, form: deciding.star(
        state.labelled(form["q"]), form["comment"], form["value"] == YES
    ),
    "check": _check,
}
_EDITS: dict[str, Callable[[State, Form], Change]] = {
    "rename": lambda state, form: Editor(state, form["q"]).rename(form["code"], form["name"]),
    "merge": lambda state, form: Editor(state, form["q"]).merge(form["code"], form["into"]),
    "move": lambda state, form: Editor(state, form["q"]).move(form["code"], form["under"]),
    "delete": lambda state, form: Editor(state, form["q"]).delete(form["code"]),
    "split": lambda state, form: Editor(state, form["q"]).split(
        form["code"], form["name"], _examples(state, form)
    ),
    "add": _add,
    "define": _define,
    "undo": lambda state, form: state.history.undo(form["change"]),
}
