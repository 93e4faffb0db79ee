"""A collection as files that trec_eval, ir_measures and search engines read, and that we read back."""

import json
import logging
from dataclasses import replace
from pathlib import Path

from transformers_pt.core.errors import FramesError, UnavailableError
from transformers_pt.datasets import grades
from transformers_pt.datasets.collection import (
    FORMAT_VERSION,
    FRAMES_FILE,
    QRELS_FILES,
    Collection,
    frames_text,
)
from transformers_pt.datasets.records import docs_of, queries_of
from transformers_pt.readers import stored
from transformers_pt.system import files
from transformers_pt.text.inventories import builtin

logger = logging.getLogger(__name__)


def export(collection: Collection, folder: Path) -> list[str]:
    """Write a new folder, whole or not at all. Returns the names of its files."""
    with files.new_folder(folder) as scratch:
        contents = _judgments(collection) | _texts(collection)
        for name, text in contents.items():
            (scratch / name).parent.mkdir(exist_ok=True)
            (scratch / name).write_text(text, encoding="utf-8", newline="")
    return list(contents)


def _judgments(collection: Collection) -> dict[str, str]:
    about = {"version": FORMAT_VERSION, "labelled_by": collection.labelled_by}
    topics = collection.listed.filter(["qid", "discussion", "frame", "query"])
    contents = {
        "collection.json": json.dumps(about) + "\n",
        "topics.tsv": topics.to_csv(sep="\t", index=False, lineterminator="\n"),
    }
    for criterion, qrels in collection.qrels.items():
        # `trec_eval -c` would count a judged qid that is no topic as a score of 0.
        rows = qrels[qrels["qid"].isin(topics["qid"])].to_numpy()
        if spaced := [name for row in rows for name in row[:2] if name.split() != [name]]:
            raise FramesError(f"{collection.name}: TREC files allow no space in an id. Rename {spaced[0]!r}.")
        name = QRELS_FILES.get(criterion, "joint.qrels")
        contents[f"qrels/{name}"] = "".join(f"{qid} 0 {docno} {label}\n" for qid, docno, label in rows)
    if (labels := grades.path_of(collection.name)).exists():
        contents[labels.name] = files.read_text(labels)
    if collection.frames != builtin():
        contents[FRAMES_FILE] = frames_text(collection.frames)
    return contents


def _texts(collection: Collection) -> dict[str, str]:
    try:
        discussions = list(map(stored.in_use, collection.discussions))
    except UnavailableError as error:
        logger.warning("Exporting the topics and qrels only. %s", error)
        return {}
    collection = replace(collection, topics=collection.listed, source=discussions)
    return {
        "queries.tsv": "".join(f"{query.query_id}\t{query.text}\n" for query in queries_of(collection)),
        "docs.jsonl": "".join(json.dumps(doc._asdict()) + "\n" for doc in docs_of(collection)),
        "discussions/threads.pt-frames.jsonl": stored.lines(collection.discussions),
    }
