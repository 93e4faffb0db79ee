"""How well the found subjects recover people's themes, beside BERTopic if it is installed."""

import argparse
import sys

from measurements.subjects import COLLECTIONS, compare

from transformers_pt.cli import guarded, inputs, values

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=COLLECTIONS, default=COLLECTIONS)
    parser.add_argument("--seeds", type=values.positive, default=3, help="BERTopic's runs (default: 3)")
    inputs.add_models(parser)
    args = parser.parse_args()
    sys.exit(guarded(lambda: print(compare(args.only, args.seeds, args.models).markdown())))
