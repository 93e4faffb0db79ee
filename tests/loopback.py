"""Servers on 127.0.0.1 that stand in for the services, so that no test leaves the machine."""

import json
import re
import socket
import threading
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import parse_qsl, urlsplit


@dataclass
class Reply:
    #: Bytes are sent as they are, anything else as JSON.
    body: Any = b""
    status: int = 200
    headers: dict[str, str] = field(default_factory=dict)


@contextmanager
def serve(answer: Callable[[str, dict[str, str]], Reply]) -> Iterator[str]:
    """Answer each request with `answer(path, query)`. Yields the server's address.

    A POST's query has its `body` and its `authorization` too.
    """

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            url = urlsplit(self.path)
            query = dict(parse_qsl(url.query, keep_blank_values=True))
            if self.command == "POST":
                query["body"] = self.rfile.read(int(self.headers["Content-Length"])).decode()
                query["authorization"] = self.headers["Authorization"]
            reply = answer(url.path, query)
            body = reply.body if isinstance(reply.body, bytes) else json.dumps(reply.body).encode()
            self.send_response(reply.status)
            for name, value in {"Content-Length": str(len(body)), **reply.headers}.items():
                self.send_header(name, value)
            self.end_headers()
            if self.command != "HEAD":
                self.wfile.write(body)

        do_HEAD = do_POST = do_GET

        def log_message(self, *_: Any) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        thread = threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True)
        thread.start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
            thread.join()


@contextmanager
def refusing() -> Iterator[str]:
    """An address that refuses connections. The port is held, so nothing else can answer there."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"


def completion(content: Any, finish_reason: str = "stop", **message: Any) -> Reply:
    message |= {"role": "assistant", "content": content if isinstance(content, str) else json.dumps(content)}
    return Reply({"choices": [{"index": 0, "message": message, "finish_reason": finish_reason}]})


class ChatModel:
    """An OpenAI-compatible server, `serve(ChatModel())`, whose model goes by words.

    A sentence has a code if it has the code's first word, and a comment is pro if it has "support". A group
    is named by its commonest long word, and a grade is the number of exclamation marks.
    """

    def __init__(self) -> None:
        #: The body of every request so far, and what else came with it.
        self.requests: list[dict] = []
        self.queries: list[dict[str, str]] = []
        #: Given a request's text, it may give a reply in the model's place.
        self.fault: Callable[[str], Reply | None] = lambda text: None

    def __call__(self, path: str, query: dict[str, str]) -> Reply:
        self.requests.append(body := json.loads(query.pop("body")))
        self.queries.append(query)
        if path != "/v1/chat/completions":
            return Reply({"error": {"message": "File Not Found"}}, 404)
        text = body["messages"][-1]["content"]
        asked = body["response_format"]["json_schema"]["schema"]["properties"]
        return self.fault(text) or completion({x: self._answer(x, own, text) for x, own in asked.items()})

    @property
    def sent(self) -> str:
        return json.dumps(self.requests, ensure_ascii=False)

    def _answer(self, name: str, schema: dict, text: str) -> Any:
        if name == "name":
            words = Counter(re.findall(r"[a-z]{5,}", text.lower()) or ["other"])
            return f"{words.most_common(1)[0][0]} matters"
        if name in ("side", "grade"):
            return min(3, text.count("!")) if name == "grade" else "pro" if "support" in text else "con"
        if "code" not in (fields := schema["items"]["properties"]):
            return []
        return [
            {"code": code, "sentence": int(number)}
            for code in fields["code"]["enum"]
            for number, sentence in json.loads(text).items()
            if code.split("_")[0] in sentence.lower()
        ][: schema["maxItems"]]


class ArcticShift:
    """The archive's id look-ups, tree and search over flat Pushshift records: `serve(ArcticShift(records))`.

    Args:
        records: Posts, and comments with `link_id` and `parent_id`.
        max_limit: Collapse a tree past so many comments, whatever limit is asked for.
        throttle_every: Answer every nth request with 429.
    """

    def __init__(self, records: Iterable[dict], *, max_limit: int = 25_000, throttle_every: int = 0) -> None:
        self.posts: dict[str, dict] = {}
        self.comments: dict[str, dict] = {}
        self.max_limit = max_limit
        self.throttle_every = throttle_every
        #: The path and query of every request so far.
        self.requests: list[tuple[str, dict[str, str]]] = []
        self._replies: dict[str, list[dict]] = defaultdict(list)
        for record in records:
            (self.comments if "link_id" in record else self.posts)[record["id"]] = record
        for comment in self.comments.values():
            parent = _bare(comment["parent_id"])
            self._replies[parent if parent in self.comments else _bare(comment["link_id"])].append(comment)

    def __call__(self, path: str, query: dict[str, str]) -> Reply:
        self.requests.append((path, query))
        if self.throttle_every and len(self.requests) % self.throttle_every == 0:
            return Reply({"data": None, "error": "Too many requests"}, 429, {"X-RateLimit-Reset": "0"})
        if path in ("/api/posts/ids", "/api/comments/ids"):
            held = self.posts if "posts" in path else self.comments
            ids = [_bare(each) for each in query["ids"].split(",")]
            if len(ids) > 500:
                return Reply({"data": None, "error": "Too many ids"}, 400)
            return Reply({"data": [held[each] for each in ids if each in held]})
        if path == "/api/comments/tree":
            budget = iter(range(min(int(query.get("limit", 50)), self.max_limit)))
            root = _bare(query.get("parent_id") or query["link_id"])
            breadth, depth = int(query.get("start_breadth", 4)), int(query.get("start_depth", 4))
            return Reply({"data": self._tree(root, breadth, depth, budget)})
        if path == "/api/comments/search":
            return self._search(query)
        return Reply({"data": None, "error": "Not found"}, 404)

    def _search(self, query: dict[str, str]) -> Reply:
        if (limit := int(query.get("limit", 25))) > 100:
            return Reply({"data": None, "error": "'limit' must be between 1 and 100"}, 400)
        own = (each for each in self.comments.values() if _bare(each["link_id"]) == _bare(query["link_id"]))
        later = [each for each in own if each.get("created_utc", 1) > int(query.get("after", 0))]
        later.sort(key=lambda each: each.get("created_utc", 1), reverse=query.get("sort") != "asc")
        return Reply({"data": later[:limit]})

    def _tree(self, parent: str, breadth: int, depth: int, budget: Iterator[int]) -> list[dict]:
        shown, hidden = [], []
        for position, comment in enumerate(self._replies.get(parent, [])):
            if depth > 0 and position < breadth and next(budget, None) is not None:
                below = self._tree(comment["id"], breadth - 1, depth - 1, budget)
                replies = {"kind": "Listing", "data": {"children": below}} if below else ""
                shown.append({"kind": "t1", "data": {**comment, "replies": replies}})
            else:
                hidden.append(comment)
        if hidden:
            ids = [comment["id"] for comment in hidden]
            stub = {"id": ids[0], "parent_id": hidden[0]["parent_id"], "count": len(ids), "children": ids}
            shown.append({"kind": "more", "data": stub})
        return shown


def _bare(name: str) -> str:
    return name.removeprefix("t1_").removeprefix("t3_")
