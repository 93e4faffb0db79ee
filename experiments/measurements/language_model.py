"""A language model and the local models, on the same coded answers and the same list of themes."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import pandas as pd

import transformers_pt as tp
from measurements.loaders import napire, nhs_fft
from measurements.loaders.coded import Coded
from measurements.measures.points import f1, given_points
from transformers_pt.datasets.subject_splits import TEST
from transformers_pt.evaluation.layout import Page
from transformers_pt.models.llm.endpoint import Endpoint

#: The test part and the development part.
SETS: dict[str, tuple[Callable[[], Coded], Callable[[], Coded]]] = {
    "nhs-fft": (nhs_fft.test, partial(nhs_fft.development, nhs_fft.NHFT)),
    "napire": (napire.test, napire.development),
}


def compared(name: str, split: str, size: int, endpoint: Endpoint) -> Page:
    """The themes are the whole part's. Its answers are in a random order, so the first are a sample."""
    coded = SETS[name][split != TEST]()
    themes, answers = coded.themes, replace(coded.discussion, comments=coded.discussion.comments[:size])
    truth = {each.id: coded.codes[each.id] & set(themes) for each in answers.comments}
    run = partial(tp.map_arguments, answers, points=pd.DataFrame({"point": themes}), variants="found")
    maps = {endpoint.model: run(llm=endpoint.url, llm_model=endpoint.model)[0], "local models": run()[0]}
    rows = {
        coder: f1(pd.Series(given_points(found, truth)))
        | {"unanswered": sum(label.is_unanswered for label in found.labels) / len(truth)}
        for coder, found in maps.items()
    }
    heading = {"Answers": f"{len(truth):,} of the {split} part", "Themes": f"{len(themes)}, given by name"}
    notes = ["The figures are over pairs of answer and theme. An unanswered answer's themes count as missed."]
    return Page(f"Themes in {name}", pd.DataFrame(rows).T, heading, notes)
