"""The pipelines that a study is pooled from: choosing them, running them, and keeping the user's own runs."""

import logging
from collections.abc import Mapping, Sequence
from pathlib import Path

import pandas as pd
import pyterrier as pt

from transformers_pt.core.discussion import Discussion
from transformers_pt.core.errors import FramesError
from transformers_pt.evaluation import measures, run_files
from transformers_pt.evaluation.left_out import left_out
from transformers_pt.judging import folder
from transformers_pt.judging.plan import DEFAULT_PIPELINES, Plan
from transformers_pt.judging.topics import Topics
from transformers_pt.pipelines import thread_of
from transformers_pt.report.wording import counted
from transformers_pt.system.own_files import OwnFiles

logger = logging.getLogger(__name__)


def pipeline_names(path: Path, plan: Plan, given: Sequence[str], *, has_own: bool, grows: bool) -> list[str]:
    """The named pipelines to run. The study's own are left out only if they have nothing to add."""
    if (given or has_own) and not grows:
        names = list(given)
    else:
        names = list(dict.fromkeys([*(plan.pipelines or []), *given]))
    if not names and not has_own and not (plan.pipelines == [] and folder.runs_of(path)):
        names = list(DEFAULT_PIPELINES)
    if plan.pipelines is None:
        message = "%s has no record of the pipelines that it was pooled from. Name them all with --pipelines."
        logger.warning(message, path)
    if names:
        logger.info("Pooling %s to depth %d.", ", ".join(names), plan.depth)
    return names


def own_pipelines(
    discussions: Sequence[Discussion], transformers: Mapping[str, pt.Transformer], runs: Sequence[str | Path]
) -> dict[str, pt.Transformer]:
    own = run_files.from_files(map(Path, runs), discussions)
    for name, transformer in transformers.items():
        run_files.check_name(name, "transformers", own)
        own[name] = thread_of(discussions) >> transformer
    return own


def run_pipelines(pipelines: Mapping[str, pt.Transformer], topics: Topics) -> dict[str, pd.DataFrame]:
    if not pipelines:
        raise FramesError("No pipeline is chosen. Give the names of some, run files, or transformers.")
    rows = [(qid, *parts) for qid, parts in topics.items()]
    asked = pd.DataFrame(rows, columns=["qid", "discussion", "frame"], dtype=object)
    return measures.run_all(left_out(pipelines, set(asked["discussion"])), asked)


def keep_runs(ours: OwnFiles, runs: measures.Runs, qids: list[str], *, added: int) -> None:
    if added and (left := [run.stem for run in folder.runs_of(ours.folder) if run.stem not in runs]):
        message = "Pool these runs again, or they score 0 on the %s: %s."
        logger.warning(message, counted(added, "new topic"), ", ".join(left))
    for name, run in runs.items():
        if (ours.folder / (target := f"{folder.RUNS}/{name}.txt")).exists():
            logger.info("Replacing the run %s. What it pooled before stays in the study.", name)
        ours.write_text(target, run_files.run_text(run[run["qid"].isin(qids)], name))
