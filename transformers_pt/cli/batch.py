"""Summarize every discussion in Pushshift or Arctic Shift dumps."""

import argparse
from pathlib import Path

from transformers_pt.cli import filters, summarize


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "inputs",
        nargs="+",
        type=Path,
        metavar="INPUT",
        help="dumps of posts and comments, or folders of them",
    )
    add("-o", "--out", type=Path, required=True, metavar="DIR", help="a rerun skips what is done here")
    add("--ray", metavar="ADDRESS|local", help="run on a Ray cluster, or on one started here")
    summarize.add_choices(parser)
    filters.add_arguments(parser)


def run(args: argparse.Namespace) -> int:
    wanted = filters.wanted(args)
    from transformers_pt.analysis.arguments import options_of
    from transformers_pt.analysis.options import Options
    from transformers_pt.batch.job import Job

    job = Job(options_of(Options(), **summarize.choices(args)), args.out)
    job.run(args.inputs, wanted, args.ray)
    print(
        f"{len(job.rows) - job.skipped:,} summarized, {job.skipped:,} already done: {args.out / 'index.html'}"
    )
    return 1 if job.problems else 0
