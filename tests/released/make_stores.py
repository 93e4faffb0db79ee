"""Makes `stores.zip`: an index and an exported study. Run it with a checkout of 08ff5b8 as PYTHONPATH.

The texts are model-written, and the grades are arbitrary.
"""

import shutil
import tempfile
from contextlib import chdir
from pathlib import Path

import transformers_pt as tp
from transformers_pt.cli import main
from transformers_pt.judging.store import Judgment, Store

SURVEY = """Email,Comment
first@example.org,Universities should pay for the buses out of their own budgets.
second@example.org,It is generously funded and nobody is left stranded.
third@example.org,Taxes would rise for every household.
"""


def make():
    Path("survey.csv").write_text(SURVEY)
    Path("mine.txt").write_text("survey||economic Q0 2 1 0.5 x\n")
    tp.Index("index").index("survey.csv")
    tp.pool(
        "study", "survey.csv", pipelines=["random"], runs=["mine.txt"], frames=["economic"], min_comments=1
    )
    store = Store(Path("study"))
    for item in store.items():
        store.record(Judgment("judge1", item.id, {"topic": 3, "frame": int(item.docno), "importance": 1}))
    main(["judge", "study", "--export"])
    # An answer that came after the export.
    store.record(Judgment("judge1", store.items()[0].id, {}, noisy=True))


if __name__ == "__main__":
    archive = Path(__file__).resolve().with_name("stores")
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        make()
        shutil.make_archive(str(archive), "zip")
