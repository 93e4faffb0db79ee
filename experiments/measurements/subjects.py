"""How well the found subjects recover people's themes, beside BERTopic's topics on the same encoder."""

import logging
from collections.abc import Callable, Sequence, Set
from functools import partial
from importlib.metadata import version
from importlib.util import find_spec

import pandas as pd

from measurements.loaders import napire, nhs_fft, ottensen, substance
from measurements.measures.best_match import best_match
from measurements.measures.coverage import coverage
from transformers_pt.evaluation.layout import Page
from transformers_pt.models.bundle import Models, bundle, for_language
from transformers_pt.stages.sentences import Sentences
from transformers_pt.stages.subjects import Subjects

logger = logging.getLogger(__name__)

COLLECTIONS = ("nhs-fft", "napire", "substance", "ottensen")

#: From the rows of a discussion's comments to each one's clusters.
Method = Callable[[pd.DataFrame, Models], Sequence[Set[object]]]


def compare(collections: Sequence[str] = COLLECTIONS, seeds: int = 3, models: Models = None) -> Page:
    methods: dict[str, list[Method]] = {"Subjects": [_ours], **_rivals(seeds)}
    heading, scores = {}, {}
    for name in collections:
        comments, own = _collection(name, models)
        rows = Sentences(models=own)(comments.assign(plain=True))
        heading[name] = f"{len(rows)} comments, encoded with {bundle(own).encoder_label}"
        for method, runs in methods.items():
            each = [_scores(rows, run(rows, own)) for run in runs]
            means = pd.DataFrame(each).mean()
            scores[f"{name}: {method}"] = {**means, "found": f"{means['found']:.0f}"}
    notes = [
        "precision, recall: of pairs of comment and theme, with each of the 30 largest subjects taken for "
        "the theme that most of its comments have.",
        "F1: the mean over the labelled themes of the F1 with the subject that matches best. by size: "
        "weighted by the themes' sizes. reverse: the mean over the subjects of the F1 with the best theme.",
        "covered: the share of comments that have a subject. found: the number of subjects.",
    ]
    if len(methods) > 1:
        notes.append(f"BERTopic {version('bertopic')} has its default settings; means over {seeds} seeds.")
    return Page("Subjects against people's themes", pd.DataFrame(scores).T, heading, notes)


def _scores(rows: pd.DataFrame, found: Sequence[Set[object]]) -> dict[str, float]:
    own = dict(zip(rows["docno"], found, strict=True))
    clusters = [
        [docno for docno in own if name in own[docno]] for name in sorted(set().union(*found), key=str)
    ]
    truth = dict(zip(rows["docno"], rows["truth"], strict=True))
    return coverage(truth, clusters) | best_match(list(truth.values()), found)


def _collection(name: str, models: Models) -> tuple[pd.DataFrame, Models]:
    """Its comments, with their themes in `truth`, and the bundle for their language."""
    columns = {"id": "docno", "points": "truth", "themes": "truth"}
    if name in ("nhs-fft", "napire"):
        coded = (nhs_fft if name == "nhs-fft" else napire).test()
        themes = set(coded.themes)
        answers = [(each.id, each.text, coded.codes[each.id] & themes) for each in coded.discussion.comments]
        return pd.DataFrame(answers, columns=["docno", "text", "truth"]).assign(
            query=coded.discussion.title
        ), models
    if name == "substance":
        return substance.comments().rename(columns=columns).assign(query=substance.CLAIM), models
    comments = ottensen.comments().rename(columns=columns).assign(query=ottensen.TITLE)
    return comments, for_language("de", models)


def _ours(rows: pd.DataFrame, models: Models) -> list[set[object]]:
    mentions = Subjects(models=models).read(rows)[1]
    return [{each.subject for each in mentions[docno]} for docno in rows["docno"]]


def _rivals(seeds: int) -> dict[str, list[Method]]:
    if not find_spec("bertopic"):
        logger.warning("BERTopic is not installed, so it is left out. To compare: pip install bertopic")
        return {}
    methods = {"BERTopic": _on_comments, "BERTopic on sentences": _on_sentences}
    return {name: [partial(run, seed=seed) for seed in range(seeds)] for name, run in methods.items()}


def _on_comments(rows: pd.DataFrame, models: Models, seed: int) -> list[set[object]]:
    return [{topic} - {None} for topic in _bertopic(list(rows["text"]), models, seed)]


def _on_sentences(rows: pd.DataFrame, models: Models, seed: int) -> list[set[object]]:
    """As BERTopic's documentation advises for long texts. A comment has the topics of its sentences."""
    topics = iter(_bertopic([text for passage in rows["sentences"] for text in passage.texts], models, seed))
    return [{next(topics) for _ in passage.texts} - {None} for passage in rows["sentences"]]


def _bertopic(texts: list[str], models: Models, seed: int) -> list[object]:
    """Each text's topic; None for an outlier."""
    from bertopic import BERTopic

    model = BERTopic(language=None)
    model.umap_model.random_state = seed
    topics, _ = model.fit_transform(texts, bundle(models).encoder.encode(texts))
    return [None if topic < 0 else topic for topic in topics]
