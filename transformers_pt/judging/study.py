"""Making a study, and adding pipelines and discussions to it."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import pandas as pd
import pyterrier as pt

from transformers_pt import readers
from transformers_pt.datasets import catalogue
from transformers_pt.datasets.collection import FRAMES_FILE, frames_text
from transformers_pt.evaluation import pooling
from transformers_pt.judging import folder, ownership
from transformers_pt.judging.items import add_items
from transformers_pt.judging.lock import locked
from transformers_pt.judging.plan import Plan
from transformers_pt.judging.runs import keep_runs, own_pipelines, pipeline_names, run_pipelines
from transformers_pt.judging.store import FILE, Store
from transformers_pt.judging.topics import (
    add_topics,
    candidate_topics,
    filled_topics,
    settled_topics,
    study_frames,
    study_inventory,
)
from transformers_pt.pipelines import named, select
from transformers_pt.readers.reading import Input
from transformers_pt.system.own_files import OwnFiles
from transformers_pt.text.inventories import builtin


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
    with locked(path := Path(study)):
        store = Store(path) if (path / FILE).exists() else None
        ours = ownership.own_files(store) if store else OwnFiles(path)
        before = Plan.of(store)
        plan = before.with_limits(depth, min_comments)
        base = None if collection is None else catalogue.collection(collection)
        inventory = study_inventory(path, store, variants, base)
        fresh = [] if source is None else folder.as_stored(readers.read(source))
        held = {discussion.id: discussion for discussion in folder.discussions_in(path)}
        discussions = folder.with_added(
            path, held, [*(folder.as_stored(base.discussions) if base else []), *fresh]
        )
        texts = list(discussions.values())

        known = {qid: (name, frame) for qid, name, frame in store.topics()} if store else {}
        settled = settled_topics(path, known, base, discussions, inventory)
        open_to = fresh or (texts if frames else [])
        frames = (
            [inventory[each].id for each in frames or study_frames(plan, known, inventory)] if open_to else []
        )
        candidates = candidate_topics(path, open_to, frames, settled)
        own = own_pipelines(texts, transformers or {}, runs)
        ours.claim(folder.TOPICS, *(f"{folder.RUNS}/{name}.txt" for name in own))
        grows = settled | candidates != known or plan.depth > before.depth
        names = pipeline_names(path, plan, pipelines, has_own=bool(own), grows=grows)
        results = run_pipelines(select(named(texts, frames=inventory), names) | own, settled | candidates)
        filled = filled_topics(results, list(candidates), plan.min_comments, required=not settled)
        topics = settled | {qid: candidates[qid] for qid in filled}
        qids = list(topics)

        store = store or Store.create(path)
        folder.write_discussions(path, texts)
        store.withhold([(each.id, c.id) for each in texts for c in each.comments if c.confidential])
        if not known and inventory != builtin():
            ours.write_text(FRAMES_FILE, frames_text(inventory))
        keep_runs(ours, {name: results[name] for name in own}, qids, added=len(qids) - len(known))
        plan.extended(names, [*study_frames(plan, known, []), *frames] if frames else []).save(store)
        add_topics(store, topics, discussions, inventory, base)
        ours.write_text(folder.TOPICS, folder.topics_text(store.topics()))
        return add_items(store, pooling.pooled(results, qids, plan.depth), topics, discussions)
