"""Patients' answers to the Friends and Family Test in two NHS trusts, coded for the pxtextmining project."""

import pandas as pd

from measurements.loaders.coded import Coded, coded, shuffled
from transformers_pt.system import downloads

#: An ambulance service, and a mental health and community trust.
NEAS, NHFT = "NEAS", "NHFT"
#: The answers to each trust's few questions are read together. Their own is in the column `question`.
QUESTION = "What was good, and what could we do better?"

_TESTED = 1500
_FIRST_THEME = "Organisation & efficiency"
_NO_THEMES = ["Labelling not possible", "Safeguarding concerns?"]


def test() -> Coded:
    """1,500 distinct answers of NHFT."""
    return coded("nhs-fft", QUESTION, _answers(NHFT)[:_TESTED])


def development(trust: str, size: int | None = None) -> Coded:
    """A random sample of that `size`, or all, of the trust's distinct answers that are not for testing."""
    answers = _answers(trust)[_TESTED if trust == NHFT else 0 :]
    return coded(f"nhs-fft-{trust.lower()}", QUESTION, answers[:size])


def _answers(trust: str) -> pd.DataFrame:
    table = pd.read_csv(downloads.fetch("nhs-fft/v6framework_230831.csv"), dtype=str, na_filter=False)
    table = table[table["Trust"] == trust]
    marks = table.loc[:, _FIRST_THEME:].drop(columns=_NO_THEMES) == "1"
    answers = pd.DataFrame(
        {
            "id": table["Comment ID"],
            "text": table["FFT answer"].str.strip(),
            "codes": [frozenset(marks.columns[row]) for row in marks.to_numpy()],
            "question": table["FFT question"].str.split().str.join(" "),
            "rating": table["FFT categorical answer"],
        }
    )
    return shuffled(answers[answers["text"] != ""].drop_duplicates("text"))
