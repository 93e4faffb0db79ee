"""Running the product on the labelled discussions. Each analysis is saved, so that nothing runs twice."""

from dataclasses import replace
from pathlib import Path

import pandas as pd

from measurements.ranges.cases import Case
from transformers_pt.analysis.analysis import Analysis
from transformers_pt.api import map_arguments, summarize
from transformers_pt.core.digests import digest
from transformers_pt.core.frames import Inventory
from transformers_pt.text.inventories import builtin

#: Under other ids the frames lack the supervised features, as a user's own do.
_OWN_FRAMES = Inventory((replace(x, id=f"own_{x.id}") for x in builtin().values()), "own")
#: A list of points spares the search for them, which takes longer than the sides do.
_NO_POINT = ("Zebras have stripes.",)


def analysed(kind: str, source: str, case: Case, folder: Path) -> Analysis:
    path = folder / f"{kind} {source} {digest(case.discussion.id)[:6]}.frames".replace(" ", "-")
    if not path.exists():
        folder.mkdir(parents=True, exist_ok=True)
        _run(kind, case, path)
    return Analysis(path)


def _run(kind: str, case: Case, path: Path) -> None:
    if kind in ("stance", "point", "given point"):
        names = {"stance": _NO_POINT, "given point": case.names}.get(kind)
        points = pd.DataFrame({"point": names}) if names else None
        map_arguments(case.discussion, points=points, by=case.by, analysis=path)
    else:
        variants = _OWN_FRAMES if kind == "given frame" else None
        about = case.names if kind == "given subject" else None
        summarize(case.discussion, variants=variants, about=about, by=case.by, analysis=path)


def names_of(kind: str, case: Case) -> dict[str, str]:
    """By the labels' name for each code, the analysis's."""
    return {name: builtin()[name].label if kind.endswith("frame") else name.strip() for name in case.names}
