"""Fitting the default pipeline's weights."""

from pathlib import Path
from typing import Any

from transformers_pt.core.errors import FramesError
from transformers_pt.evaluation.left_out import training_rows
from transformers_pt.models.bundle import Models, bundle
from transformers_pt.models.combination import EXPONENT, RELEVANCE, Combination
from transformers_pt.models.combination_fitting import fit


def train(data: str, out: Path, *, models: Models = None) -> dict[str, Any]:
    name = Path(data).resolve().name
    about = f"fitted on {name}"
    labelled = training_rows(data, models)
    present = (labelled["grade"] >= 2).groupby(labelled["qid"]).any()
    if present.all() or not present.any():
        raise FramesError(
            f"{data}: the labels need frames with comments of grade 2 or more, and frames with none."
        )
    # The frames' own words are English, so they say nothing of a text in another language.
    names = [each for each in RELEVANCE if each != "lexical" or not bundle(models).is_multilingual]
    fitted, seen = fit(labelled, names), tuple(labelled["discussion"].unique())
    combination = Combination(about, EXPONENT, fitted, bundle(models).card(), name, seen)
    combination.save(out)
    weights = {"relevance": fitted.relevance.weights, "quality": fitted.quality and fitted.quality.weights}
    return {"about": about, "exponent": combination.exponent, "threshold": fitted.threshold, **weights}
