"""Where a language model is, and what may be said of it."""

import ipaddress
import os
import re
from dataclasses import dataclass, field
from importlib.util import find_spec
from urllib.parse import parse_qsl, unquote, urlsplit

from transformers_pt.core.errors import FramesError
from transformers_pt.text.printable import one_line

KEY = "OPENAI_API_KEY"

_SHORTEST_SECRET = 4  # characters; hiding less would garble a message


@dataclass(frozen=True)
class Endpoint:
    #: As it was given. Its password or query may be a secret, so only `address` is shown or stored.
    url: str = field(repr=False)
    model: str

    def __post_init__(self) -> None:
        try:
            parts = urlsplit(self.url)
            is_sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            is_sound = False
        if not is_sound or not re.fullmatch(r"[^\s\0-\x1f]+", self.url):
            raise FramesError("--llm should be a server's address, such as http://localhost:11434/v1.")
        if not (find_spec("openai") and find_spec("jsonschema")):
            raise FramesError('--llm needs the `llm` extra: run pip install ".[llm]" in the checkout.')
        if not re.fullmatch(r"[ -~]+", self.key):
            raise FramesError(f"{KEY} holds a character that no key has. Set it again.")

    @classmethod
    def given(cls, url: str | None, model: str | None) -> "Endpoint | None":
        if url is None and model is None:
            return None
        if not (url and model):
            raise FramesError(
                "Give both --llm, the server's address, and --llm-model, its name for the model."
            )
        return cls(url, model)

    @property
    def address(self) -> str:
        parts = urlsplit(self.url)
        path = parts.path.rstrip("/").removesuffix("/chat/completions")
        return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{path}"

    @property
    def name(self) -> str:
        return f"{one_line(self.model)} at {self.address}"

    @property
    def key(self) -> str:
        """A local server needs none, but the client does."""
        return os.environ.get(KEY, "").strip() or "no-key"

    @property
    def login(self) -> tuple[str, str] | None:
        parts = urlsplit(self.url)
        return None if parts.username is None else (unquote(parts.username), unquote(parts.password or ""))

    @property
    def query(self) -> dict[str, str]:
        return dict(parse_qsl(urlsplit(self.url).query))

    @property
    def is_loopback(self) -> bool:
        """No other name is looked up: what it stands for could change before the request."""
        host = urlsplit(self.url).hostname or ""
        try:
            return ipaddress.ip_address(host).is_loopback
        except ValueError:
            return host == "localhost"

    @property
    def is_local(self) -> bool:
        """Whether texts stay on this machine. Ollama passes a model such as `gpt-oss:120b-cloud` on."""
        return self.is_loopback and not self.model.lower().endswith(("-cloud", ":cloud"))

    def without_secrets(self, message: str) -> str:
        """A server may repeat the request in its error."""
        parts = urlsplit(self.url)
        secrets = {self.key, parts.query, parts.password or "", *(self.login or ()), *self.query.values()}
        for secret in sorted(secrets, key=len, reverse=True):
            message = message.replace(secret, "[hidden]") if len(secret) >= _SHORTEST_SECRET else message
        return re.sub(r"\b(Basic|Bearer) [\w+/=.-]{8,}", r"\1 [hidden]", message)
