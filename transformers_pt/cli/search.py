"""Find comments in an index, or map the arguments of those found."""

import argparse
import logging
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from transformers_pt.cli import inputs, values
from transformers_pt.core.discussion import Discussion
from transformers_pt.core.errors import FramesError
from transformers_pt.readers.fields import encodable
from transformers_pt.report import Report
from transformers_pt.report.formats import FORMATS, format_of
from transformers_pt.report.wording import counted
from transformers_pt.system import files

if TYPE_CHECKING:
    import pandas as pd

    from transformers_pt.index.artifact import Index

logger = logging.getLogger(__name__)

_LISTED, _MAPPED = 10, 200
#: A search always has best hits, even in an index with nothing on the subject. A map would count them.
_ON_TOPIC = 0.3


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("index", type=Path, metavar="DIR", help="a folder made by `pt-frames index`")
    add("text", nargs="+", metavar="TEXT", help="what to search for; with --map, best a claim")
    add("-k", type=values.positive, help=f"number of hits (default: {_LISTED}, or {_MAPPED} with --map)")
    add("--frames", type=values.names, metavar="ID,...", help="only comments that discuss one of these")
    add("--discussion", type=values.names, metavar="ID,...", help="only in these discussions")
    add("--method", choices=("hybrid", "dense", "bm25"), default="hybrid", help="default: hybrid")
    add(
        "--min-cosine",
        type=float,
        metavar="X",
        help=f"only comments this close to TEXT ({_ON_TOPIC} with --map)",
    )
    add("--map", action="store_true", help="map the arguments of the hits, with TEXT as the claim")
    add("-o", "--out", type=Path, metavar="FILE", help="write here instead of to standard output")
    add(
        "--format",
        choices=FORMATS,
        help="default: from FILE's suffix, else text; all but text, csv and jsonl need --map",
    )
    inputs.add_models(parser)
    parser.set_defaults(sample=False)


def run(args: argparse.Namespace) -> None:
    if not (text := encodable(" ".join(args.text)).strip()):
        raise FramesError("The text to search for is empty.")
    if args.out:
        from transformers_pt.index.database import FILE, META_FILE

        files.check_writable(args.out)
        if args.out.resolve() in {(args.index / name).resolve() for name in (FILE, META_FILE)}:
            raise FramesError(f"{args.out}: this is part of the index. Name another file for the output.")
    args.format = args.format or (format_of(args.out) if args.out else "text")
    if args.format not in ("text", "csv", "jsonl") and not args.map:
        raise FramesError(
            f"Only a map can be written as {args.format}. Add --map, or choose text, csv or jsonl."
        )
    if args.map and args.min_cosine is None:
        args.min_cosine = _ON_TOPIC
    from transformers_pt.index.artifact import Index

    index = Index(args.index, models=args.models)
    options = {name: getattr(args, name) for name in ("frames", "discussion", "method", "min_cosine")}
    hits = index.retriever(num_results=args.k or (_MAPPED if args.map else _LISTED), **options).search(text)
    if args.map:
        _map(index, hits, text, args)
    else:
        _list(index, hits, args)


def _list(index: "Index", hits: "pd.DataFrame", args: argparse.Namespace) -> None:
    from transformers_pt.report.hits import render

    origin = index.origin
    written = render(hits, args.format, origin.frames, f"{args.method} search, encoder {origin.encoder}")
    if args.out:
        files.write_text(args.out, ("\ufeff" if args.format == "csv" else "") + written)  # a mark for Excel
        logger.info("Wrote %s to %s", counted(len(hits), "hit"), args.out)
        return
    inputs.show(written, args.format)


def _map(index: "Index", hits: "pd.DataFrame", text: str, args: argparse.Namespace) -> None:
    from transformers_pt.api import map_arguments

    origin = index.origin
    found = index.as_discussion(hits) if len(hits) else Discussion("search", text)
    maps = map_arguments(found, variants=origin.frames, models=args.models or origin.models)
    note = (
        f"These are the best hits of a search, from {counted(hits['discussion'].nunique(), 'discussion')}, "
        f"with a cosine of {args.min_cosine:g} or more to the query. "
        "The counts describe the hits, not the discussions."
    )
    if hits.empty:
        note = (
            f"No comment has a cosine of {args.min_cosine:g} to the query. Reword it, or lower --min-cosine."
        )
    inputs.write(Report(replace(each, note=note) for each in maps), args)
