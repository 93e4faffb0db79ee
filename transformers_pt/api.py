"""From any input to a report, in one call."""

import logging
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import pyterrier as pt

from transformers_pt import readers
from transformers_pt.core.argument_map import ArgumentMap
from transformers_pt.core.discussion import Discussion
from transformers_pt.core.errors import FramesError
from transformers_pt.core.frames import Frame, Inventory
from transformers_pt.core.ranking import make_topics
from transformers_pt.core.subjects import FOUND, is_to_find
from transformers_pt.core.summary import Result, Summary
from transformers_pt.datasets import catalogue
from transformers_pt.datasets.guidance import Table, read_guidance
from transformers_pt.models.bundle import Models
from transformers_pt.pipelines import thread_of
from transformers_pt.readers.reading import Input
from transformers_pt.report import Report, wording
from transformers_pt.report.working_files import WorkingFiles
from transformers_pt.stages.subjects import Subjects
from transformers_pt.summarizing.languages import Choice
from transformers_pt.summarizing.subjects import subjects
from transformers_pt.summarizing.summarizer import Summarizer
from transformers_pt.system.progress import progress
from transformers_pt.text.language import code_of

logger = logging.getLogger(__name__)


def summarize(
    source: "Input | Iterable[Input]",
    *,
    k: int = 5,
    frames: str | Sequence[str] | None = None,
    variants: str | Path | Inventory = "builtin",
    pipeline: str | pt.Transformer = "default",
    stance: bool = False,
    title: str | None = None,
    discussion: str | Sequence[str] | None = None,
    columns: Mapping[str, str] | None = None,
    models: Models = None,
    about: str | Sequence[str] | None = None,
    by: str | Sequence[str] | None = None,
    corrections: Table = None,
    labels: str | Path | None = None,
    points: Table = None,
    points_out: str | Path | None = None,
    subjects_out: str | Path | None = None,
    language: str | None = None,
) -> Report[Summary]:
    """For each frame of each discussion, the `k` comments most worth reading.

    Args:
        source: Anything that `read` takes: files, folders, links, DataFrames or discussions.
        k: Number of comments per frame.
        frames: Ids of the frames to show; all by default.
        variants: The frame inventory: "builtin", "sigdial23", a file of your own frames, or "found"
            for each discussion's own subjects.
        pipeline: "default", a row of Table 3, or a transformer that ranks cleaned comments.
        stance: Also map the arguments, so that each frame shows pro and con side by side.
        title: What the discussion is about, if the source does not say.
        discussion: Ids of the discussions to summarize; all by default.
        columns: For a table, the column that plays a role, as in `{"text": "Your view"}`.
        models: The folder of a bundle of your own models, or "multilingual". By default the language decides.
        about: Subjects to count and rank in place of the frames, or beside those that you name.
        by: A column of the input, or several. Their groups of respondents are compared.
        corrections: The sheet of labels, or `Report.labels()`, after you have edited it. Your labels win.
        labels: A .csv or .xlsx file to write: every input row, with its own columns and its labels.
        points: A table of points to count: a column `point` and, if known, `stance`. Implies `stance`.
        points_out: A .csv or .xlsx file to write: the points, to edit and give back. Implies `stance`.
        subjects_out: A file to write: the discussion's subjects, to edit and give back as `variants`.
        language: The comments' language, such as "de". By default each discussion's is detected.

    Returns:
        A sequence of one `Summary` a discussion. It prints as text, renders in a notebook and has `save`.
    """
    work = summarizer(
        k=k,
        frames=frames,
        variants=variants,
        pipeline=pipeline,
        models=models,
        stance=stance or points is not None or points_out is not None,
        about=[about] if isinstance(about, str) else about or (),
        language=language,
    )
    taken = [*_several(source), corrections, points, variants]
    outputs = WorkingFiles.claimed(labels, points_out, subjects_out, read=taken)
    read = readers.read(source, title=title, columns=columns)
    discussions = chosen(read, discussion)
    outputs.check_room(discussions)
    known = _correctable(work.inventory, [] if corrections is None else read, models, language)
    known += work.about
    guides = read_guidance(read, discussions, known, by, corrections, points)
    shown = progress(discussions, "Discussions", unit="discussion")
    summaries = [work(each, guidance=guide) for each, guide in zip(shown, guides, strict=True)]
    _tell(summaries, corrections)
    outputs.save(summaries)
    return Report(summaries)


