"""The collections that have a name."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import pandas as pd

from transformers_pt.core.discussion import Discussion
from transformers_pt.datasets import forums, hartmann19
from transformers_pt.datasets.collection import (
    QRELS_FILES,
    Collection,
    read_discussions,
    read_qrels,
    read_qrels_folder,
    read_topics,
    topics_of,
)
from transformers_pt.datasets.threads import Threads
from transformers_pt.system import downloads, locations


def _sigdial23() -> Collection:
    qrels = {c: read_qrels(downloads.fetch(f"sigdial23/{name}")) for c, name in QRELS_FILES.items()}
    topics = topics_of(qrels["frame"]["qid"])

    def discussions() -> list[Discussion]:
        return _supplied("sigdial23", topics) or Threads("sigdial23", qrels["frame"]).load()

    return Collection("sigdial23", "the annotators of Syed et al. 2023", topics, qrels, discussions)


def _cmv() -> Collection:
    topics, qrels = _bundled("cmv")

    def discussions() -> list[Discussion]:
        threads = Threads("cmv", qrels["frame"])
        return _supplied("cmv", topics) or [_only_judged(thread, threads.judged) for thread in threads.load()]

    return Collection("cmv", "a language model (model-labelled; real threads)", topics, qrels, discussions)


def _sample() -> Collection:
    topics, qrels = _bundled("sample")
    labelled_by = "a language model (model-labelled; model-written threads)"
    return Collection(
        "sample", labelled_by, topics, qrels, lambda: read_discussions(locations.SAMPLE, topics)
    )


def _bundled(name: str) -> tuple[pd.DataFrame, dict[str, pd.DataFrame]]:
    topics = read_topics(locations.BUNDLED / "topics" / name / "topics.tsv")
    return topics, read_qrels_folder(locations.BUNDLED / "qrels" / name)


def _supplied(name: str, topics: pd.DataFrame) -> list[Discussion]:
    folder = locations.in_data_dir(f"{name}/discussions")
    return read_discussions(folder, topics) if folder else []


def _only_judged(thread: Discussion, judged: set[tuple[str, str]]) -> Discussion:
    """The archive holds more than was judged. The rest stays in the tree, and cleaning drops it."""
    comments = (
        c if (thread.id, c.id) in judged else replace(c, withdrawn="not judged") for c in thread.comments
    )
    return replace(thread, comments=tuple(comments))


NAMED: dict[str, Callable[[], Collection]] = {
    "sigdial23": _sigdial23,
    "cmv": _cmv,
    "forums": partial(forums.load, "forums"),
    "forums-train": partial(forums.load, "forums-train"),
    "hartmann19": hartmann19.load,
    "sample": _sample,
}
