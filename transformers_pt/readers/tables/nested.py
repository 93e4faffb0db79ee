"""JSON of any shape as a table: a row for each comment, and a column for each dotted path.

An object is a comment, the post around some comments, or a wrapper. The lists that it holds tell which.
"""

import json
import logging
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from transformers_pt.core.errors import FramesError
from transformers_pt.readers import limits
from transformers_pt.readers.fields import mapping, sequence
from transformers_pt.readers.sources import UnrecognisedError
from transformers_pt.readers.tables.contents import is_wordy
from transformers_pt.readers.tables.grids import Grid, Nest, cell
from transformers_pt.readers.tables.json_tables import as_records
from transformers_pt.readers.tables.questions import is_question
from transformers_pt.readers.tables.roles import TEXT_KEYS, USUAL, endings, key, keys

logger = logging.getLogger(__name__)

#: An object's values by dotted path.
Fields = dict[str, str]

_REPLIES = frozenset(
    keys("comments replies children responses answers descendants ancestors kids subcomments child_comments")
)
_COLLECTIONS = frozenset(
    keys(
        "items data results records rows values hits edges nodes list response posts messages threads entries"
    )
)
_NO_COMMENTS = frozenset(keys("tags keywords categories chapters formats labels"))
_PEOPLE = frozenset(keys("author user creator account from owner by commenter sender poster"))
_NAMES = ("login", "username", "acct", "handle", "screen_name", "name", "display_name", "displayName")
_POSTS = re.compile(
    r"^(?:(?:post|submission|thread|topic|video|article|story|issue|discussion|question|proposal|op|data"
    r"|meta|metadata|info|repository)\.)+"
)
_OF_POST = {
    "title": [*USUAL["title"], *keys("headline subject prompt")],
    "post": [*USUAL["post"], *keys("body text content description post")],
    "post_author": keys("author username uploader"),
    "post_url": keys("webpage_url html_url permalink url link"),
    "post_id": keys("id"),
}
_ENVELOPE = {"data", "meta", "links", "included"}  # of JSON:API
_MOST_COLUMNS = 1000


@dataclass(slots=True)
class _Node:
    fields: Fields
    #: The lists in it that may hold comments.
    lists: dict[str, list[Any]]


@dataclass(slots=True, eq=False)
class _Row:
    fields: Fields
    name: str
    above: "_Row | None"
    around: Fields
    #: It has a title and an empty list of comments.
    like_post: bool = False


