"""`evaluate`, and the files that its table is saved as."""

import json
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from ir_measures import Measure

from transformers_pt.datasets import catalogue
from transformers_pt.evaluation.run_files import file_names, run_text
from transformers_pt.evaluation.table3.entrants import System
from transformers_pt.evaluation.table3.latex import latex
from transformers_pt.evaluation.table3.plot import plot
from transformers_pt.evaluation.table3.table import Table3
from transformers_pt.evaluation.table3.text import pages
from transformers_pt.evaluation.table3.trial import Trial
from transformers_pt.system.own_files import OwnFiles

_FILES = ("table3.csv", "per_topic.csv", "table3.md", "table3.tex", "table3.png", "manifest.json")


class Evaluation(Table3):
    """A `Table3` that prints as text, renders in a notebook and has `save`."""

    def save(self, folder: str | Path) -> None:
        """Write the files that `pt-frames table3 --out` does."""
        own, stems = claimed(Path(folder), self.runs), file_names(self.runs)
        for name, table in {"table3": self.scores.reset_index(), "per_topic": self.per_topic}.items():
            own.write_text(f"{name}.csv", table.to_csv(index=False, lineterminator="\n", float_format="%.6g"))
        own.write_text("table3.md", self._repr_markdown_())
        own.write_text("table3.tex", latex(self))
        runs = _run_files(self.runs)
        for name, run in self.runs.items():
            own.write_text(runs[name], run_text(run, stems[name]))
        with own.replacing("table3.png") as scratch:
            plot(self, scratch)
        own.write_text(
            "manifest.json", json.dumps(self.manifest | {"runs": runs}, indent=1, default=str) + "\n"
        )

    def __repr__(self) -> str:
        return "\n".join(page.text() for page in pages(self))

    def _repr_markdown_(self) -> str:
        return "\n".join(page.markdown() for page in pages(self))


def claimed(folder: Path, rows: Iterable[str]) -> OwnFiles:
    """The folder, provided that a table with those rows can be saved in it without loss."""
    own = OwnFiles(folder)
    own.claim(*_FILES, *_run_files(rows).values())
    return own


def _run_files(rows: Iterable[str]) -> dict[str, str]:
    return {name: f"runs/{stem}.txt" for name, stem in file_names(list(rows)).items()}


def evaluate(
    collection: Any,
    pipelines: Mapping[str, System],
    *,
    swap_grades: bool = False,
    baseline: str | None = None,
    measures: Sequence[str | Measure] | None = None,
) -> Evaluation:
    """Table 3 for any named pipelines.

    Args:
        collection: A `Collection`, or anything that `collection` takes.
        pipelines: By name. Each may also be a run, as a DataFrame or a TREC file, which needs no texts. One
            with an estimator other than `Combine` has to come from `cross_validate`.
        swap_grades: Exchange grades 1 and 2, as the notes of Syed et al. read them.
        baseline: The pipeline that the others are tested against; by default IRFr_BM25, if it is there.
        measures: Measures of ir_measures, or their names, to show in place of nDCG@5.
    """
    options: dict[str, Any] = {"swap_grades": swap_grades, "baseline": baseline, "measures": measures}
    return Evaluation(**vars(Trial(catalogue.collection(collection), pipelines, **options).table()))
