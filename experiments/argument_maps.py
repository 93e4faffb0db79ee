"""Tables 3 to 7 of Dumani et al. 2021, and its intruder task."""

import argparse
import sys
from pathlib import Path

from measurements.dumani.experiment import run
from measurements.dumani.intruders import score_sheet
from measurements.dumani.predictions import Setup

from transformers_pt.cli import guarded, values

if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    add = parser.add_argument
    add("--data", default="argkp21", help="argkp21, or a table of query, argument, stance, frame and cluster")
    add("--model", default=Setup.model, help="the paper's is sentence-transformers/stsb-roberta-large")
    add("--folds", type=values.positive, default=Setup.folds, metavar="N", help="folds of whole queries")
    add("--leave-one-out", action="store_true", help="a fold for each query, as in the paper")
    add(
        "--rows",
        type=values.positive,
        default=Setup.rows,
        metavar="N",
        help="the most that a classifier sees",
    )
    add("--pairs", type=values.positive, default=Setup.pairs, metavar="N", help="of each kind and query")
    add("--sheet", type=Path, metavar="FILE.csv", help="also write the intruder task, with its key beside it")
    add("--score", type=Path, metavar="FILE", help="only score a filled-in sheet")
    args = parser.parse_args()
    if args.score:
        sys.exit(guarded(lambda: print(score_sheet(args.score).markdown(), end="")))
    setup = Setup(args.model, None if args.leave_one_out else args.folds, args.rows, args.pairs)
    sys.exit(guarded(lambda: print(run(args.data, setup, args.sheet), end="")))
