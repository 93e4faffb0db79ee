"""Fetch a collection's threads by id, from the Arctic Shift archive or from your Pushshift dumps."""

import argparse
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("collection", nargs="?", default="sigdial23", choices=["sigdial23", "cmv"])
    parser.add_argument(
        "--dump",
        nargs="+",
        action="extend",
        type=Path,
        default=[],
        metavar="FILE",
        help="dumps of posts and of comments, .zst or NDJSON; sigdial23 needs January and February 2020",
    )


def run(args: argparse.Namespace) -> int:
    from transformers_pt.datasets.catalogue import collection
    from transformers_pt.datasets.threads import Threads

    threads = Threads(args.collection, collection(args.collection).qrels["frame"])
    found = threads.fetch(args.dump)
    print(threads.report(found))
    return 0 if len(found) == len(threads.ids) else 1
