"""Making a study, and adding pipelines and discussions to it."""

import logging
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import filelock
import pandas as pd
import pyterrier as pt

from transformers_pt import readers
from transformers_pt.core.discussion import Discussion
from transformers_pt.core.errors import FramesError
from transformers_pt.core.frames import Inventory
from transformers_pt.core.ranking import make_topics, with_parts
from transformers_pt.datasets import catalogue
from transformers_pt.datasets.collection import FRAMES_FILE, QRELS_FILES, Collection, frames_text, has_texts
from transformers_pt.evaluation import measures, pooling, run_files
from transformers_pt.evaluation.left_out import left_out
from transformers_pt.judging import folder, ownership
from transformers_pt.judging.plan import DEFAULT_PIPELINES, Plan
from transformers_pt.judging.store import FILE, Store, digest
from transformers_pt.pipelines import named, select, thread_of
from transformers_pt.readers.reading import Input
from transformers_pt.report.wording import counted
from transformers_pt.system import files
from transformers_pt.system.own_files import OwnFiles
from transformers_pt.text.inventories import builtin

logger = logging.getLogger(__name__)

_LOCK = ".lock"

#: The discussion and the frame of each qid.
_Topics = dict[str, tuple[str, str]]


def pool(
    study: str | Path,
    source: "Input | Iterable[Input] | None" = None,
    *,
    collection: str | Path | None = None,
    pipelines: Sequence[str] = (),
    transformers: Mapping[str, pt.Transformer] | None = None,
    runs: Sequence[str | Path] = (),
    depth: int | None = None,
    min_comments: int | None = None,
    frames: Sequence[str] | None = None,
    variants: str | Path | None = None,
) -> pd.DataFrame:
    """Make a study for `pt-frames judge`, or add to one. Nothing that it holds is judged again.

    The study remembers its pipelines, frames, depth and min_comments, and pools new discussions with them.

    Args:
        study: The study's folder.
        source: New discussions, as anything that `read` takes.
        collection: A collection whose topics and judgments are carried over.
        pipelines: Names of rows of Table 3. A new study that is given nothing to pool takes IRFr_BM25 and
            default.
        transformers: Your own, by name. Each ranks the rows of `Comments(...) >> Clean()`.
        runs: TREC run files, each named after its file.
        depth: How many of each pipeline's comments are pooled for a topic; 5 in a new study.
        min_comments: A frame becomes a topic if every pipeline has this many comments for it; 20 in a
            new study.
        frames: Ids of the frames that may become topics; all in a new study.
        variants: A new study's inventory: "builtin", "sigdial23" or a file of your own frames.

    Returns:
        The `qid` and `docno` of each item that was added.
    """
    with _locked(path := Path(study)):
        store = Store(path) if (path / FILE).exists() else None
        ours = ownership.own_files(store) if store else OwnFiles(path)
        before = Plan.of(store)
        plan = before.with_limits(depth, min_comments)
        base = None if collection is None else catalogue.collection(collection)
        inventory = _inventory(path, store, variants, base)
        fresh = [] if source is None else folder.as_stored(readers.read(source))
        held = {discussion.id: discussion for discussion in folder.discussions_in(path)}
        discussions = _joined(path, held, [*(folder.as_stored(base.discussions) if base else []), *fresh])
        texts = list(discussions.values())

        known = {qid: (name, frame) for qid, name, frame in store.topics()} if store else {}
        settled = _settled(path, known, base, discussions, inventory)
        open_to = fresh or (texts if frames else [])
        frames = [inventory[each].id for each in frames or _frames(plan, known, inventory)] if open_to else []
        candidates = _candidates(path, open_to, frames, settled)
        own = _own(texts, transformers or {}, runs)
        ours.claim(folder.TOPICS, *(f"{folder.RUNS}/{name}.txt" for name in own))
        grows = settled | candidates != known or plan.depth > before.depth
        names = _names(path, plan, pipelines, has_own=bool(own), grows=grows)
        results = _run(select(named(texts, frames=inventory), names) | own, settled | candidates)
        filled = _filled(results, list(candidates), plan.min_comments, required=not settled)
        topics = settled | {qid: candidates[qid] for qid in filled}
        qids = list(topics)

        store = store or Store.create(path)
        folder.write_discussions(path, texts)
        store.withhold([(each.id, c.id) for each in texts for c in each.comments if c.confidential])
        if not known and inventory != builtin():
            ours.write_text(FRAMES_FILE, frames_text(inventory))
        _keep_runs(ours, {name: results[name] for name in own}, qids, added=len(qids) - len(known))
        plan.extended(names, [*_frames(plan, known, []), *frames] if frames else []).save(store)
        _add_topics(store, topics, discussions, inventory, base)
        ours.write_text(folder.TOPICS, folder.topics_text(store.topics()))
        return _add_items(store, pooling.pooled(results, qids, plan.depth), topics, discussions)


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    """One run at a time, so that none writes over what another adds. A failed first run leaves nothing."""
    held = [each.name for each in path.glob("[!.]*")]
    if path.is_file() or (held and FILE not in held):
        raise FramesError(f"{path}: this is not a study. Name a new folder first, and the inputs after it.")
    files.check_writable(path / FILE)
    OwnFiles(path).claim(_LOCK)  # ours is empty
    is_new, lock = not path.exists(), filelock.FileLock(path / _LOCK)
    with files.writing(path):
        try:
            lock.acquire(blocking=False)
        except filelock.Timeout:
            logger.info("Waiting for another run that is pooling into %s.", path)
            lock.acquire()
    try:
        yield
    finally:
        lock.release()
        if not (path / FILE).exists():
            with suppress(OSError):
                (path / _LOCK).unlink(missing_ok=True)
                if is_new:
                    path.rmdir()


