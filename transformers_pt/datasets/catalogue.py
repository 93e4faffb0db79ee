"""Collections and frame inventories by name."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from transformers_pt.core.codes import FRAME, SUBJECT
from transformers_pt.core.discussion import Discussion
from transformers_pt.core.errors import FramesError, UnavailableError
from transformers_pt.core.frames import Inventory
from transformers_pt.core.subjects import FOUND
from transformers_pt.datasets import codebook
from transformers_pt.datasets.built_in import NAMED
from transformers_pt.datasets.collection import (
    Collection,
    from_folder,
)
from transformers_pt.datasets.pool_texts import with_texts
from transformers_pt.datasets.threads import Threads
from transformers_pt.text.inventories import named_inventory


def collection(
    source: Any,
    *,
    texts: str | Path | Sequence[str | Path] = (),
    columns: Mapping[str, str] | None = None,
    judged: bool = True,
) -> Collection:
    """A test collection.

    Args:
        source: `sigdial23`, `cmv`, `forums`, `forums-train`, `hartmann19` or `sample`; a folder; or a
            dataset of ir_datasets or PyTerrier, or its id.
        texts: Tables that hold the texts of judged comments, for those that are missing.
        columns: In those tables, the column that plays a role: id, text, title or post.
        judged: False also opens a collection that has no qrels yet.
    """
    found = _find(source)
    if judged or texts:
        found.judgments()
    if not texts:
        return found
    paths = [Path(texts)] if isinstance(texts, str | Path) else [*map(Path, texts)]
    return with_texts(found, lambda: _at_hand(found), paths, columns or {})


def _find(source: Any) -> Collection:
    if isinstance(source, Collection):
        return source
    if isinstance(source, str) and source in NAMED:
        return NAMED[source]()
    if isinstance(source, str | Path) and Path(source).is_dir():
        return from_folder(Path(source))
    from transformers_pt.datasets import from_ir_datasets  # a slow import

    dataset = from_ir_datasets.find(source) if isinstance(source, str) else source
    dataset = dataset.irds_ref() if hasattr(dataset, "irds_ref") else dataset
    if not hasattr(dataset, "has_docs"):
        raise FramesError(
            f"{source}: no such collection. Give a folder, the id of a registered ir_datasets dataset, "
            f"or one of: {', '.join(NAMED)}."
        )
    return from_ir_datasets.as_collection(dataset)


def _at_hand(found: Collection) -> list[Discussion]:
    try:
        return found.discussions
    except UnavailableError:
        return Threads(found.name, found.judgments()).usable() if found.name in NAMED else []


def inventory(source: str | Path = "builtin") -> Inventory:
    """The frames and query variants `builtin` (ours) or `sigdial23` (the authors'), or those in a file."""
    if source == FOUND:
        raise FramesError(
            "Each discussion has its own found subjects, so only summarize, map and batch can use them. "
            "Save one discussion's with: pt-frames summarize INPUT --subjects-out FILE, and give that file."
        )
    if Path(source).suffix.lower() in codebook.SUFFIXES:
        codes = codebook.read_codebook(source, [FRAME, SUBJECT])
        return Inventory([each for each in codes if each.kind == FRAME] or codes, str(source))
    return named_inventory(source)
