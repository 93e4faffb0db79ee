"""How well `pt-frames map` finds points, counts given ones and reads stances, on unseen subjects."""

import argparse
import sys

from measurements.key_points import PARTS

from transformers_pt.cli import guarded, inputs
from transformers_pt.datasets.subject_splits import DEV, TEST


def run(args: argparse.Namespace) -> None:
    for part in args.only:
        print(PARTS[part](args.split, args.models).markdown(), flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=list(PARTS), default=["argkp21", "substance", "stance"])
    parser.add_argument("--split", choices=[TEST, DEV], default=TEST, help="choose settings on dev only")
    inputs.add_models(parser)
    sys.exit(guarded(lambda: run(parser.parse_args())))
