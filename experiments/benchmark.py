"""Time this project and the stock libraries in turn on the same real threads. Run it on an idle machine."""

import argparse
import sys
import tempfile
from pathlib import Path

import pandas as pd
from benchmarks import cases

from transformers_pt.cli import guarded
from transformers_pt.evaluation.layout import Page


def main(names: list[str]) -> None:
    rows: list[cases.Row] = []
    for name in names:
        print(f"Measuring {name}", file=sys.stderr)
        with tempfile.TemporaryDirectory() as scratch:
            rows += cases.CASES[name](Path(scratch))
    cells = pd.DataFrame([row.cells() for row in rows]).set_index("work")
    print(Page("Speed and memory", cells, {"Hardware": cases.hardware()}).markdown(), end="")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=list(cases.CASES), default=list(cases.CASES))
    sys.exit(guarded(lambda: main(parser.parse_args().only)))
