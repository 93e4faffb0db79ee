"""A Hacker News thread, as Algolia's API or HackerWeb's nests it."""

import html
import os
import re
from typing import Any

from transformers_pt.core.discussion import Comment
from transformers_pt.core.errors import FramesError, UnavailableError
from transformers_pt.readers import fields
from transformers_pt.readers.drafts import Drafts
from transformers_pt.readers.json_values import fetch_json

_ALGOLIA = "https://hn.algolia.com"
_ITEM = "https://news.ycombinator.com/item?id="
_ANCHOR = re.compile(r'<a\s++href="([^"<>]*+)"[^<>]*+>([^<>]*+)</a>')
_PARAGRAPH = re.compile(r"</?(?:p|pre)>|<br\s*+/?>")
_TAG = re.compile(r"</?(?:a|b|i|u|em|code|span|font)\b[^<>]*+>")


def recognises(record: dict[str, Any]) -> bool:
    if "id" not in record:
        return False
    if isinstance(record.get("children"), list):
        return record.get("type") in ("story", "comment", "poll", "job") and "author" in record
    marks = {"points", "time_ago", "timeago", "comments_count", "commentscount"}
    return isinstance(record.get("comments"), list) and "user" in record and bool(record.keys() & marks)


def read(item: dict[str, Any], where: str, drafts: Drafts) -> None:
    is_story = item.get("type") != "comment"
    story_id = fields.identifier(item.get("id") if is_story else item.get("story_id", item.get("id")))
    if story_id is None:
        raise FramesError(f"{where}: a Hacker News item with no id. Save or download it again.")
    draft = drafts.of(story_id)
    draft.url, draft.community = fields.web_address(_ITEM + story_id), "hacker news"
    if is_story:
        draft.title = fields.unescaped(item.get("title"))
        draft.post, draft.author = _body(item), _author(item)
        draft.stated = fields.count(item.get("comments_count", item.get("commentscount"))) or 0
    stack = _replies(item, None) if is_story else [(item, fields.identifier(item.get("parent_id")))]
    while stack:
        node, parent = stack.pop()
        own_id = fields.identifier(node.get("id"))
        stack.extend(_replies(node, own_id))
        draft.collapsed.update(filter(None, map(fields.identifier, fields.sequence(node.get("kids")))))
        if own_id is None:
            draft.skipped["no id"] += 1
            continue
        text = _body(node)
        withdrawn = "deleted" if node.get("deleted") or not text else "removed" if node.get("dead") else None
        votes, url = fields.count(node.get("points")), fields.web_address(_ITEM + own_id)
        drafts.add(
            draft, Comment(own_id, text, parent, _author(node), votes, url, withdrawn=withdrawn), where
        )


def fetch_story(item_id: str) -> dict[str, Any]:
    """The whole thread that an item belongs to, from Algolia."""
    item = _fetch_item(item_id)
    story_id = fields.identifier(item.get("story_id"))
    return _fetch_item(story_id) if item.get("type") == "comment" and story_id else item


def _fetch_item(item_id: str) -> dict[str, Any]:
    base = (os.environ.get("PT_FRAMES_ALGOLIA_URL") or _ALGOLIA).rstrip("/").removesuffix("/api/v1")
    what = f"Hacker News item {item_id}"
    item = fields.mapping(fetch_json(f"{base}/api/v1/items/{item_id}", what=what))
    if "id" not in item:
        raise UnavailableError(f"Cannot fetch {what}: {base} did not answer with an item.")
    return item


def _replies(item: dict[str, Any], parent: str | None) -> list[tuple[dict[str, Any], str | None]]:
    """Last first, for a stack."""
    replies = fields.sequence(item.get("children", item.get("comments")))
    return [(fields.mapping(reply), parent) for reply in reversed(replies)]


def _author(item: dict[str, Any]) -> str | None:
    return fields.author(item.get("author", item.get("user")))


def _body(item: dict[str, Any]) -> str:
    """The text that a reader of the page sees. The site allows only a few tags and escapes the rest."""
    markup = _ANCHOR.sub(_link, fields.text(item.get("text", item.get("content"))))
    paragraphs = (html.unescape(_TAG.sub("", part)).strip() for part in _PARAGRAPH.split(markup))
    return fields.text("\n\n".join(filter(None, paragraphs)))


def _link(anchor: re.Match[str]) -> str:
    """The site shortens long addresses on display, so the full one is kept."""
    address, label = anchor.groups()
    return address if address.startswith(label.removesuffix("...")) else f"[{label}]({address})"
