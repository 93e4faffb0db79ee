"""What the pages share: whom they answer, their headers, their styles and their templates."""

import logging
import mimetypes
import re
from functools import cache
from pathlib import Path
from typing import Any

import flask
import jinja2
from flask import request

from transformers_pt import report
from transformers_pt.core.errors import FramesError
from transformers_pt.report import html, safety

logger = logging.getLogger(__name__)

REFUSED = "This page opens only at the whole address that pt-frames printed, in a tab of its own."

# Any port, since an SSH tunnel may change it. Another name is some site's, pointed at this machine.
_LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost)(:\d+)?")
_POLICY = (
    "default-src 'none'; style-src 'self'; script-src 'self'; connect-src 'self'; frame-src 'self'; "
    "img-src data:; form-action 'none'; base-uri 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "X-DNS-Prefetch-Control": "off",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def application() -> flask.Flask:
    """With no page yet. The addresses of its files start with a dot, as no judge's name does."""
    mimetypes.add_type("text/javascript", ".js")  # Windows' registry may say otherwise
    app = flask.Flask("pt-frames", root_path=str(Path(__file__).parent), static_url_path="/.static")
    app.before_request(lambda: None if _is_ours() else plain(REFUSED, 403))
    app.after_request(_with_headers)
    app.register_error_handler(FramesError, _failed)

    @app.get("/.report/<name>.css")
    def report_style(name: str) -> flask.Response:
        return flask.send_from_directory(Path(report.__file__).with_name("templates"), f"{name}.css")

    return app


def plain(text: str, status: int = 200) -> flask.Response:
    return flask.Response(text.encode(errors="replace"), status, mimetype="text/plain")


def render(template: str, **values: Any) -> str:
    """`root` is what every address starts with."""
    return safety.printable(_templates().get_template(template).render(root=request.script_root, **values))


def _is_ours() -> bool:
    host, is_read = request.headers.get("Host", ""), request.method == "GET"
    ours = f"http://{host}"
    # A link from elsewhere, as from a notebook, may open a page: the other site cannot read that tab.
    is_link = is_read and request.headers.get("Sec-Fetch-Dest") == "document"
    return (
        _LOOPBACK.fullmatch(host) is not None
        and request.headers.get("Origin", ours if is_read else None) == ours
        and (is_link or request.headers.get("Sec-Fetch-Site", "none") in ("none", "same-origin"))
    )


def _with_headers(response: flask.Response) -> flask.Response:
    policy = response.headers.get("Content-Security-Policy", _POLICY)
    response.headers.update({**_HEADERS, "Content-Security-Policy": policy})
    return response


def _failed(error: FramesError) -> flask.Response:
    logger.error("%s", error)
    return plain(str(error), 500)


@cache
def _templates() -> jinja2.Environment:
    """With the reports' own, so that a stranger's Markdown is drawn and escaped in one place."""
    loaders = [jinja2.PackageLoader(f"transformers_pt.{package}") for package in ("web", "report")]
    return html.templates().overlay(loader=jinja2.ChoiceLoader(loaders))
