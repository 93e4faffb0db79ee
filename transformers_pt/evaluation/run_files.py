"""TREC run files: their names, writing them, and replaying one as a pipeline."""

import logging
import math
import re
from collections.abc import Container, Iterable, Sequence
from itertools import count
from pathlib import Path

import pandas as pd
import pyterrier as pt

from transformers_pt import pipelines
from transformers_pt.core.discussion import Discussion
from transformers_pt.core.errors import FramesError
from transformers_pt.core.ranking import ranked, split_qid
from transformers_pt.stages.base import Stage, checksum
from transformers_pt.system import files

logger = logging.getLogger(__name__)

_NAME = r"\w[\w.+-]*"


def check_name(name: str, where: object, taken: Container[str] = ()) -> None:
    """A run's name becomes a file's and a row's."""
    if not re.fullmatch(_NAME, name):
        raise FramesError(f"{where}: a run's name may hold letters, digits and _.+- only. Rename {name!r}.")
    if name in taken or name in pipelines.named([]):
        raise FramesError(f"{where}: another pipeline is already called {name!r}. Rename this one.")


def from_files(paths: Iterable[Path], discussions: Sequence[Discussion]) -> dict[str, pt.Transformer]:
    """TREC run files as pipelines, each under its file's name."""
    found: dict[str, pt.Transformer] = {}
    for path in paths:
        check_name(path.stem, path, found)
        found[path.stem] = _Replay(path, read_run(path, discussions))
    return found


def read_run(path: Path, discussions: Sequence[Discussion]) -> pd.DataFrame:
    """Scores give the order, as in trec_eval."""
    held = {discussion.id: {comment.id for comment in discussion.comments} for discussion in discussions}
    scores: dict[tuple[str, str], float] = {}
    for number, line in enumerate(files.read_text(path).split("\n"), 1):
        if not line.strip():
            continue
        where = f"{path}, line {number}"
        try:
            qid, _, docno, _, text, _ = line.split()
            discussion, score = split_qid(qid)[0], float(text)
        except (ValueError, FramesError) as error:
            raise FramesError(f"{where}: expected `post||frame Q0 comment rank score name`.") from error
        if math.isnan(score):
            raise FramesError(f"{where}: the score is not a number.")
        if discussion in held and docno not in held[discussion]:
            raise FramesError(f"{where}: discussion {discussion} has no comment {docno}.")
        if (qid, docno) in scores:
            raise FramesError(f"{where}: comment {docno} is ranked twice for {qid}.")
        scores[qid, docno] = score
    if not scores:
        raise FramesError(f"{path}: the file holds no results.")
    return ranked(pd.DataFrame([(*pair, s) for pair, s in scores.items()], columns=["qid", "docno", "score"]))


def file_names(names: Iterable[str]) -> dict[str, str]:
    """For each run, a name that is one word, is safe as a file's, and differs from the others in any case."""
    stems: dict[str, str] = {}
    for name in sorted(names, key=lambda name: not re.fullmatch(_NAME, name)):  # a good name stays as it is
        base = re.sub(r"[^\w.+-]+", "_", name).lstrip(".+-") or "run"
        choices = (base if number == 1 else f"{base}-{number}" for number in count(1))
        stems[name] = next(
            each for each in choices if each.casefold() not in map(str.casefold, stems.values())
        )
    return stems


def run_text(run: pd.DataFrame, tag: str) -> str:
    """TREC runs are split at spaces, so one in a comment's id becomes _."""
    rows = run[["qid", "docno", "rank", "score"]].to_numpy()
    return "".join(f"{_word(q)} Q0 {_word(d)} {rank} {score!r} {_word(tag)}\n" for q, d, rank, score in rows)


def _word(name: object) -> str:
    return "_".join(str(name).split())


class _Replay(Stage):
    """A run file as a pipeline."""

    def __init__(self, path: Path, run: pd.DataFrame) -> None:
        self.path, self.run = path, run

    def transform(self, inp: pd.DataFrame) -> pd.DataFrame:
        asked, has = set(inp["qid"]), set(self.run["qid"])
        if not asked & has:
            raise FramesError(f"{self.path}: none of its qids is a topic, such as {inp['qid'].iloc[0]}.")
        for what, qids in {"Topics without results": asked - has, "Qids left out": has - asked}.items():
            if qids:
                logger.warning("%s: %s: %d, such as %s.", self.path, what, len(qids), min(qids))
        return self.run[self.run["qid"].isin(asked)]

    def revisions(self) -> dict[str, str]:
        return checksum(self.path)

    def __repr__(self) -> str:
        return f"<run {self.path}>"
