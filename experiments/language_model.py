"""How well your language model gives answers the themes that people gave them, beside the local models."""

import argparse
import sys

from measurements.language_model import SETS, compared

from transformers_pt.cli import guarded, inputs, values
from transformers_pt.core.errors import FramesError
from transformers_pt.datasets.subject_splits import DEV, TEST
from transformers_pt.models.llm.endpoint import Endpoint


def run(args: argparse.Namespace) -> None:
    if not (endpoint := Endpoint.given(args.llm, args.llm_model)):
        raise FramesError("Name the model to measure, with --llm and --llm-model.")
    for name in args.only:
        print(compared(name, args.split, args.answers, endpoint).markdown(), flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    inputs.add_llm(parser, "measure the model")
    parser.add_argument("--only", nargs="+", choices=list(SETS), default=list(SETS))
    parser.add_argument("--answers", type=values.positive, default=300, help="of each set (default: 300)")
    parser.add_argument("--split", choices=[TEST, DEV], default=TEST, help="choose settings on dev only")
    sys.exit(guarded(lambda: run(parser.parse_args())))
