"""The whole experiment, from a table's name to the text of Tables 3 to 7."""

from pathlib import Path

from measurements.dumani import intruders
from measurements.dumani.predictions import Setup, predict
from measurements.dumani.results import pages
from transformers_pt.datasets.argument_maps import labelled_arguments


def run(data: str, setup: Setup, sheet: Path | None = None) -> str:
    """The tables as Markdown. With `sheet`, the intruder task is written there too."""
    if sheet:
        intruders.check_new(sheet)
    found = predict(labelled_arguments(data), setup)
    if sheet:
        intruders.write_sheet(found.truth, found.cluster[list(intruders.METHODS)], sheet)
    return "\n".join(page.markdown() for page in pages(found, data, setup))
