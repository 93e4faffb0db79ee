"""The arguments of every command that reads discussions and writes a report."""

import argparse
import io
import logging
import sys
from pathlib import Path
from typing import Any

from transformers_pt.analysis import is_analysis
from transformers_pt.cli import overwriting, values
from transformers_pt.core.errors import FramesError
from transformers_pt.readers.tables.roles import ROLES, Columns
from transformers_pt.report import Report, wording
from transformers_pt.report.formats import DOCUMENTS, FORMATS, format_of
from transformers_pt.system import files, locations, own_files

logger = logging.getLogger(__name__)

_SAMPLE = "carfree"
_MOST_TOLD = 10  # every discussion's counts are in the report itself


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "inputs",
        nargs="*",
        metavar="INPUT",
        help="a file, a folder, a Reddit or Hacker News link, - for stdin, or a saved NAME.frames",
    )
    add("--sample", action="store_true", help="use a bundled, model-written thread as the input")
    add(
        "-o",
        "--out",
        type=Path,
        metavar="FILE",
        help="write the report here; .docx gives a briefing, .xlsx a record, and .frames saves the analysis",
    )
    add("--format", choices=FORMATS, help="default: from FILE's suffix, else text")
    add_reading(parser)
    add_sides(parser)
    add_llm(parser)
    add = parser.add_argument_group("compare, export and correct").add_argument
    add("--by", action="append", metavar="COLUMN", help="compare the groups in this column; repeatable")
    add("--weight-column", metavar="COLUMN", help="weight each response by the number in this column")
    add("--labels", type=Path, metavar="FILE", help="also write every row with its labels, as .csv or .xlsx")
    add("--corrections", type=Path, metavar="FILE", help="that sheet, edited: your labels win")
    add("--checks-out", type=Path, metavar="FILE", help="also write 100 random comments to check, as .xlsx")
    add("--margin", type=float, metavar="POINTS", help="in place of 100, enough for ranges of ± this much")
    add("--checks", type=Path, metavar="FILE", help="that sheet, filled in: the ranges then rest on it")
    add("--codebook-out", type=Path, metavar="FILE", help="also write all the codes, as .csv or .xlsx")
    add("--codebook", type=Path, metavar="FILE", help="that table, edited: the codes to count")
    add("--points-out", type=Path, metavar="FILE", help="also write the list of points, as .csv or .xlsx")
    add("--subjects-out", type=Path, metavar="FILE", help="also write the subjects, to edit for --variants")
    add(
        "--points",
        type=Path,
        metavar="FILE",
        help="count these points: a table of point and, if known, stance",
    )


def add_reading(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--title", metavar="TEXT", help="what the discussion is about, if the input does not say")
    add("--discussion", type=values.names, metavar="ID,...", help="only these of the input's discussions")
    add = parser.add_argument_group("columns of a table, or dotted paths in JSON, if not found").add_argument
    add("--text-column", action="append", metavar="NAME", help="repeat it for several questions of a survey")
    for role in ROLES[1:]:
        add(f"--{role}-column", metavar="NAME")


def add_sides(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("sides from a closed question").add_argument
    add("--side-column", metavar="COLUMN", help="take each respondent's side from this column")
    add("--pro", action="append", metavar="VALUE", help="an answer in it that is in favour; repeatable")
    add("--con", action="append", metavar="VALUE", help="an answer in it that is against; repeatable")


def columns(args: argparse.Namespace) -> Columns:
    return {role: name for role in ROLES if (name := getattr(args, f"{role}_column"))}


def add_variants(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--variants",
        metavar="builtin|found|sigdial23|FILE",
        help="found: the discussion's own subjects; a file gives frames of your own",
    )


def add_models(parser: argparse.ArgumentParser) -> None:
    about = "a folder with a bundle of your own, or a shipped one: full (English) or multilingual"
    parser.add_argument("--models", metavar="BUNDLE", help=about)


def add_llm(
    parser: argparse.ArgumentParser, task: str = "name the codes, and code the comments, with the model"
) -> None:
    add = parser.add_argument_group("your own language model; a key is read from OPENAI_API_KEY").add_argument
    add("--llm", metavar="URL", help=f"{task} at this OpenAI-compatible address")
    add("--llm-model", metavar="NAME", help="the server's name for the model")


def add_language(parser: argparse.ArgumentParser, default: str = "detected in each discussion") -> None:
    about = f"the comments' language, such as de or zh (default: {default})"
    parser.add_argument("--language", metavar="CODE", help=about)


def reading(args: argparse.Namespace) -> dict[str, Any]:
    """The keyword arguments that say what to read. A bad output is refused here, before the work."""
    if args.sample and args.inputs:
        raise FramesError("Give either an input or --sample, not both.")
    if not args.sample and not args.inputs and (sys.stdin is None or sys.stdin.isatty()):
        raise FramesError("Name a file, a folder or a link to read, or try --sample.")
    if is_analysis(args.out):
        if args.format:
            raise FramesError(
                f"{args.out}: an analysis has no --format. Save it, and then give it as the input."
            )
    elif args.out:
        files.check_writable(args.out)
        args.format = args.format or format_of(args.out)
        overwriting.refuse(args.out, args)
        if args.format in DOCUMENTS:
            own_files.claim(args.out)
    options = {
        "source": args.inputs or "-",
        "title": args.title,
        "discussion": args.discussion,
        "columns": columns(args),
    }
    if args.sample:
        options |= {"source": locations.SAMPLE, "discussion": args.discussion or _SAMPLE}
    return options


def sheets(args: argparse.Namespace) -> dict[str, Any]:
    """The keyword arguments that compare, export and correct, and those of a language model."""
    overwriting.refuse_sheets(args)
    names = (
        "by",
        "weight_column",
        "side_column",
        "pro",
        "con",
        "corrections",
        "labels",
        "checks",
        "checks_out",
        "margin",
        "codebook",
        "codebook_out",
        "points",
        "points_out",
        "subjects_out",
        "llm",
        "llm_model",
    )
    return {name: getattr(args, name) for name in names} | {"analysis": _analysis(args)}


def _analysis(args: argparse.Namespace) -> Path | None:
    return args.out if is_analysis(args.out) else None


def write(report: Report, args: argparse.Namespace) -> None:
    if args.out:
        if not _analysis(args):
            report.save(args.out, args.format)
        for summary in report[:_MOST_TOLD]:
            logger.info("%s: %s", summary.discussion.id, wording.coverage(summary))
        logger.info("Wrote %s to %s", wording.counted(len(report), "discussion"), args.out)
        return
    format = args.format or "text"
    show(report.render(format), format)


def show(rendered: str, format: str) -> None:
    """Only plain text follows the terminal's encoding. Windows would double the line ends of CSV."""
    if isinstance(sys.stdout, io.TextIOWrapper) and format != "text":
        sys.stdout.reconfigure(encoding="utf-8", errors="replace", newline="")
    with files.writing("standard output"):
        sys.stdout.write(rendered)
