"""Table 3 as bars, with their confidence intervals."""

import textwrap
from pathlib import Path
from typing import Any

from transformers_pt.evaluation.table3.rows import OTHERS, group_of
from transformers_pt.evaluation.table3.table import Table3

_COLOURS = {
    "IRFrame": "#4477aa",
    "SuperFrame": "#66ccee",
    "Default pipeline": "#ee7733",
    "Baselines": "#bbbbbb",
    OTHERS: "#55aa66",
}


def plot(table: Table3, path: Path) -> None:
    from matplotlib.figure import Figure

    names, criteria = list(table.scores.index), table.columns(table.measures[0])
    facts = [
        "Lines: 95% confidence intervals, by discussion",
        *(["Diamonds: as published"] if "frame_published" in table.scores else []),
        *(f"{k}: {v}" for k, v in table.heading.items()),
    ]
    about = textwrap.wrap(". ".join(facts), 170)
    height = 0.4 + len(table.measures) * (1 + 0.27 * len(names)) + 0.15 * len(about)
    drawing = Figure(figsize=(11, height), layout="constrained")
    gap = {"wspace": 0.1}  # or a panel's figures would seem to belong to the next
    grid = drawing.subplots(len(table.measures), len(criteria), sharey=True, squeeze=False, gridspec_kw=gap)
    for panels, measure in zip(grid, table.measures, strict=True):
        for panel, (criterion, column) in zip(panels, table.columns(measure).items(), strict=True):
            _bars(panel, table, column)
            panel.set(title=criterion, xlabel=measure)
        for panel in panels[1:]:
            panel.tick_params(left=False)
        panels[0].set_yticks(range(len(names)), names, parse_math=False)
        panels[0].set_ylim(len(names) - 0.4, -0.6)
    drawing.supxlabel("\n".join(about), fontsize=8, x=0.01, ha="left", parse_math=False)
    drawing.savefig(path, format="png", dpi=120)


def _bars(panel: Any, table: Table3, column: str) -> None:
    scores, rows = table.scores, range(len(table.scores))
    values, low, high = scores[column], scores[f"{column}_low"], scores[f"{column}_high"]
    panel.barh(rows, values, color=[_COLOURS[group_of(name)] for name in scores.index])
    panel.hlines(rows, low, high, color="black", linewidth=1)
    if (published := scores.get(f"{column}_published")) is not None:
        panel.plot(published, rows, "D", color="#cc3311", markersize=4)
    most = max(1, high.fillna(values).max())
    for row, value in zip(rows, values, strict=True):
        panel.text(1.03 * most, row, f"{value:.2f}", va="center", fontsize=8)
    panel.set(xlim=(0, 1.18 * most), **({"xticks": [0, 0.5, 1]} if most == 1 else {}))
    panel.spines[["top", "right"]].set_visible(False)
