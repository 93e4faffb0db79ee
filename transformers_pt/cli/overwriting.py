"""Keeps a command's output from replacing anything that it reads."""

import argparse
import os
import sys
from contextlib import suppress
from pathlib import Path

from transformers_pt.core.errors import FramesError
from transformers_pt.readers.folders import companions
from transformers_pt.readers.own_reports import is_report

#: The options that name a file or folder to read, in the commands that have them.
_READ = ("variants", "models", "points", "codebook", "corrections", "checks")


def refuse_sheets(args: argparse.Namespace) -> None:
    outputs = [
        path
        for path in (
            args.out,
            args.labels,
            args.checks_out,
            args.codebook_out,
            args.points_out,
            args.subjects_out,
        )
        if path
    ]
    for at, path in enumerate(outputs):
        if os.path.realpath(path) in map(os.path.realpath, outputs[:at]):
            raise FramesError(f"{path}: two outputs have this name. Give each a file of its own.")
        if path is not args.out:
            refuse(path, args)


def refuse(out: Path, args: argparse.Namespace) -> None:
    """In an input folder, only an earlier report may be replaced. The readers pass over those."""
    if not out.is_file():
        return
    inputs = [Path(os.path.expanduser(name)) for name in args.inputs if name != "-"]  # noqa: PTH111
    read = dict.fromkeys((*inputs, *companions(inputs)), "the input")
    read |= {Path(name): f"read for --{option}" for option in _READ if (name := getattr(args, option, None))}
    for path, what in read.items():
        if is_same_file(out, path):
            raise FramesError(f"{out}: this is {what}. Name another file for the output.")
        if _holds(path, out) and out.stat().st_size and not is_report(out):
            raise FramesError(f"{out}: this file is in {path}, which is {what}. Name another for the output.")
    if ("-" in args.inputs or not (args.inputs or args.sample)) and _is_standard_input(out):
        raise FramesError(f"{out}: this is the input. Name another file for the output.")


def is_same_file(one: Path, other: Path) -> bool:
    with suppress(OSError, ValueError):
        return one.samefile(other)
    return False


def _holds(folder: Path, file: Path) -> bool:
    """Also through a link in the folder."""
    return os.path.isdir(folder) and any(is_same_file(file, each) for each in folder.rglob("*"))  # noqa: PTH112


def _is_standard_input(path: Path) -> bool:
    with suppress(OSError, ValueError, AttributeError):  # it is closed, or no file
        return os.path.samestat(path.stat(), os.fstat(sys.stdin.fileno()))
    return False
