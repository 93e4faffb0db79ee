"""The addresses of the judging page."""

import flask
from flask import request
from flask.typing import ResponseReturnValue

from transformers_pt.judging.store import OutdatedError
from transformers_pt.web.application import application, plain
from transformers_pt.web.judging.pages import Pages

_OTHER_STUDY = (
    "This tab belongs to another study than the one now served here. Open the printed address again."
)
_OUTDATED = (
    "This item has a newer answer than this page knows of, perhaps from another tab. Reload to see it."
)


def judging(pages: Pages) -> flask.Flask:
    app = application()

    @app.get("/")
    def start() -> str:
        return pages.start()

    @app.get("/<judge>/", defaults={"item": ""})
    @app.get("/<judge>/<item>")
    def show(judge: str, item: str) -> ResponseReturnValue:
        if absence := pages.absence(judge):
            return pages.start(absence), 404
        if not item:
            return flask.redirect(request.script_root + pages.onward(judge), 303)
        skipped = request.args.get("skipped")
        page = pages.done(judge, skipped) if item == "done" else pages.item(judge, item, skipped)
        return page or (
            pages.start(f"That item is not on the list of {judge}. Choose the name to go on."),
            404,
        )

    @app.post("/<judge>/<item>")
    def save(judge: str, item: str) -> flask.Response:
        return _saved(pages, judge, item, request.form.to_dict(flat=False))

    return app


def _saved(pages: Pages, judge: str, item: str, form: dict[str, list[str]]) -> flask.Response:
    """The reply, which is where the page goes next, is sent only once the judgment is on disk."""
    if "study" in form and form["study"] != [pages.store.identity()]:
        return plain(_OTHER_STUDY, 409)
    if absence := pages.absence(judge):
        return plain(absence, 404)
    try:
        answer = pages.answer(judge, item, form)
        version = pages.store.record(answer, form.get("replaces"), form.get("version", [""])[0])
    except ValueError as error:
        return plain(str(error), 400)
    except OutdatedError:
        return plain(_OUTDATED, 409)
    reply = plain(request.script_root + pages.onward(judge, item))
    reply.headers["Saved-Version"] = version
    return reply
