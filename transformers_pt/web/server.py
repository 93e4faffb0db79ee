"""Serving a page to its user's browser: not to another machine, another site or another user."""

import hmac
import logging
import secrets
import tempfile
from pathlib import Path
from typing import Any
from urllib.parse import urljoin

import flask
import waitress
from waitress import wasyncore
from werkzeug.middleware.dispatcher import DispatcherMiddleware

from transformers_pt.core.errors import FramesError
from transformers_pt.system import cache_folder, locations
from transformers_pt.web.application import REFUSED

_KEY = "address-key"
_LONGEST_REQUEST = 1_000_000  # bytes


class Server:
    """Listens from the start, and answers once it `run`s. Only its `address` leads to the page."""

    def __init__(self, application: flask.Flask, token: str, port: int) -> None:
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a short wait is no news
        self._mounts: dict[str, Any] = {f"/{token}": application}
        self._sockets: dict = {}
        try:
            self._server = waitress.create_server(
                DispatcherMiddleware(flask.Response(REFUSED, 403), self._mounts),
                self._sockets,
                host="127.0.0.1",
                port=port,
                threads=8,
                max_request_body_size=_LONGEST_REQUEST,
            )
        except (OSError, ValueError) as error:
            wasyncore.close_all(self._sockets)
            raise FramesError(f"Port {port} cannot be used: {error}. Choose another with --port.") from error
        self.address = f"http://127.0.0.1:{self._server.effective_port}/{token}/"

    def invitation(self) -> str:
        """An address that leads to the page once. Other users can read the command that starts a browser."""
        path = f"/{secrets.token_hex(16)}"

        def accept(*request: Any) -> Any:
            is_first = self._mounts.pop(path, None)
            return (flask.redirect(self.address, 303) if is_first else flask.Response(REFUSED, 403))(*request)

        self._mounts[path] = accept
        return urljoin(self.address, path)

    def run(self) -> None:
        """Until Ctrl-C, or `stop`."""
        self._server.run()

    def stop(self) -> None:
        """From another thread."""
        self._server.task_dispatcher.shutdown()
        self._server.trigger.pull_trigger(lambda: wasyncore.close_all(self._sockets))


def token_for(path: Path) -> str:
    """The same whenever this user serves this path, so that an open tab outlives its server."""
    return hmac.new(_own_key(), path.resolve().as_uri().encode(), "sha256").hexdigest()[:32]


def _own_key() -> bytes:
    path, key = locations.cache_dir() / _KEY, secrets.token_bytes(32)
    try:
        if path.exists():
            return path.read_bytes()
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as private:
            private.write(key)
        Path(private.name).replace(path)
    except OSError as error:
        cache_folder.go_on_without(error)
    return key
