"""How much the labels of the other comments gain from decisions, and whether they can lose."""

import argparse
import sys

from measurements.learning import SETS, learning

from transformers_pt.cli import guarded
from transformers_pt.datasets.subject_splits import DEV, TEST


def run(args: argparse.Namespace) -> None:
    for name in args.only:
        print(learning(SETS[name][args.split]()).markdown(), flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=list(SETS), default=list(SETS))
    parser.add_argument("--split", choices=[TEST, DEV], default=TEST, help="choose settings on dev only")
    sys.exit(guarded(lambda: run(parser.parse_args())))
