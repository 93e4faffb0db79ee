"""One addition to an index, which takes effect whole or not at all."""

import logging
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from transformers_pt.core.discussion import Discussion
from transformers_pt.core.errors import FramesError
from transformers_pt.core.frames import Inventory
from transformers_pt.index import database, identity, records, scoring, writer
from transformers_pt.index.origin import Origin
from transformers_pt.models.bundle import MULTILINGUAL, Bundle, Models, bundle, needs_multilingual
from transformers_pt.readers import stored
from transformers_pt.system.progress import progress
from transformers_pt.system.workspace import workspace
from transformers_pt.text.cleaning import clean_text
from transformers_pt.text.inventories import builtin
from transformers_pt.text.language import REAL_SHARE, name_of, sample, shares

logger = logging.getLogger(__name__)

_COMMENTS_AT_ONCE = 2000  # short discussions share a run of the pipeline


@dataclass
class Build:
    index: sqlite3.Connection
    #: For whatever makes the discussions. It is deleted afterwards.
    scratch: Path
    frames: Inventory
    models: Bundle
    weights: str
    #: The number of discussions that were "added", "updated" and "unchanged".
    outcomes: Counter[str] = field(default_factory=Counter)
    #: The main unknown language of each that the models cannot read, by id.
    foreign: dict[str, str] = field(default_factory=dict)
    #: The ids of all that it was given. None of those is replaced in turn.
    placed: set[str] = field(default_factory=set)

    def add(self, discussions: Iterable[Discussion], *, join: bool = False, replace: bool = False) -> None:
        """With `join`, a discussion extends the one of its id, and a comment replaces the one of its id.

        With `replace`, it takes the place of its earlier version, or of the one of its id, whatever is lost.
        """
        if isinstance(discussions, list):  # a dump is read only once, and shows its own progress
            for each in () if join or replace else discussions:
                identity.refuse_loss(self.index, stored.read_back(each))
            discussions = progress(discussions, "Discussions", unit="discussion")
        waiting: list[Discussion] = []
        names: set[str] = set()
        size = 0
        for new in map(stored.read_back, discussions):
            own = {identity.name_of(new), records.fingerprint(new)}
            if size >= _COMMENTS_AT_ONCE or own & names:  # one that it may repeat has to be stored first
                self._store(waiting)
                waiting, names, size = [], set(), 0
            may_replace = replace and new.id not in self.placed
            new = stored.in_use(identity.placed(self.index, new, join=join, replace=may_replace))
            self.placed.add(new.id)
            self.outcomes[outcome := self._outcome(new)] += 1
            if outcome != "unchanged":
                waiting.append(new)
                names |= own | {identity.name_of(new)}
                size += len(new.comments) + 1
        self._store(waiting)

    def _outcome(self, discussion: Discussion) -> str:
        select = "SELECT fingerprint, weights FROM discussions WHERE id = ?"
        if (held := self.index.execute(select, [discussion.id]).fetchone()) is None:
            return "added"
        is_copy = held == (records.fingerprint(discussion), self.weights)
        return "unchanged" if is_copy and records.load(self.index, discussion.id) == discussion else "updated"

    def _store(self, discussions: list[Discussion]) -> None:
        for each in scoring.scored(discussions, self.frames, self.models):
            writer.put(self.index, each, list(self.frames), self.weights)
            unread = {
                x: share for x, share in shares(each.texts.values()).items() if not self.models.knows(x)
            }
            if sum(unread.values()) >= REAL_SHARE:
                self.foreign[each.discussion.id] = next(iter(unread))

    def renew(self) -> None:
        """Score again what other weights have scored, so that an index never mixes the two."""
        stale = self.index.execute("SELECT id FROM discussions WHERE weights != ?", [self.weights]).fetchall()
        if stale:
            logger.info("The weights have changed, so %d stored discussions are scored again.", len(stale))
            names = progress(stale, "Discussions", unit="discussion")
            self.add((records.load(self.index, name) for (name,) in names), join=True)

    def warn(self) -> None:
        if self.foreign:
            (name, code), *rest = self.foreign.items()
            more = f" and {len(rest)} more" if rest else ""
            advice = f" Build another with --language {code}." if bundle(MULTILINGUAL).knows(code) else ""
            message = "%s%s: The index's models do not know the language, such as %s.%s"
            logger.warning(message, name, more, name_of(code), advice)


@contextmanager
def building(
    folder: Path, models: Models = None, frames: Inventory | None = None, first: Sequence[Discussion] = ()
) -> Iterator[Build]:
    """By default, an index that exists keeps its bundle and frames, and a new one has the shipped ones.

    Those are chosen by the language of `first`, the discussions that it starts with.
    """
    database.check_unclaimed(folder)
    with workspace(folder) as scratch:
        found, frames = _settings(folder, models, frames, first)
        with database.writing(folder) as index:
            origin = Origin.of(found, frames)
            if database.exists(folder) and Origin.read(index).adapter != origin.adapter:
                _encode_again(Build(index, scratch, frames, found, scoring.weights_of(found)))
            origin.write(index)
            build = Build(index, scratch, frames, found, scoring.weights_of(found))
            yield build
            if not build.outcomes and not database.exists(folder):
                raise FramesError(f"{folder}: there is no discussion to index, so no index was made.")
            build.renew()
            build.warn()


def _encode_again(build: Build) -> None:
    logger.warning("The index was made with an encoder that is no longer used, so it is encoded again.")
    names = build.index.execute("UPDATE discussions SET weights = '' RETURNING id").fetchall()
    build.add((records.load(build.index, name) for (name,) in names), join=True)


def _settings(
    folder: Path, models: Models, frames: Inventory | None, first: Sequence[Discussion]
) -> tuple[Bundle, Inventory]:
    if not database.exists(folder):
        return _for_language(first) if models is None else bundle(models), frames or builtin()
    with database.reading(folder) as index:
        origin = Origin.read(index)
    if frames is not None and frames != origin.frames:
        raise FramesError(
            f"{folder}: the index has the frames of {origin.frames.name} as they were when it was built, and "
            f"those of {frames.name} differ. Leave out --variants to keep them, or build another index."
        )
    return origin.bundle(models, folder), origin.frames


def _for_language(discussions: Sequence[Discussion]) -> Bundle:
    found = shares(map(clean_text, sample(c.text for each in discussions for c in each.comments)))
    return bundle(MULTILINGUAL).speaking(next(iter(found))) if needs_multilingual(found) else bundle()
