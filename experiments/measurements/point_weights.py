"""The fit behind the constants in `models/clustering/matching.py`."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence, Set
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.optimize import minimize
from sklearn.linear_model import LogisticRegression

from transformers_pt.core.discussion import Discussion
from transformers_pt.evaluation.layout import Page
from transformers_pt.models.bundle import Models
from transformers_pt.models.clustering.matching import Search, Sought, kernel
from transformers_pt.models.points_model import points_model
from transformers_pt.models.vectors import unit
from transformers_pt.stages.maps.argument_sentences import ArgumentSentences
from transformers_pt.stages.maps.corpus_rows import CorpusRows

_COMMON, _LEAST = 0.02, 4  # the share and the number of comments that a point needs


class _Sample(NamedTuple):
    """Some sentences, for one point."""

    features: np.ndarray
    cosines: np.ndarray
    answers: np.ndarray
    are_members: list[bool]


def point_weights(cases: Sequence[tuple[Discussion, Mapping[str, Set[object]]]], models: Models) -> Page:
    samples = [each for case in cases for each in _samples(*case, models)]
    features, answers = np.vstack([x.features for x in samples]), np.hstack([x.answers for x in samples])
    expected = np.linalg.lstsq(features, answers)[0]
    scorer = LogisticRegression(C=30, fit_intercept=False)
    scorer.fit(np.column_stack([answers, features]), np.hstack([x.are_members for x in samples]))
    model, *scored = scorer.coef_[0]
    fits = {"_EXPECTED": expected, "_VARIANCES": _variances(samples, expected), "_SCORED": scored}
    cells = pd.DataFrame({name: pd.Series(fit) for name, fit in fits.items()})
    heading = {"Pairs": f"{len(answers):,}", "_MODEL": f"{model:.2f}"}
    return Page("The weights of matching", cells.T.rename(columns=str), heading)


def _samples(discussion: Discussion, truth: Mapping[str, Set[object]], models: Models) -> Iterator[_Sample]:
    """For each point, its nearest sentences, and ever fewer of the next."""
    said = [(each.id, each.text, each.plain) for each in discussion.comments]
    comments = pd.DataFrame(said, columns=["docno", "text", "plain"]).assign(qid="1", query=discussion.title)
    rows = ArgumentSentences(models=models)(comments)
    sentences, sizes = CorpusRows(rows, models), Counter(str(x) for own in truth.values() for x in own)
    corpus, sources = sentences.corpus, dict(zip(sentences.number, rows["comment"], strict=True))
    for point in sorted(x for x in sizes if sizes[x] >= max(_LEAST, _COMMON * len(truth))):
        near = corpus.vectors @ (vector := sentences.vector(point))
        near += corpus.vectors @ unit(corpus.vectors[np.argsort(-near)[:10]].mean(axis=0)) / 2
        last = min(len(near) - 1, max(80, 5 * sizes[point]))
        ranks = np.r_[:16, np.geomspace(16, last, 44 if sizes[point] > 60 else 20).astype(int)]
        read = np.argsort(-near)[np.unique(ranks)]
        answers = points_model(models).matches(
            [(corpus.question.read(corpus.texts[at]), point) for at in read]
        )
        search = Search(corpus, Sought(point, vector, corpus.open_to(point), threshold=0.5))
        search.answers = dict(zip(read.tolist(), answers, strict=True))
        cosines = corpus.vectors[read] @ corpus.vectors[read].T
        yield _Sample(search.features(read), cosines, answers, [point in truth[sources[at]] for at in read])


def _variances(samples: Sequence[_Sample], expected: np.ndarray) -> np.ndarray:
    """By the marginal likelihood of the model's answers."""

    def cost(logs: np.ndarray) -> float:
        total = 0.0
        for each in samples:
            surprises = each.answers - each.features @ expected
            covariance = kernel(each.cosines.astype(float), np.exp(logs))
            covariance += 0.05 * np.eye(len(surprises))
            total += surprises @ np.linalg.solve(covariance, surprises) + np.linalg.slogdet(covariance)[1]
        return total

    return np.exp(minimize(cost, np.zeros(3), method="L-BFGS-B").x)
