"""Coverage and width against the number of checks."""

from pathlib import Path

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from transformers_pt.system import files


def save(ranges: pd.DataFrame, path: Path) -> None:
    """`ranges` are those of `simulate`."""
    plot = Figure(figsize=(9, 6.4), layout="constrained")
    panels = plot.subplots(2, 2, sharex=True)
    colours = {name: f"C{at}" for at, name in enumerate(ranges["set"].unique())}
    means = ranges.groupby(["is_group", "set", "checks"], as_index=False).mean()
    for (is_group, name), own in means.groupby(["is_group", "set"]):
        for panel, column, scale in zip(panels[:, int(is_group)], ("holds", "width"), (100, 1), strict=True):
            panel.plot(own["checks"], scale * own[column], "o-", color=colours[name], markersize=4)
            panel.plot(own["checks"], scale * own[f"{column} alone"], ":", color=colours[name])
    sizes = sorted(means["checks"].unique())
    for (holds, width), title in zip(panels.T, ("Everyone", "By group"), strict=True):
        holds.axhspan(93, 97, color="#eeeeee", zorder=0)
        holds.set(title=title, ylabel="Ranges that hold the true count (%)", ylim=(84, 101))
        width.set(xlabel="Comments checked", ylabel="Mean width (points)", ylim=(0, None), xticks=sizes)
    for panel in panels.flat:
        panel.spines[["top", "right"]].set_visible(False)
    lines = [Line2D([], [], color=colour, label=name) for name, colour in colours.items()]
    lines.append(Line2D([], [], color="#555555", linestyle=":", label="the sample alone"))
    plot.legend(handles=lines, loc="outside lower center", ncols=4, frameon=False)
    with files.replacing(path) as scratch:
        plot.savefig(scratch, format="png", dpi=100)
