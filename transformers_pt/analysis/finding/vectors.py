"""The sentence vectors that an analysis keeps, so that it can learn from decisions with no encoder."""

import heapq
import zlib
from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd

from transformers_pt.analysis.finding.quotations import Quotations
from transformers_pt.analysis.learning.vectors import Vectors, packed
from transformers_pt.core.codes import Code
from transformers_pt.models.bundle import Bundle, Models, bundle
from transformers_pt.models.sentence_table import Passage, in_blocks
from transformers_pt.models.theme_layer import theme_layer

Projection = Callable[[np.ndarray], np.ndarray]

_WIDTH = 96  # of MiniLM's 384 dimensions; the others add nothing to what is learnt
_SAMPLE = 2000  # sentences, whose principal axes are kept


def kept(comments: pd.DataFrame, codes: Sequence[Code], quotations: Quotations, models: Models) -> Vectors:
    """`comments` has a row for each that is kept, with its `sentences`."""
    if comments.empty:
        return Vectors()
    passages = dict(zip(comments["docno"], comments["sentences"], strict=True))
    every = list(passages.values())
    project = _projection(every, bundle(models))
    vectors = in_blocks(every, lambda block: project(np.vstack([each.vectors for each in block])))
    spans = np.array([span for each in every for span in each.spans])
    quoted = [quotations.among(name, each) for name, each in passages.items()]
    is_own = ~np.concatenate(quoted)
    sentences = packed(spans[is_own], vectors[is_own], [each.count(False) for each in quoted])
    wordings = _wordings(codes, models, project) if codes else vectors[:0]
    of_codes = packed(np.zeros((len(codes), 2)), wordings, [1] * len(codes))
    return Vectors(
        vectors.shape[1],
        dict(zip(passages, sentences, strict=True)),
        {code.key: each for code, each in zip(codes, of_codes, strict=True)},
    )


def _projection(passages: Sequence[Passage], models: Bundle) -> Projection:
    """Onto the sentences' main directions, from a sample in which their order plays no part."""
    by_text = {text: vector for x in passages for text, vector in zip(x.texts, x.vectors, strict=True)}
    texts = heapq.nsmallest(_SAMPLE, by_text, key=lambda x: (zlib.crc32(x.encode(errors="replace")), x))
    layer = theme_layer(models)
    sample = layer(np.array([by_text[text] for text in texts]))
    mean = sample.mean(axis=0)
    axes = np.linalg.svd(sample - mean, full_matrices=False)[2][:_WIDTH].T
    return lambda vectors: (layer(vectors) - mean) @ axes


def _wordings(codes: Sequence[Code], models: Models, project: Projection) -> np.ndarray:
    texts = [(*(code.variants or [code.label]), *code.examples) for code in codes]
    vectors = project(bundle(models).encoder.encode([text for own in texts for text in own]))
    parts = np.split(vectors, np.cumsum(list(map(len, texts)))[:-1])
    return np.array([each.mean(axis=0) for each in parts])
