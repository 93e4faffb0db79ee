"""Serve a study's judging page on this machine, or export its judgments as qrels."""

import argparse
import logging
import re
import shlex
from pathlib import Path
from typing import TYPE_CHECKING

from transformers_pt.cli import inputs, values
from transformers_pt.core.errors import FramesError
from transformers_pt.models.llm.endpoint import Endpoint

if TYPE_CHECKING:
    from transformers_pt.judging.store import Store

logger = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("study", type=Path, metavar="STUDY", help="a folder that `pt-frames pool` made")
    add = parser.add_argument_group(
        "serving; the study remembers its judges and what they share"
    ).add_argument
    add("--judges", type=_judges, metavar="NAME,...", help="who judges (default: judge1)")
    add(
        "--shared",
        type=_shared,
        metavar="N|all",
        help="how many items go to every judge; the others go to one judge each (default: all)",
    )
    add("--port", type=int, default=8765, help="on 127.0.0.1; 0 takes any free one (default: 8765)")
    add = parser.add_argument_group("choosing whose answers count, without serving").add_argument
    add(
        "--set-aside",
        type=values.names,
        default=[],
        metavar="NAME,...",
        help="keep these judges' answers out of the qrels and agreement, and deal their items to the others",
    )
    add("--restore", type=values.names, default=[], metavar="NAME,...", help="let their answers count again")
    add = parser.add_argument_group("exporting").add_argument
    add("--export", action="store_true", help="write the qrels, which make STUDY a collection, and stop")
    add("--labelled-by", metavar="TEXT", help="who the judges were, for tables (default: their names)")
    inputs.add_llm(parser, "without serving, have every item graded by the model")


def run(args: argparse.Namespace) -> None:
    from transformers_pt.judging.store import Store

    if args.export and (args.judges or args.shared):
        raise FramesError(
            "--export takes every judge who is not --set-aside. Leave out --judges and --shared."
        )
    if args.labelled_by and not args.export:
        raise FramesError("--labelled-by goes with --export.")
    changes_judges = args.set_aside or args.restore
    if changes_judges and (args.judges or args.shared):
        raise FramesError("--set-aside and --restore serve nothing. Give --judges and --shared afterwards.")
    if (endpoint := Endpoint.given(args.llm, args.llm_model)) and (args.judges or args.shared):
        raise FramesError("--llm serves nothing. Give --judges and --shared afterwards.")
    store = Store(args.study)
    if changes_judges:
        _set_aside(store, args.set_aside, args.restore)
    if endpoint:
        _ask(store, endpoint)
    if args.export:
        _export(store, args.labelled_by)
    elif not (changes_judges or endpoint):
        _serve(store, args)


def _set_aside(store: "Store", aside: list[str], restored: list[str]) -> None:
    from transformers_pt.report.wording import counted

    answered = dict.fromkeys([*store.setting("judges", []), *store.set_aside()], 0) | store.answered()
    if unknown := [name for name in (*aside, *restored) if name not in answered]:
        raise FramesError(
            f"{store.folder}: it has no judge {unknown[0]}. Its judges: {', '.join(answered) or 'none yet'}."
        )
    if both := [name for name in aside if name in restored]:
        raise FramesError(f"Give {both[0]} to either --set-aside or --restore, not to both.")
    store.remember("set_aside", sorted({*store.set_aside(), *aside} - {*restored}))
    for name in aside:
        logger.info("Set %s aside, with %s. --restore undoes this.", name, counted(answered[name], "answer"))
    for name in restored:
        logger.info("Restored %s, with %s.", name, counted(answered[name], "answer"))


def _ask(store: "Store", endpoint: Endpoint) -> None:
    from transformers_pt.judging.model_judge import judge

    name, unanswered = judge(store, endpoint)
    again = " The same command sends only the others." * bool(unanswered)
    logger.info("%s: %d of %d judged.%s", name, len(store.items()) - unanswered, len(store.items()), again)
    logger.info("Next: %s", shlex.join(["pt-frames", "agreement", str(store.folder)]))


def _export(store: "Store", labelled_by: str | None) -> None:
    from transformers_pt.datasets.collection import name_of
    from transformers_pt.judging.export import export
    from transformers_pt.judging.ownership import own_files
    from transformers_pt.judging.plan import pooled_rows
    from transformers_pt.report.wording import counted

    graded = export(store, own_files(store), labelled_by)
    _tell_who_counts(store)
    logger.info("Wrote the grades of %s to %s", counted(graded, "item"), store.folder / "qrels")
    only = ["--only", ",".join(rows)] if (rows := pooled_rows(store)) else []
    logger.info("Next: %s", shlex.join(["pt-frames", "table3", "--collection", name_of(store.folder), *only]))
    if not rows:
        logger.info(
            "Add --only with the pipelines that you pooled: others return comments that nobody judged."
        )


def _serve(store: "Store", args: argparse.Namespace) -> None:
    from transformers_pt.judging.assignment import Panel
    from transformers_pt.web.judging.pages import Pages
    from transformers_pt.web.judging.routes import judging
    from transformers_pt.web.server import Server, token_for

    if not store.items():
        raise FramesError(f"{args.study}: there is nothing to judge. Pool more pipelines, or use --export.")
    judges = args.judges or store.setting("judges", ["judge1"])
    aside = [name for name in judges if name in store.set_aside()]
    if aside and (args.judges or aside == judges):
        raise FramesError(
            f"{args.study}: {aside[0]} is set aside. Name other --judges, or first run --restore {aside[0]}."
        )
    shared = args.shared or store.setting("shared", "all")
    pages = Pages(store, Panel(tuple(judges), None if shared == "all" else int(shared)))
    server = Server(judging(pages), token_for(store.folder), args.port)
    store.remember("judges", judges)
    store.remember("shared", shared)
    _tell_who_counts(store)
    for judge in pages.panel.active:
        queue, done = pages.progress(judge)
        logger.info("%s: %d of %d judged", judge, len(done), len(queue))
    logger.info("Open the address below. Every judgment is saved at once; Ctrl-C stops the server.")
    print(server.address, flush=True)
    server.run()


def _tell_who_counts(store: "Store") -> None:
    from transformers_pt.judging.store import MODEL
    from transformers_pt.report.wording import counted

    if aside := store.set_aside():
        logger.info("Set aside, and not counted: %s.", ", ".join(aside))
    answered = {name: size for name, size in store.answered().items() if not name.startswith(MODEL)}
    for name in sorted(answered.keys() - {*aside, *store.setting("judges", answered)}):
        message = "The study still counts %s by %s, who no longer judges. If that was a trial, use %s."
        logger.warning(message, counted(answered[name], "answer"), name, f"--set-aside {name}")


def _judges(text: str) -> list[str]:
    names = values.names(text)
    if not all(re.fullmatch(r"[A-Za-z0-9_-]+", name) for name in names):
        raise argparse.ArgumentTypeError(f"a name may hold A-Z, a-z, 0-9, _ and - only, unlike {text!r}")
    return names


def _shared(text: str) -> str:
    if text != "all" and not text.isdecimal():
        raise argparse.ArgumentTypeError(f"expected a whole number or all, not {text!r}")
    return text
