"""TREC run files: their names, writing them, and replaying one as a pipeline."""

import gzip
import logging
import re
import zlib
from collections.abc import Container, Iterable, Sequence
from itertools import count
from pathlib import Path

import pandas as pd
import pyterrier as pt

from transformers_pt import pipelines
from transformers_pt.core.digests import digest
from transformers_pt.core.discussion import Discussion
from transformers_pt.core.errors import FramesError
from transformers_pt.core.ranking import part_of
from transformers_pt.datasets.user_table import refuse
from transformers_pt.stages.base import Stage, checksum
from transformers_pt.system import files

logger = logging.getLogger(__name__)

_COLUMNS = ["qid", "docno", "score"]
_NAME = r"\w[\w.+-]*"


def check_name(name: str, where: object, taken: Container[str] = ()) -> None:
    """A run's name becomes a file's and a row's."""
    if not re.fullmatch(_NAME, name):
        raise FramesError(f"{where}: a run's name may hold letters, digits and _.+- only. Rename {name!r}.")
    if name in taken or name in pipelines.named([]):
        raise FramesError(f"{where}: another pipeline is already called {name!r}. Rename this one.")


def name_of(path: Path) -> str:
    return Path(path.name.removesuffix(".gz")).stem


def from_files(paths: Iterable[Path], discussions: Sequence[Discussion]) -> dict[str, pt.Transformer]:
    """TREC run files as pipelines, each under its file's name."""
    found: dict[str, pt.Transformer] = {}
    for path in paths:
        check_name(name_of(path), path, found)
        found[name_of(path)] = Replay(str(path), read_run(path), discussions)
    return found


def read_run(path: Path) -> pd.DataFrame:
    """Indexed by each line's place, for messages."""
    rows = {}
    for number, line in enumerate(_text(path).split("\n"), 1):
        if not line.strip():
            continue
        where = f"{path}, line {number}"
        try:
            qid, _, docno, _, score, _ = line.split()
            rows[where] = qid, docno, float(score)
        except ValueError as error:
            raise FramesError(f"{where}: expected `qid Q0 comment rank score name`.") from error
    if not rows:
        raise FramesError(f"{path}: the file holds no results.")
    run = pd.DataFrame(rows.values(), list(rows), _COLUMNS)
    refuse(run["score"].isna(), "the score is not a number.")
    return _without_repeats(run)


def _text(path: Path) -> str:
    """PyTerrier saves its runs with gzip."""
    if path.suffix != ".gz":
        return files.read_text(path)
    try:
        return gzip.decompress(path.read_bytes()).decode("utf-8-sig")
    except (OSError, EOFError, zlib.error, UnicodeDecodeError) as error:
        raise FramesError(f"{path}: cannot be read as gzipped text: {error}") from error


def as_run(results: pd.DataFrame, name: str) -> pd.DataFrame:
    """The columns that are scored, with ids as text, which is how qrels have them."""
    if missing := [column for column in _COLUMNS if column not in results]:
        raise FramesError(
            f"{name}: its results lack the column {missing[0]}. A run has qid, docno and score."
        )
    try:
        run = results[_COLUMNS].astype({"qid": str, "docno": str, "score": float})
    except (ValueError, TypeError) as error:
        raise FramesError(f"{name}: a score is not a number: {error}.") from error
    return _without_repeats(run.set_axis([name] * len(run)))


def _without_repeats(run: pd.DataFrame) -> pd.DataFrame:
    for where, qid, docno, _ in run[run.duplicated(["qid", "docno"])].itertuples():
        raise FramesError(f"{where}: comment {docno} is ranked twice for {qid}.")
    return run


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


class Replay(Stage):
    """A run as a pipeline. Its comments are checked against those `discussions` that are at hand."""

    def __init__(self, name: str, run: pd.DataFrame, discussions: Sequence[Discussion]) -> None:
        self.name, self.run, self.discussions = name, run, discussions

    def transform(self, inp: pd.DataFrame) -> pd.DataFrame:
        asked, has = set(inp["qid"]), set(self.run["qid"])
        if not asked & has:
            raise FramesError(f"{self.name}: none of its qids is a topic, such as {inp['qid'].iloc[0]}.")
        held = {each.id: {comment.id for comment in each.comments} for each in self.discussions}
        homes = dict(zip(inp["qid"], part_of(inp, "discussion"), strict=True))
        for where, qid, docno, _ in self.run.itertuples():
            if homes.get(qid) in held and docno not in held[homes[qid]]:
                raise FramesError(f"{where}: discussion {homes[qid]} has no comment {docno}.")
        for what, qids in {"Topics without results": asked - has, "Qids left out": has - asked}.items():
            if qids:
                logger.warning("%s: %s: %d, such as %s.", self.name, what, len(qids), min(qids))
        return self.run[self.run["qid"].isin(asked)].reset_index(drop=True)

    def revisions(self) -> dict[str, str]:
        is_file = Path(self.name).is_file()
        return checksum(self.name) if is_file else {self.name: digest(self.run.to_numpy().tolist())}

    def __repr__(self) -> str:
        return f"<run {self.name}>"
