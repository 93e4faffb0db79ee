"""Show, for each frame of a discussion, the few comments worth reading."""

import argparse
from typing import Any

from transformers_pt.cli import inputs, values


def add_arguments(parser: argparse.ArgumentParser) -> None:
    inputs.add_arguments(parser)
    add_choices(parser)
    parser.add_argument(
        "--stance",
        action="store_true",
        default=None,
        help="show pro and con side by side, and add the argument map",
    )
    parser.add_argument(
        "--about", action="append", metavar="TEXT", help="count and rank on this subject; it can be repeated"
    )


def add_choices(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("-k", type=values.positive, help="number of comments per frame (default: 5)")
    add("--frames", type=values.names, metavar="ID,...", help="only these frames, such as economic,morality")
    inputs.add_variants(parser)
    add("--pipeline", metavar="NAME", help="default, or a row of Table 3")
    inputs.add_models(parser)
    inputs.add_language(parser)


def choices(args: argparse.Namespace) -> dict[str, Any]:
    return {
        name: getattr(args, name) for name in ("k", "frames", "variants", "pipeline", "models", "language")
    }


def run(args: argparse.Namespace) -> None:
    reading = inputs.reading(args) | inputs.sheets(args)
    from transformers_pt.api import summarize

    inputs.write(summarize(**reading, **choices(args), stance=args.stance, about=args.about), args)
