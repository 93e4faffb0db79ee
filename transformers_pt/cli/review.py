"""Open a survey or a thread in the browser, to edit its themes, check its counts and write a briefing."""

import argparse
import logging
import threading
import webbrowser
from pathlib import Path

from transformers_pt.analysis import SUFFIX, is_analysis
from transformers_pt.cli import inputs
from transformers_pt.core.errors import FramesError
from transformers_pt.models.llm.endpoint import Endpoint
from transformers_pt.system import files, locations

logger = logging.getLogger(__name__)

_PORTS = range(20_000, 30_000)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("inputs", nargs="*", metavar="INPUT", help="a file, a folder, a link, or a saved NAME.frames")
    add("--sample", action="store_true", help="use a bundled, model-written thread as the input")
    add(
        "-o", "--out", type=Path, metavar="NAME.frames", help="save the work here (default: beside the input)"
    )
    add("--port", type=int, help="on 127.0.0.1; 0 takes any free one (default: always the same for one file)")
    add("--no-browser", action="store_true", help="only print the address")
    add("--by", action="append", metavar="COLUMN", help="compare the groups in this column; repeatable")
    add("--weight-column", metavar="COLUMN", help="weight each response by the number in this column")
    add("--codebook", type=Path, metavar="FILE", help="start from the codes in this table")
    inputs.add_models(parser)
    inputs.add_language(parser)
    inputs.add_reading(parser)
    inputs.add_sides(parser)
    inputs.add_llm(parser)


def run(args: argparse.Namespace) -> None:
    path = _analysis(args)
    from transformers_pt.analysis.review.mapping import Mapper
    from transformers_pt.analysis.review.preparation import Preparation
    from transformers_pt.analysis.review.session import Session
    from transformers_pt.web.review.page import Review
    from transformers_pt.web.review.routes import reviewing
    from transformers_pt.web.server import Server, token_for

    names = ("title", "by", "weight_column", "side_column", "pro", "con", "codebook", "models", "language")
    given = {name: getattr(args, name) for name in names} | {"columns": inputs.columns(args)}
    source = locations.SAMPLE if args.sample else None if is_analysis(args.inputs[0]) else args.inputs
    session = Session(path, Endpoint.given(args.llm, args.llm_model))
    review = Review(session, Preparation(session, source, args.discussion, **given), Mapper(session))
    token = token_for(path)
    # An open tab finds its server again after a restart, and two reviews do not want the same port.
    port = _PORTS[int(token[:4], 16) % len(_PORTS)] if args.port is None else args.port
    try:
        server = Server(reviewing(review), token, port)
    except FramesError as error:
        raise FramesError(
            f"{error} If {path} is open already, go to the address that was printed."
        ) from error
    review.mapper.start()
    if not session.state.findings:
        threading.Thread(target=review.preparation.load_models, daemon=True).start()
    logger.info("Everything is saved in %s as you go. Ctrl-C stops, and the same command resumes.", path)
    print(server.address, flush=True)
    if not args.no_browser:
        threading.Thread(target=webbrowser.open, args=[server.invitation()], daemon=True).start()
    try:
        server.run()
    finally:
        review.mapper.stop()


def _analysis(args: argparse.Namespace) -> Path:
    if args.sample == bool(args.inputs):
        raise FramesError("Name a file, a folder or a link to review, or else give --sample.")
    first = Path("sample" if args.sample else args.inputs[0]).expanduser()
    if any(map(is_analysis, args.inputs)):
        if args.inputs[1:] or args.out or inputs.columns(args):
            raise FramesError(
                "An analysis is reviewed alone and in place. To add responses, give the input and -o."
            )
        if not first.is_file():
            raise FramesError(f"{first}: there is no such analysis. Give the input, and review makes one.")
    if not (args.out or args.sample or first.exists()):
        raise FramesError(
            f"{args.inputs[0]}: no file or folder has that name. For a link, add -o NAME{SUFFIX}."
        )
    path = args.out or (
        first if is_analysis(first) else (first.resolve() if first.is_dir() else first).with_suffix(SUFFIX)
    )
    if not is_analysis(path):
        raise FramesError(f"{path}: the name of an analysis ends in {SUFFIX}.")
    files.check_writable(path)
    return path