def _inventory(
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


def _joined(path: Path, held: Mapping[str, Discussion], given: Sequence[Discussion]) -> dict[str, Discussion]:
    joined = dict(held)
    for discussion in given:
        if not (kept := folder.updated(joined.get(discussion.id, discussion), discussion)):
            raise FramesError(
                f"{path}: it holds another version of discussion {discussion.id}, and what is judged must "
                "not change. Leave the discussion out, or give it another id."
            )
        joined[discussion.id] = kept
    return joined


def _settled(
    path: Path,
    known: _Topics,
    base: Collection | None,
    discussions: Mapping[str, Discussion],
    inventory: Inventory,
) -> _Topics:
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


def _frames(plan: Plan, known: _Topics, otherwise: Iterable[str]) -> list[str]:
    """The study's frames: those that it was given or, if it has no record of any, those of its topics."""
    return plan.frames or list(dict.fromkeys(frame for _, frame in known.values())) or list(otherwise)


def _candidates(
    path: Path, discussions: Sequence[Discussion], frames: list[str], settled: _Topics
) -> _Topics:
    asked = with_parts(make_topics(_with_texts(discussions), frames)).to_numpy()
    candidates = {qid: (name, frame) for qid, name, frame in asked if (name, frame) not in settled.values()}
    if not settled and not candidates:
        raise FramesError(
            f"{path}: there is nothing to pool. Give discussions with comments, or a collection."
        )
    return candidates


def _names(path: Path, plan: Plan, given: Sequence[str], *, has_own: bool, grows: bool) -> list[str]:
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


def _with_texts(discussions: Sequence[Discussion]) -> list[str]:
    if empty := [discussion.id for discussion in discussions if not has_texts(discussion)]:
        logger.warning("No topics, as no comment survives cleaning: %s", ", ".join(empty))
    return [discussion.id for discussion in discussions if discussion.id not in empty]


def _own(
    discussions: Sequence[Discussion], transformers: Mapping[str, pt.Transformer], runs: Sequence[str | Path]
) -> dict[str, pt.Transformer]:
    own = run_files.from_files(map(Path, runs), discussions)
    for name, transformer in transformers.items():
        run_files.check_name(name, "transformers", own)
        own[name] = thread_of(discussions) >> transformer
    return own


def _run(pipelines: Mapping[str, pt.Transformer], topics: _Topics) -> dict[str, pd.DataFrame]:
    if not pipelines:
        raise FramesError("No pipeline is chosen. Give the names of some, run files, or transformers.")
    rows = [(qid, *parts) for qid, parts in topics.items()]
    asked = pd.DataFrame(rows, columns=["qid", "discussion", "frame"], dtype=object)
    return measures.run_all(left_out(pipelines, set(asked["discussion"])), asked)


def _filled(results: measures.Runs, candidates: list[str], least: int, *, required: bool) -> list[str]:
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


def _keep_runs(ours: OwnFiles, runs: measures.Runs, qids: list[str], *, added: int) -> None:
    if added and (left := [run.stem for run in folder.runs_of(ours.folder) if run.stem not in runs]):
        message = "Pool these runs again, or they score 0 on the %s: %s."
        logger.warning(message, counted(added, "new topic"), ", ".join(left))
    for name, run in runs.items():
        if (ours.folder / (target := f"{folder.RUNS}/{name}.txt")).exists():
            logger.info("Replacing the run %s. What it pooled before stays in the study.", name)
        ours.write_text(target, run_files.run_text(run[run["qid"].isin(qids)], name))


def _add_topics(
    store: Store,
    topics: _Topics,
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


def _add_items(
    store: Store, pairs: set[tuple[str, str]], topics: _Topics, discussions: Mapping[str, Discussion]
) -> pd.DataFrame:
    graded: dict[str, set[tuple[str, str]]] = {}
    for criterion, qid, docno, _, _ in store.carried():
        graded.setdefault(criterion, set()).add((qid, docno))
    texts = {
        (each.id, comment.id): comment.text for each in discussions.values() for comment in each.comments
    }
    # A run may name a confidential response, which has no text here.
    pairs = {(qid, docno) for qid, docno in pairs if texts.get((topics[qid][0], docno)) != ""}
    judged = pairs.intersection(*graded.values()) if graded else set()
    new = sorted(pairs - judged - {(item.qid, item.docno) for item in store.items()})
    if unknown := [(qid, docno) for qid, docno in new if (topics[qid][0], docno) not in texts]:
        raise FramesError(f"Topic {unknown[0][0]}: a pipeline gave the unknown comment {unknown[0][1]!r}.")
    store.add(items=[(digest(qid, docno), qid, docno, texts[topics[qid][0], docno]) for qid, docno in new])
    logger.info(
        "%s has %s. Pooled %s: %d new, %d in the study already, %d judged in the collection.",
        store.folder,
        counted(len(store.topics()), "topic"),
        counted(len(pairs), "item"),
        len(new),
        len(pairs) - len(new) - len(judged),
        len(judged),
    )
    return pd.DataFrame(new, columns=["qid", "docno"])
