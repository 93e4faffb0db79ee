"""From judgments to qrels, which complete the study's folder as a collection."""

import json
import logging
from collections import defaultdict
from statistics import median_low

from transformers_pt.core.errors import FramesError
from transformers_pt.datasets import study_answers
from transformers_pt.datasets.collection import FORMAT_VERSION, QRELS_FILES
from transformers_pt.judging.store import MODEL, SCALES, Store
from transformers_pt.system.own_files import OwnFiles

logger = logging.getLogger(__name__)

_ABOUT = "collection.json"
_QRELS = {criterion: f"qrels/{name}" for criterion, name in QRELS_FILES.items()}


def export(store: Store, own: OwnFiles, labelled_by: str | None = None) -> int:
    """Write `qrels/`, `judgments.tsv` and `collection.json`. Returns how many items have grades."""
    table = store.judgments_table()
    judged = {(qid, docno) for qid, docno, *_ in _rows(table)}
    if not judged and not store.carried():
        but = ", except by judges who are set aside" if store.answered() else ""
        raise FramesError(
            f"{store.folder}: nothing is judged yet{but}. Run `pt-frames judge` without --export."
        )
    contents = exported(store, table, labelled_by)
    own.claim(*contents)
    items = {(item.qid, item.docno) for item in store.items()}
    if unjudged := len(items - judged):
        logger.warning("%d of %d pooled items are not judged yet, and will score 0.", unjudged, len(items))
    if labelled_by:
        store.remember("labelled_by", labelled_by)
    for name in _QRELS.values():
        if name not in contents:
            logger.warning("No %s: the collection has none. Your grades are in judgments.tsv.", name)
            own.remove(name)
    for name, text in contents.items():
        own.write_text(name, text)
    return len(judged | {(qid, docno) for _, qid, docno, *_ in store.carried()})


def exported(store: Store, table: str, labelled_by: str | None = None) -> dict[str, str]:
    """The text of each file, for that table of judgments, which is last: it marks the export as current."""
    rows, carried, contents = _counting(_rows(table)), store.carried(), {}
    for criterion, name in _QRELS.items():
        given = {(qid, docno): grade for of, qid, docno, grade, _ in carried if of == criterion}
        if carried and not given:  # grades for the new comments alone would favour the new pipelines
            continue
        grades = defaultdict(list)
        for qid, docno, _, *cells in rows:
            grades[qid, docno].append(int(cells[SCALES.index(criterion)] or 0))  # a noisy text has none
        # The lower median is a grade that a judge gave, and one that more than half of them reach.
        joined = {item: median_low(each) for item, each in grades.items()} | given
        contents[name] = "".join(
            f"{qid} 0 {docno} {grade}\n" for (qid, docno), grade in sorted(joined.items())
        )
    credits = list(dict.fromkeys(row[-1] for row in carried))
    judges = sorted({row[2] for row in rows})
    if people := [name for name in judges if not name.startswith(MODEL)]:
        credits.append(labelled_by or store.setting("labelled_by", ", ".join(people)))
    if models := [name.removeprefix(MODEL) for name in judges if name.startswith(MODEL)]:
        size = len({(row[0], row[1]) for row in rows if row[2].startswith(MODEL)})
        credits.append(f"model-labelled by {', '.join(models)} ({size:,} of the items)")
    about = {"version": FORMAT_VERSION, "labelled_by": "; ".join(credits)}
    return contents | {_ABOUT: json.dumps(about, indent=2) + "\n", study_answers.EXPORTED: table}


def _counting(rows: list[list[str]]) -> list[list[str]]:
    """A language model's grades count only for the items that no person has judged."""
    by_people = {(qid, docno) for qid, docno, judge, *_ in rows if not judge.startswith(MODEL)}
    return [row for row in rows if not (row[2].startswith(MODEL) and (row[0], row[1]) in by_people)]


def _rows(table: str) -> list[list[str]]:
    return [line.split("\t") for line in table.splitlines()[1:]]