@dataclass
class _Walk:
    """Collects the rows of one file, parents first and without recursion."""

    name: str
    #: The paths that the user gave for the text.
    texts: Sequence[str]
    rows: list[_Row] = field(default_factory=list)
    posts: int = 0

    def through(self, values: list[Any]) -> None:
        top = _items(values)
        stack: list[tuple[Any, str, _Row | None, Fields]] = [(each, "", None, {}) for each in reversed(top)]
        alone = len(top) == 1
        while stack:
            value, listed, above, around = stack.pop()
            node = _node(value, self.name)
            lists = self._comment_lists(node, alone)
            # Comments may be sorted into lists, such as "pro" and "con".
            items = [(item, path) for path in lists for item in _items([node.lists.pop(path)])]
            number = f"record-{len(self.rows) + self.posts + 1}"
            if items and not self._is_comment(node, lists, items[0][0], above, alone):
                if is_post := bool(about(node.fields)):
                    self.posts += 1
                if is_post or not around:
                    around = {"#": number if is_post else ""} | node.fields
            else:
                if listed and above is None:
                    node.fields.setdefault("question" if is_question(listed) else "list", listed)
                above = self._add(node, number if items or above or around.get("#") else "", above, around)
                above.like_post = bool(lists) and not items and "title" in about(node.fields)
            told = {path: path for path in lists if lists[1:] or is_question(path)}
            stack.extend((item, told.get(path, ""), above, around) for item, path in reversed(items))
            alone = False

    def _add(self, node: _Node, name: str, above: _Row | None, around: Fields) -> _Row:
        rest = {path: _joined(path, items) for path, items in node.lists.items()}
        self.rows.append(_Row(node.fields | rest, name, above, around))
        limits.check_table(len(self.rows), 1, self.name)
        return self.rows[-1]

    def _text(self, node: _Node) -> str | None:
        """Its own text, which may be empty. None if it has no field for one."""
        wanted = {key(path) for name in self.texts for path in endings(name)}
        found = [
            value
            for path, value in node.fields.items()
            if (key(path) in wanted if wanted else _is_text(path))
        ]
        return max(found, key=len, default=None)

    def _is_comment(self, node: _Node, lists: list[str], reply: Any, above: _Row | None, alone: bool) -> bool:
        """Of an object that holds comments, of which `reply` is the first."""
        is_page = not _is_replies(lists[0]) and self._text(node) is None
        if (
            not (alone or is_page)
            and node.fields
            and node.fields.keys() <= _node(reply, self.name).fields.keys()
        ):
            return True
        if above is not None:
            return self._text(node) is not None or "id" in node.fields  # a deleted one may have no text
        are_replies = set(lists) <= {"replies", "children"}
        if "title" in about(node.fields) or (alone and not are_replies):
            return False
        return (are_replies and not alone) or (self._text(node) is not None and _is_replies(lists[0]))

    def _comment_lists(self, node: _Node, alone: bool) -> list[str]:
        """The paths of the lists that hold comments, and not tags or links. The surest sign counts."""
        # JSON:API's relationships only point to other records.
        if not (
            lists := {
                path: each for path, each in node.lists.items() if not path.startswith("relationships.")
            }
        ):
            return []
        firsts = {path: _node(items[0], self.name) for path, items in lists.items() if _has_objects(items)}

        def shaped_like(*others: _Node) -> list[str]:
            shapes = [other.fields.keys() for other in others]
            return [path for path, first in firsts.items() if first.fields.keys() in shapes]

        named = [path for path in lists if any(f".{path}." in f".{name}" for name in self.texts)]
        replies = [path for path in lists if _is_replies(path) and _are_records(lists[path])]
        found = named or [path for path in replies if lists[path]]
        if not found and not alone and self._speaks(node):
            return shaped_like(node) or replies
        usual = [
            path for path in lists if key(path.split(".")[-1]) in _COLLECTIONS and _are_records(lists[path])
        ]
        found = found or [path for path in usual if lists[path]]
        found = found or [path for path, first in firsts.items() if self._leads_to_text(first, node)]
        if not found:
            return replies or usual or (_wordy_lists(node) if alone and self._text(node) is None else [])
        found += shaped_like(*(firsts[path] for path in found if path in firsts))
        return [path for path in lists if path in found]

    def _speaks(self, node: _Node) -> bool:
        """Whether it has a text but is no post. A wrapper's `message` is a word such as "ok"."""
        text = self._text(node)
        is_status = text == node.fields.get("message") and not is_wordy(text or "", 2)
        return text is not None and not is_status and "title" not in about(node.fields)

    def _leads_to_text(self, first: _Node, holder: _Node) -> bool:
        text = self._text(first)
        if text is not None and (self._text(holder) is None or is_wordy(text)):
            return True
        return any(_is_replies(path) and items for path, items in first.lists.items())


def from_values(values: list[Any], name: str, texts: Sequence[str]) -> Grid:
    """The comments in the top-level `values` of a file. `texts` are paths that the user gave."""
    walk = _Walk(name, texts)
    walk.through(values)
    threads = walk.posts > 0 or len(walk.rows) == 1
    rows = [
        row for row in walk.rows if not (row.like_post and threads) and (any(row.fields.values()) or row.name)
    ]
    if rows and (unanswered := sum(row.like_post and threads for row in walk.rows)):
        logger.warning("%s: posts that have no comments are passed over: %d.", name, unanswered)
    if not rows:
        raise UnrecognisedError(f"{name}, line 1: the JSON holds no post with comments, and no comment.")
    header = list(dict.fromkeys(path for row in rows for path in row.fields))
    if len(header) > _MOST_COLUMNS:  # a mapping by id, say, and its square would not fit in memory
        raise UnrecognisedError(f"{name}, line 1: JSON of no known shape.")
    limits.check_table(len(rows), len(header), name)
    index = {row: at for at, row in enumerate(rows)}
    nests = [Nest(row.name, index.get(row.above) if row.above else None, row.around) for row in rows]
    cells = [[row.fields.get(path, "") for path in header] for row in rows]
    return Grid(f"{name}, record", 1, header, list(range(1, len(rows) + 1)), cells, nests)


