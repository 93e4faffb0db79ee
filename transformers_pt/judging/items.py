"""Which of the pooled comments a study still has to judge."""

import logging
from collections.abc import Mapping

import pandas as pd

from transformers_pt.core.discussion import Discussion
from transformers_pt.core.errors import FramesError
from transformers_pt.judging.store import Store, digest
from transformers_pt.judging.topics import Topics
from transformers_pt.report.wording import counted

logger = logging.getLogger(__name__)


def add_items(
    store: Store, pairs: set[tuple[str, str]], topics: Topics, discussions: Mapping[str, Discussion]
) -> pd.DataFrame:
    graded: dict[str, set[tuple[str, str]]] = {}
    for criterion, qid, docno, _, _ in store.carried():
        graded.setdefault(criterion, set()).add((qid, docno))
    texts = {
        (each.id, comment.id): comment.text for each in discussions.values() for comment in each.comments
    }
    # A run may name a confidential response, which has no text here.
    pairs = {(qid, docno) for qid, docno in pairs if texts.get((topics[qid][0], docno)) != ""}
    judged = pairs.intersection(*graded.values()) if graded else set()
    new = sorted(pairs - judged - {(item.qid, item.docno) for item in store.items()})
    if unknown := [(qid, docno) for qid, docno in new if (topics[qid][0], docno) not in texts]:
        raise FramesError(f"Topic {unknown[0][0]}: a pipeline gave the unknown comment {unknown[0][1]!r}.")
    store.add(items=[(digest(qid, docno), qid, docno, texts[topics[qid][0], docno]) for qid, docno in new])
    logger.info(
        "%s has %s. Pooled %s: %d new, %d in the study already, %d judged in the collection.",
        store.folder,
        counted(len(store.topics()), "topic"),
        counted(len(pairs), "item"),
        len(new),
        len(pairs) - len(new) - len(judged),
        len(judged),
    )
    return pd.DataFrame(new, columns=["qid", "docno"])
