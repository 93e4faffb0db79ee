"""How often `pt-frames map` gives a comment a stance, and how often it is the labelled one."""

import argparse
import sys

from measurements.thread_stance import thread_stance

from transformers_pt import collection
from transformers_pt.cli import guarded

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--collection", default="cmv", metavar="NAME|DIR")
    parser.add_argument("--no-text", action="store_true", help="skip the row from the text alone")
    args = parser.parse_args()
    sys.exit(
        guarded(
            lambda: print(
                thread_stance(collection(args.collection), text=not args.no_text).markdown(), end=""
            )
        )
    )
