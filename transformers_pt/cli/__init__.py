"""The `pt-frames` command. Its modules import the rest of the package only once they run."""

import atexit
import gc
import io
import logging
import os
import sys
from collections.abc import Callable, Sequence
from importlib.metadata import version

from transformers_pt.cli import (
    agreement,
    batch,
    cache,
    export,
    fetch,
    index,
    judge,
    map,
    pool,
    review,
    search,
    summarize,
    table3,
    train,
)
from transformers_pt.cli.parser import Parser
from transformers_pt.core.errors import FramesError
from transformers_pt.system import files
from transformers_pt.text.printable import printable

_COMMANDS = {
    "review": review,
    "summarize": summarize,
    "map": map,
    "batch": batch,
    "index": index,
    "search": search,
    "table3": table3,
    "fetch": fetch,
    "export": export,
    "train": train,
    "pool": pool,
    "judge": judge,
    "agreement": agreement,
    "cache": cache,
}


def main(argv: Sequence[str] | None = None) -> int:
    parser = Parser(prog="pt-frames", description="Understand a long online debate, frame by frame.")
    parser.add_argument("--version", action="version", version=f"%(prog)s {version('pyterrier-frames')}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, module in _COMMANDS.items():
        command = commands.add_parser(name, help=module.__doc__, description=module.__doc__)
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    args = parser.parse_args(argv)
    gc.set_threshold(100_000)  # the default spends a tenth of a short run searching imports for garbage
    atexit.register(gc.freeze)  # nor need it be searched on the way out
    return guarded(lambda: args.run(args))


def guarded(work: Callable[[], int | None]) -> int:
    """Do the work with messages on standard error, and give the exit status: 2 for bad input."""
    handler = logging.StreamHandler()
    handler.setFormatter(_Formatter())
    logger = logging.getLogger("transformers_pt")
    logger.addHandler(handler)
    logger.setLevel(logging.INFO)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a terminal that lacks a character is no reason to fail
    try:
        status = work()
        with files.writing("standard output"):
            sys.stdout.flush()
        return status or 0
    except FramesError as error:
        logger.error("%s", error)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # as under `| head`
        return 141
    except OSError as error:  # a name that is too long, or a full disk, wherever a command meets it
        logger.error("%s%s", f"{error.filename}: " if error.filename else "", error.strerror or error)
        return 2
    finally:
        logger.removeHandler(handler)
        _drop_unwritable_output()


def _drop_unwritable_output() -> None:
    """Python would try again on exit, and complain."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


class _Formatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        prefix = f"{record.levelname.lower()}: " if record.levelno > logging.INFO else ""
        return prefix + printable(record.getMessage())  # it may quote an id or a file's name
