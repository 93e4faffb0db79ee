"""A thread as plain data: what every reader yields and every pipeline starts from."""

from dataclasses import dataclass, field
from typing import Literal

from transformers_pt.core.forms import Form

#: With a number after it, the author of an answer to a survey.
RESPONDENT = "respondent "

_NOBODY = (
    *("", "anonymous", "anonymous anonymous", "anon", "guest", "ghost", "unknown", "deleted", "[deleted]"),
    *("anonym", "anonyme", "anónimo", "anônimo", "anonimo", "anoniem", "匿名", "withheld", "name withheld"),
)


def is_anybody(name: str | None) -> bool:
    """Whether a name is one that many people post under."""
    return (name or "").casefold() in _NOBODY


@dataclass(frozen=True, slots=True)
class Comment:
    """One comment as its author wrote it: entities decoded, and in Markdown unless it is `plain`.

    The fields from `plain` on say how it came, not what it is, so they play no part in equality.
    """

    id: str
    text: str
    #: The comment that this one answers; None for a reply to the post, or in a source with no tree.
    #: It may name a comment that the source left out.
    parent: str | None = None
    author: str | None = None
    votes: int | None = None
    url: str | None = None
    #: Toward the parent, where the source states it (Kialo).
    stance: Literal["pro", "con"] | None = None
    #: Why the source itself marks this as no contribution, such as "removed" or "rejected".
    withdrawn: str | None = None
    #: Its author asked that it not be published. It is counted, and never quoted or listed.
    confidential: bool = field(default=False, kw_only=True)
    #: The text is not Markdown, so `>`, `-` and `*` stand for themselves. True of most tables.
    plain: bool = field(default=False, compare=False)
    #: Its row of a table, as (column, cell) in the table's order: what else the respondent gave.
    columns: tuple[tuple[str, str], ...] = field(default=(), compare=False, repr=False)
    #: That row's place among all the rows that were read together.
    row: int | None = field(default=None, compare=False, repr=False)
    #: Votes for and against, where the source has both.
    agrees: int | None = field(default=None, compare=False)
    disagrees: int | None = field(default=None, compare=False)

    @property
    def person(self) -> str | None:
        """The author, unless the name is one that stands for anybody."""
        return None if is_anybody(self.author) else self.author


@dataclass(frozen=True, slots=True)
class Discussion:
    """A post and its comments, before cleaning. Readers give unique ids and a tree with no cycle."""

    id: str
    title: str = ""
    post: str = ""
    comments: tuple[Comment, ...] = field(default=(), repr=False)
    author: str | None = None
    url: str | None = None
    #: The subreddit or site, in lower case, where known.
    community: str | None = None
    #: At least this many comments exist that the source does not hold.
    left_out: int = 0
    #: Records that the reader counted as comments but could not keep, by reason.
    skipped: dict[str, int] = field(default_factory=dict)
    #: What tells it from the other discussions that were given the same title.
    part: str = field(default="", compare=False)
    #: In a table, the position of the column that plays each role, such as "text" and "id".
    roles: dict[str, int] = field(default_factory=dict, compare=False, repr=False)
    #: The rows that hold no comment, such as the post's or a blank answer. `withdrawn` says why.
    other_rows: tuple[Comment, ...] = field(default=(), compare=False, repr=False)
    #: One for each table that it was read from.
    forms: tuple[Form, ...] = field(default=(), compare=False, repr=False)
