"""The addresses of the review page: one for each step, and one that takes every change."""

from collections.abc import Callable

import flask
from flask import request
from flask.typing import ResponseReturnValue

from transformers_pt.analysis.review.session import NotSavedError
from transformers_pt.core.errors import FramesError
from transformers_pt.web.application import application, plain
from transformers_pt.web.review import actions, brief, check, setup, themes
from transformers_pt.web.review.page import Page, Review


def reviewing(review: Review) -> flask.Flask:
    app = application()
    app.register_error_handler(FramesError, lambda error: plain(str(error), 400))
    app.register_error_handler(NotSavedError, lambda error: plain(str(error), 503))
    app.register_error_handler(400, lambda _: plain(actions.STRANGE, 400))
    app.register_error_handler(500, lambda _: plain("Something went wrong. The terminal says what.", 500))
    views: dict[str, Callable[[Page], ResponseReturnValue]] = {
        "setup": setup.step,
        "themes": themes.step,
        "themes/counts": themes.counts,
        "check": check.step,
        "check/counts": check.counts,
        "brief": brief.step,
        "brief/preview": brief.preview,
        "brief/file": brief.download,
    }

    @app.get("/")
    def start() -> ResponseReturnValue:
        is_ready = review.session.state.findings and not review.preparation.is_outdated
        return flask.redirect(f"{request.script_root}/{'themes' if is_ready else 'setup'}", 303)

    @app.get("/<path:name>")
    def view(name: str) -> ResponseReturnValue:
        if name not in views:
            return start()
        page = Page(review, name.partition("/")[0], request.args)
        return views[name](page) if page.question or name == "setup" else page.render("waiting.html")

    @app.get("/status")
    def status() -> ResponseReturnValue:
        review.session.refresh()
        return review.status(request.args.get("by", ""))

    @app.post("/change")
    def change() -> ResponseReturnValue:
        following = actions.take(review, request.form)
        what = review.session.state.history.what(request.form["id"])
        return {"next": following, "what": what, "status": review.status(request.form.get("by", ""))}

    return app
