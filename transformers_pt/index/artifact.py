from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, Self

import pandas as pd
import pyterrier as pt

from transformers_pt.core.discussion import Discussion
from transformers_pt.core.errors import FramesError
from transformers_pt.core.frames import Inventory
from transformers_pt.datasets import catalogue
from transformers_pt.index import database, hits
from transformers_pt.index.indexer import Indexer
from transformers_pt.index.origin import Origin
from transformers_pt.index.retriever import DEPTH, Retriever
from transformers_pt.index.text_loader import TextLoader
from transformers_pt.models.bundle import Models, for_language


class Index(pt.Artifact):
    """The comments of any number of discussions, stored with their vectors and frames for searching.

    Args:
        path: The index's folder. It need not exist before the first `index`.
        models: The folder of a bundle of your own models. By default it is the one that built the index.
            A bundle with another encoder is refused.
        language: The comments' language, such as "de", in place of the one that a new index detects. An index
            that is not in English takes comments and queries in any language that its models know.
    """

    ARTIFACT_TYPE = database.META["type"]
    ARTIFACT_FORMAT = database.META["format"]
    ARTIFACT_PACKAGE_HINT = database.META["package_hint"]

    path: Path

    def __init__(self, path: str | Path, *, models: Models = None, language: str | None = None) -> None:
        super().__init__(Path(path).expanduser())
        self.models = for_language(language, models)

    def index(self, source: Any, *, replace: bool = False, **reading: Any) -> Self:
        """Add to the index, or make it. What it already holds is updated, and never counts twice.

        Args:
            source: Anything that `read` takes, or PyTerrier's documents: dicts with `docno` and `text`
                and, if known, `discussion`, `title`, `parent`, `author`, `votes` and `url`.
            replace: Let a discussion take the place of the stored one, even if comments are then lost.
            reading: `title` and `columns`, as for `read`.
        """
        self.indexer().index(source, replace=replace, **reading)
        return self

    def indexer(self, *, variants: str | Path | Inventory | None = None) -> pt.Indexer:
        """An indexer to end a pipeline with. `variants` gives a new index other frames than the built-in."""
        return Indexer(self, catalogue.inventory(variants) if isinstance(variants, str | Path) else variants)

    def retriever(
        self,
        *,
        num_results: int = DEPTH,
        frames: str | Sequence[str] | None = None,
        by_frame: bool = False,
        discussion: str | Sequence[str] | None = None,
        method: str = "hybrid",
        min_cosine: float | None = None,
    ) -> pt.Transformer:
        """A transformer from `query`, which is free text, to `docno`, `score`, `text`, `discussion` and more.

        A topic's own `discussion` takes the place of the argument of that name.

        Args:
            num_results: Number of hits per query, at most.
            frames: Only comments that discuss one of these frames, as the default pipeline judges it.
            by_frame: Let a topic's own `frame` take the place of `frames`.
            discussion: Only the comments of these discussions.
            method: "dense" ranks by cosine, "bm25" by words, and "hybrid" fuses the two rankings.
            min_cosine: Only comments at least this close to the query.
        """
        return Retriever(
            str(self.path),
            num_results=num_results,
            frames=frames,
            by_frame=by_frame,
            discussion=discussion,
            method=method,
            min_cosine=min_cosine,
            models=self.models,
        )

    def text_loader(self, fields: str | Sequence[str] = "*", *, verbose: bool = False) -> pt.Transformer:
        """Adds those fields to rows with a `docno`. `verbose` is there for `pt.text.get_text`."""
        names = hits.FIELDS if fields == "*" else (fields,) if isinstance(fields, str) else tuple(fields)
        return TextLoader(str(self.path), fields=names)

    def as_discussion(self, results: pd.DataFrame) -> Discussion:
        """One query's hits as a discussion that has the query for its title, to map or to summarize."""
        pt.validate.columns(results, includes=["query", "docno"])
        if len(queries := results["query"].unique()) != 1:
            raise FramesError(f"Give the hits of one query. These rows hold hits of {len(queries)}.")
        with database.reading(self.path) as index:
            return hits.as_discussion(index, results["docno"], queries[0])

    def discussions(self) -> pd.DataFrame:
        """A row a discussion: its `title`, the number of `comments` read, and how many are `searchable`."""
        with database.reading(self.path) as index:
            rows = index.execute("SELECT id, title, comments, searchable FROM discussions ORDER BY id")
            return pd.DataFrame(rows.fetchall(), columns=["discussion", "title", "comments", "searchable"])

    @property
    def origin(self) -> Origin:
        """What the index was built with: `encoder`, `revision`, `splitter`, `models` and `frames`."""
        with database.reading(self.path) as index:
            return Origin.read(index)

    def built(self) -> bool:
        return database.exists(self.path)

    def __len__(self) -> int:
        """The number of searchable comments."""
        return int(self.discussions()["searchable"].sum()) if self.built() else 0

    def __repr__(self) -> str:
        return f"Index({str(self.path)!r}{f', models={str(self.models)!r}' if self.models else ''})"

    def _package_files(self) -> Iterator[tuple[str, str]]:
        """Without the lock, or what a killed build left."""
        return ((name, str(self.path / name)) for name in (database.META_FILE, database.FILE))
