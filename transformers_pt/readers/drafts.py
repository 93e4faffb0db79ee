"""Discussions under construction: joins posts to comments across files, and repairs ids and trees."""

import logging
from collections import Counter
from collections.abc import Container, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from transformers_pt.core.discussion import Comment, Discussion
from transformers_pt.core.forms import Form
from transformers_pt.readers import limits
from transformers_pt.readers.thread_size import least_size
from transformers_pt.text.cleaning import gone

logger = logging.getLogger(__name__)


class Facts(NamedTuple):
    """What a source says of a comment that matters only until all of its discussion is read."""

    #: The author's id. Guests share the id 0.
    account: str = ""
    #: How many replies it has.
    replies: int = 0
    #: Ids, the oldest first.
    ancestors: tuple[str, ...] = ()


@dataclass
class Draft:
    id: str
    title: str = ""
    post: str = ""
    author: str | None = None
    url: str | None = None
    community: str | None = None
    comments: list[Comment] = field(default_factory=list)
    #: How many comments the source says the whole thread has.
    stated: int = 0
    #: That count and those in `facts` are only of direct replies.
    direct: bool = False
    #: By a comment's row, and under None the post's.
    facts: dict[int | None, Facts] = field(default_factory=dict)
    #: Ids of comments that the source names but may not hold.
    collapsed: set[str] = field(default_factory=set)
    skipped: Counter[str] = field(default_factory=Counter)
    #: Other names by which replies know a comment, to its id.
    aliases: dict[str, str | None] = field(default_factory=dict)
    #: Its replies name no discussion, and belong wherever their parents are.
    adrift: bool = False
    #: An id may be anything that a table calls so, such as a respondent's, and not a site's own.
    loose_ids: bool = False
    #: As in `Discussion`.
    part: str = ""
    roles: dict[str, int] = field(default_factory=dict)
    other_rows: list[Comment] = field(default_factory=list)
    forms: list[Form] = field(default_factory=list)

    def finish(self) -> Discussion:
        self._name_accounts()
        comments = self._unique()
        duplicates = Counter(duplicate=len(self.comments) - len(comments))
        self._repair_parents(comments)
        held = {None, *(comment.row for comment in comments.values())}
        repeats = [replace(each, withdrawn="duplicate") for each in self.comments if each.row not in held]
        absent = self._least_size(comments) - len(comments) - self.skipped.total()
        return Discussion(
            id=self.id,
            title=self.title,
            post="" if gone(self.post) else self.post,
            comments=tuple(comments.values()),
            author=self.author,
            url=self.url,
            community=self.community,
            left_out=max(absent, len(self.collapsed - comments.keys())),
            skipped=dict(self.skipped + duplicates),
            part=self.part,
            roles=self.roles,
            other_rows=(*self.other_rows, *repeats),
            forms=tuple(self._distinct_forms() if self.forms[1:] and "id" in self.roles else self.forms),
        )

    def _distinct_forms(self) -> Iterator[Form]:
        """Exports that overlap hold a response twice."""
        seen: set[tuple[str, ...]] = set()
        for form in self.forms:
            yield replace(form, responses=tuple(each for each in form.responses if each.cells not in seen))
            seen.update(each.cells for each in form.responses)

    def _least_size(self, comments: dict[str, Comment]) -> int:
        if not self.facts:
            return self.stated
        parents: dict[str, str | None] = {}
        counts: dict[str | None, int] = {None: self.stated}
        for comment in self.comments:
            facts = self.facts.get(comment.row, Facts())
            parents.update(zip(facts.ancestors, (None, *facts.ancestors), strict=False))
            counts[comment.id] = max(counts.get(comment.id, 0), facts.replies)
        parents |= {name: comment.parent for name, comment in comments.items()}
        return least_size(parents, counts, direct=self.direct)

    def _name_accounts(self) -> None:
        """Give each account its last name, with a number if someone else in the discussion has that too."""
        rows = [(None, self.author), *((comment.row, comment.author) for comment in self.comments)]
        signed = [(self.facts[row].account, name) for row, name in rows if name and row in self.facts]
        names = {account: name for account, name in signed if account not in ("", "0")}
        bearers = Counter(names.values()) + Counter({name for account, name in signed if account == "0"})
        numbers: Counter[str] = Counter()
        for account, name in names.items():
            numbers[name] += 1
            names[account] = name if bearers[name] == 1 else f"{name} ({numbers[name]})"
        if names:
            self.author, *authors = (
                name and names.get(self.facts.get(row, Facts()).account, name) for row, name in rows
            )
            self.comments = [
                each if each.author == name else replace(each, author=name)
                for each, name in zip(self.comments, authors, strict=True)
            ]

    def _unique(self) -> dict[str, Comment]:
        """One comment an id. A repeat is dropped, an edit replaces it, and any other text gets a new id."""
        unique: dict[str, Comment] = {}
        names = _Names({comment.id for comment in self.comments})
        seen: set[tuple[str, str]] = set()
        renamed = []
        for comment in self.comments:
            first = unique.get(comment.id)
            if first is None or gone(first.text):  # a later crawl may hold what an earlier one lost
                unique[comment.id] = comment
            elif (comment.id, comment.text) not in seen and not gone(comment.text):
                if not self.loose_ids and comment.author and comment.author == first.author:
                    unique[comment.id] = replace(comment, withdrawn=comment.withdrawn or first.withdrawn)
                else:
                    renamed.append(names.after(comment.id))
                    unique[renamed[-1]] = replace(comment, id=renamed[-1])
            elif comment.withdrawn and comment.text == first.text:  # a later crawl may know that it is gone
                unique[comment.id] = replace(first, withdrawn=first.withdrawn or comment.withdrawn)
            seen.add((comment.id, comment.text))
        if renamed:
            message = "%s: %d comments share an id with a different one and got new ids, such as %s."
            logger.warning(message, self.id, len(renamed), renamed[0])
        return unique

    def _repair_parents(self, comments: dict[str, Comment]) -> None:
        """Make replies to the post top-level, and cut each cycle at the comment where it was entered."""
        visited_from: dict[str, str] = {}
        cycles = 0
        for name, comment in comments.items():
            if comment.parent in self.aliases:
                comments[name] = replace(comment, parent=self.aliases[comment.parent])
        for start, comment in comments.items():
            if comment.parent == self.id and self.id not in comments:
                comments[start] = replace(comment, parent=None)
            at: str | None = start
            while at is not None and at in comments and at not in visited_from:
                visited_from[at] = start
                at = comments[at].parent
                if at is not None and visited_from.get(at) == start:
                    comments[at] = replace(comments[at], parent=None)
                    cycles += 1
        if cycles:
            logger.warning(
                "%s: %d comments were their own ancestors and now answer the post.", self.id, cycles
            )


