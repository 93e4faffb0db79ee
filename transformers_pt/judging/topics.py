"""Which frames of which discussions become a study's topics."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from transformers_pt.core.discussion import Discussion
from transformers_pt.core.errors import FramesError
from transformers_pt.core.frames import Inventory
from transformers_pt.core.ranking import make_topics, with_parts
from transformers_pt.datasets import catalogue
from transformers_pt.datasets.collection import FRAMES_FILE, QRELS_FILES, Collection, has_texts
from transformers_pt.evaluation import measures, pooling
from transformers_pt.judging.plan import Plan
from transformers_pt.judging.store import Store
from transformers_pt.report.wording import counted

logger = logging.getLogger(__name__)

#: The discussion and the frame of each qid.
Topics = dict[str, tuple[str, str]]


def study_inventory(
    path: Path, store: Store | None, variants: str | Path | None, base: Collection | None
) -> Inventory:
    if not (store and store.topics()):
        return base.frames if base and not variants else catalogue.inventory(variants or "builtin")
    own = catalogue.inventory(path / FRAMES_FILE if (path / FRAMES_FILE).exists() else "builtin")
    if variants and catalogue.inventory(variants) != own:
        raise FramesError(
            f"{path}: its frames are {own.name}, not {variants}. Start another study for those."
        )
    return own


def study_frames(plan: Plan, known: Topics, otherwise: Iterable[str]) -> list[str]:
    """The study's frames: those that it was given or, if it has no record of any, those of its topics."""
    return plan.frames or list(dict.fromkeys(frame for _, frame in known.values())) or list(otherwise)


def settled_topics(
    path: Path,
    known: Topics,
    base: Collection | None,
    discussions: Mapping[str, Discussion],
    inventory: Inventory,
) -> Topics:
    """The topics that need not pass the rule: the study's own, and the collection's."""
    topics = dict(known)
    if lost := [qid for qid, (name, _) in known.items() if name not in discussions]:
        raise FramesError(f"{path / 'discussions'}: the texts of {lost[0]} are gone. Restore them.")
    for qid, discussion, frame in base.listed[["qid", "discussion", "frame"]].to_numpy() if base else ():
        if discussion not in discussions:
            logger.warning("Left out, having no texts: %s", qid)
        elif inventory[frame] and topics.setdefault(qid, (discussion, frame)) != (discussion, frame):
            raise FramesError(
                f"{path}: its topic {qid} is another discussion or frame than the collection's."
            )
    return topics


def candidate_topics(
    path: Path, discussions: Sequence[Discussion], frames: list[str], settled: Topics
) -> Topics:
    asked = with_parts(make_topics(_with_texts(discussions), frames)).to_numpy()
    candidates = {qid: (name, frame) for qid, name, frame in asked if (name, frame) not in settled.values()}
    if not settled and not candidates:
        raise FramesError(
            f"{path}: there is nothing to pool. Give discussions with comments, or a collection."
        )
    return candidates


def _with_texts(discussions: Sequence[Discussion]) -> list[str]:
    if empty := [discussion.id for discussion in discussions if not has_texts(discussion)]:
        logger.warning("No topics, as no comment survives cleaning: %s", ", ".join(empty))
    return [discussion.id for discussion in discussions if discussion.id not in empty]


def filled_topics(results: measures.Runs, candidates: list[str], least: int, *, required: bool) -> list[str]:
    """Section 5's rule: a topic is a frame that every pipeline fills with enough comments."""
    counts = pooling.fill(results, candidates)
    fewest = counts.min(axis=1)
    passed = list(fewest.index[fewest >= least])
    if required and not passed:
        best = fewest.idxmax()
        raise FramesError(
            f"No frame gets {counted(least, 'comment')} from every pipeline. Nearest is {best}, for which "
            f"{counts.loc[best].idxmin()} has {fewest[best]}. Lower --min-comments, or leave a pipeline out."
        )
    if short := [qid for qid in candidates if qid not in passed]:
        message = "Not topics, as a pipeline has fewer than %d comments for them: %s%s"
        more = f" and {len(short) - 10} more" if len(short) > 10 else ""
        logger.info(message, least, ", ".join(short[:10]), more)
    return passed


def add_topics(
    store: Store,
    topics: Topics,
    discussions: Mapping[str, Discussion],
    inventory: Inventory,
    base: Collection | None,
) -> None:
    carried = [
        (criterion, qid, docno, int(grade), f"{base.labelled_by}, in {Path(base.name).resolve().name}")
        for criterion in QRELS_FILES
        if base and criterion in base.qrels
        for qid, docno, grade in base.qrels[criterion].to_numpy()
    ]
    if base and not carried:
        message = "%s has joint qrels only, which cannot be split by criterion: no grade is carried over."
        logger.warning(message, base.name)
    elif base and max(row[3] for row in carried) <= 1:
        logger.warning("The grades of %s are 0 or 1, but the page's run from 0 to 3.", base.name)
    store.add(
        frames=[(frame.id, frame.label, frame.description) for frame in inventory.values()],
        posts=[(each.id, each.title, each.post) for each in discussions.values()],
        topics=[(qid, *parts) for qid, parts in topics.items()],
        carried=carried,
    )
