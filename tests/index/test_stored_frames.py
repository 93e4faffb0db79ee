"""An index gives back the frames or subjects that it was built with."""

import pytest

import transformers_pt as tp

SUBJECTS = '{"frame": "shops", "words": ["shops"], "sentences": ["Shops will lose trade."]}\n'


@pytest.mark.parametrize("are_subjects", [False, True])
def test_frames_stay_frames_and_subjects_stay_subjects(cli, tmp_path, are_subjects):
    (tmp_path / "subjects.jsonl").write_text(SUBJECTS)
    variants = tmp_path / "subjects.jsonl" if are_subjects else "builtin"
    assert cli("index", "--sample", "--variants", variants, "-o", tmp_path / "index")[0] == 0
    assert tp.Index(tmp_path / "index").origin.frames == tp.inventory(variants)
