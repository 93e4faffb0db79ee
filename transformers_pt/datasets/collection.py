"""A test collection, and reading one from a folder."""

import json
import logging
import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property
from pathlib import Path

import pandas as pd

from transformers_pt import readers
from transformers_pt.core.codes import SUBJECT
from transformers_pt.core.discussion import Discussion
from transformers_pt.core.errors import FramesError, UnavailableError
from transformers_pt.core.frames import Inventory
from transformers_pt.core.ranking import with_parts
from transformers_pt.datasets import study_answers
from transformers_pt.datasets.user_table import read_table, refuse
from transformers_pt.system import files
from transformers_pt.text.cleaning import drop_reason
from transformers_pt.text.inventories import builtin, named_inventory, read_inventory
from transformers_pt.text.queries import with_queries

logger = logging.getLogger(__name__)

#: Each criterion's file under `qrels/`.
QRELS_FILES = {
    "frame": "frame_relevance.qrels",
    "topic": "topic_relevance.qrels",
    "importance": "importance.qrels",
}
CRITERIA = (*QRELS_FILES, "joint")
FRAMES_FILE = "frames.jsonl"
FORMAT_VERSION = 1
#: The names that never mean a folder.
BUILT_IN = ("sigdial23", "cmv", "forums", "forums-train", "hartmann19", "sample")


@dataclass(frozen=True, eq=False)
class Collection:
    """Topics, judgments, and the discussions, which are read or fetched on first use."""

    name: str
    labelled_by: str
    #: The columns `qid`, `discussion`, `frame` and `query`. The last three may be left out: the qid then has
    #: to be `<discussion>||<frame>`, and the query is the discussion's title and post.
    topics: pd.DataFrame = field(repr=False)
    #: By criterion; columns `qid`, `docno` and `label`. Where all three exist, so does "joint".
    qrels: Mapping[str, pd.DataFrame] = field(repr=False)
    #: The discussions, or a function that reads them.
    source: Iterable[Discussion] | Callable[[], list[Discussion]] = field(repr=False)
    _: KW_ONLY
    frames: Inventory = field(default_factory=builtin, repr=False)
    #: What a reader of its figures has to know about its texts.
    note: str = field(default="", repr=False)
    #: The topics without the queries that come from texts, so that nothing has to be fetched.
    listed: pd.DataFrame = field(init=False, repr=False)

    def __post_init__(self) -> None:
        if "qid" not in self.listed or self.listed.empty:
            raise FramesError(f"{self.name}: the topics need one or more rows, with the column qid.")
        topics = self.listed.reset_index(drop=True).astype({"qid": str})
        if (again := topics["qid"].duplicated()).any():
            raise FramesError(f"{self.name}: the topic {topics['qid'][again].iloc[0]} is there twice.")
        if not isinstance(self.qrels, Mapping) or self.qrels.keys() - set(CRITERIA):
            raise FramesError(
                f"{self.name}: qrels should be a dictionary with keys among {', '.join(CRITERIA)}."
            )
        qrels = {criterion: self._checked(criterion) for criterion in CRITERIA if criterion in self.qrels}
        object.__setattr__(self, "listed", with_parts(topics))
        object.__setattr__(self, "frames", named_inventory(self.frames))
        object.__setattr__(self, "qrels", qrels if "joint" in qrels else with_joint(qrels))

    def _checked(self, criterion: str) -> pd.DataFrame:
        qrels = self.qrels[criterion]
        if (
            not {"qid", "docno", "label"} <= set(qrels)
            or (pd.to_numeric(qrels["label"], "coerce") % 1 != 0).any()
        ):
            raise FramesError(
                f"{self.name}: the {criterion} qrels need qid, docno and a whole number as label."
            )
        typed = qrels[["qid", "docno", "label"]].astype({"qid": str, "docno": str, "label": int})
        return typed.drop_duplicates(["qid", "docno"], keep="last", ignore_index=True)

    @cached_property
    def discussions(self) -> list[Discussion]:
        return self.source() if callable(self.source) else list(self.source)

    @cached_property
    def _with_queries(self) -> pd.DataFrame:
        try:
            return with_queries(self.listed, self.discussions)
        except UnavailableError as error:
            logger.warning("The topics of %s lack the queries that come from its texts. %s", self.name, error)
            return self.listed

    def without_texts(self) -> "Collection":
        """All that is needed to score a run."""
        return replace(self, topics=self.listed, source=[], note="")

    def judgments(self, criterion: str | None = None) -> pd.DataFrame:
        """The qrels of that criterion or, with none, of the first that it has."""
        if not self.qrels:
            raise FramesError(
                f"{self.name}: it has no qrels. A folder keeps them in qrels/, as {QRELS_FILES['frame']}; "
                "a study gets them from `pt-frames judge --export`."
            )
        if criterion and criterion not in self.qrels:
            raise FramesError(f"{self.name}: it has no {criterion} qrels, only {', '.join(self.qrels)}.")
        return self.qrels[criterion or next(iter(self.qrels))]


# `topics` is an argument, but its queries need the texts, which are not read before they are asked for.
Collection.topics = property(
    lambda self: self._with_queries, lambda self, topics: object.__setattr__(self, "listed", topics)
)


