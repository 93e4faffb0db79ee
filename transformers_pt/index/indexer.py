from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd
import pyterrier as pt

from transformers_pt import readers
from transformers_pt.core.discussion import Comment, Discussion
from transformers_pt.core.errors import FramesError
from transformers_pt.core.frames import Inventory
from transformers_pt.index.build import building
from transformers_pt.readers import fields
from transformers_pt.stages.base import Stage

_UNNAMED = "documents"


@dataclass(eq=False, repr=False)
class Indexer(pt.Indexer, Stage):
    """Adds to `artifact`. `Index.index` says what it takes."""

    artifact: pt.Artifact
    frames: Inventory | None = None

    def index(self, iter: Any, *, replace: bool = False, **kwargs: Any) -> pt.Artifact:
        documents, others = _parted(iter)
        discussions = readers.read(others, **kwargs) if others else []
        gathered = _gathered(documents)
        with building(
            Path(self.artifact.path), self.artifact.models, self.frames, discussions + gathered
        ) as build:
            build.add(discussions, replace=replace)
            build.add(gathered, join=True)
        return self.artifact

    def index_inputs(self) -> list[list[str]]:
        return [["docno", "text"]]


def _parted(source: Any) -> tuple[list[Mapping[str, Any]], list[Any]]:
    """PyTerrier's documents, and the inputs for `read`."""
    if isinstance(source, pd.DataFrame):
        source = source.to_dict("records") if "docno" in source else [source]
    several = isinstance(source, Iterable) and not isinstance(source, str | bytes | Mapping)
    items = list(source) if several else [source]
    return [i for i in items if isinstance(i, Mapping)], [i for i in items if not isinstance(i, Mapping)]


def _gathered(documents: Iterable[Mapping[str, Any]]) -> list[Discussion]:
    comments: dict[str, list[Comment]] = {}
    titles: dict[str, str] = {}
    for number, document in enumerate(documents, 1):
        known = {key: value for key, value in document.items() if pd.isna(value) is not True}
        if not isinstance(known.get("text"), str) or known.get("docno", "") == "":
            raise FramesError(
                f"Document {number} needs a docno and a text, but has only: {', '.join(known)}."
            )
        name = fields.identifier(known.get("discussion")) or _UNNAMED
        comments.setdefault(name, []).append(_comment(known))
        titles[name] = titles.get(name) or str(known.get("title", ""))
    return [Discussion(name, titles[name], comments=tuple(each)) for name, each in comments.items()]


def _comment(document: Mapping[str, Any]) -> Comment:
    """A corpus's text is plain, unless it says otherwise, as the rows of `Comments` do."""
    return Comment(
        str(document["docno"]),
        document["text"],
        fields.identifier(document.get("parent")),
        fields.author(document.get("author")),
        fields.count(document.get("votes")),
        fields.web_address(document.get("url")),
        withdrawn=document.get("withdrawn"),
        confidential=bool(document.get("confidential")),
        plain=bool(document.get("plain", True)),
    )
