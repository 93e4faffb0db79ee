"""How well the multilingual models, which were fitted on English alone, do in other languages."""

from collections.abc import Callable
from itertools import product

import ir_measures
import pandas as pd

from measurements.frame_counts import count_scores
from measurements.loaders import other_languages, xstance
from measurements.measures.points import stance_scores
from measurements.thread_stance import stances_given
from transformers_pt.analysis.finding.languages import ModelChoice
from transformers_pt.api import summarize
from transformers_pt.core.discussion import Comment, Discussion
from transformers_pt.evaluation.layout import Page
from transformers_pt.evaluation.measures import NDCG
from transformers_pt.models.bundle import Models
from transformers_pt.system.progress import progress
from transformers_pt.text.inventories import builtin

_ANSWERS = 12  # to each question in each language
_ENOUGH = 5  # comments make a frame a topic, as in cmv


def frames(models: Models = None) -> Page:
    rows = []
    for language, discussion, truth in other_languages.framed():
        (summary,) = summarize(discussion, models=models)
        ranks = {
            (s.frame.id, x.comment.id): -at for s in summary.sections for at, x in enumerate(s.arguments)
        }
        for (name, own), frame in product(truth.items(), builtin()):
            counts, qid = frame in summary.label_of[name].frames, f"{discussion.id} {frame}"
            rows.append((language, qid, name, frame in own, counts, ranks.get((frame, name))))
    table = pd.DataFrame(rows, columns=["language", "qid", "docno", "truth", "discusses", "score"])
    scores = {name: {"nDCG@5": _ndcg(own), **count_scores(own)} for name, own in _by_language(table)}
    notes = [
        "nDCG@5: of the lists shown, over the frames that five comments or more have. No list scores 0.",
        "The other columns are those of experiments/frame_counts.py.",
    ]
    return Page("Frames in other languages", pd.DataFrame(scores).T, {"Labels": "model-labelled"}, notes)


def stance(models: Models = None) -> Page:
    answers = xstance.answers(_ANSWERS)
    answers = answers.assign(discussion=answers.groupby("claim").ngroup().astype(str), docno=answers["id"])
    given = []
    for name, rows in progress(answers.groupby("discussion"), "Questions", unit="question"):
        comments = tuple(Comment(row.id, row.text, plain=True) for row in rows.itertuples())
        discussion = Discussion(name, rows["claim"].iloc[0], comments=comments)
        given.append(stances_given(rows, [discussion], models=ModelChoice.of(discussion, models).models))
    scores = {name: stance_scores(own) for name, own in _by_language(pd.concat(given, ignore_index=True))}
    cells = pd.DataFrame(scores.values(), index=list(scores)).drop(columns="no side")
    heading = {"Sample": f"up to {_ANSWERS} answers to each question in each language, mapped together"}
    notes = [
        "Coverage is the share of the answers that gets a side, and accuracy how often it is the writer's."
    ]
    return Page("Stance on xstance", cells, heading, notes)


def _by_language(rows: pd.DataFrame) -> list[tuple[str, pd.DataFrame]]:
    return [*rows.groupby("language"), ("all", rows)]


def _ndcg(rows: pd.DataFrame) -> float:
    rows = rows[rows.groupby("qid")["truth"].transform("sum") >= _ENOUGH]
    rows = rows.rename(columns={"qid": "query_id", "docno": "doc_id"})
    return ir_measures.calc_aggregate(
        [NDCG], rows.assign(relevance=rows["truth"].astype(int)), rows.dropna()
    )[NDCG]


PARTS: dict[str, Callable[[Models], Page]] = {"frames": frames, "stance": stance}
