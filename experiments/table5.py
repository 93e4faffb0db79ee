"""Table 5 of Syed et al. 2023: how often SuperFrame assigns each frame to posts and to comments."""

import argparse
import sys

from measurements.syed.table5 import table5

from transformers_pt import collection
from transformers_pt.cli import guarded

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--collection", default="cmv", metavar="NAME|DIR", help="(default: cmv)")
    args = parser.parse_args()
    sys.exit(guarded(lambda: print(table5(collection(args.collection)).markdown(), end="")))