def from_folder(folder: Path) -> Collection:
    """A folder with `topics.tsv`, with `qrels/` once it is judged, and `discussions/` to run pipelines on."""
    if not (folder / "topics.tsv").exists():
        raise FramesError(
            f"{folder}: topics.tsv is missing. A collection has discussions/, topics.tsv and qrels/."
        )
    topics, qrels = read_topics(folder / "topics.tsv"), read_qrels_folder(folder / "qrels")
    if qrels and not any(judged["qid"].isin(topics["qid"]).any() for judged in qrels.values()):
        raise FramesError(f"{folder / 'qrels'}: no judgment is for a qid of topics.tsv.")
    study_answers.warn_if_outdated(folder, name_of(folder))
    return Collection(
        name_of(folder),
        _labelled_by(folder),
        topics,
        qrels,
        lambda: read_discussions(folder / "discussions", topics),
        frames=read_inventory(folder / FRAMES_FILE) if (folder / FRAMES_FILE).exists() else builtin(),
    )


def name_of(folder: Path) -> str:
    """The folder's path, in a form that is not taken for a built-in collection or for a flag."""
    name = str(folder)
    return f".{os.sep}{name}" if name in BUILT_IN or name.startswith("-") else name


def frames_text(frames: Inventory) -> str:
    """The contents of `frames.jsonl`."""
    records = (
        {"frame": each.id, "label": each.label, "description": each.description, "sentences": each.variants}
        | ({"words": each.words} if each.kind == SUBJECT else {})
        for each in frames.values()
    )
    return "".join(json.dumps(record) + "\n" for record in records)


def read_discussions(folder: Path, topics: pd.DataFrame) -> list[Discussion]:
    """The topics' discussions, all of which must be in the folder and have something to rank."""
    if not folder.exists():
        raise UnavailableError(f"{folder.parent}: discussions is missing, so only runs can be scored on it.")
    found = {discussion.id: discussion for discussion in readers.read(folder)}
    for qid, wanted in topics.drop_duplicates("discussion")[["qid", "discussion"]].to_numpy():
        advice = "Add its comments, or remove its topics from topics.tsv."
        if wanted not in found:
            raise FramesError(
                f"{folder}: topic {qid} has no texts: discussion {wanted} is not there. {advice}"
            )
        if not has_texts(found[wanted]):
            raise FramesError(
                f"{folder}: discussion {wanted} is empty: no comment survives cleaning. {advice}"
            )
    return [found[wanted] for wanted in topics["discussion"].unique()]


def has_texts(discussion: Discussion) -> bool:
    return not all(drop_reason(c.text, c.author, c.withdrawn, c.plain) for c in discussion.comments)


def topics_of(qids: pd.Series) -> pd.DataFrame:
    return with_parts(pd.DataFrame({"qid": qids.unique()}))


def read_topics(path: Path) -> pd.DataFrame:
    table = read_table(path, ["qid"], ["discussion", "frame", "query"])
    parts = table.reindex(columns=["discussion", "frame"], fill_value="")
    refuse(table["qid"].str.contains(r"\s"), "the qid holds a space, which TREC files do not allow.")
    refuse(
        (parts == "").any(axis=1) & ~table["qid"].str.fullmatch(r".+\|\|.+"),
        "the qid is not of the form <post id>||<frame id>, so the row needs a discussion and a frame.",
    )
    refuse(table["qid"].duplicated(), "the qid is there twice.")
    topics = with_parts(table.filter(["qid", "discussion", "frame", "query"]).reset_index(drop=True))
    return topics.mask(topics == "")


def read_qrels_folder(folder: Path) -> dict[str, pd.DataFrame]:
    paths = {criterion: folder / name for criterion, name in QRELS_FILES.items() if (folder / name).exists()}
    if not paths and folder.is_dir() and any(folder.glob("[!.]*")):
        raise FramesError(f"{folder}: no judgments. Add one or more of {', '.join(QRELS_FILES.values())}.")
    return {criterion: read_qrels(path) for criterion, path in paths.items()}


def read_qrels(path: Path) -> pd.DataFrame:
    """TREC qrels. Of two grades for one comment the later holds, as in ir_measures."""
    grades: dict[tuple[str, str], int] = {}
    conflicts = []
    for number, line in enumerate(files.read_text(path).split("\n"), 1):
        if not line.strip():
            continue
        try:
            qid, _, docno, text = line.split()
            grade = int(text)
        except ValueError as error:
            raise FramesError(
                f"{path}, line {number}: expected `qid 0 comment grade`, the grade a whole number."
            ) from error
        if grades.get((qid, docno), grade) != grade:
            conflicts.append(number)
        grades[qid, docno] = grade
    if not grades:
        raise FramesError(f"{path}: the file holds no judgments.")
    if conflicts:
        message = "%s, line %d: a comment is graded again (%d in all). The later grade is used."
        logger.warning(message, path, conflicts[0], len(conflicts))
    return pd.DataFrame([(*pair, grade) for pair, grade in grades.items()], columns=["qid", "docno", "label"])


def with_joint(qrels: Mapping[str, pd.DataFrame]) -> dict[str, pd.DataFrame]:
    """Add "joint", the least of a comment's three grades, if all three criteria were judged."""
    if not qrels.keys() >= QRELS_FILES.keys():
        return dict(qrels)
    grades = pd.concat(
        [qrels[c].set_index(["qid", "docno"])["label"] for c in QRELS_FILES], axis=1, join="inner"
    )
    if grades.empty:
        logger.warning("No comment is judged on all three criteria, so there is no joint score.")
        return dict(qrels)
    return {**qrels, "joint": grades.min(axis=1).rename("label").reset_index()}


def _labelled_by(folder: Path) -> str:
    path = folder / "collection.json"
    try:
        about = json.loads(files.read_text(path)) if path.exists() else {}
        files.check_version(path, about.get("version", 1), FORMAT_VERSION)
    except (ValueError, AttributeError, TypeError) as error:
        raise FramesError(f'{path}: expected {{"version": 1, "labelled_by": "..."}}: {error}') from error
    return str(about.get("labelled_by", "not stated (say so in the folder's collection.json)"))
