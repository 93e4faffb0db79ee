"""Disqus's XML export, as records like those of its API."""

import re
from typing import Any
from xml.etree import ElementTree

from transformers_pt.core.errors import FramesError

# No DOCTYPE may come first, so the file can define no entities.
_START = re.compile(r"\s*+(?:<\?xml[^<>]*+>\s*+)?<disqus[\s>]")
_ID = "{http://disqus.com/disqus-internals}id"


def recognises(text: str) -> bool:
    return _START.match(text) is not None


def records(text: str, name: str) -> list[dict[str, Any]]:
    """A record for each comment. The export also lists every page that was ever loaded, as a thread."""
    try:
        root = ElementTree.fromstring(text.lstrip())
    except ElementTree.ParseError as error:
        raise FramesError(
            f"{name}, line {error.position[0]}: the XML is cut short or damaged. Export it again."
        ) from error
    threads = {
        each.get(_ID): {
            "id": each.get(_ID),
            "title": each.findtext("{*}title"),
            "link": each.findtext("{*}link"),
        }
        for each in root.iterfind("{*}thread")
    }
    return [
        {
            "id": post.get(_ID),
            "parent": _named(post, "parent"),
            "thread": threads.get(_named(post, "thread"), {"id": _named(post, "thread")}),
            "author": {field: post.findtext("{*}author/{*}" + field) for field in ("name", "username")},
            **{
                field: post.findtext("{*}" + field)
                for field in ("message", "createdAt", "isDeleted", "isSpam")
            },
        }
        for post in root.iterfind("{*}post")
    ]


def _named(post: ElementTree.Element, tag: str) -> str | None:
    link = post.find("{*}" + tag)
    return None if link is None else link.get(_ID)
