"""The files that make a study's folder a collection: its discussions, topics and frames."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from transformers_pt import readers
from transformers_pt.core.discussion import Discussion
from transformers_pt.core.errors import FramesError
from transformers_pt.datasets.built_in import NAMED
from transformers_pt.readers import fields, stored
from transformers_pt.readers.sites.reddit import without_footer
from transformers_pt.system import files
from transformers_pt.text.cleaning import gone

logger = logging.getLogger(__name__)

#: The runs that no named pipeline gives, kept so that the table can score them.
RUNS = "pooled"
TOPICS = "topics.tsv"
_THREADS = "discussions/threads.pt-frames.jsonl"
#: Where version 0.1.0 kept them, as Pushshift records. It is read, and never written to.
_OLD_THREADS = "discussions/threads.ndjson"


def runs_of(collection: str | Path) -> list[Path]:
    return [] if collection in NAMED else sorted(Path(collection, RUNS).glob("*.txt"))


def discussions_in(folder: Path) -> list[Discussion]:
    paths = [folder / name for name in (_OLD_THREADS, _THREADS) if (folder / name).exists()]
    return readers.read(paths) if paths else []


def as_stored(discussions: Sequence[Discussion]) -> list[Discussion]:
    """The discussions as they will be read back, so that pool, page and table all see the same ones."""
    return [_read_back(stored.in_use(_without_spaces(discussion))) for discussion in discussions]


def _read_back(discussion: Discussion) -> Discussion:
    if len({comment.id for comment in discussion.comments}) < len(discussion.comments):
        raise FramesError(
            f"Discussion {discussion.id}: comments share an id. Give each one an id of its own."
        )
    return stored.read_back(discussion)


def with_added(
    folder: Path, held: Mapping[str, Discussion], given: Sequence[Discussion]
) -> dict[str, Discussion]:
    joined = dict(held)
    for discussion in given:
        if not (kept := _updated(joined.get(discussion.id, discussion), discussion)):
            raise FramesError(
                f"{folder}: it holds another version of discussion {discussion.id}, and what is judged must "
                "not change. Leave the discussion out, or give it another id."
            )
        joined[discussion.id] = kept
    return joined


def _updated(kept: Discussion, given: Discussion) -> Discussion | None:
    """`kept`, withholding what `given` does. None if they differ in what pipelines rank and judges see.

    The authors are the given ones, since an earlier release named a survey's respondents.
    """
    kept, given = _withholding(kept, given), _withholding(given, kept)
    if _judged_part(kept) != _judged_part(given):
        return None
    pairs = zip(kept.comments, given.comments, strict=True)
    return replace(kept, comments=tuple(replace(one, author=other.author) for one, other in pairs))


def _withholding(discussion: Discussion, other: Discussion) -> Discussion:
    marked = {comment.id for comment in other.comments if comment.confidential}
    comments = tuple(replace(c, confidential=True) if c.id in marked else c for c in discussion.comments)
    return stored.in_use(replace(discussion, comments=comments))


def _judged_part(discussion: Discussion) -> tuple[object, ...]:
    """What pipelines rank and judges see, which must not change within a study.

    It leaves out what older studies do not hold, such as links, stances and withdrawn texts, so the
    inputs that made a study are still the same version of it.
    """
    post = "" if gone(discussion.post) else without_footer(fields.text(discussion.post))
    comments = [
        (
            c.id,
            c.parent,
            None if c.votes in (0, 1) else c.votes,  # version 0.1.0 kept an archive's unsettled scores
            "" if c.withdrawn or gone(c.text) else fields.text(c.text),
        )
        for c in discussion.comments
    ]
    return fields.text(discussion.title), post, comments


def write_discussions(folder: Path, discussions: Sequence[Discussion]) -> None:
    """They include all that were read from the folder, so a change that someone made there stays."""
    old = (
        {each.id for each in readers.read(folder / _OLD_THREADS)} if (folder / _OLD_THREADS).exists() else ()
    )
    if text := stored.lines(stored.in_use(each) for each in discussions if each.id not in old):
        files.write_text(folder / _THREADS, text)


def topics_text(topics: Iterable[Sequence[str]]) -> str:
    return "".join("\t".join(row) + "\n" for row in [("qid", "discussion", "frame"), *topics])


def _without_spaces(discussion: Discussion) -> Discussion:
    """Qrels and runs are split at spaces, and an id may come from a file's name."""

    def joined(name: str) -> str:
        return "_".join(name.split())

    comments = tuple(
        replace(c, id=joined(c.id), parent=c.parent and joined(c.parent)) for c in discussion.comments
    )
    renamed = replace(discussion, id=joined(discussion.id), comments=comments)
    if renamed != discussion:
        logger.warning("%s: qrels allow no space in an id, so each has become _.", discussion.id)
    return renamed
