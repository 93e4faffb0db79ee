"""How far the default pipeline's counts per frame are from those of the labels."""

import argparse
import sys

from measurements.frame_counts import frame_counts

from transformers_pt.cli import guarded, inputs

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    inputs.add_models(parser)
    args = parser.parse_args()
    sys.exit(guarded(lambda: print(frame_counts(models=args.models).markdown(), end="")))
