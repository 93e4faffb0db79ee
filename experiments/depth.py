"""The effect of the candidate depth on the paper's re-ranking variants."""

import argparse
import sys

from measurements.syed.depth import by_depth

from transformers_pt import collection
from transformers_pt.cli import guarded, values

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--collection", default="cmv", metavar="NAME|DIR")
    parser.add_argument("--depths", nargs="+", type=values.positive, default=[5, 10, 20, 50, 100])
    args = parser.parse_args()
    sys.exit(guarded(lambda: print(by_depth(collection(args.collection), args.depths).markdown(), end="")))
