"""Make a study, or add to one: topics from discussions, and the pipelines' best comments to judge."""

import argparse
import logging
import shlex
from pathlib import Path

from transformers_pt.cli import inputs, values
from transformers_pt.core.errors import FramesError
from transformers_pt.system import locations

logger = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("study", type=Path, metavar="STUDY", help="the study's folder, new or made earlier")
    add(
        "inputs", nargs="*", metavar="INPUT", help="new discussions: a file, a folder, a link, or - for stdin"
    )
    add("--sample", action="store_true", help="take the bundled, model-written threads as new discussions")
    add("--collection", metavar="NAME|DIR", help="carry over this collection's topics and judgments")
    add(
        "--pipelines",
        type=values.names,
        metavar="NAME,...",
        help="rows of Table 3 (default: the study's; for a new one without --run, IRFr_BM25,default)",
    )
    add("--run", dest="runs", nargs="+", action="extend", default=[], metavar="FILE", help="TREC run files")
    add(
        "--depth",
        type=values.positive,
        metavar="N",
        help="comments per topic and pipeline (default: the study's; 5 for a new one)",
    )
    add(
        "--min-comments",
        type=values.positive,
        metavar="N",
        help="a frame is a topic if every pipeline has this many comments for it "
        "(default: the study's; 20 for a new one)",
    )
    add(
        "--frames",
        type=values.names,
        metavar="ID,...",
        help="only these frames may become topics (default: the study's; all for a new one)",
    )
    add("--variants", metavar="builtin|sigdial23|FILE", help="a file gives a new study frames of your own")
    inputs.add_reading(parser)


def run(args: argparse.Namespace) -> None:
    from transformers_pt import readers
    from transformers_pt.analysis.running import chosen
    from transformers_pt.datasets.collection import name_of
    from transformers_pt.judging.store import Store
    from transformers_pt.judging.study import pool

    sources = args.inputs + ([locations.SAMPLE] if args.sample else [])
    columns = inputs.columns(args)
    discussions = None
    if sources:
        discussions = chosen(readers.read(sources, title=args.title, columns=columns), args.discussion)
    elif args.discussion or args.title or columns:
        raise FramesError("--discussion, --title and the columns describe an INPUT, and none is given.")
    pool(
        args.study,
        discussions,
        collection=args.collection,
        pipelines=args.pipelines or [],
        runs=args.runs,
        depth=args.depth,
        min_comments=args.min_comments,
        frames=args.frames,
        variants=args.variants,
    )
    store = Store(args.study)
    is_judged = {each.item for each in store.judgments()} >= {item.id for item in store.items()}
    study = shlex.quote(name_of(args.study))
    logger.info("Next: pt-frames judge %s%s", study, " --export" if is_judged else "")
