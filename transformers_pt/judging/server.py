"""Serving the judging page, to this machine's browsers and to no other site that they have open."""

import logging
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import parse_qs

from transformers_pt.core.errors import FramesError
from transformers_pt.judging.pages import Pages, assets
from transformers_pt.judging.store import OutdatedError

logger = logging.getLogger(__name__)

# Any port, since an SSH tunnel may change it. Another name is some site's, pointed at this machine.
_LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost)(:\d+)?")
_LONGEST_FORM = 65_536
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'self'; script-src 'self'; connect-src 'self'; "
    "img-src data:; form-action 'none'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "X-DNS-Prefetch-Control": "off",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class _Reply(NamedTuple):
    status: int
    body: str
    type: str = "text/plain"
    headers: Mapping[str, str] = {}


_NOT_FOUND = _Reply(404, "There is no such judge or item. Start again from the address that was printed.")
_REFUSED = _Reply(
    403, "This page opens only in a tab of its own. Paste there the address that `pt-frames judge` printed."
)
_OTHER_STUDY = _Reply(
    409, "This tab belongs to another study than the one now served here. Open the printed address again."
)
_OUTDATED = _Reply(
    409, "This item has a newer answer than this page knows of, perhaps from another tab. Reload to see it."
)


class Server(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, pages: Pages, port: int) -> None:
        self.pages = pages
        try:
            super().__init__(("127.0.0.1", port), _Handler)
        except (OSError, OverflowError) as error:
            raise FramesError(f"Port {port} cannot be used: {error}. Choose another with --port.") from error
        self.address = f"http://127.0.0.1:{self.server_port}/"


class _Handler(BaseHTTPRequestHandler):
    server: Server
    timeout = 60

    def do_GET(self) -> None:
        self._respond(self._page)

    def do_POST(self) -> None:
        self._respond(self._save)

    def handle(self) -> None:
        with suppress(ConnectionError):  # a tab was closed
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        """The judges see their own errors, and a line a request would bury ours."""

    def _respond(self, work: Callable[[], _Reply]) -> None:
        try:
            reply = work() if self._is_ours() else _REFUSED
        except FramesError as error:
            logger.error("%s", error)
            reply = _Reply(500, str(error))
        body = reply.body.encode(errors="replace")
        headers = {"Content-Type": f"{reply.type}; charset=utf-8", "Content-Length": str(len(body))}
        self.send_response(reply.status)
        for name, value in {**_HEADERS, **headers, **reply.headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def _is_ours(self) -> bool:
        host = self.headers.get("Host", "")
        ours = f"http://{host}"
        # A link from elsewhere, as from a notebook, may open a page: the other site cannot read that tab.
        is_link = self.command == "GET" and self.headers.get("Sec-Fetch-Dest") == "document"
        return (
            _LOOPBACK.fullmatch(host) is not None
            and self.headers.get("Origin", ours if self.command == "GET" else None) == ours
            and (is_link or self.headers.get("Sec-Fetch-Site", "none") in ("none", "same-origin"))
        )

    def _route(self) -> tuple[str, str]:
        judge, _, item = self.path.partition("?")[0].strip("/").partition("/")
        return judge, item

    def _page(self) -> _Reply:
        pages, (judge, item) = self.server.pages, self._route()
        if self.path in assets():
            kind, content = assets()[self.path]
            return _Reply(200, content, kind)
        if not judge:
            return _Reply(200, pages.start(), "text/html")
        if judge not in pages.panel.judges:
            return _NOT_FOUND
        if not item:
            return _Reply(303, "", headers={"Location": pages.onward(judge)})
        skipped = parse_qs(self.path.partition("?")[2]).get("skipped", [""])[0]
        page = pages.done(judge, skipped) if item == "done" else pages.item(judge, item, skipped)
        return _Reply(200, page, "text/html") if page else _NOT_FOUND

    def _save(self) -> _Reply:
        """The answer, which is where the page goes next, is sent only once the judgment is on disk."""
        pages, (judge, item) = self.server.pages, self._route()
        length = self.headers.get("Content-Length", "")
        if not re.fullmatch(r"[0-9]{1,9}", length) or int(length) > _LONGEST_FORM:
            return _Reply(413, "The form is too long, or does not say how long it is.")
        if len(body := self.rfile.read(int(length))) < int(length):
            return _Reply(400, "The form was cut short on its way. Save once more.")
        form = parse_qs(body.decode(errors="replace"))
        if "study" in form and form["study"] != [pages.store.identity()]:
            return _OTHER_STUDY
        if judge not in pages.panel.judges:
            return _NOT_FOUND
        try:
            version = pages.store.record(
                pages.answer(judge, item, form), form.get("replaces"), form.get("version", [""])[0]
            )
        except ValueError as error:
            return _Reply(400, str(error))
        except OutdatedError:
            return _OUTDATED
        return _Reply(200, pages.onward(judge, item), headers={"Saved-Version": version})
