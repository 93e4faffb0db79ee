"""How well frames and stances are read in languages other than English."""

import argparse
import sys

from measurements.languages import PARTS

from transformers_pt.cli import guarded, inputs


def run(args: argparse.Namespace) -> None:
    for part in args.only:
        print(PARTS[part](args.models).markdown(), flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=list(PARTS), default=list(PARTS))
    inputs.add_models(parser)
    sys.exit(guarded(lambda: run(parser.parse_args())))
