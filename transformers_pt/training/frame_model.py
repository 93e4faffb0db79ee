"""Fitting the default pipeline's supervised signals."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression

from transformers_pt.core.errors import FramesError
from transformers_pt.datasets import forums, grades
from transformers_pt.datasets.catalogue import collection
from transformers_pt.datasets.training_texts import framed_texts
from transformers_pt.models.bundle import Bundle, Models, bundle
from transformers_pt.models.frame_head import Bags, Examples, fit
from transformers_pt.models.runtime import weights
from transformers_pt.models.sentence_table import cut_and_encode
from transformers_pt.stages.default.frame_model import KIND
from transformers_pt.text.inventories import builtin
from transformers_pt.text.own_words import own_words
from transformers_pt.training.splits import topic_folds

#: The built-in variants join the data: they are few, but on no particular subject. This is what one weighs
#: beside a single text, and beside a graded comment.
_VARIANT_WEIGHT, _POOLED_VARIANT_WEIGHT = 20, 3
#: What single texts weigh at most, as a share of the graded comments: `snfc` is on only two subjects.
_TEXTS_SHARE = 0.3
_FOLDS = 5

Fitted = tuple[dict[str, np.ndarray], dict[str, Any]]  # arrays, and what the card says of them


def train(sources: Sequence[str], out: Path, *, models: Models = None) -> dict[str, Any]:
    """A source is a collection with labels.tsv, or single texts with one frame each (see `framed_texts`).

    The model behind `supervised` needs the second kind. That behind `pooled` needs the first, and uses both.
    """
    chosen = bundle(models)
    graded = [graded_comments(each, chosen) for each in sources if grades.path_of(each).exists()]
    single = [framed_texts(each) for each in sources if not grades.path_of(each).exists()]
    arrays, card = _multinomial(single, chosen)
    if graded:
        more, about = _pooled(pd.concat(graded), single, chosen)
        arrays, card = arrays | more, card | about
    data = " and ".join(Path(source).resolve().name for source in sources)
    card = {"data": data, **chosen.card(), "texts": sum(map(len, graded + single)), **card}
    weights.save(out, KIND, {name: array.astype(np.float32) for name, array in arrays.items()}, card)
    return {key: value for key, value in card.items() if key != "folds"}


def _multinomial(single: list[pd.DataFrame], models: Bundle) -> Fitted:
    if not single:
        none = models.encoder.encode([""])[:0]
        return {"coefficients": none, "intercepts": np.zeros(0)}, {"frames": []}
    texts = pd.concat(single).assign(weight=1)
    rows = pd.concat([texts, _variants(texts["frame"].unique()).assign(weight=_VARIANT_WEIGHT)])
    vectors = models.encoder.encode(rows["text"].tolist())
    model = LogisticRegression(max_iter=1000).fit(
        vectors, rows["frame"], sample_weight=rows["weight"].astype(int)
    )
    # With two classes, scikit-learn keeps only the difference between them.
    sides = np.array([-0.5, 0.5]) if len(model.classes_) == 2 else np.ones(1)
    arrays = {"coefficients": sides[:, None] * model.coef_, "intercepts": sides * model.intercept_}
    return arrays, {"frames": model.classes_.tolist()}


def _pooled(comments: pd.DataFrame, single: list[pd.DataFrame], models: Bundle) -> Fitted:
    """It is fitted again without each fifth of the subjects, for whatever needs scores on those."""
    frames = sorted(set().union(*comments["frames"]))
    if not frames:
        raise FramesError("No comment in labels.tsv has a grade for a frame, so there is nothing to learn.")
    tables = [(table, min(1, _TEXTS_SHARE * len(comments) / len(table))) for table in single]
    tables.append((_variants(frames), _POOLED_VARIANT_WEIGHT))
    beside = [_examples(table, weight, frames, models) for table, weight in tables if len(table)]

    def fitted(rows: pd.DataFrame) -> np.ndarray:
        given = pd.DataFrame(rows["frames"].tolist(), columns=frames).astype(np.float32).fillna(0)
        return fit([Examples(Bags.of(rows["sentences"].tolist()), given.to_numpy() / 3), *beside])

    folds = list(topic_folds(comments, _FOLDS)) if comments["query"].nunique() > 1 else []
    numbers = {name: number for number, (_, out) in enumerate(folds) for name in out["discussion"]}
    arrays = {"pooled": fitted(comments), "folds": np.array([fitted(rest) for rest, _ in folds])}
    return arrays, {"pooled": frames, "folds": numbers}


def graded_comments(source: str, models: Bundle) -> pd.DataFrame:
    """The labels with `sentences`, and with `query`: the subject, which a fold keeps together."""
    kept = [
        (discussion.id, c.id, c.text, c.plain)
        for discussion in collection(source).discussions
        for c in discussion.comments
        if own_words(c.text, c.author, c.withdrawn, c.plain)
    ]
    rows = pd.DataFrame(kept, columns=["discussion", "docno", "text", "plain"]).merge(grades.labels(source))
    return rows.assign(
        query=rows["discussion"].replace(forums.index()["subject"].to_dict()),
        sentences=cut_and_encode(rows["text"].tolist(), models, rows["plain"].tolist()),
    )


def _examples(texts: pd.DataFrame, weight: float, frames: list[str], models: Bundle) -> Examples:
    """Each text counts as one sentence."""
    ones = np.ones(len(texts), np.float32)
    bags = Bags(models.encoder.encode(texts["text"].tolist()), ones, ones.astype(int))
    return Examples(bags, (texts["frame"].to_numpy(str)[:, None] == frames).astype(np.float32), weight)


def _variants(frames: Iterable[str]) -> pd.DataFrame:
    rows = [(text, frame) for frame in frames if frame in builtin() for text in builtin()[frame].variants]
    return pd.DataFrame(rows, columns=["text", "frame"])
