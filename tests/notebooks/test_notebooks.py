"""Every notebook runs from top to bottom in a real kernel, offline."""

import os
import re
import zlib
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from transformers_pt.evaluation.table3.published import PUBLISHED

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"

#: The number of schematics that each notebook draws, and words that its output holds.
EXPECTED = {
    "1-table3.ipynb": (1, [*(f"| {name} " for name in PUBLISHED), "model-labelled", "<iframe"]),
    "2-your-own-stage.ipynb": (3, ["| dense_with_reasons ", ">Reasons<", "| LambdaMART ", "<iframe"]),
    "3-new-topics.ipynb": (0, ["cams||privacy", "| MiniLM ", "Table 3: AP", "nDCG@5</th>"]),
    "4-index-search-map.ipynb": (1, ["searchable", "hybrid", "clusters", "<iframe"]),
}


@pytest.fixture(params=sorted(path.name for path in NOTEBOOKS.glob("*.ipynb")))
def name(request):
    return request.param


def test_it_is_stored_without_outputs(name):
    cells = nbformat.read(NOTEBOOKS / name, as_version=4).cells
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in cells)


@pytest.mark.real_models
def test_it_runs_and_draws_with_no_python_warning(name, tmp_path, monkeypatch):
    for variable in ("IPYTHONDIR", "JUPYTER_DATA_DIR", "PYTERRIER_HOME", "TMPDIR"):
        monkeypatch.setenv(variable, str(tmp_path))
    # To draw, PyTerrier needs the index of its manual. It does not ask its site about an old copy.
    (tmp_path / "documentation").mkdir()
    (tmp_path / "documentation" / "objects.inv").write_bytes(b"#\n" * 4 + zlib.compress(b""))
    os.utime(tmp_path / "documentation" / "objects.inv", (0, 0))
    notebook = nbformat.read(NOTEBOOKS / name, as_version=4)
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    nbformat.write(notebook, tmp_path / name)  # to look at after a failure
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    shown = "".join(str(text) for output in outputs for text in output.get("data", {}).values())
    schematics, words = EXPECTED[name]
    assert shown.count('class="repr_html"') == schematics
    assert [word for word in words if word not in shown] == []
    assert not re.search(r'class="[^"]*pts-input-validation-error', shown)
    assert "Warning:" not in "".join(output.get("text", "") for output in outputs)
