"""Fit the ranges of unchecked counts, and test them on sources that they were not fitted on."""

import argparse
import sys
from pathlib import Path

from measurements.ranges import fitting, tallies
from measurements.ranges.cases import CASES

from transformers_pt.cli import guarded


def run(args: argparse.Namespace) -> None:
    if args.measure:
        tallies.measure(args.measure, args.analyses)
    fitted = {kind: fitting.fit(rows) for kind, rows in tallies.read().groupby("kind")}
    print(fitting.coverage(fitted.values()).markdown())
    print("For ERRORS in transformers_pt/core/model_errors.py:\n")
    for kind, ((below, above, *others), _) in fitted.items():
        print(f'    "{kind}": Errors(Margin{tuple(below)}, Margin{tuple(above)}, {others[0]}, {others[1]}),')


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add(
        "--measure",
        nargs="+",
        choices=list(CASES),
        help="first run the models, and replace these kinds' counts",
    )
    add(
        "--analyses",
        type=Path,
        default="results/ranges",
        metavar="DIR",
        help="a run that is here is not repeated",
    )
    sys.exit(guarded(lambda: run(parser.parse_args())))
