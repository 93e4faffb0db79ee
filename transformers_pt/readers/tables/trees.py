"""What a table says of its tree besides a parent's id: paths from the root, and counts of replies."""

import re
from collections.abc import Mapping, Sequence

from transformers_pt.readers import fields
from transformers_pt.readers.tables.roles import keys, spellings, with_names
from transformers_pt.readers.tables.table import MISSING, Table

Path = tuple[str, ...]

#: In place of a parent, unless a row has that id.
NO_PARENT = ("0", "-1", "root")
_PATHS = [
    *spellings("- comment", "ancestry ancestors ancestor parents parent", "- ids path"),
    *spellings("materialized materialised comment thread tree reply id full m l -", "path tree"),
    *keys("lineage hierarchy path_ids thread_order outline"),
]
_STEPS = re.compile(r"\w[-./,;:>| ]+\w")


def _counts_of(things: str, thing: str) -> list[str]:
    """Alone, "reply" is a flag or an id, and "children" a respondent's family."""
    return [
        *spellings("- comment post", "- total", f"{thing} {things}", "count total"),
        *spellings("- comment post", "num n number_of total", things),
    ]


_OF_REPLIES = [*_counts_of("replies descendants", "reply reply_comment sub_comment descendant"), "replies"]
_OF_CHILDREN = _counts_of("children", "child")
_OF_COMMENTS = [*_counts_of("comments", "comment"), "comments"]


def ancestors(table: Table, ids: Sequence[str | None], threads: Sequence[str | None]) -> list[Path] | None:
    """Each row's ancestors, the oldest first, if a column holds paths. That column then plays the parent."""
    candidates = [] if "parent" in table.cells else with_names(table.grid.header, _PATHS)
    if "parent" in table.choices.others and "parent" in table.positions:
        unknown = {fields.identifier(cell) or "" for cell in table.cells["parent"]} - {*ids}
        candidates = [table.positions["parent"]] if any(map(_STEPS.search, unknown)) else []
    places = ids if any(ids) else [str(index + 1) for index in range(len(ids))]
    blank = {*MISSING, *NO_PARENT} - {*ids}
    for at in candidates:
        cells = [fields.identifier(cell) or "" for cell in table.grid.column(at)]
        cells = ["" if cell.lower() in blank else cell for cell in cells]
        if found := _by_ids(cells, ids, threads) or _by_place(cells, places, threads):
            table.positions["parent"], table.cells["parent"] = at, cells
            return found
    return None


def _by_ids(cells: list[str], ids: Sequence[str | None], threads: Sequence[str | None]) -> list[Path] | None:
    """Paths of ids, such as `1/2`, `0.1.2.3` or `[1, 2]`, with the row's own at the end or without it."""
    marks = {mark for each in ids for mark in re.findall(r"[\W_]", each or "")}
    step = re.compile(rf"(?:[^\W_]|[{re.escape(''.join(marks))}])+" if marks else r"[^\W_]+")
    known = {each.lstrip("0"): each for each in ids if each}  # some tools pad a step with zeros
    paths = [[known.get(each.lstrip("0"), each) for each in step.findall(cell)] for cell in cells]
    ending = sum(path[-1:] == [own] for path, own in zip(paths, ids, strict=True))
    if 0 < 2 * ending <= sum(map(bool, paths)):  # comment 7 happens to be on the page /posts/7
        return None
    found = [tuple(path[:-1] if path[-1:] == [own] else path) for path, own in zip(paths, ids, strict=True)]
    starts = {(thread, path[0]) for thread, path in zip(threads, found, strict=True) if path}
    firsts = {first for _, first in starts}
    # They may all start at 0, or at the post.
    if firsts.isdisjoint(ids) and (firsts <= {*NO_PARENT} or (all(found) and len(starts) == len({*threads}))):
        found = [path[1:] for path in found]
    is_numeric = all(each.isdigit() for path in found for each in path)
    if not is_numeric and all(each.isdigit() for each in ids if each):
        return None
    held, whole = set(ids), {(*path, own) for path, own in zip(found, ids, strict=True)}
    fits = [path in whole for path in found if path and path[-1] in held]
    return found if (is_numeric and ending) or 2 * sum(fits) > len(fits) else None


def _by_place(
    cells: list[str], ids: Sequence[str | None], threads: Sequence[str | None]
) -> list[Path] | None:
    """Paths of places, such as `1.2.1` or `00010002`: a reply's goes on from its parent's."""
    places = [tuple(re.findall(r"[^\W_]+", cell)) for cell in cells]
    if not all(place and place[0][0].isdigit() for place in places):
        return None
    if all(len(place) == 1 for place in places):
        width = min(map(len, cells))
        places = [tuple(re.findall(f".{{1,{width}}}", cell)) for cell in cells] if width > 2 else places
    owner = dict(zip(zip(threads, places, strict=True), ids, strict=True))
    found = [owner.get((thread, place[:-1])) for thread, place in zip(threads, places, strict=True)]
    return [(each,) if each else () for each in found] if len(owner) == len(ids) and any(found) else None


class Counts:
    """The numbers of replies that a table states."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._has_tree = "parent" in table.cells or bool(table.grid.nests)
        self._replies = self._column(_OF_REPLIES + (_OF_CHILDREN if "parent" in table.cells else []))
        self._comments = self._column(_OF_COMMENTS)

    def _column(self, names: list[str]) -> list[int]:
        grid = self._table.grid
        for at in with_names(grid.header, names):
            cells = grid.column(at)
            # A list of ids, such as "5; 6", or of comments is no count. A lone "n/a" does not matter.
            others = [cell for cell in cells if cell and fields.count(cell) is None]
            is_count = 2 * len(others) < len(cells) and not re.search(r"\d\W+\d", "_".join(others))
            if is_count and at not in self._table.positions.values():
                return [fields.count(cell) or 0 for cell in cells]
        return [0] * len(grid.rows)

    def of(self, rows: list[int], post: int | None) -> tuple[int, dict[int, int]]:
        """In one discussion: the count for its post, and those of its other rows."""
        table = self._table
        stated = max(fields.count(cell) or 0 for cell in {table.cell(index, "stated") for index in rows})
        if "replies" in table.cells:
            own = {index: fields.count(table.cell(index, "replies")) or 0 for index in rows}
            return max(stated, 0 if post is None else own.pop(post)), own
        if table.grid.nests:
            stated = max(stated, _around(table.grid.nests[rows[0]].around))
        own = {index: self._replies[index] for index in rows if index != post}
        for counts in (self._comments, self._replies):
            # Scrapers repeat the post's count in the row of each comment.
            if post is not None or len({counts[index] for index in rows}) == 1 < len(rows):
                stated = max(stated, counts[rows[0] if post is None else post])
        if len({self._replies[index] for index in rows}) == 1 < len(rows):
            return stated, {}
        if not self._has_tree:  # any row but one may be among the replies
            return max(stated, 1 + sum(own.values()) if own else 0), {}
        return stated, own


def _around(post: Mapping[str, str]) -> int:
    names = [re.sub(r"^(?:post|submission|thread|topic|video|article|story)\.", "", name) for name in post]
    cells = list(post.values())
    return max(
        (fields.count(cells[at]) or 0 for at in with_names(names, _OF_COMMENTS + _OF_REPLIES)), default=0
    )
