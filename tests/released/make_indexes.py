"""Makes `indexes.zip`: indexes on encoders that are no longer offered. Run it with 08ff5b8 as PYTHONPATH.

The texts are model-written.
"""

import shutil
import sqlite3
import tempfile
from contextlib import chdir, closing
from pathlib import Path

import transformers_pt as tp

SURVEY = """Comment
Universities should pay for the buses out of their own budgets.
Children who walk to school breathe the fumes of all those cars.
Taxes would rise for every household in the town.
"""


def make():
    Path("survey.csv").write_text(SURVEY)
    shutil.copytree(Path(__file__).with_name("fixtures") / "weights", "own")
    for models in ("skimming", "plain", "own"):
        tp.Index(f"{models}-index", models=models).index("survey.csv")
    shutil.rmtree("own")
    with closing(sqlite3.connect("own-index/index.sqlite")) as index, index:  # as if the bundle had moved
        index.execute("UPDATE origin SET record = json_set(record, '$.models', '/elsewhere/own')")


if __name__ == "__main__":
    archive = Path(__file__).resolve().with_name("indexes")
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        make()
        shutil.make_archive(str(archive), "zip")
