"""LambdaMART and a cross-encoder as re-rankers of the default pipeline's top 20."""

import argparse
import sys

from measurements.rerank import rerankers

from transformers_pt.cli import guarded

if __name__ == "__main__":
    argparse.ArgumentParser(description=__doc__).parse_args()
    sys.exit(guarded(lambda: print(rerankers().markdown(), end="")))
