"""The default pipeline without one component at a time."""

import argparse
import sys

from measurements.ablation import ablation

from transformers_pt.cli import guarded

if __name__ == "__main__":
    argparse.ArgumentParser(description=__doc__).parse_args()
    sys.exit(guarded(lambda: print(ablation().markdown(), end="")))