def about(fields: Mapping[str, str]) -> Fields:
    """What an object's fields say of it as a post, by role. Empty if it has neither a title nor a text."""
    plain = {key(_POSTS.sub("", path)): value for path, value in reversed([*fields.items()]) if value}
    found = {role: next(filter(None, map(plain.get, names)), "") for role, names in _OF_POST.items()}
    return {role: value for role, value in found.items() if value} if found["title"] or found["post"] else {}


def _items(values: Iterable[Any]) -> list[Any]:
    """The members of lists, however deep, and the rows of tables that are stored by column or by id."""
    found: list[Any] = []
    stack = list(values)[::-1]
    while stack:
        value = stack.pop()
        records = _statuses(value) or as_records(value)
        if records is not None:
            found.extend(records)
        elif isinstance(value, list):
            stack.extend(reversed(value))
        elif isinstance(value, dict) and isinstance(value.get("data"), dict) and value.keys() <= _ENVELOPE:
            stack.append(value["data"])
        elif value is not None:
            found.append(value)
    return found


def _statuses(value: Any) -> list[Any]:
    """A Mastodon status and its context as one list, whichever of them holds the other."""
    outer = mapping(value)
    context = mapping(outer.get("context", outer))
    if "ancestors" not in context or "descendants" not in context:
        return []
    rest = {name: part for name, part in outer.items() if name not in ("context", "ancestors", "descendants")}
    statuses = [each for each in (rest, *rest.values()) if {"content", "account"} <= mapping(each).keys()]
    thread = [*sequence(context["ancestors"]), *statuses, *sequence(context["descendants"])]
    return thread if statuses else []


def _node(value: Any, name: str) -> _Node:
    if isinstance(value, str):
        return _Node({"text": cell(value)}, {})
    if not isinstance(value, dict):
        raise FramesError(f"{name}, line 1: expected a JSON object or a text, but found {str(value)[:40]!r}.")
    node, stack = _Node({}, {}), [(cell(field), item) for field, item in reversed(value.items())]
    while stack:
        path, item = stack.pop()
        if isinstance(item, dict):
            holder, _, last = path.rpartition(".")
            if key(last) in _REPLIES | _COLLECTIONS and (records := as_records(item)) is not None:
                node.lists[path] = records
                continue
            if key(last) in _PEOPLE and (person := next(filter(None, map(item.get, _NAMES)), None)):
                node.fields.setdefault(f"{holder}.author".lstrip("."), cell(person))
            stack.extend((f"{path}.{cell(field)}", inner) for field, inner in reversed(item.items()))
        elif isinstance(item, list):
            node.lists[path] = item
        else:
            node.fields[path] = cell(item)
    return node


@lru_cache(maxsize=2**12)
def _is_text(path: str) -> bool:
    steps = [key(step) for step in path.split(".")]
    return steps[-1] in TEXT_KEYS - _REPLIES and not _PEOPLE.intersection(steps)


def _is_replies(path: str) -> bool:
    """Also `comments.nodes` and `replies.data`."""
    steps = [key(step) for step in path.split(".")]
    return steps[-1] in _REPLIES or (steps[-1] in _COLLECTIONS and not _REPLIES.isdisjoint(steps[-2:-1]))


def _has_objects(items: list[Any]) -> bool:
    return bool(items) and isinstance(items[0], dict)


def _are_records(items: list[Any]) -> bool:
    """Objects or texts, not the ids of records that stand elsewhere."""
    return not items or any(isinstance(item, dict | list) or " " in str(item) for item in items[:50])


def _wordy_lists(node: _Node) -> list[str]:
    def has_sentence(item: Any) -> bool:
        values = item.values() if isinstance(item, dict) else [item]
        texts = (value for value in values if isinstance(value, str) and is_wordy(value))
        return any(text[-1] in ".!?。" or len(text) > 80 for text in texts)

    lists = ((path, items) for path, items in node.lists.items() if key(path) not in _NO_COMMENTS)
    return [path for path, items in lists if any(map(has_sentence, items[:50]))]


def _joined(path: str, items: list[Any]) -> str:
    """A list that holds no comments, as one cell. Under a name for text, it holds runs of styled text."""
    if _is_text(path):
        pieces = (item.get("text") if isinstance(item, dict) else item for item in items)
        return cell("".join(piece for piece in pieces if isinstance(piece, str)))
    # One reply's id must not read like a count of replies.
    if any(isinstance(item, dict | list) or _is_replies(path) for item in items):
        return json.dumps(items)
    return "; ".join(map(cell, items))