class _Names:
    """Hands out `name~2`, `name~3` and so on, avoiding those taken."""

    def __init__(self, taken: Container[str]) -> None:
        self._taken = taken
        self._repeats: Counter[str] = Counter()

    def after(self, name: str) -> str:
        while True:
            self._repeats[name] += 1
            if (candidate := f"{name}~{self._repeats[name] + 1}") not in self._taken:
                return candidate


class Drafts:
    """Every discussion met in one call to `read`, in order of first mention."""

    def __init__(self) -> None:
        self._entries: list[Draft | Discussion] = []
        self._by_id: dict[str, Draft] = {}
        self._comments = self._rows = 0

    def number(self, rows: int) -> range:
        """The places of a table's rows among all that are read."""
        self._rows += rows
        return range(self._rows - rows, self._rows)

    def of(self, discussion_id: str) -> Draft:
        """The discussion that a source names by id. Other files may add to it."""
        if discussion_id not in self._by_id:
            self._by_id[discussion_id] = self.new(discussion_id)
        return self._by_id[discussion_id]

    def new(self, name: str) -> Draft:
        """A discussion with no id of its own, which is never joined to another of that name."""
        draft = Draft(name)
        self._entries.append(draft)
        return draft

    def include(self, discussion: Discussion) -> None:
        self._entries.append(discussion)

    def restore(self, discussion: Discussion, where: str) -> None:
        """A whole discussion from a file, under the same limits and repairs as any other."""
        draft = Draft(discussion.id, skipped=Counter(discussion.skipped), loose_ids=True)
        for comment in discussion.comments:
            self.add(draft, comment, where)
        checked = draft.finish()
        self.include(replace(discussion, comments=checked.comments, skipped=checked.skipped))

    def add(self, draft: Draft, comment: Comment, where: str) -> None:
        self._comments += 1
        if self._comments > limits.MAX_COMMENTS:
            raise limits.too_many(where)
        if len(comment.text) > limits.MAX_CHARACTERS:
            raise limits.too_long(where)
        draft.comments.append(comment)

    def _join_replies(self) -> None:
        """A reply that is adrift goes to the discussion that holds its oldest known ancestor."""
        drafts = [entry for entry in self._entries if isinstance(entry, Draft)]
        if not (adrift := [draft for draft in drafts if draft.adrift]):
            return
        homes = {(draft.community, draft.id): draft for draft in drafts if not draft.adrift}
        for draft in sorted(drafts, key=lambda draft: draft.adrift):
            for comment in draft.comments:
                homes.setdefault((draft.community, comment.id), draft)
        above = {(d.community, c.id): (d.community, c.parent or "") for d in adrift for c in d.comments}
        moving = [(draft, reply) for draft in adrift for reply in draft.comments]
        for draft in adrift:
            draft.comments = []
        for draft, reply in moving:
            trail = [(draft.community, reply.id)]
            while trail[-1] in above and (parent := above.pop(trail[-1])) in homes:
                trail.append(parent)
            home = homes[trail[-1]]
            homes.update(dict.fromkeys(trail, home))
            home.comments.append(reply)
            home.facts[reply.row] = draft.facts.get(reply.row, Facts())
        emptied = {id(draft) for draft in adrift if not draft.comments}
        self._entries = [entry for entry in self._entries if id(entry) not in emptied]

    def finish(self) -> list[Discussion]:
        self._join_replies()
        names = _Names({entry.id for entry in self._entries})
        finished: dict[str, Discussion] = {}
        for entry in self._entries:
            discussion = entry.finish() if isinstance(entry, Draft) else entry
            if discussion.id in finished:
                discussion = replace(discussion, id=names.after(discussion.id))
            finished[discussion.id] = discussion
        return list(finished.values())
