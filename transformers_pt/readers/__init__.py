"""Discussions from files, folders, links and DataFrames, recognised by their content."""

from pathlib import Path
from typing import Any

from transformers_pt.discussion import Discussion
from transformers_pt.readers.drafts import Drafts
from transformers_pt.readers.json_values import json_values
from transformers_pt.readers.reddit import RedditReader
from transformers_pt.readers.sources import Source, files_in

__all__ = ["read"]


def read(
    sources: Any, *, title: str | None = None, columns: dict[str, str] | None = None
) -> list[Discussion]:
    """Read every discussion in `sources`."""
    drafts = Drafts()
    for item in sources if isinstance(sources, list | tuple) else [sources]:
        if isinstance(item, Discussion):
            drafts.include(item)
            continue
        for path in files_in(Path(item)) if Path(item).is_dir() else [Path(item)]:
            source = Source.at(path)
            reader = RedditReader(source, drafts)
            for value, where in json_values(source.decode(source.content()), source.name):
                reader.read(value, where)
    return drafts.finish()
