"""Whether a discussion is one that the index already holds.

Its id does not settle that. A table's is its file's name, so two can share one, and a copy can have another.
No stored comment goes unless `replace` asks for that.
"""

import dataclasses
import logging
import re
import sqlite3
from collections import Counter
from itertools import count

from transformers_pt.core.discussion import Discussion
from transformers_pt.core.errors import FramesError
from transformers_pt.index import records

logger = logging.getLogger(__name__)

_REPEAT = re.compile(r"~\d+$")  # how `read` and `placed` part two discussions of one name


def name_of(discussion: Discussion) -> str:
    return _REPEAT.sub("", discussion.id)


def placed(index: sqlite3.Connection, new: Discussion, *, join: bool, replace: bool) -> Discussion:
    """What to store for `new`, under the id that it is to have. With `join`, all ids are trusted."""
    namesakes = _namesakes(index, new)
    if join:
        return _joined(records.load(index, new.id), new) if new.id in namesakes else new
    if twin := _twin(index, new):
        if twin not in namesakes:
            logger.warning("%s is a copy of the discussion %s, so it is not added again.", new.id, twin)
            return records.load(index, twin)
        return dataclasses.replace(new, id=twin)
    if successor := _successor(index, new, replace=replace):
        return successor
    if replace or new.id not in namesakes:
        return new
    free = next(name for number in count(2) if (name := f"{name_of(new)}~{number}") not in namesakes)
    logger.warning("The index holds another discussion named %s, so this one is added as %s.", new.id, free)
    return dataclasses.replace(new, id=free)


def refuse_loss(index: sqlite3.Connection, new: Discussion) -> None:
    """Raise now what `placed` would."""
    if _namesakes(index, new) and not _twin(index, new):
        _successor(index, new, replace=False)


def _namesakes(index: sqlite3.Connection, new: Discussion) -> list[str]:
    select = "SELECT id FROM discussions WHERE id = :name OR id BETWEEN :name || '~0' AND :name || '~:'"
    found = (name for (name,) in index.execute(select, {"name": name_of(new)}))
    return sorted(found, key=lambda name: (name != new.id, name))


def _twin(index: sqlite3.Connection, new: Discussion) -> str | None:
    select = "SELECT id FROM discussions WHERE fingerprint = ? ORDER BY id != ?"
    return next((name for (name,) in index.execute(select, [records.fingerprint(new), new.id])), None)


def _successor(index: sqlite3.Connection, new: Discussion, *, replace: bool) -> Discussion | None:
    """What takes the place of the stored discussion, if any, of which `new` is a part or a version."""
    versions = []
    for old in (records.load(index, name) for name in _namesakes(index, new)):
        if _continues(old, new):
            versions.append((old, _joined(old, new)))
        elif _revises(old, new):
            title, post = new.title or old.title, new.post or old.post
            versions.append((old, dataclasses.replace(new, id=old.id, title=title, post=post)))
    if not versions:
        return None
    old, successor = min(versions, key=lambda pair: _lost(*pair))
    if replace:
        return dataclasses.replace(new, id=old.id)
    if lost := _lost(old, successor):
        raise FramesError(
            f"{new.id}: this lacks or has changed {lost:,} of the {len(old.comments):,} comments that the "
            f"index holds as {old.id}, so nothing was added. To delete those, give --replace (in Python, "
            "replace=True). To keep both, give it another id: a table's is the name of its file."
        )
    return successor


def _lost(old: Discussion, new: Discussion) -> int:
    """How many of the old comments are gone. One with a link of its own may have been edited."""
    edited = _same_links(old, new)
    texts = (Counter(c.text for c in each.comments if c.text and c.id not in edited) for each in (old, new))
    return (next(texts) - next(texts)).total()


def _same_links(old: Discussion, new: Discussion) -> set[str]:
    """The ids under which both have the same link, and no other comment has it."""

    def ends(discussion: Discussion) -> set[tuple[str, str]]:
        """Before a link's end, a site may put the title, which changes."""
        uses = Counter(comment.url for comment in discussion.comments)
        own = ((c.id, c.url) for c in discussion.comments if c.url and uses[c.url] == 1)
        return {(name, url.rstrip("/").rpartition("/")[2]) for name, url in own}

    return {name for name, _ in ends(old) & ends(new)}


def _continues(old: Discussion, new: Discussion) -> bool:
    """Whether both are parts of one thread on a site, as in the dumps of two months."""
    if not all(comment.url or comment.confidential for comment in (*old.comments, *new.comments)):
        return False
    held = {comment.id: comment for comment in old.comments}
    pairs = [(c, held[c.id]) for c in new.comments if c.id in held and not held[c.id].confidential]
    linked = _same_links(old, new)
    same = [one.id in linked or one.text == other.text for one, other in pairs]
    return 2 * sum(same) >= len(same) if same else _titles_agree(old, new)


def _revises(old: Discussion, new: Discussion) -> bool:
    """Whether half of the shorter one's text is in the other. Row numbers, which shift, are no guide."""
    before, after = ({comment.text for comment in each.comments} for each in (old, new))
    shared, *sizes = (sum(map(len, texts)) for texts in (before & after, before, after))
    return 2 * shared >= min(sizes) > 0 or (not sizes[0] and _titles_agree(old, new))


def _titles_agree(old: Discussion, new: Discussion) -> bool:
    return not (old.title and new.title) or old.title == new.title


def _joined(old: Discussion, new: Discussion) -> Discussion:
    """All that either has, and where both have it, as `new` does."""
    renumbered = {(comment.url, comment.text) for comment in new.comments if comment.url}
    ids = {comment.id for comment in new.comments}
    kept = [c for c in old.comments if c.id in ids or (c.url, c.text) not in renumbered]
    comments = tuple({comment.id: comment for comment in (*kept, *new.comments)}.values())
    stated = max(len(kept) + old.left_out, len(new.comments) + new.left_out)
    known = {
        each.name: getattr(new, each.name) or getattr(old, each.name)
        for each in dataclasses.fields(Discussion)
    }
    return dataclasses.replace(
        Discussion(**known), id=old.id, comments=comments, left_out=max(0, stated - len(comments))
    )
