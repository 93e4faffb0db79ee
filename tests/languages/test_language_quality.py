"""The real multilingual models. They are 1 GB, so these are slow."""

import numpy as np
import pytest
from measurements import languages
from samples import CHINESE, ENGLISH, FRENCH, GERMAN

import transformers_pt as tp
from transformers_pt.models.bundle import bundle
from transformers_pt.models.encoders.multilingual import Multilingual

pytestmark = [pytest.mark.real_models, pytest.mark.slow]


def test_eight_bits_give_the_vectors_of_sentence_transformers():
    models, texts = bundle("multilingual"), [*ENGLISH, *GERMAN, *FRENCH, *CHINESE, "Steuern", GERMAN[0] * 20]
    cosines = np.sum(models.encoder.encode(texts) * Multilingual(models.encoder_name).encode(texts), axis=1)
    assert cosines.min() > 0.99


def test_costs_in_a_german_conversation_are_economic(data_dir):
    (summary,) = tp.summarize(data_dir / "unjudged/polis/austria-climate.2vkxcncppn.2022-07-07")
    assert len(summary.in_frame("economic")) >= 60
    assert summary.subjects


def test_frames(data_dir):
    assert languages.frames().cells.loc["all", "nDCG@5"] >= 0.67


def test_stance(data_dir):
    scores = languages.stance().cells.loc["all"]
    assert scores["accuracy"] >= 0.71
    assert scores["coverage"] >= 0.68
