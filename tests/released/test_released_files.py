"""What version 0.1.0 stored still opens, and gives what it gave then. `make_fixtures.py` made it."""

import json
import shutil

import pytest
import released_surface as surface

import transformers_pt as tp
from transformers_pt.models import bundle
from transformers_pt.models.encoders.sentence import encoder, quick_encoder

GAVE = json.loads((surface.FIXTURES / "results.json").read_bytes())
AS_BEFORE = {"pipelines": ["most_voted"], "frames": ["economic"], "min_comments": 1}


@pytest.fixture
def study(tmp_path):
    return shutil.copytree(surface.FIXTURES / "study", tmp_path / "study")


@pytest.mark.parametrize("kind", ["default", "frames", "stance", "argumentativeness", "superframe"])
@pytest.mark.real_models
def test_weights(kind, monkeypatch):
    # float32, as that version's encoder was
    monkeypatch.setattr(
        bundle,
        "quick_encoder",
        lambda name, adapter: quick_encoder(name, adapter) if adapter else encoder(name),
    )
    # Only the combination runs no encoder, whose precision depends on the processor.
    tolerance = {"rel": 1e-6} if kind == "default" else {"abs": 0.01 if kind == "stance" else 0.001}
    assert surface.weighed(kind) == pytest.approx(GAVE[kind], **tolerance)


@pytest.mark.real_models
def test_weights_that_were_fitted_in_float32_give_nearly_the_same_logits_in_8_bits():
    assert surface.weighed("frames") == pytest.approx(GAVE["frames"], abs=0.1)


@pytest.mark.parametrize("name", ["study", "collection"])
def test_a_folder_opens_as_a_collection(name, tmp_path):
    folder = shutil.copytree(surface.FIXTURES / name, tmp_path / name)
    assert surface.opened(folder, tmp_path / "table") == GAVE[name]


def test_a_study_keeps_its_judgments(study):
    shutil.rmtree(study / "qrels")
    (study / "judgments.tsv").unlink()
    surface.run("judge", study, "--export")
    for path in [*surface.FIXTURES.glob("study/qrels/*"), surface.FIXTURES / "study" / "judgments.tsv"]:
        assert (study / path.relative_to(surface.FIXTURES / "study")).read_text() == path.read_text()
    alphas = [line for line in GAVE["agreement"].splitlines() if line.startswith(("frame", "topic", "imp"))]
    assert len(alphas) == 3 and set(alphas) <= set(surface.run("agreement", study).splitlines())


def test_a_study_takes_its_own_inputs_again(study):
    before = tp.read(study / "discussions")
    assert tp.pool(study, surface.POOLED, **AS_BEFORE).empty
    assert tp.read(study / "discussions") == before


def test_a_study_takes_new_discussions_whole(study):
    before = tp.read(study / "discussions")
    new = tp.Discussion("new", "Trams", comments=(tp.Comment("a", "They are quiet.", stance="pro"),))
    assert tp.pool(study, new, **AS_BEFORE).to_numpy().tolist() == [["new||economic", "a"]]
    assert tp.read(study / "discussions") == [*before, new]
    surface.run("judge", study, "--export")
    assert tp.collection(study).discussions == [*before, new]


def test_a_study_still_refuses_a_changed_discussion(study):
    with pytest.raises(tp.FramesError, match="another version of discussion 10"):
        tp.pool(study, tp.read(surface.POOLED[1], title="Edited"), **AS_BEFORE)
