"""Figure 2 of Syed et al. 2023: how far down the most-voted order every frame's top 10 lie."""

import argparse
import sys
from pathlib import Path

from measurements.syed.figure2 import ASSIGNERS, figure2

from transformers_pt import collection
from transformers_pt.cli import guarded, values
from transformers_pt.system import files


def run(args: argparse.Namespace) -> None:
    files.check_writable(args.out)
    figure = figure2(collection(args.collection), args.only)
    figure.save(args.out)
    print(figure.page().markdown(), end="")
    print(f"Saved the plot as {args.out}", file=sys.stderr)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--collection", default="cmv", metavar="NAME|DIR", help="(default: cmv)")
    add("--only", type=values.names, default=ASSIGNERS, metavar="NAME,...", help="any of the 15 variants")
    add("--out", type=Path, default="results/figure2.png", metavar="FILE.png", help="(default: %(default)s)")
    args = parser.parse_args()
    sys.exit(guarded(lambda: run(args)))
