"""How often the ranges hold after a random check, and how wide they are, beside the sample alone."""

import argparse
import sys
from pathlib import Path

import pandas as pd
from measurements.ranges import plot
from measurements.ranges.checking import SETS, USUAL, simulate

from transformers_pt.cli import guarded, values
from transformers_pt.evaluation.layout import Page
from transformers_pt.system import files


def run(args: argparse.Namespace) -> None:
    files.check_writable(args.out)
    ranges = pd.concat(simulate(name, args.draws, args.analyses) for name in args.only)
    plot.save(ranges, args.out)
    usual = ranges[ranges["checks"] == USUAL]
    rows = usual["set"] + usual["is_group"].map({False: "", True: ", by group"})
    cells = usual.groupby(rows.to_numpy(), sort=False)[
        ["holds", "width", "holds alone", "width alone"]
    ].mean()
    notes = ["Widths are in percentage points. 'alone' is Wilson's interval from the same checks."]
    print(Page(f"Ranges after {USUAL} checks", cells, notes=notes).markdown(), end="")
    print(f"Saved the plot as {args.out}", file=sys.stderr)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    add = parser.add_argument
    add("--only", nargs="+", choices=list(SETS), default=list(SETS))
    add(
        "--draws",
        type=values.positive,
        default=10,
        help=f"for each size; {USUAL} checks get three times as many",
    )
    add(
        "--analyses",
        type=Path,
        default="results/ranges",
        metavar="DIR",
        help="where the models' runs are kept",
    )
    add("--out", type=Path, default="results/checking.png", metavar="FILE.png", help="the plot")
    sys.exit(guarded(lambda: run(parser.parse_args())))
