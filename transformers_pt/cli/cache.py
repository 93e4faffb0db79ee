"""Show what the cache holds, or clear it."""

import argparse

from transformers_pt.system import cache_folder, locations

_HOLDS = {
    "encodings": "what the models gave for each text; the oldest go past {limit}",
    "models": "models prepared for faster use",
    "answers": "what your language model has answered",
    "downloads": "data sets and spaCy's model",
    "threads": "the fetched threads of collections",
}
_MADE_HERE = ["encodings", "models"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--clear",
        nargs="*",
        choices=[*cache_folder.PARTS, "all"],
        metavar="PART",
        help="delete encodings, models, answers, downloads, threads or all; by default the first two, "
        "which need no network to be made again",
    )


def run(args: argparse.Namespace) -> None:
    limit = _megabytes(cache_folder.limit())
    if args.clear is not None:
        parts = list(cache_folder.PARTS if "all" in args.clear else dict.fromkeys(args.clear or _MADE_HERE))
        freed = sum(map(cache_folder.size, parts))
        for part in parts:
            cache_folder.clear(part)
        print(f"Cleared {', '.join(parts)}: {_megabytes(freed)}.")
    print(locations.cache_dir())
    for part, holds in _HOLDS.items():
        print(f"  {part:<10}{_megabytes(cache_folder.size(part)):>12}  {holds.format(limit=limit)}")


def _megabytes(size: int) -> str:
    return f"{size / 1e6:,.1f} MB"
