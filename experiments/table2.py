"""Table 2 of Syed et al. 2023: the precision of single-task and multi-task SuperFrame."""

import argparse
import sys
from pathlib import Path

from measurements.syed.table2 import table2

from transformers_pt.cli import guarded
from transformers_pt.models.frame_classifier import SHIPPED, SHIPPED_MULTI_TASK

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--single", type=Path, default=SHIPPED, metavar="FILE", help="from `pt-frames train superframe`")
    add("--multi", type=Path, default=SHIPPED_MULTI_TASK, metavar="FILE", help="the same, with a second task")
    args = parser.parse_args()
    sys.exit(guarded(lambda: print(table2(args.single, args.multi).markdown(), end="")))
