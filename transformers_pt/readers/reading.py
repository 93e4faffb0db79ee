"""What `read` accepts: paths, standard input, links, DataFrames and ready discussions."""

import os
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from transformers_pt.core.discussion import Discussion
from transformers_pt.core.errors import FramesError
from transformers_pt.core.sheet import column_of
from transformers_pt.readers import fields, folders
from transformers_pt.readers.recognition import Reader
from transformers_pt.readers.sites import links
from transformers_pt.readers.sources import Source
from transformers_pt.readers.tables import grids
from transformers_pt.readers.tables.roles import Choices, Columns
from transformers_pt.text.non_opinions import NON_ANSWER, says_none, takes_none

if TYPE_CHECKING:
    import pandas as pd

Input: TypeAlias = "str | os.PathLike[str] | pd.DataFrame | Discussion"


def read(
    sources: "Input | Iterable[Input]", *, title: str | None = None, columns: Columns | None = None
) -> list[Discussion]:
    """Read every discussion in `sources`, joining posts and comments that come in separate files.

    Args:
        sources: One or several of: a file, a folder, "-" for standard input, a Reddit or Hacker News
            link, a DataFrame, a `Discussion`.
        title: Replaces the title of each discussion.
        columns: For tables, the column that plays a role: text, id, parent, author, votes, url, title or
            discussion. "text" takes a list too, and each of its columns becomes a discussion. In JSON,
            a column is a dotted path. Other roles are found by their usual names.

    Raises:
        FramesError: The input cannot be read or holds no discussion. The message names the place.
    """
    if title and fields.encodable(title) != title:
        raise FramesError("The title is not valid text. Type it again, in a terminal that is set to UTF-8.")
    reader = Reader(Choices.of(columns or {}, titled=bool(title)))
    several = isinstance(sources, Iterable) and not isinstance(sources, str | bytes | Mapping)
    items: list = list(sources) if several and not _is_frame(sources) else [sources]  # type: ignore[arg-type]
    paths = [Path(item) for item in items if isinstance(item, str | os.PathLike)]
    companions = folders.companions(paths)
    for item in items:
        if isinstance(item, Discussion):
            reader.drafts.include(replace(item, title=fields.encodable(item.title)))
        elif _is_frame(item):
            reader.grid(grids.from_frame(item), Source("the DataFrame", "discussion"))
        elif not isinstance(item, str | os.PathLike):
            raise FramesError(f"Cannot read a {type(item).__name__}. Give a path, a link or a DataFrame.")
        elif Path(item) not in companions:
            _read_named(os.fspath(item), reader)
    reader.items.into(reader.drafts)
    if not (discussions := reader.drafts.finish()):
        raise FramesError("There is nothing to read. Give a file, a folder, a link or a DataFrame.")
    title = title.strip() if title else None
    return _titled([_weighing_none(each, title) for each in discussions], title)


def _weighing_none(discussion: Discussion, title: str | None) -> Discussion:
    """Cleaning sees one comment at a time, but only the question tells whether "None" is an answer."""
    asked = (discussion.part or discussion.title or title, column_of("text", discussion))
    reason = None if any(map(takes_none, filter(None, asked))) else NON_ANSWER
    comments = (
        replace(each, withdrawn=reason)
        if each.plain and each.withdrawn in (None, NON_ANSWER) and says_none(each.text)
        else each
        for each in discussion.comments
    )
    return replace(discussion, comments=tuple(comments))


def _titled(discussions: list[Discussion], title: str | None) -> list[Discussion]:
    """Discussions that share a title are told apart by their question, their own title or their id."""
    sharing = defaultdict(list)
    for each in discussions:
        sharing[title or each.title].append(each)
    parts: dict[str, str] = {}
    for alike in (alike for shared, alike in sharing.items() if shared and len(alike) > 1):
        for name in ("id", "title", "part"):  # the last that tells them all apart
            if len({getattr(each, name) for each in alike} - {""}) == len(alike):
                parts |= {each.id: getattr(each, name) for each in alike}
    return [
        replace(each, title=each.title if title is None else title, part=parts.get(each.id, each.part))
        for each in discussions
    ]


def _is_frame(item: object) -> bool:
    return hasattr(item, "itertuples")  # without importing pandas


def _read_named(name: str, reader: Reader) -> None:
    if not name.strip():
        raise FramesError("The name of an input is empty. Give a file, a folder or a link.")
    path = Path(os.path.expanduser(name))  # noqa: PTH111 (pathlib's raises on an unknown user)
    if name == "-":
        reader.source(Source("standard input", "discussion"))
    elif links.is_link(name):
        links.read_link(name, reader.drafts)
    elif os.path.isdir(path):  # noqa: PTH112 (pathlib's raises on a name that is too long)
        folders.read_folder(path, reader)
    else:
        reader.source(Source.at(path))
