"""Which files of a study are ours to replace. A study of an earlier release has no list of them."""

import re
from collections.abc import Iterator
from contextlib import suppress

from transformers_pt.datasets import study_answers
from transformers_pt.judging import folder
from transformers_pt.judging.export import exported
from transformers_pt.judging.store import Store
from transformers_pt.system import files
from transformers_pt.system.own_files import RECORD, OwnFiles


def own_files(store: Store) -> OwnFiles:
    """Without a list, ours are those that hold what we would have written."""
    for place in (store.folder, *(store.folder / name for name in ("discussions", "qrels", folder.RUNS))):
        files.remove_partial(place)
    own = OwnFiles(store.folder)
    if not (store.folder / RECORD).exists():
        own.adopt(*(name for name, text in _expected(store) if _text(store, name) == text))
    return own


def _expected(store: Store) -> Iterator[tuple[str, str]]:
    yield folder.TOPICS, folder.topics_text(store.topics())
    yield from exported(store, store.judgments_table()).items()
    table = _text(store, study_answers.EXPORTED)  # answers may have changed since the export
    if table and set(table.splitlines()) <= set(store.judgments_table(every=True).splitlines()):
        yield from exported(store, table).items()
    for run in folder.runs_of(store.folder.resolve()):
        text = _text(store, name := f"{folder.RUNS}/{run.name}") or ""
        lines = re.findall(rf"^\S+ Q0 \S+ \d+ \S+ {re.escape(run.stem)}\n", text, re.MULTILINE)
        yield name, "".join(lines)


def _text(store: Store, name: str) -> str | None:
    with suppress(OSError):
        return (store.folder / name).read_bytes().decode(errors="replace")
    return None
