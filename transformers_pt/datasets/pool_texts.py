"""The texts of judged comments from any table, such as the one that a study's authors showed their judges."""

import logging
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import pandas as pd

from transformers_pt.core.discussion import Comment, Discussion
from transformers_pt.core.errors import FramesError
from transformers_pt.datasets.collection import Collection
from transformers_pt.datasets.user_table import read_table
from transformers_pt.readers import fields
from transformers_pt.readers.tables.roles import key
from transformers_pt.text.cleaning import gone

logger = logging.getLogger(__name__)

_USUAL = {
    "text": "text body comment comment_text comment_body argument argument_text content",
    "title": "title post_title submission_title discussion_title topic",
    "post": "post selftext post_text post_body reasoning",
}


def with_texts(
    collection: Collection,
    at_hand: Callable[[], list[Discussion]],
    paths: Sequence[Path],
    columns: Mapping[str, str],
) -> Collection:
    """The collection, in which the tables give the judged comments that its discussions lack."""
    if unknown := sorted(columns.keys() - {"id", *_USUAL}):
        raise FramesError(
            f"A column cannot play the role {unknown[0]!r}. The roles are id, text, title, post."
        )
    homes: dict[str, set[str]] = defaultdict(set)
    judged = pd.concat(collection.qrels.values()).merge(collection.listed[["qid", "discussion"]])
    for docno, discussion in judged[["docno", "discussion"]].to_numpy():
        homes[docno].add(discussion)
    rows = pd.concat([_rows(path, homes, columns) for path in paths]).drop_duplicates("id")
    rows["discussion"] = [_home(place, docno, homes) for place, docno in rows["id"].items()]
    held = {discussion.id: discussion for discussion in at_hand()}
    filled = {
        name: _filled(held.get(name, Discussion(name)), own) for name, own in rows.groupby("discussion")
    }
    discussions = [
        each for name in collection.listed["discussion"].unique() if (each := (held | filled).get(name))
    ]
    note = _note(discussions, held, paths)
    logger.warning("%s", note)
    return replace(collection, topics=collection.listed, source=discussions, note=note)


def _rows(path: Path, homes: Mapping[str, set[str]], named: Mapping[str, str]) -> pd.DataFrame:
    """Columns `id`, `text`, `title` and `post`, for the judged comments that the table has a text for."""
    table = read_table(
        path, [], [name for role in _USUAL for name in _USUAL[role].split()] + [*named.values()]
    )
    if absent := [name for name in named.values() if name not in table]:
        raise FramesError(f"{path}: no column is named {absent[0]!r}. Found: {', '.join(table)}.")
    ids = table.map(lambda cell: cell.strip() if cell.strip() in homes else cell.strip().removeprefix("t1_"))
    found = {"id": ids[named.get("id") or _id_column(ids, homes, path)]}
    # "comment" and "post" may be the names of ids.
    known = {*homes, *(name for names in homes.values() for name in names)}
    prose = [name for name in table if not ids[name].str.removeprefix("t3_").isin(known).any()]
    for role, usual in _USUAL.items():
        fitting = [
            name for name in prose if key(name) in map(key, usual.split()) and name not in named.values()
        ]
        if role not in named and (len(fitting) > 1 or (role == "text" and not fitting)):
            among = ", ".join(fitting or prose)
            raise FramesError(
                f"{path}: which column holds the {role}? Name it with --{role}-column: {among}."
            )
        name = named.get(role) or next(iter(fitting), None)
        found[role] = table[name].map(fields.text) if name else ""
    rows = pd.DataFrame(found)
    rows = rows[rows["id"].isin(homes) & rows["text"].map(lambda text: bool(text) and not gone(text))]
    if rows.empty:
        raise FramesError(f"{path}: it has no text for a judged comment, such as {min(homes)}.")
    if (again := rows.drop_duplicates(["id", "text"])["id"].duplicated()).any():
        raise FramesError(
            f"{again.idxmax()}: an earlier row gives this comment another text. Keep one of them."
        )
    return rows


def _id_column(ids: pd.DataFrame, homes: Mapping[str, set[str]], path: Path) -> str:
    """By its content, since its name cannot be known. A column of parents names fewer judged comments."""
    counts = pd.Series({name: len(homes.keys() & set(ids[name])) for name in ids})
    best = counts.index[counts == counts.max()]
    if not counts.max():
        raise FramesError(f"{path}: no column holds the id of a judged comment, such as {min(homes)}.")
    if not all(ids[name].equals(ids[best[0]]) for name in best):
        raise FramesError(f"{path}: which column holds the id? Name it with --id-column: {', '.join(best)}.")
    return best[0]


def _home(place: str, docno: str, homes: Mapping[str, set[str]]) -> str:
    if len(homes[docno]) > 1:
        raise FramesError(
            f"{place}: several discussions have a judged comment {docno}, so it cannot be placed."
        )
    return min(homes[docno])


def _filled(discussion: Discussion, rows: pd.DataFrame) -> Discussion:
    comments = {comment.id: comment for comment in discussion.comments}
    for docno, text in rows[["id", "text"]].to_numpy():
        if _lacks(old := comments.get(docno)):
            comments[docno] = replace(old or Comment(docno, ""), text=text, withdrawn=None)
    title, post = (next(filter(None, rows[role]), "") for role in ("title", "post"))
    return replace(
        discussion,
        title=discussion.title or title,
        post=discussion.post or post,
        comments=tuple(comments.values()),
    )


def _lacks(comment: Comment | None) -> bool:
    return comment is None or not comment.text or bool(gone(comment.text))


def _note(discussions: Sequence[Discussion], held: Mapping[str, Discussion], paths: Sequence[Path]) -> str:
    def texts(some: Sequence[Discussion]) -> int:
        return sum(not _lacks(comment) for discussion in some for comment in discussion.comments)

    taken = texts(discussions) - texts([each for each in map(held.get, (d.id for d in discussions)) if each])
    note = f"{taken:,} judged comments are from {', '.join(path.name for path in paths)}"
    if bare := sum(discussion.id not in held for discussion in discussions):
        note += (
            f". {bare} of {len(discussions)} discussions hold only those, with no replies or votes: "
            "ranking a judged pool is not comparable with ranking whole threads"
        )
    if untitled := sum(not discussion.title for discussion in discussions):
        note += f". {untitled} have no title, so ranking by topic means nothing there"
    return note
