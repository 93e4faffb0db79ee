"""Which stored discussion and comment each of a later export's is. Ids may have changed in between."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from difflib import SequenceMatcher

from transformers_pt.core.discussion import Comment, Discussion

_EDITED = 0.7  # how alike two texts in one place must be, to be one comment


def same_discussions(stored: Sequence[Discussion], later: Sequence[Discussion]) -> dict[str, str]:
    """By later id, the stored one that has most of its texts or, failing that, its id."""
    texts = {each.id: {c.text for c in each.comments} for each in stored}
    bids = []
    for new in later:
        own = {each.text for each in new.comments}
        for name, theirs in texts.items():
            shared = len(own & theirs)
            is_alike = 2 * shared > min(len(own), len(theirs))
            if is_alike or name == new.id:
                bids.append((is_alike * shared / max(1, len(own | theirs)), name == new.id, new.id, name))
    pairs: dict[str, str] = {}
    for *_, new_id, name in sorted(bids, reverse=True):
        if new_id not in pairs and name not in pairs.values():
            pairs[new_id] = name
    return pairs


def with_stored_ids(stored: Sequence[Discussion], later: Sequence[Discussion]) -> list[Discussion]:
    """An id comes from a file's name or a question's number, and a later export may change either."""
    pairs, taken = same_discussions(stored, later), {each.id for each in stored}
    renamed = []
    for each in later:
        name = pairs.get(each.id, each.id)
        while each.id not in pairs and name in taken:
            name += "-new"
        taken.add(name)
        renamed.append(replace(each, id=name))
    return renamed


def same_comments(old: Discussion, new: Discussion) -> dict[str, Comment]:
    """By later id, the stored comment."""
    before, after = _unique(old), _unique(new)
    anchors = [(before[text], after[text]) for text in before.keys() & after.keys()]
    by_id = {each.id: each for each in old.comments}
    moved = {new.comments[to].id for at, to in anchors if old.comments[at].id != new.comments[to].id}
    are_renumbered = bool(moved) and (len(moved) == len(anchors) or not moved.isdisjoint(by_id))
    if not are_renumbered and all("id" in each.roles or not each.roles for each in (old, new)):
        return {x.id: by_id[x.id] for x in new.comments if x.id in by_id and _is_version(by_id[x.id], x)}
    shifts = Counter(other - one for one, other in anchors)
    return _by_place(old, new, max(shifts, key=lambda shift: (shifts[shift], -abs(shift), shift), default=0))


def _unique(discussion: Discussion) -> dict[str, int]:
    """The position of each text that comes once."""
    counts = Counter(each.text for each in discussion.comments)
    return {each.text: at for at, each in enumerate(discussion.comments) if counts[each.text] == 1}


def _by_place(old: Discussion, new: Discussion, shift: int) -> dict[str, Comment]:
    """For ids that are only the rows' numbers. Most rows have moved down by `shift`."""
    free, same = dict(enumerate(old.comments, shift)), dict[str, Comment]()
    shared = _column_names(old) & _column_names(new)

    def row(comment: Comment) -> Hashable:
        return comment.text, tuple(sorted(cell for cell in comment.columns if cell[0] in shared))

    def in_place(is_same: Callable[[Comment, Comment], bool]) -> None:
        for at, each in enumerate(new.comments):
            if each.id not in same and at in free and is_same(free[at], each):
                same[each.id] = free.pop(at)

    def anywhere(key: Callable[[Comment], Hashable]) -> None:
        places = defaultdict[Hashable, deque[int]](deque)
        for at, each in free.items():
            places[key(each)].append(at)
        for each in new.comments:
            if each.id not in same and (own := places[key(each)]):
                same[each.id] = free.pop(own.popleft())

    in_place(lambda one, other: row(one) == row(other))
    anywhere(row)
    anywhere(lambda each: each.text)
    in_place(_is_version)
    return same


def _column_names(discussion: Discussion) -> set[str]:
    cells = (cell for first in discussion.comments[:1] for cell in enumerate(first.columns))
    return {name for at, (name, _) in cells if at != discussion.roles.get("id")}


def _is_version(old: Comment, new: Comment) -> bool:
    if old.text == new.text or old.withdrawn or new.withdrawn:
        return True
    before, after = (each.text.casefold().split()[:200] for each in (old, new))
    return SequenceMatcher(None, before, after).ratio() >= _EDITED
