"""Reddit's records, however they are wrapped: listings, Pushshift, Arctic Shift, Winning Arguments, URS."""

import re
from collections.abc import Iterator
from typing import Any

from transformers_pt.core.discussion import Comment
from transformers_pt.readers import fields
from transformers_pt.readers.drafts import Draft, Drafts
from transformers_pt.readers.sources import Source
from transformers_pt.text.cleaning import drop_reason, gone

Record = dict[str, Any]

_FOOTER = re.compile(r"^[>*_ ]*+(?:Hello, users of CMV! )?This is a footnote from (?:your|the CMV) mod", re.M)
_SECONDS_UNTIL_SCORED = 36 * 3600


def recognises(record: Record) -> bool:
    if record.get("kind") in ("Listing", "t1", "t3", "more"):
        return True
    if "submission_metadata" in record:
        return "comments" in record
    if "link_id" in record:
        return "body" in record
    if "body" in record:
        return str(record.get("parent_id")).startswith(("t1_", "t3_")) and "id" in record
    return "title" in record and "id" in record and ("selftext" in record or "subreddit" in record)


def bare_id(value: Any) -> str | None:
    """An id without the prefix that tells a comment from a post."""
    name = fields.identifier(value)
    return name[3:] if name and name.startswith(("t1_", "t3_")) else name


def without_footer(post: str) -> str:
    """A post without the note that ChangeMyView's moderators append to each one."""
    if not (footer := _FOOTER.search(post)):
        return post
    edits = post[footer.end() :].partition("\n")[2]
    return (post[: footer.start()].rstrip("_-> \n") + "\n" + edits).strip()


def removal(meta: Any) -> str | None:
    """Whether Arctic Shift found a record "deleted" or "removed" when it looked a second time.

    One that was gone at first and then restored has a `removal_type` too.
    """
    marks = fields.mapping(meta)
    kind = fields.text(marks.get("removal_type"))
    if marks.get("was_deleted_later") or (kind and not marks.get("was_initially_deleted")):
        return "deleted" if kind in ("", "deleted", "author") else "removed"
    return None


def flatten(value: Any) -> Iterator[tuple[str, Record]]:
    """Each "post", "comment" and "more" stub in a tree, parents first, without recursion.

    A nested record takes the ids of its post and parent from its place if it lacks them.
    """
    stack: list[tuple[Any, Record]] = [(value, {})]
    while stack:
        node, place = stack.pop()
        if isinstance(node, list):
            stack.extend((child, place) for child in reversed(node))
        elif not isinstance(node, dict):
            continue
        elif node.get("kind") == "Listing":
            stack.append((fields.mapping(node.get("data")).get("children"), place))
        elif "submission_metadata" in node:  # URS gives the post's id only in its link
            post = fields.mapping(node["submission_metadata"])
            link = re.search(r"/comments/(\w+)", fields.text(post.get("permalink")))
            stack.append(
                ({"id": link and link[1], "title": ""} | post | {"comments": node.get("comments")}, place)
            )
        elif "data" in node and "id" not in node:
            stack.append((node["data"], place))
        else:
            record = place | {key: item for key, item in node.items() if key not in ("replies", "comments")}
            if "title" in record and "body" not in record:
                yield "post", record
                stack.append((node.get("comments"), {"link_id": record.get("id")}))
            else:
                yield "more" if "children" in record and "body" not in record else "comment", record
                below = {"link_id": record.get("link_id"), "parent_id": record.get("id")}
                stack.append((node.get("replies"), below))


class RedditReader:
    """Reads the records of one file. One that names no post belongs to the post before it."""

    def __init__(self, source: Source, drafts: Drafts) -> None:
        self._source = source
        self._drafts = drafts
        self._current: Draft | None = None

    def read(self, value: Record, where: str) -> None:
        for kind, record in flatten(value):
            draft = self._draft(record.get("id") if kind == "post" else _post_of(record))
            draft.community = draft.community or fields.text(record.get("subreddit")).lower() or None
            if kind == "post":
                _describe(draft, record)
            elif kind == "more":
                draft.collapsed.update(filter(None, map(bare_id, fields.sequence(record["children"]))))
            elif comment := _comment(draft, record):
                self._drafts.add(draft, comment, where)
            else:
                draft.skipped["no id or body"] += 1

    def _draft(self, post_id: Any) -> Draft:
        if name := bare_id(post_id):
            self._current = self._drafts.of(name)
        elif self._current is None:
            self._current = self._drafts.new(self._source.stem)
        return self._current


def _post_of(record: Record) -> Any:
    parent = fields.text(record.get("parent_id"))
    return record.get("link_id") or (parent if parent.startswith("t3_") else None)


def _describe(draft: Draft, post: Record) -> None:
    draft.title = _title(post.get("title")) or draft.title
    text = without_footer(fields.unescaped(post.get("selftext"))) or draft.post
    draft.post = "" if removal(post.get("_meta")) else text
    draft.author = _author(post) or draft.author
    draft.url = _link(post, f"{draft.id}/")
    draft.stated = max(draft.stated, fields.count(post.get("num_comments")) or 0)


def _comment(draft: Draft, record: Record) -> Comment | None:
    comment_id = bare_id(record.get("id") or record.get("name"))
    if not comment_id or record.get("body") is None:
        return None
    draft.title = draft.title or _title(record.get("link_title"))
    parent = record.get("parent_id")
    return Comment(
        id=comment_id,
        text=fields.unescaped(record["body"]),
        parent=None if fields.text(parent).startswith("t3_") else bare_id(parent),
        author=_author(record),
        votes=_votes(record),
        url=_link(record, f"{draft.id}/_/{comment_id}/"),
        withdrawn=removal(record.get("_meta")) or _notice(record),
    )


def _notice(comment: Record) -> str | None:
    """Moderators mark what they write in office, such as why a comment was removed. A bot stays a bot."""
    if comment.get("distinguished") not in ("moderator", "admin"):
        return None
    return None if drop_reason(fields.unescaped(comment["body"]), _author(comment), None) else "notice"


def _title(value: Any) -> str:
    title = fields.unescaped(value)
    return "" if gone(title) else title


def _votes(record: Record) -> int | None:
    """Arctic Shift takes a comment as it is posted, with a score of 0 or 1, and again 36 hours later."""
    score = fields.count(record.get("score", record.get("ups")))
    if score not in (0, 1) or fields.mapping(record.get("_meta")).get("retrieved_2nd_on"):
        return score
    posted, seen = fields.count(record.get("created_utc")), fields.count(record.get("retrieved_on"))
    return None if posted and seen and seen - posted < _SECONDS_UNTIL_SCORED else score


def _author(record: Record) -> str | None:
    name = fields.author(record.get("author"))
    return name and name.removeprefix("u/")  # as URS writes them


def _link(record: Record, path: str) -> str | None:
    """Old dumps have no permalinks, so links are built from ids. A null one says there is no page."""
    if record.get("permalink", "") is None:
        return None
    return fields.web_address(f"https://www.reddit.com/comments/{path}")
