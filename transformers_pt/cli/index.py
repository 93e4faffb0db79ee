"""Store discussions for searching, or add them to an index."""

import argparse
from collections.abc import Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING

from transformers_pt.cli import filters, inputs
from transformers_pt.core.discussion import Discussion
from transformers_pt.core.errors import FramesError
from transformers_pt.report.wording import counted
from transformers_pt.system.own_files import OwnFiles

if TYPE_CHECKING:
    from transformers_pt.index.build import Build

_DUMPS = "With any of these, the inputs are read as Pushshift or Arctic Shift dumps, of any size."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("inputs", nargs="*", metavar="INPUT", help="anything that `summarize` reads, or dumps")
    add("--sample", action="store_true", help="use a bundled, model-written thread as the input")
    add("-o", "--out", type=Path, required=True, metavar="DIR", help="an index that is there is added to")
    add("--replace", action="store_true", help="replace stored discussions, even if comments are then lost")
    add("--variants", metavar="builtin|sigdial23|FILE", help="the frames of a new index (default: builtin)")
    inputs.add_models(parser)
    inputs.add_language(parser, "detected, or that of the index")
    inputs.add_reading(parser)
    filters.add_arguments(parser, _DUMPS)


def run(args: argparse.Namespace) -> int:
    reading = inputs.reading(argparse.Namespace(**vars(args) | {"out": None}))  # ours is a folder
    from transformers_pt.analysis.running import chosen
    from transformers_pt.readers import read

    if filters.given(args):
        if args.sample or not args.inputs or any(value for key, value in reading.items() if key != "source"):
            raise FramesError(
                "The filters choose among the discussions of dumps. Name the dumps, and leave out --sample, "
                "--title, --discussion and the column options."
            )
        return _add_dumps(args)
    source, ids = reading.pop("source"), reading.pop("discussion")
    discussions = chosen(read(source, **reading), ids)
    with _building(args, discussions) as build:
        build.add(discussions, replace=args.replace)
    _tell(build, args.out)
    return 0


def _add_dumps(args: argparse.Namespace) -> int:
    from transformers_pt.batch.grouping import check_exist, discussions_in
    from transformers_pt.batch.problems import Problems

    wanted, dumps = filters.wanted(args), list(map(Path, args.inputs))
    check_exist(dumps)
    problems = Problems(OwnFiles(args.out))
    with _building(args) as build:
        build.add(discussions_in(dumps, wanted, build.scratch, problems.report), replace=args.replace)
    _tell(build, args.out)
    problems.save()
    return 1 if problems else 0


def _building(args: argparse.Namespace, first: Sequence[Discussion] = ()) -> "AbstractContextManager[Build]":
    from transformers_pt.datasets.catalogue import inventory
    from transformers_pt.index.build import building
    from transformers_pt.models.bundle import for_language

    models = for_language(args.language, args.models)
    return building(args.out, models, inventory(args.variants) if args.variants else None, first)


def _tell(build: "Build", out: Path) -> None:
    from transformers_pt.index.artifact import Index

    done = ", ".join(f"{build.outcomes[name]:,} {name}" for name in ("added", "updated", "unchanged"))
    held = Index(out).discussions()
    read, kept = int(held["comments"].sum()), int(held["searchable"].sum())
    print(f"Discussions: {done}.")
    print(
        f"{out} holds {counted(len(held), 'discussion')} and {counted(kept, 'searchable comment')} "
        f"({read - kept:,} more are dropped by cleaning)."
    )
