"""Show a discussion's main points, who is for and against, and how many people made each point."""

import argparse

from transformers_pt.cli import inputs


def add_arguments(parser: argparse.ArgumentParser) -> None:
    inputs.add_arguments(parser)
    inputs.add_variants(parser)
    inputs.add_models(parser)
    inputs.add_language(parser)


def run(args: argparse.Namespace) -> None:
    reading = inputs.reading(args) | inputs.sheets(args)
    from transformers_pt.api import map_arguments

    maps = map_arguments(**reading, variants=args.variants, models=args.models, language=args.language)
    inputs.write(maps, args)
