"""From any input to a report, in one call."""

import logging
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from transformers_pt.analysis import running
from transformers_pt.analysis.checks import check_margin
from transformers_pt.analysis.views.argument_map import argument_map
from transformers_pt.analysis.views.labels import Labelled
from transformers_pt.analysis.views.summary import summary
from transformers_pt.core.argument_map import ArgumentMap
from transformers_pt.core.errors import FramesError
from transformers_pt.core.frames import Inventory
from transformers_pt.core.summary import Result, Summary
from transformers_pt.models.llm.endpoint import Endpoint
from transformers_pt.report import Report, wording
from transformers_pt.report.working_files import WorkingFiles

if TYPE_CHECKING:
    import pandas as pd
    import pyterrier as pt

    from transformers_pt.analysis.analysis import Analysis
    from transformers_pt.models.bundle import Models
    from transformers_pt.readers.reading import Input

logger = logging.getLogger(__name__)

Table: TypeAlias = "str | Path | pd.DataFrame | None"
File: TypeAlias = str | Path | None
Answers: TypeAlias = str | float | Sequence[str | float] | None
View = TypeVar("View", bound=Result)


def summarize(
    source: "Analysis | Input | Iterable[Input]",
    *,
    k: int | None = None,
    frames: str | Sequence[str] | None = None,
    variants: File | Inventory = None,
    pipeline: "str | pt.Transformer | None" = None,
    stance: bool | None = None,
    title: str | None = None,
    discussion: str | Sequence[str] | None = None,
    columns: Mapping[str, str | Sequence[str]] | None = None,
    models: "Models" = None,
    about: str | Sequence[str] | None = None,
    by: str | Sequence[str] | None = None,
    weight_column: str | None = None,
    side_column: str | None = None,
    pro: Answers = None,
    con: Answers = None,
    corrections: Table = None,
    labels: File = None,
    checks: Table = None,
    checks_out: File = None,
    margin: float | None = None,
    codebook: Table = None,
    codebook_out: File = None,
    points: Table = None,
    points_out: File = None,
    subjects_out: File = None,
    language: str | None = None,
    analysis: File = None,
    llm: str | None = None,
    llm_model: str | None = None,
) -> Report[Summary]:
    """For each frame of each discussion, the `k` comments most worth reading.

    A saved analysis remembers its options, so with one you need give only those that change.

    Args:
        source: A saved analysis, or what `read` takes: files, folders, links, DataFrames or discussions.
        k: Number of comments per frame; 5 by default.
        frames: Ids of the frames to show; all by default.
        variants: The frames: "builtin" (the default), "sigdial23", a file of your own, or "found" for each
            discussion's own subjects.
        pipeline: "default", a row of Table 3, or a transformer that ranks cleaned comments.
        stance: Also map the arguments, so that each frame shows pro and con side by side.
        title: What the discussion is about, if the source does not say.
        discussion: Ids of the discussions to summarize; all by default.
        columns: For a table, the column that plays a role, as in `{"text": "Your view"}`.
        models: The folder of a bundle of your own models, or "multilingual". By default the language decides.
        about: Subjects to count and rank in place of the frames, or beside those that you name.
        by: A column of the input, or several. Their groups of respondents are compared.
        weight_column: A column of the input with each response's weight.
        side_column: A closed question that gives each respondent's side. Implies `stance`.
        pro: Its answer that is in favour, or several. Answers such as Yes and Agree need not be named.
        con: Likewise, those against.
        corrections: The sheet of labels, or `Report.labels()`, after you have edited it; or another analysis,
            for its decisions. Your labels win.
        labels: A .csv or .xlsx file to write: every input row, with its own columns and its labels.
        checks: The sheet of checks, after you have filled it in. The ranges then rest on it.
        checks_out: An .xlsx file to write: the next 100 comments of the random order, to check.
        margin: In place of 100, as many as bring every range within this many percentage points.
        codebook: A table of frames, subjects and points to count. Each kind that it has replaces ours.
        codebook_out: A .csv or .xlsx file to write: all the codes, to edit and give back.
        points: A table of points to count: a column `point` and, if known, `stance`. Implies `stance`.
        points_out: A .csv or .xlsx file to write: the points, to edit and give back. Implies `stance`.
        subjects_out: A file to write: the discussion's subjects, to edit and give back as `variants`.
        language: The comments' language, such as "de". By default each discussion's is detected.
        analysis: A .frames file to save the analysis in. If it exists, its options and decisions are kept.
        llm: The address of an OpenAI-compatible server. Its model names the codes, and codes the comments.
        llm_model: That server's name for the model.

    Returns:
        A sequence of one `Summary` a discussion. It prints as text, renders in a notebook and has `save`.
    """
    return _report(summary, **locals() | {"stance": points_out is not None or stance})


def map_arguments(
    source: "Analysis | Input | Iterable[Input]",
    *,
    variants: File | Inventory = None,
    title: str | None = None,
    discussion: str | Sequence[str] | None = None,
    columns: Mapping[str, str | Sequence[str]] | None = None,
    models: "Models" = None,
    by: str | Sequence[str] | None = None,
    weight_column: str | None = None,
    side_column: str | None = None,
    pro: Answers = None,
    con: Answers = None,
    corrections: Table = None,
    labels: File = None,
    checks: Table = None,
    checks_out: File = None,
    margin: float | None = None,
    codebook: Table = None,
    codebook_out: File = None,
    points: Table = None,
    points_out: File = None,
    subjects_out: File = None,
    language: str | None = None,
    analysis: File = None,
    llm: str | None = None,
    llm_model: str | None = None,
) -> Report[ArgumentMap]:
    """Each discussion's main points, who is for and against its title, and how many people made each point.

    The arguments are those of `summarize`.

    Returns:
        A sequence of one `ArgumentMap` a discussion. It prints as text, renders in a notebook and has `save`.
    """
    return _report(argument_map, **locals(), stance=True)


def _report(view: Callable[[Labelled], View], source: Any, **given: Any) -> Report[View]:
    sources: Sequence[object] = source if isinstance(source, list | tuple) else [source]
    read = [*sources, *(given[name] for name in ("corrections", "checks", "codebook", "points", "variants"))]
    outputs = WorkingFiles.claimed({name: given.pop(name) for name in WorkingFiles.NAMES}, read)
    if (margin := given.pop("margin")) is not None:
        check_margin(margin)
        if "checks_out" not in outputs.paths:
            raise FramesError("--margin sets the size of a sheet of checks. Name one with --checks-out.")
    llm = Endpoint.given(given.pop("llm"), given.pop("llm_model"))
    analysis = running.analyse(source, check=outputs.check_room, llm=llm, **given)
    results = list(map(view, every := analysis.labelled()))
    _warn(results)
    if given["corrections"] is not None:
        logger.info("%s corrected.", wording.counted(sum(each.corrected for each in results), "comment"))
    outputs.save(results, every, margin)
    return Report(results, analysis)


def _warn(results: Sequence[Result]) -> None:
    """Each warning once, however many discussions it is about."""
    about = defaultdict(list)
    for result in results:
        for warning in result.warnings:
            about[warning].append(result.discussion.id)
    for warning, ids in about.items():
        logger.warning("%s%s: %s", ids[0], f" and {len(ids) - 1} more" if len(ids) > 1 else "", warning)
