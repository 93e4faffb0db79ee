"""Collections as ir_datasets: `frames/<name>` holds the texts, `frames/<name>/<criterion>` adds the qrels."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from pathlib import Path

import ir_datasets
from ir_datasets.datasets.base import Dataset
from ir_datasets.formats import BaseDocs, BaseQrels, BaseQueries, TrecQrel
from ir_datasets.indices import Docstore

from transformers_pt.core.errors import FramesError
from transformers_pt.datasets.built_in import NAMED
from transformers_pt.datasets.collection import CRITERIA, Collection, from_folder
from transformers_pt.datasets.records import Doc, Query, docs_of, queries_of

PREFIX = "frames/"


class _Entry:
    """What a name stands for now. ir_datasets cannot replace a dataset, so its datasets look here."""

    def __init__(self, load: Callable[[], Collection], folder: Path | None = None) -> None:
        self._load, self.folder = load, folder

    @cached_property
    def collection(self) -> Collection:
        return self._load()

    @cached_property
    def docs(self) -> list[Doc]:
        return docs_of(self.collection)


_entries: dict[str, _Entry] = {}


def register(folder: str | Path | None = None, *, name: str | None = None) -> None:
    """Register the built-in collections and, if given, a folder under its own name or `name`.

    Nothing is downloaded until it is used. The folder needs no qrels, and registering it again reads
    its files again.
    """
    for built_in, load in NAMED.items():
        if built_in not in _entries:
            _register(built_in, _Entry(load), ["frame"] if built_in == "hartmann19" else CRITERIA)
    if folder is None:
        return
    path = Path(folder).resolve()
    name = name or path.name
    collection = from_folder(path)
    if name in _entries and _entries[name].folder != path:
        raise FramesError(
            f"{folder}: another collection is registered as {name!r}. Pass name=... for this one."
        )
    _register(name, _Entry(lambda: collection, path), collection.qrels)


def _register(name: str, entry: _Entry, criteria: Iterable[str]) -> None:
    _entries[name] = entry
    if PREFIX + name not in ir_datasets.registry:
        ir_datasets.registry.register(PREFIX + name, Dataset(_Docs(name), _Queries(name)))
    texts = ir_datasets.load(PREFIX + name)
    for criterion in criteria:
        if (full := f"{PREFIX}{name}/{criterion}") not in ir_datasets.registry:
            parts = texts.docs_handler(), texts.queries_handler(), _Qrels(name, criterion)
            ir_datasets.registry.register(full, Dataset(*parts))


def behind(dataset: Dataset) -> Collection | None:
    """The collection, if the dataset is one of those registered here."""
    name = dataset.dataset_id().removeprefix(PREFIX) if hasattr(dataset, "dataset_id") else ""
    docs = dataset.docs_handler() if dataset.has_docs() else None
    if isinstance(docs, _Docs) and name in (docs.name, *(f"{docs.name}/{each}" for each in CRITERIA)):
        return _entries[docs.name].collection
    return None


class _Docs(BaseDocs):
    def __init__(self, name: str) -> None:
        self.name = name

    def docs_iter(self) -> Iterator[Doc]:
        return _Sliceable(_entries[self.name].docs)

    def docs_count(self) -> int:
        return len(_entries[self.name].docs)

    def docs_cls(self) -> type[Doc]:
        return Doc

    def docs_lang(self) -> str:
        return "en"

    def docs_store(self, *args: object, **options: object) -> Docstore:
        return _Store(_entries[self.name].docs)


class _Sliceable(Iterator[Doc]):
    """ir_datasets promises that `docs_iter()[10:20]` works, and `docs_iter()[:1/3]` for the first third."""

    def __init__(self, docs: list[Doc]) -> None:
        self._docs, self._iterator = docs, iter(docs)

    def __next__(self) -> Doc:
        return next(self._iterator)

    def __getitem__(self, at: int | slice) -> "Doc | _Sliceable":
        if not isinstance(at, slice):
            return self._docs[at]
        return _Sliceable(self._docs[self._position(at.start) : self._position(at.stop) : at.step])

    def _position(self, bound: float | None) -> int | None:
        if not isinstance(bound, float):
            return bound
        if not 0 <= bound <= 1:
            raise ValueError(f"A share of the documents lies between 0 and 1, not at {bound}.")
        return math.floor(bound * len(self._docs))


class _Store(Docstore):
    def __init__(self, docs: list[Doc]) -> None:
        super().__init__(Doc)
        self._docs = defaultdict(list)
        for doc in docs:
            self._docs[doc.doc_id].append(doc)

    def get_many_iter(self, doc_ids: Iterable[str]) -> Iterator[Doc]:
        for doc_id in doc_ids:
            if len(found := self._docs.get(doc_id, [])) > 1:
                raise FramesError(
                    f"The discussions {found[0].discussion} and {found[1].discussion} both have a comment "
                    f"{doc_id}. To look comments up by id alone, give each an id of its own."
                )
            yield from found


class _Queries(BaseQueries):
    def __init__(self, name: str) -> None:
        self._name = name

    def queries_iter(self) -> Iterator[Query]:
        return iter(queries_of(_entries[self._name].collection))

    def queries_cls(self) -> type[Query]:
        return Query

    def queries_lang(self) -> str:
        return "en"


class _Qrels(BaseQrels):
    def __init__(self, name: str, criterion: str) -> None:
        self._name, self._criterion = name, criterion

    def qrels_iter(self) -> Iterator[TrecQrel]:
        for qid, docno, label in _entries[self._name].collection.judgments(self._criterion).to_numpy():
            yield TrecQrel(qid, docno, label, "0")

    def qrels_cls(self) -> type[TrecQrel]:
        return TrecQrel

    def qrels_defs(self) -> dict[int, str]:
        if _entries[self._name].collection.judgments(self._criterion)["label"].max() <= 1:
            return {0: "no", 1: "yes"}
        return dict(enumerate(["definitely not", "rather not", "rather", "definitely"]))
