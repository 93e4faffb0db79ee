"""NaPiRE 2018: practitioners' short answers on problems in requirements engineering, with their codes."""

import pandas as pd

from measurements.loaders.coded import Coded, coded, shuffled
from transformers_pt.system import downloads

#: A file for each of a respondent's five problems.
_CAUSES = (
    *("v_277_with_246_total_365", "v_278_with_248_total_344", "v_279_with_250_total_322"),
    *("v_280_with_252_total_296", "v_281_with_254_total_274"),
)
_EFFECTS = (
    *("v_282_with_246_total_334", "v_283_with_248_total_316", "v_284_with_250_total_300"),
    *("v_285_with_252_total_274", "v_286_with_254_total_262"),
)
_NO_CODE = {"", "NotCodable"}


def test() -> Coded:
    """The effects of the problems."""
    question = "What effects do problems in requirements engineering have on your projects?"
    return coded("napire-effects", question, _answers(_EFFECTS))


def development(size: int | None = None) -> Coded:
    """A random sample of that `size`, or all, of their causes."""
    question = "What causes the problems in requirements engineering in your projects?"
    return coded("napire-causes", question, _answers(_CAUSES)[:size])


def _answers(files: tuple[str, ...]) -> pd.DataFrame:
    """An answer with several codes has a row for each in the files."""
    rows = pd.concat(map(_rows, files))
    answers = rows[rows["text"] != ""].groupby("id", as_index=False)
    return shuffled(
        answers.agg(
            text=("text", "first"),
            codes=("code", lambda codes: frozenset(codes) - _NO_CODE),
            problem=("problem", "first"),
        )
    )


def _rows(file: str) -> pd.DataFrame:
    path = downloads.fetch(f"napire/{file}_coded.csv")
    names = ["respondent", "problem", "text", "code"]
    # A dozen letters outside ASCII are garbled in any encoding.
    rows = pd.read_csv(path, sep=";", encoding="latin-1", header=0, names=names, dtype=str, na_filter=False)
    rows = rows.map(str.strip)
    return rows.assign(id=f"{file[:5]}-" + rows["respondent"].str.removesuffix(".0"))