def map_arguments(
    source: "Input | Iterable[Input]",
    *,
    variants: str | Path | Inventory = "builtin",
    title: str | None = None,
    discussion: str | Sequence[str] | None = None,
    columns: Mapping[str, str] | None = None,
    models: Models = None,
    by: str | Sequence[str] | None = None,
    corrections: Table = None,
    labels: str | Path | None = None,
    points: Table = None,
    points_out: str | Path | None = None,
    subjects_out: str | Path | None = None,
    language: str | None = None,
) -> Report[ArgumentMap]:
    """Each discussion's main points, who is for and against its title, and how many people made each point.

    The arguments are those of `summarize`.

    Returns:
        A sequence of one `ArgumentMap` a discussion. It prints as text, renders in a notebook and has `save`.
    """
    from transformers_pt.summarizing.mapper import Mapper  # its imports would slow a plain summary

    inventory, language = _inventory(variants), None if language is None else code_of(language)
    taken = [*_several(source), corrections, points, variants]
    outputs = WorkingFiles.claimed(labels, points_out, subjects_out, read=taken)
    read = readers.read(source, title=title, columns=columns)
    discussions = chosen(read, discussion)
    outputs.check_room(discussions)
    known = _correctable(inventory, [] if corrections is None else read, models, language)
    guides = read_guidance(read, discussions, known, by, corrections, points)
    shown = progress(discussions, "Maps", unit="discussion")
    maps = [
        Mapper(inventory, models, x.points, language)(each, x) for each, x in zip(shown, guides, strict=True)
    ]
    _tell(maps, corrections)
    outputs.save(maps)
    return Report(maps)


def summarizer(
    *,
    k: int,
    frames: str | Sequence[str] | None,
    variants: str | Path | Inventory,
    pipeline: str | pt.Transformer,
    models: Models = None,
    stance: bool = False,
    about: Sequence[str] = (),
    language: str | None = None,
) -> Summarizer:
    inventory = _inventory(variants)
    if is_to_find(inventory) and frames is not None:
        raise FramesError(
            "--frames cannot choose among subjects that are not found yet. Save them with "
            "--subjects-out FILE, and give --variants FILE."
        )
    unasked = [] if about and variants == "builtin" else list(inventory)
    shown = unasked if frames is None else _names(frames)
    own = subjects(about, inventory)
    if is_to_find(inventory):  # any plain id may yet be found
        own = tuple(replace(each, id=f"about_{each.id}") for each in own)
    return Summarizer(inventory, shown, k, pipeline, models, stance, own, language)


def chosen(discussions: list[Discussion], ids: str | Sequence[str] | None) -> list[Discussion]:
    if ids is None:
        return discussions
    by_id = {discussion.id: discussion for discussion in discussions}
    wanted = [name if name in by_id else name.removeprefix("t3_") for name in _names(ids)]
    if unknown := [name for name in wanted if name not in by_id]:
        held = [f"{each.id} ({each.title[:50] or 'no title'})" for each in discussions[:10]]
        more = f", and {len(discussions) - 10} more" if len(discussions) > 10 else ""
        raise FramesError(f"There is no discussion {unknown[0]!r}. The input holds: {', '.join(held)}{more}.")
    return [by_id[name] for name in wanted]


def _inventory(variants: str | Path | Inventory) -> Inventory:
    if isinstance(variants, Inventory):
        return variants
    return Inventory([], FOUND) if variants == FOUND else catalogue.inventory(variants)


def _correctable(
    inventory: Inventory, discussions: Sequence[Discussion], models: Models, language: str | None
) -> list[Frame]:
    """The frames that a sheet of corrections to those discussions may name."""
    if not is_to_find(inventory):
        return list(inventory.values())
    found: list[Frame] = []
    for each in (each for each in discussions if each.comments):
        stage = Subjects(models=Choice.of(each, models, language).models)
        found += stage.inventory(thread_of([each])(make_topics([each.id], [FOUND]))).values()
    return found


def _names(names: str | Sequence[str]) -> list[str]:
    return list(
        dict.fromkeys(name.strip() for name in (names.split(",") if isinstance(names, str) else names))
    )


def _several(source: object) -> Sequence[object]:
    return source if isinstance(source, list | tuple) else [source]


def _tell(results: Sequence[Result], corrections: Table) -> None:
    """Each warning once, however many discussions it is about."""
    about = defaultdict(list)
    for result in results:
        for warning in result.warnings:
            about[warning].append(result.discussion.id)
    for warning, ids in about.items():
        logger.warning("%s%s: %s", ids[0], f" and {len(ids) - 1} more" if len(ids) > 1 else "", warning)
    if corrections is not None:
        logger.info("%s corrected.", wording.counted(sum(each.corrected for each in results), "comment"))
