import shutil

import numpy as np
import pytest

import transformers_pt as tp
from transformers_pt.datasets import point_sets, written_themes
from transformers_pt.datasets.written_themes import Coded, Theme
from transformers_pt.models.bundle import MULTILINGUAL, SHIPPED, WITHOUT_ADAPTER, bundle
from transformers_pt.models.theme_layer import theme_layer

#: No answer has a word of its theme's name.
CODED = Coded(
    "What could be better?",
    [Theme("money", ""), Theme("health", ""), Theme("law", "")],
    {"police crime": [0], "crime prison": [0], "tax jobs": [1], "jobs cost": [1], "school children": [2]},
)


def nearest_themes(models, texts, names):
    found = bundle(models)
    answers, wordings = (theme_layer(found)(found.encoder.encode(each)) for each in (texts, names))
    common = 0.9 * answers.mean(axis=0)
    return ((answers - common) @ (wordings - common).T).argmax(axis=1).tolist()


def test_a_trained_layer_brings_answers_to_their_themes(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(written_themes, "load", lambda: [CODED] * 20)
    monkeypatch.setattr(point_sets, "load", dict)
    texts, names, expected = list(CODED.answers), [each.name for each in CODED.themes], [0, 0, 1, 1, 2]
    assert nearest_themes(None, texts, names) != expected
    cli("train", "themes", "-o", tmp_path / "themes.safetensors")
    assert nearest_themes(tmp_path, texts, names) == expected


def test_an_encoder_without_a_layer_keeps_its_vectors():
    vectors = bundle(WITHOUT_ADAPTER).encoder.encode(["Taxes are too high."])
    np.testing.assert_array_equal(theme_layer(bundle(WITHOUT_ADAPTER))(vectors), vectors)
    assert not np.allclose(theme_layer(bundle())(vectors), vectors, atol=0.01)


def test_a_bundles_own_layer_from_another_encoder_is_refused(tmp_path):
    shutil.copy(SHIPPED / "themes.safetensors", tmp_path)
    shutil.copy(SHIPPED / MULTILINGUAL / "bundle.json", tmp_path)
    with pytest.raises(tp.FramesError, match="pt-frames train themes --models"):
        theme_layer(bundle(tmp_path))
